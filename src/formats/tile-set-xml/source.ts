import { InputError } from '../../core/errors.ts';
import { AdjacencyBuilder } from '../../model/adjacency-builder.ts';
import { Model } from '../../model/model.ts';
import {
  checkArtSizes,
  composeOrientations,
  createVariant,
  getCanonicalOrientation,
  ORIENTATIONS,
  STABILIZER_GROUPS,
  transformSide,
  type Variant,
} from '../../model/variant.ts';
import { Neighborhood } from '../../topology/neighborhood.ts';
import {
  getBaseName,
  type InputFile,
  readText,
  removeExtension,
  withFileContext,
} from '../file.ts';
import { readPicture } from '../image-formats.ts';
import type { ReadOptions, RuleSource } from '../source.ts';
import { createVariantSource } from '../tile-set/variant-source.ts';
import { parseTileSetXml, type Tile } from './parse.ts';

/**
 * Reads a tile set in the XML format of Maxim Gumin's WaveFunctionCollapse. The images of
 * `Castle.xml` are in the sibling directory `Castle` if it exists, and otherwise beside the file.
 */
export async function readTileSetXml(
  files: readonly InputFile[],
  { subset }: ReadOptions,
): Promise<RuleSource<Variant<string>>> {
  const [file, extraFile] = files;
  if (extraFile) {
    throw new InputError(
      `XML tile sets cannot be merged: expected 1 input; received ${files.length}.`,
      { code: 'unsupported-feature', path: extraFile.path },
    );
  }
  const { tiles, declaredTiles, neighborPairs, hasImagePerVariant } = withFileContext(file, () =>
    parseTileSetXml(readText(file), subset),
  );

  const directoryName = getBaseName(removeExtension(file.path));
  const prefix = file.openSibling(directoryName).entries() ? `${directoryName}/` : '';
  const openImage = (name: string, orientation: number) =>
    file.openSibling(`${prefix}${name}${hasImagePerVariant ? ` ${orientation}` : ''}.png`);
  for (const { name, variantCount } of declaredTiles) {
    for (let orientation = 0; orientation < variantCount; orientation++) {
      openImage(name, orientation).markReferenced?.();
    }
  }
  const values: Variant<string>[] = [];
  const firstVariantIds = new Map<Tile, number>();
  for (const tile of tiles) {
    const { name, variantCount } = tile;
    const baseImage = hasImagePerVariant ? undefined : await readPicture(openImage(name, 0));
    firstVariantIds.set(tile, values.length);
    for (let orientation = 0; orientation < variantCount; orientation++) {
      const variant = createVariant(name, orientation, baseImage);
      values.push(
        baseImage ? variant : { ...variant, art: await readPicture(openImage(name, orientation)) },
      );
    }
  }

  /** The id of a variant after `transform`, or no id if the tile is outside the subset. */
  const findVariant = (tile: Tile, orientation: number, transform: number): number[] => {
    const firstId = firstVariantIds.get(tile);
    if (firstId === undefined) return [];
    const composed = composeOrientations(orientation, transform);
    return [firstId + getCanonicalOrientation(STABILIZER_GROUPS[tile.shape], composed)];
  };
  const neighborhood = Neighborhood.of();
  const pairs = new AdjacencyBuilder(neighborhood, values.length);
  for (const neighborPair of neighborPairs) {
    // A declared pair is allowed under every rotation and reflection.
    for (const pairOrientation of ORIENTATIONS.keys()) {
      const ids = neighborPair.flatMap((it) =>
        findVariant(it.tile, it.orientation, pairOrientation),
      );
      if (ids.length === 2) pairs.add(ids[0], transformSide('east', pairOrientation), ids[1]);
    }
  }
  return withFileContext(file, () => {
    checkArtSizes(values);
    const weights = tiles.flatMap(({ weight, variantCount }) =>
      new Array<number>(variantCount).fill(weight),
    );
    const transforms = ORIENTATIONS.map((_, transform) =>
      tiles.flatMap((tile) =>
        Array.from({ length: tile.variantCount }, (_, it) =>
          findVariant(tile, it, transform),
        ).flat(),
      ),
    );
    const observed = pairs.toAdjacency();
    const model = new Model({ values, weights, neighborhood, observed, transforms });
    const declarations = Array.from(firstVariantIds, ([{ name, shape }, id]) => [
      name,
      { symmetry: shape, art: hasImagePerVariant ? undefined : values[id].art },
    ]);
    return { ...createVariantSource(model), tileSet: { tiles: Object.fromEntries(declarations) } };
  });
}
