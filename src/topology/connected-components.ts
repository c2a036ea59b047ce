import { getVolume, type Vector, type Wrap } from '../grid/vector.ts';
import { buildNeighborTable, OUTSIDE } from './neighbor-table.ts';
import type { Neighborhood } from './neighborhood.ts';
import type { Topology } from './topology.ts';

/** The cells of a grid, or of a graph whose directions are those of `neighborhood`. */
interface Space {
  readonly size: Vector;
  readonly wrap: Wrap;
  readonly neighborhood: Neighborhood;
  readonly graph?: { readonly topology: Topology } | undefined;
}

/** The neighbor table of `space`, which the caller must not modify. */
export function getNeighborTable({ size, wrap, neighborhood, graph }: Space): Int32Array {
  return graph?.topology.neighbors ?? buildNeighborTable(size, wrap, neighborhood);
}

/** The subgraph to traverse. */
interface TraversalOptions {
  isMember(cell: number): boolean;
  /** Whether `cell` has an exit in `direction`. An edge needs one at each end. Default true. */
  hasExit?(cell: number, direction: number): boolean;
  /** Receives each edge. One that is not a tree edge closes a cycle. */
  onEdge?(cell: number, neighbor: number, isTreeEdge: boolean): void;
}

/** The cells of each connected component, in breadth-first order from its lowest cell. */
export function findConnectedComponents(
  space: Space,
  { isMember, hasExit = () => true, onEdge }: TraversalOptions,
): number[][] {
  const neighbors = getNeighborTable(space);
  const { opposites } = space.neighborhood;
  const isVisited = new Uint8Array(getVolume(space.size));
  const parentDirections = new Int16Array(isVisited.length).fill(-1);
  const components: number[][] = [];
  for (let root = 0; root < isVisited.length; root++) {
    if (isVisited[root] || !isMember(root)) continue;
    const component = [root];
    isVisited[root] = 1;
    for (const cell of component) {
      opposites.forEach((opposite, direction) => {
        const neighbor = neighbors[cell * opposites.length + direction];
        if (neighbor === OUTSIDE || neighbor === cell) return;
        if (direction === parentDirections[cell] || !isMember(neighbor)) return;
        if (!hasExit(cell, direction) || !hasExit(neighbor, opposite)) return;
        onEdge?.(cell, neighbor, !isVisited[neighbor]);
        if (isVisited[neighbor]) return;
        isVisited[neighbor] = 1;
        parentDirections[neighbor] = opposite;
        component.push(neighbor);
      });
    }
    components.push(component);
  }
  return components;
}
