import type { Vector } from '../grid/vector.ts';
import type { Stencil } from '../search/synthesis/exemplar.ts';
import type { Neighborhood } from '../topology/neighborhood.ts';

/** For each axis of a lattice, the directions along it and against it. */
export type Basis = readonly (readonly [forward: number, backward: number])[];

/** Steps along each axis of a basis. */
type Coordinates = readonly number[];

/** Unit steps, and the second diagonal of a staggered grid, whose cells touch only diagonally. */
const BASIS_OFFSETS: readonly Vector[] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
  [-1, 1, 0],
];

/** Directions of `neighborhood` that span its lattice, or `undefined` if it lacks them. */
export function findBasis(neighborhood: Neighborhood): Basis | undefined {
  const basis = BASIS_OFFSETS.map((offset) => neighborhood.indexOf(offset))
    .filter((direction) => direction >= 0)
    .slice(0, neighborhood.dimensions)
    .map((direction) => [direction, neighborhood.opposites[direction]] as const);
  return basis.length === neighborhood.dimensions ? basis : undefined;
}

/** The cells within 2 steps: a square in 2D, and in 3D a diamond with as many cells. */
export function createContextStencil(basis: Basis, strides: Int32Array) {
  const getRadius = basis.length === 2 ? getChebyshevNorm : getManhattanNorm;
  const nodes = listCoordinates(basis, -2, 2).filter((node) => getRadius(node) <= 2);
  return {
    context: createStencil(nodes, basis, strides),
    mismatchCosts: Int32Array.from(nodes, (node) => 3 - getRadius(node)),
  };
}

/** The window of `side` cells along each axis. Each smaller window is a prefix of its nodes. */
export function createWindowStencil(basis: Basis, strides: Int32Array, side: number): Stencil {
  return createStencil(listCoordinates(basis, 0, side - 1), basis, strides);
}

/** The parent of each node is one step nearer to the root along the node's first nonzero axis. */
function createStencil(nodes: readonly Coordinates[], basis: Basis, strides: Int32Array): Stencil {
  const keys = nodes.map(String);
  const [parents, directions, offsets] = [0, 1, 2].map(() => new Int32Array(nodes.length));
  nodes.forEach((node, index) => {
    const axis = node.findIndex(Boolean);
    if (axis < 0) return;
    parents[index] = keys.indexOf(String(node.with(axis, node[axis] - Math.sign(node[axis]))));
    directions[index] = basis[axis][node[axis] > 0 ? 0 : 1];
    offsets[index] = offsets[parents[index]] + strides[directions[index]];
  });
  return { parents, directions, offsets };
}

/** Every point with coordinates from `min` to `max`, in increasing distance from the origin. */
function listCoordinates(basis: Basis, min: number, max: number): Coordinates[] {
  const steps = Array.from({ length: max - min + 1 }, (_, index) => min + index);
  return basis
    .reduce<Coordinates[]>((all) => all.flatMap((it) => steps.map((step) => [...it, step])), [[]])
    .sort(
      (a, b) =>
        getChebyshevNorm(a) - getChebyshevNorm(b) || getManhattanNorm(a) - getManhattanNorm(b),
    );
}

function getChebyshevNorm(coordinates: Coordinates): number {
  return Math.max(...coordinates.map(Math.abs));
}

function getManhattanNorm(coordinates: Coordinates): number {
  return coordinates.reduce((sum, step) => sum + Math.abs(step), 0);
}
