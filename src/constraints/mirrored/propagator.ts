import { toBitset } from '../../core/bitset.ts';
import { InputError, parseEnum } from '../../core/errors.ts';
import { checkGrid } from '../../graph/check-grid.ts';
import { Grid } from '../../grid/grid.ts';
import { Palette } from '../../grid/palette.ts';
import { PatternSet } from '../../grid/pattern-set.ts';
import { transformGrid } from '../../grid/symmetry.ts';
import { getVolume } from '../../grid/vector.ts';
import type { Model } from '../../model/model.ts';
import { isPart } from '../../model/module-parts.ts';
import {
  composeOrientations,
  getOrientation,
  isVariant,
  ORIENTATIONS,
  type Variant,
} from '../../model/variant.ts';
import { NONE } from '../../search/propagation/trail.ts';
import type { Constraint } from '../../solver/constraint.ts';
import { findMatchingTiles } from '../../solver/overlap-propagator.ts';
import { defineBuiltInConstraint } from '../built-in.ts';
import type { MirroredDemand } from './check.ts';
import { checkMirrorAxis } from './check-axis.ts';
import type { MirrorOptions } from './options.ts';
import { linkMaskedPositions, reflectIndex } from './pairing.ts';
import { findReflectedPart } from './reflected-part.ts';

/** For each axis, the index in `ORIENTATIONS` of the reflection that reverses it. */
const REFLECTIONS = { x: 4, y: 6 };
/** A larger domain is not propagated to the mirror cell, since it would prune little. */
const MAX_PROPAGATED_DOMAIN_SIZE = 16;

/**
 * Requires the output to be its own mirror image: east to west for `x`, north to south for `y`.
 * The model must contain the mirror images of its tiles, as with symmetry `mirror` or `all`.
 */
export function mirrored<T>(axisName: 'x' | 'y', options: MirrorOptions<T> = {}): Constraint<T> {
  const axis = 'xy'.indexOf(parseEnum('axis of `mirrored`', axisName, ['x', 'y']));
  return defineBuiltInConstraint<T>({
    name: 'mirrored',
    description: `the output is mirrored along ${axisName}`,
    createDemand: (): MirroredDemand<T> => ({
      mirrored: axisName,
      transformValue: options.transformValue,
    }),
    start(board) {
      checkGrid(board, 'mirrored');
      checkMirrorAxis(board.model.neighborhood);
      const { model, mapping, size } = board;
      const { waveSize } = mapping;
      if (size[axis] < model.window[axis]) {
        throw new InputError(
          `\`mirrored\` requires \`size\` along ${axisName} to be at least ${model.window[axis]}, ` +
            `the size of the window; received ${size[axis]}.`,
          { code: 'size-mismatch' },
        );
      }
      const reflectedIds = listReflectedIds(model, REFLECTIONS[axisName], options);
      const mirrorTiles = findMirrorTiles(model, REFLECTIONS[axisName], reflectedIds);
      const { wordCount } = model.rules;
      const mirrorCells = Int32Array.from({ length: getVolume(waveSize) }, (_, cell) =>
        reflectIndex(waveSize, cell, axis, size[axis] - model.window[axis]),
      );
      const { isPaired, linksByCell } = linkMaskedPositions(board, axis, mirrorCells);
      const selectTiles = (predicate: (tile: number) => boolean) =>
        toBitset([...mirrorTiles.keys()].filter(predicate), wordCount);
      const reflectableTiles = selectTiles((tile) => mirrorTiles[tile] !== NONE);
      const symmetricTiles = selectTiles((tile) => mirrorTiles[tile] === tile);
      mirrorCells.forEach((mirrorCell, cell) => {
        if (!isPaired(cell)) return;
        board.intersectDomain(cell, mirrorCell === cell ? symmetricTiles : reflectableTiles);
      });

      const reflectedDomain = new Int32Array(wordCount);
      const reflectDomain = (cell: number) => {
        const domainSize = board.wave.getDomainSize(cell);
        if (domainSize > MAX_PROPAGATED_DOMAIN_SIZE) return;
        reflectedDomain.fill(0);
        for (const candidate of board.wave.listCandidates(cell)) {
          const tile = mirrorTiles[candidate];
          reflectedDomain[tile >> 5] |= 1 << tile;
        }
        board.intersectDomain(mirrorCells[cell], reflectedDomain);
        board.addWork(5 + domainSize + 3 * wordCount);
      };
      const getSlot = (index: number) =>
        board.cells[index] * getVolume(model.window) + board.offsets[index];
      const reflectPosition = (index: number, opposite: number) => {
        const slots = [getSlot(index), getSlot(opposite)] as const;
        const tiles = findMatchingTiles(model, board.wave, ...slots, reflectedIds);
        board.intersectDomain(board.cells[index], tiles);
      };
      return {
        getLinkedCell: (cell) => mirrorCells[cell],
        check() {
          for (const cell of board.changes.list) {
            for (const [index, opposite] of linksByCell.get(cell) ?? []) {
              reflectPosition(index, opposite);
              reflectPosition(opposite, index);
            }
            if (!isPaired(cell)) continue;
            reflectDomain(cell);
            reflectDomain(mirrorCells[cell]);
          }
        },
      };
    },
  });
}

/** For each value id, the id of its image under `reflection`, or -1. */
function listReflectedIds<T>(
  model: Model<T>,
  reflection: number,
  { transformValue }: MirrorOptions<T>,
): number[] {
  const transform = ORIENTATIONS[reflection];
  const { palette } = model;
  return palette.values.map((value, id) => {
    if (transformValue) return palette.indexOf(transformValue(value, transform));
    if (isPart(value)) return findReflectedPart(model, id, reflection);
    return palette.indexOf(reflectValue(value, reflection, palette.values) as T);
  });
}

/** For each tile, the tile that is its image under `reflection`, or `NONE`. */
function findMirrorTiles<T>(
  { window, patterns, tileCount, weights }: Model<T>,
  reflection: number,
  reflectedIds: readonly number[],
): number[] {
  const transform = ORIENTATIONS[reflection];
  const offsets = Int32Array.from({ length: getVolume(window) }, (_, offset) => offset);
  const reflectedOffsets = Int32Array.from(
    transformGrid(new Grid(window, [...offsets]), transform).values,
  );
  const reflectedPatterns = Int32Array.from(patterns, (id) => reflectedIds[id]);
  const patternSet = new PatternSet(offsets.length);
  const tiles = [...weights.keys()];
  for (const tile of tiles) patternSet.add(patterns, tile * offsets.length, offsets);
  return tiles.map((tile) => {
    const mirrorTile = patternSet.add(reflectedPatterns, tile * offsets.length, reflectedOffsets);
    return mirrorTile < tileCount ? mirrorTile : NONE;
  });
}

function reflectValue<T>(value: T, reflection: number, modelValues: readonly T[]): unknown {
  if (value instanceof Grid) return transformGrid(value, ORIENTATIONS[reflection]);
  if (!isVariant(value)) return value;
  const variants = modelValues.filter(
    (other) => isVariant(other) && other.name === value.name,
  ) as Variant<unknown>[];
  const orientation = composeOrientations(getOrientation(value), reflection);
  const exactMatch = variants.find((variant) => getOrientation(variant) === orientation);
  if (exactMatch) return exactMatch;
  if (!value.art) {
    if (variants.length === 1) return value;
    throw new InputError(
      `\`mirrored\` cannot identify the mirror image of tile "${value.name}", which has no art. ` +
        'Give the tile art, or symmetry "all".',
      { code: 'missing-art' },
    );
  }
  // A symmetric tile omits duplicate variants, so its mirror image is identified by its art.
  const reflectedArt = new Palette([transformGrid(value.art, ORIENTATIONS[reflection])]);
  return variants.find(({ art }) => art && reflectedArt.indexOf(art) === 0);
}
