import { listBoxIndices } from '../../grid/box-indices.ts';
import type { Grid } from '../../grid/grid.ts';
import {
  getBoundaryFlags,
  getFaceBox,
  SIDES,
  type Side,
  toBoundaryFlags,
} from '../../grid/side.ts';
import {
  createVector,
  getVolume,
  toPosition,
  UNIT,
  type Vector,
  type Wrap,
} from '../../grid/vector.ts';
import type { Borders } from '../../search/borders.ts';
import type { Adjacency } from '../../search/propagation/compiled-rules.ts';
import { buildNeighborTable, OUTSIDE } from '../../topology/neighbor-table.ts';
import { Neighborhood, type Stagger } from '../../topology/neighborhood.ts';
import { AdjacencyBuilder } from '../adjacency-builder.ts';
import type { PatternCounter } from './pattern-counter.ts';

/** A sample as tile ids, with its periodic axes and its stagger. */
export interface TileSample {
  readonly tiles: Grid<number>;
  readonly wrap: Wrap;
  readonly stagger?: Stagger;
}

/** The pairs that occur in the samples, where adjacent tiles are `spacing` positions apart. */
export function collectObservedPairs(
  samples: readonly TileSample[],
  tileCount: number,
  neighborhood: Neighborhood,
  spacing: Vector = UNIT,
): Adjacency {
  const pairs = new AdjacencyBuilder(neighborhood, tileCount);
  const getOffset = (direction: number) =>
    createVector((axis) => neighborhood.offsets[direction][axis] * spacing[axis]);
  neighborhood.opposites.forEach((opposite, direction) => {
    if (opposite < direction) return;
    for (const { tiles, wrap, stagger } of samples) {
      // One pair of directions per table, so that memory is independent of the direction count.
      const directionPair = new Neighborhood([getOffset(direction), getOffset(opposite)], stagger);
      const neighbors = buildNeighborTable(tiles.size, wrap, directionPair);
      tiles.values.forEach((tile, cell) => {
        const neighbor = neighbors[2 * cell];
        if (neighbor !== OUTSIDE) pairs.add(tile, direction, tiles.values[neighbor]);
      });
    }
  });
  return pairs.toAdjacency();
}

/**
 * The border rules of the samples. Each of `borderSides` allows only the tiles observed on it, and
 * a tile observed only on those sides is confined to them.
 *
 * @param samples `getFlags` gives the boundary flags of a cell, if not those of its position.
 */
export function collectObservedBorders(
  samples: readonly { tiles: Grid<number>; getFlags?(cell: number): number }[],
  tileCount: number,
  borderSides: readonly Side[],
): Borders | undefined {
  if (borderSides.length === 0) return undefined;
  const borderFlags = toBoundaryFlags(borderSides);
  // Per tile: the union and the intersection of its occurrences' boundary flags, and whether any
  // occurrence is on none of `borderSides`.
  const flagUnions = new Uint8Array(tileCount);
  const flagIntersections = new Uint8Array(tileCount).fill(borderFlags);
  const isInterior = new Uint8Array(tileCount);
  for (const { tiles, getFlags } of samples) {
    tiles.values.forEach((tile, cell) => {
      if (tile < 0) return;
      const flags =
        (getFlags?.(cell) ?? getBoundaryFlags(tiles.size, ...toPosition(tiles.size, cell))) &
        borderFlags;
      flagUnions[tile] |= flags;
      flagIntersections[tile] &= flags;
      if (flags === 0) isInterior[tile] = 1;
    });
  }
  const allTiles = [...flagUnions.keys()];
  const listTilesOnSide = (flags: Uint8Array, side: Side) =>
    allTiles.filter((tile) => flags[tile] & toBoundaryFlags([side]));
  return {
    only: Object.fromEntries(borderSides.map((side) => [side, listTilesOnSide(flagUnions, side)])),
    confined: [
      ...borderSides.map((side) => ({
        tiles: listTilesOnSide(flagIntersections, side),
        to: [side],
      })),
      { tiles: allTiles.filter((tile) => !isInterior[tile]), to: borderSides },
    ],
  };
}

/**
 * Restricts each lateral side that `borders` leaves free to the patterns whose face on that side
 * has only values from the edges of `samples`.
 */
export function addMargin<T>(
  borders: Borders | undefined,
  samples: readonly { readonly values: Grid<T> }[],
  {
    palette,
    patterns,
    weights,
    window,
  }: Pick<PatternCounter<T>, 'palette' | 'patterns' | 'weights' | 'window'>,
): Borders {
  const sides = SIDES.slice(0, 4);
  const listFace = (size: Vector, side: Side) => listBoxIndices(size, getFaceBox(size, side));
  const isMargin = new Uint8Array(palette.values.length);
  for (const { size, values } of samples.map((sample) => sample.values)) {
    for (const side of sides) {
      for (const index of listFace(size, side)) isMargin[palette.indexOf(values[index])] = 1;
    }
  }
  const length = getVolume(window);
  const only = { ...borders?.only };
  for (const side of sides) {
    const offsets = listFace(window, side);
    only[side] ??= [...weights.keys()].filter((tile) =>
      offsets.every((offset) => isMargin[patterns[tile * length + offset]]),
    );
  }
  return { only, confined: borders?.confined ?? [] };
}
