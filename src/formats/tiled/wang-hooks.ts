import { InputError, parseEnum } from '../../core/errors.ts';
import { formatQuotedList } from '../../core/quoted-list.ts';
import type { Grid } from '../../grid/grid.ts';
import { formatSize, getVolume } from '../../grid/vector.ts';
import { getExemplar } from '../../model/build-exemplar.ts';
import type { Model } from '../../model/model.ts';
import { findUnboundedTiles } from '../../model/unbounded-tiles.ts';
import { type InputFile, withFileContext } from '../file.ts';
import { parseCell } from '../map/cell.ts';
import type { SampleSource } from '../source.ts';
import type { MapTemplate } from './map-template.ts';
import { getOrientation } from './orientation.ts';
import { readTileset } from './tileset.ts';
import { addWangRules, type MapWangSet } from './wang-extension.ts';
import { listMarkedWangSets } from './wang-model.ts';

/**
 * The hooks by which Wang sets apply to the model of a map. The sets are those of `tilesetFiles`,
 * or the one named `subset`. With neither, the map's own sets are only suggested.
 */
export function createWangHooks(
  template: MapTemplate,
  samples: readonly Grid<string>[],
  tilesetFiles: readonly InputFile[],
  subset: string | undefined,
): Pick<SampleSource<string>, 'extendModel' | 'suggestExtension'> {
  const ownSets = [...template.tilesets].flatMap(([tilesetName, tileset]) =>
    tileset.wangSets.map((wangSet) => ({ tilesetName, tileset, wangSet })),
  );
  const isHexagonal = getOrientation(template.root) === 'hexagonal';
  if (tilesetFiles.length === 0 && subset === undefined) {
    if (ownSets.length === 0 || isHexagonal) return {};
    return {
      suggestExtension(model, warn) {
        const name = findClosingSet(model, ownSets)?.wangSet.name;
        if (name === undefined) return;
        warn({
          code: 'unused-terrain-set',
          message:
            "Some terrain runs off the map's edge and is never enclosed, so outputs avoid it. " +
            `The terrain set "${name}" has the missing transitions.`,
          suggestion: { option: 'subset', value: name },
        });
      },
    };
  }
  if (isHexagonal) {
    throw new InputError(
      'A terrain set marks four sides of a tile, so it does not apply to a hexagonal map. ' +
        'Pass only the map, without `subset`.',
      { code: 'conflicting-options' },
    );
  }
  const availableSets =
    tilesetFiles.length > 0
      ? tilesetFiles.flatMap((file) => readWangSets(file, template))
      : ownSets;
  const sets = selectUsedSets(availableSets, samples, subset);
  return {
    extendModel(model, warn) {
      if (getVolume(model.window) > 1) {
        throw new InputError(
          `A terrain set adds pairs of tiles, which requires a \`window\` of 1; received ${formatSize(model.window)}.`,
          { code: 'conflicting-options', suggestion: { option: 'window', value: 1 } },
        );
      }
      const extended = addWangRules(model, sets);
      const [before, after] = [model, extended].map(({ pairCounts }) => pairCounts.observed);
      warn({
        code: 'added-pairs',
        message:
          `With ${describeSets(sets)}, the sample's ${before} pairs gain ${after - before}, ` +
          `and its ${model.tileCount} tiles gain ${extended.tileCount - model.tileCount}.`,
      });
      return extended;
    },
  };
}

/** The Wang sets in `file`, which must be a tile set of the maps. */
function readWangSets(file: InputFile, template: MapTemplate): MapWangSet[] {
  return withFileContext(file, () => {
    const tileset = readTileset(file);
    const [tilesetName] =
      [...template.tilesets].find(([, own]) => own.isEquivalentTo(tileset)) ?? [];
    if (tilesetName === undefined) {
      throw new InputError(
        `The maps do not use this tile set; they use ${formatQuotedList([...template.tilesets.keys()])}. ` +
          'Pass a tile set with the same name, tile size and images as one of those.',
        { code: 'conflicting-options' },
      );
    }
    return listMarkedWangSets(tileset).map((wangSet) => ({ tilesetName, tileset, wangSet }));
  });
}

/** The sets that are named `subset`, if that is defined, and that have a tile in `samples`. */
function selectUsedSets(
  sets: readonly MapWangSet[],
  samples: readonly Grid<string>[],
  subset: string | undefined,
): MapWangSet[] {
  if (sets.length === 0) {
    throw new InputError(
      `\`subset\` must name a terrain set, and the map's tile sets have none; received "${subset}".`,
      { code: 'inapplicable-option', suggestion: { option: 'subset', value: null } },
    );
  }
  if (subset !== undefined)
    parseEnum(
      'subset',
      subset,
      sets.map(({ wangSet }) => wangSet.name),
    );
  const namedSets = sets.filter(({ wangSet }) => subset === undefined || wangSet.name === subset);
  const parts = [...new Set(samples.flatMap(({ values }) => values))].flatMap(parseCell);
  const usedSets = namedSets.filter(({ tilesetName, wangSet }) =>
    parts.some(({ tileset, id }) => tileset === tilesetName && wangSet.wangIds.has(id)),
  );
  if (usedSets.length > 0) return usedSets;
  throw new InputError(
    `The learned layers have no tile from ${describeSets(namedSets)}; expected at least one. ` +
      'Select another set, or pass only the map.',
    { code: 'conflicting-options' },
  );
}

/** The first of `sets` whose rules let a feature end that cannot end in `model`. */
function findClosingSet(model: Model<string>, sets: readonly MapWangSet[]): MapWangSet | undefined {
  if (getVolume(model.window) > 1) return undefined;
  const isUnbounded = getExemplar(model)?.isUnbounded;
  if (!isUnbounded) return undefined;
  return sets.find((set) => {
    const isStillUnbounded = findUnboundedTiles(addWangRules(model, [set]));
    return isUnbounded.some((flag, tile) => flag && !isStillUnbounded?.[tile]);
  });
}

function describeSets(sets: readonly MapWangSet[]): string {
  const names = formatQuotedList(sets.map(({ wangSet }) => wangSet.name));
  return `the terrain ${sets.length > 1 ? 'sets' : 'set'} ${names}`;
}
