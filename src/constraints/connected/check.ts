import { formatPoint, toIndex, toPosition, toVector } from '../../grid/vector.ts';
import { findConnectedComponents } from '../../topology/connected-components.ts';
import {
  type CheckedOutput,
  createViolation,
  markMembers,
  type Violations,
} from '../checked-output.ts';
import { ExitSides } from './exits.ts';
import type { ConnectedOptions } from './options.ts';

export interface ConnectedDemand<T> extends ConnectedOptions<T> {
  connected: readonly T[];
}

/** For each node but the roots, its parent and its depth. */
type SpanningForest = Map<number, { parent: number; depth: number }>;
type Edge = readonly [number, number];

/** Reports disconnected components or points, and the cycles or bridges that `loops` forbids. */
export function* checkConnectivity<T>(
  output: CheckedOutput,
  demand: ConnectedDemand<T>,
): Violations {
  const { points, exits, loops = 'any' } = demand;
  const isMember = markMembers(output, demand.connected);
  const exitSides =
    exits && new ExitSides(output.neighborhood, output.graph, output.modules?.parts);
  const forest: SpanningForest = new Map();
  const nonTreeEdges: Edge[] = [];
  const components = findConnectedComponents(output, {
    isMember: (index) => isMember[index],
    hasExit: (index, direction) =>
      !exitSides ||
      exitSides.listExits(exits, output.values[index] as T).includes(exitSides.sides[direction]),
    onEdge(index, neighbor, isTreeEdge) {
      if (loops === 'any') return;
      if (isTreeEdge) forest.set(neighbor, { parent: index, depth: getDepth(forest, index) + 1 });
      else if (index < neighbor) nonTreeEdges.push([index, neighbor]);
    },
  }).sort((a, b) => b.length - a.length);

  const terminals = points?.map((point) => toIndex(output.size, ...toVector(point)));
  const [first, ...others] = terminals ?? components.map(([index]) => index);
  const reached = new Set(components.find((component) => component.includes(first)));
  for (const index of others.filter((other) => !reached.has(other))) {
    const start = formatPoint(toPosition(output.size, first));
    yield createViolation(output, index, `is not connected to that at ${start}`);
  }
  if (loops === 'none') {
    for (const [index] of nonTreeEdges) yield createViolation(output, index, 'is on a cycle');
  } else if (loops === 'everywhere') {
    for (const index of findBridges(forest, nonTreeEdges)) {
      yield createViolation(output, index, 'has an edge that is on no cycle');
    }
  }
}

/**
 * The child node of each bridge. A non-tree edge forms a cycle with the tree paths from its ends to
 * their lowest common ancestor, and a tree edge on no such cycle is a bridge.
 */
function findBridges(forest: SpanningForest, nonTreeEdges: readonly Edge[]): Set<number> {
  const bridges = new Set(forest.keys());
  for (const edge of nonTreeEdges) {
    const ends = [...edge];
    while (ends[0] !== ends[1]) {
      const deeper = getDepth(forest, ends[0]) > getDepth(forest, ends[1]) ? 0 : 1;
      bridges.delete(ends[deeper]);
      ends[deeper] = forest.get(ends[deeper])?.parent as number;
    }
  }
  return bridges;
}

function getDepth(forest: SpanningForest, index: number): number {
  return forest.get(index)?.depth ?? 0;
}
