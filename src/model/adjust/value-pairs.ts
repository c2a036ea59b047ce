import { parseEnum } from '../../core/errors.ts';
import { type CellSide, listSides, SQUARE } from '../../grid/cell-shape.ts';
import { findCellShape } from '../../topology/cell-neighborhood.ts';
import type { Neighborhood } from '../../topology/neighborhood.ts';
import type { Model } from '../model.ts';
import type { Values } from '../selection.ts';
import { transformSide } from '../variant.ts';
import { findValueIds } from './value-names.ts';

/**
 * Each of `neighbors` on `side` of each of `values`. `side` may be `sides` for the lateral sides,
 * or `any`. It refers to the original orientation of a named tile, and is transformed with it.
 */
export type PairRule<T> = readonly [values: Values<T>, side: string, neighbors: Values<T>];

/** `[orientation][id]` is the palette id of the transformed value, or -1 if there is none. */
export type ValueTransforms = readonly (readonly number[])[];

/** A symmetric set of adjacent values, by palette id. */
export class ValuePairs {
  /** By direction and value, the neighbors. */
  readonly #rows: Map<number, Set<number>>[];
  readonly #neighborhood: Neighborhood;

  /**
   * The pairs that `rules` state, and their images under `transforms`.
   *
   * @param key The option that has `rules`. In `allow` the name of a neighbor denotes its original
   * orientation, and in `exclude` all of its variants.
   */
  static resolve<T>(
    model: Model<T>,
    rules: readonly PairRule<T>[],
    key: 'allow' | 'exclude',
    transforms: ValueTransforms | undefined,
  ): ValuePairs {
    const pairs = new ValuePairs(model.neighborhood);
    for (const [values, side, neighbors] of rules) {
      const ids = findValueIds(model, values, 'original');
      const neighborIds = findValueIds(model, neighbors, key === 'allow' ? 'original' : 'all');
      for (const direction of parseDirections(side, key, model.neighborhood)) {
        pairs.#addPairs(ids, direction, neighborIds);
        if (transforms) pairs.#addImages(ids, direction, neighborIds, transforms);
      }
    }
    return pairs;
  }

  constructor(neighborhood: Neighborhood) {
    this.#neighborhood = neighborhood;
    this.#rows = neighborhood.offsets.map(() => new Map());
  }

  /** The values that are paired with `id` in `direction`, or `undefined` if there are none. */
  getNeighbors(id: number, direction: number): ReadonlySet<number> | undefined {
    return this.#rows[direction].get(id);
  }

  #addPairs(ids: readonly number[], direction: number, neighborIds: readonly number[]): void {
    const addRow = (from: readonly number[], side: number, to: readonly number[]) => {
      for (const id of to.length > 0 ? from : []) {
        const row = this.#rows[side].getOrInsertComputed(id, () => new Set());
        for (const neighborId of to) row.add(neighborId);
      }
    };
    addRow(ids, direction, neighborIds);
    addRow(neighborIds, this.#neighborhood.opposites[direction], ids);
  }

  /**
   * Where the set lacks the image of a tile, a rule that covers all of its variants still applies:
   * rotated shores meet the one variant of `land`. Only its own lateral sides do not rotate.
   */
  #addImages(
    ids: readonly number[],
    direction: number,
    neighborIds: readonly number[],
    transforms: ValueTransforms,
  ): void {
    const neighborhood = this.#neighborhood;
    const shape = findCellShape(neighborhood) ?? SQUARE;
    const side = neighborhood.describeDirection(direction) as CellSide;
    // Only `any` selects another direction, such as a diagonal, and it selects them all.
    const isSide = listSides(shape, 3).includes(side);
    const listComplete = (members: readonly number[]) => {
      const memberSet = new Set([...members, -1]);
      return members.filter((id) => transforms.every((images) => memberSet.has(images[id])));
    };
    const fixedIds = shape.sides.includes(side) ? [] : listComplete(ids);
    const fixedNeighborIds = listComplete(neighborIds);
    transforms.forEach((images, orientation) => {
      const listImages = (members: readonly number[]) =>
        members.map((id) => images[id]).filter((id) => id >= 0);
      const imageSide = isSide && listSides(shape, 3)[transformSide(side, orientation, shape)];
      const imageDirection = imageSide ? neighborhood.indexOf(imageSide) : direction;
      if (imageDirection < 0) return;
      this.#addPairs([...fixedIds, ...listImages(ids)], imageDirection, [
        ...fixedNeighborIds,
        ...listImages(neighborIds),
      ]);
    });
  }
}

function parseDirections(side: string, key: string, neighborhood: Neighborhood): number[] {
  const directions = [...neighborhood.offsets.keys()];
  const names = directions.map((direction) => neighborhood.describeDirection(direction));
  const sideNames = names.filter((name) => !name.startsWith('offset '));
  const choice = parseEnum(`Each side in "${key}"`, side, [...sideNames, 'sides', 'any']);
  if (sideNames.includes(choice)) return [names.indexOf(choice)];
  return directions.filter((it) => choice === 'any' || neighborhood.offsets[it][2] === 0);
}
