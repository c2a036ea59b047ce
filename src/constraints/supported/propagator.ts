import type { Values } from '../../model/selection.ts';
import { describeValues } from '../../model/value-description.ts';
import type { Constraint } from '../../solver/constraint.ts';
import { YES } from '../../solver/field.ts';
import { getContactNeighborhood } from '../../topology/cell-neighborhood.ts';
import { defineBuiltInConstraint } from '../built-in.ts';
import { findBoundedComponents, requireOutgoingEdge } from '../connectivity/bounded-components.ts';
import { ConnectivityGraph } from '../connectivity/connectivity-graph.ts';
import { ConnectivityWatcher } from '../connectivity/connectivity-watcher.ts';
import type { SupportedDemand } from './check.ts';

/** A `supported` constraint, with its argument. */
export interface SupportConstraint<T> extends Constraint<T> {
  readonly name: 'supported';
  readonly values: Values<T>;
}

/**
 * Requires each position that holds `values` to be connected to the bottom (south in 2D, down in
 * 3D) through other such positions, by faces, edges or corners.
 *
 * @example
 * supported((voxel) => voxel !== EMPTY);
 */
export function supported<T>(values: Values<T>): SupportConstraint<T> {
  return defineBuiltInConstraint<T, SupportConstraint<T>>({
    name: 'supported',
    values,
    description: `${describeValues(values)} is connected to the ground`,
    createDemand: (resolveValues): SupportedDemand<T> => ({ supported: resolveValues(values) }),
    start(board) {
      const grid = board.getGrid('supported');
      const { dimensions } = grid;
      const [width, height] = board.size;
      const nodes = board.watch(values);
      const topology = grid.withNeighborhood(getContactNeighborhood(grid.neighborhood));
      const graph = new ConnectivityGraph(board, topology, nodes);
      const downStride = dimensions === 3 ? -width * height : width;
      // Most nodes are on a solid column, and scanning it is cheaper than a graph search.
      const isOnSolidColumn = (index: number) => {
        let below = index + downStride;
        while (below >= 0 && below < board.length && nodes.states[below] === YES)
          below += downStride;
        return below < 0 || below >= board.length;
      };
      const isAdjacent = (index: number) =>
        index + downStride < 0 || index + downStride >= board.length;
      let isPruning = false;
      return new ConnectivityWatcher(
        graph,
        { loops: 'any', ground: { isAdjacent, isReachable: isOnSolidColumn } },
        {
          restart(_, isPruningAttempt) {
            isPruning = isPruningAttempt;
          },
          check() {
            if (!isPruning) return;
            findBoundedComponents(graph, isOnSolidColumn, (component) =>
              requireOutgoingEdge(graph, component),
            );
          },
        },
      );
    },
  });
}
