import { type CellShape, SQUARE } from '../../grid/cell-shape.ts';
import type { Vector } from '../../grid/vector.ts';
import type { Board } from '../../solver/board.ts';
import { findCellShape } from '../../topology/cell-neighborhood.ts';
import type { Surface } from '../../topology/surface.ts';
import { createCellLayout } from '../cell-layout.ts';
import { evaluateWarp } from '../warp.ts';

/** The bottom layer of an output. Edge `face * sideCount + side` leaves a face by that side. */
export interface FaceGraph {
  readonly shape: CellShape;
  readonly sideCount: number;
  /** In cell widths. */
  readonly centers: readonly Vector[];
  /** For each edge, the face that it leads to, or -1 at the border of the output or of its mask. */
  readonly neighbors: Int32Array;
  /** For each edge, the side by which it enters that face. */
  readonly entrySides: Uint8Array;
  /** For each edge, its direction in the solver. */
  readonly directions: Uint8Array;
  /** For each direction of the solver, its side, or -1 for up and down. */
  readonly sidesByDirection: readonly number[];
}

export function createFaceGraph<T>(board: Board<T>, surface: Surface | undefined): FaceGraph {
  const { model, size, graph, topology } = board;
  const shape = findCellShape(graph?.originalNeighborhood ?? model.neighborhood) ?? SQUARE;
  const sideCount = shape.sides.length;
  const faceCount = size[0] * size[1];
  const sidesByDirection = topology.opposites.map((_, direction) => {
    const name = graph?.sides[direction] ?? model.neighborhood.describeDirection(direction);
    return (shape.sides as readonly string[]).indexOf(name);
  });
  const neighbors = new Int32Array(faceCount * sideCount).fill(-1);
  const entrySides = new Uint8Array(neighbors.length);
  const directions = new Uint8Array(neighbors.length);
  for (let face = 0; face < faceCount; face++) {
    sidesByDirection.forEach((side, direction) => {
      const neighbor = topology.neighbors[face * topology.directionCount + direction];
      if (side < 0 || neighbor < 0 || !board.includes(face) || !board.includes(neighbor)) return;
      neighbors[face * sideCount + side] = neighbor;
      directions[face * sideCount + side] = direction;
      entrySides[face * sideCount + side] = sidesByDirection[topology.opposites[direction]];
    });
  }
  const cell = { shape, stagger: model.neighborhood.stagger, cellWidth: 1, cellHeight: 1 };
  const layout = createCellLayout(cell, size, { name: 'plan', surface });
  const centers = Array.from(
    { length: faceCount },
    (_, face) => evaluateWarp(layout.getWarp(face), [0, 0, 0])[3],
  );
  return { shape, sideCount, centers, neighbors, entrySides, directions, sidesByDirection };
}
