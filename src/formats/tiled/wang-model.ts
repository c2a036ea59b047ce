import type { Warn } from '../../core/diagnostic.ts';
import { InputError, parseEnum } from '../../core/errors.ts';
import { formatQuotedList } from '../../core/quoted-list.ts';
import { Model } from '../../model/model.ts';
import { EMPTY_CELL, formatCell } from '../map/cell.ts';
import type { ReadOptions } from '../source.ts';
import { checkRegionSize } from '../terrain-regions.ts';
import type { Tileset } from './tileset.ts';
import { matchWangIds, UNMARKED_WANG_ID } from './wang-id.ts';
import { synthesizeSample } from './wang-sample.ts';
import type { WangSet } from './wang-set.ts';
import { listWangTiles, type WangTile } from './wang-tiles.ts';

const DEFAULT_REGION_SIZE = 12;

/** The Wang sets of `tileset` that have tiles. Throws if there is none. */
export function listMarkedWangSets(tileset: Tileset): WangSet[] {
  const wangSets = tileset.wangSets.filter(({ wangIds }) => wangIds.size > 0);
  if (wangSets.length > 0) return wangSets;
  throw new InputError(
    'The tile set defines no rules: expected a terrain set with at least one marked tile. ' +
      'Mark its terrains in Tiled, or pass only a map that uses the tile set.',
    { code: 'invalid-sample' },
  );
}

/** The Wang set named by `subset`, or by default the first that has tiles. */
export function selectWangSet(tileset: Tileset, { subset, warn }: ReadOptions): WangSet {
  const wangSets = listMarkedWangSets(tileset);
  const names = wangSets.map(({ name }) => name);
  if (subset !== undefined) return wangSets[names.indexOf(parseEnum('subset', subset, names))];
  if (wangSets.length > 1) {
    warn({
      code: 'inferred-subset',
      message: `Using the terrain set "${names[0]}". \`subset\` selects another: ${formatQuotedList(names.slice(1))}.`,
    });
  }
  return wangSets[0];
}

/**
 * Builds a model in which two tiles may be adjacent if the Wang colors on their shared face are
 * equal. Its values are cells with one part on `layer`.
 *
 * Most tiles of a set are transitions, so selection by probability alone gives a maze. The model
 * therefore takes its frequencies and its sample from a synthesized map that has large regions.
 */
export function buildWangModel(
  tileset: Tileset,
  wangSet: WangSet,
  layer: string,
  { regionSize, warn }: ReadOptions,
): Model<string> {
  checkRegionSize(regionSize);
  const tiles = listWangTiles(tileset, wangSet);
  checkDisabledTiles(tileset, wangSet, tiles, warn);
  const values = tiles.map(({ id, flips }) =>
    formatCell([{ layer, tileset: tileset.name, id, flips }]),
  );
  const model = new Model({
    values,
    weights: tiles.map(({ weight }) => weight),
    ...matchWangIds(tiles.map(({ wangId }) => wangId)),
  });
  const size = regionSize ?? DEFAULT_REGION_SIZE;
  const synthesized = size > 1 ? synthesizeSample(wangSet, tiles, size) : undefined;
  if (!synthesized) return model;

  const { sample, weights } = synthesized;
  const wangIds = weights.map((_, tile) => tiles[tile]?.wangId ?? UNMARKED_WANG_ID);
  const hasEmptyTile = weights.length > tiles.length;
  if (regionSize === undefined) {
    warn({
      code: 'inferred-region-size',
      message:
        `Arranging the terrains of "${wangSet.name}" in regions about ${size} tiles wide` +
        `${hasEmptyTile ? ', with empty cells where there is no terrain' : ''}.`,
      suggestion: { option: 'regionSize', value: 1 },
    });
  }
  return new Model({
    values: hasEmptyTile ? [...values, EMPTY_CELL] : values,
    weights,
    samples: [sample],
    ...matchWangIds(wangIds),
  });
}

/** Warns about the tiles of `wangSet` that are not in `enabledTiles`, and throws if all are. */
function checkDisabledTiles(
  tileset: Tileset,
  wangSet: WangSet,
  enabledTiles: readonly WangTile[],
  warn: Warn,
): void {
  if (enabledTiles.length === 0) {
    throw new InputError(
      `Every tile of terrain set "${wangSet.name}" has probability 0, or a terrain that does; ` +
        'expected at least one positive probability. Raise one in Tiled.',
      { code: 'invalid-weight' },
    );
  }
  const enabledIds = new Set(enabledTiles.map(({ id }) => id));
  const disabledIds = [...wangSet.wangIds.keys()].filter((id) => !enabledIds.has(id));
  if (disabledIds.length === 0) return;
  warn({
    code: 'content-omitted',
    message: `Tiles with probability 0 are not used: ${disabledIds.join(', ')}.`,
    path: tileset.root.baseFile?.path,
  });
}
