import type { Warn } from '../core/diagnostic.ts';
import { InputError } from '../core/errors.ts';
import type { InputFile } from '../formats/file.ts';
import { readArt } from '../formats/inputs.ts';
import { findInputFormat, isArtFile } from '../formats/registry.ts';
import { createHexagonSource, inferHexagonShape } from '../formats/tile-set/hexagon-directory.ts';
import { readTileFiles } from '../formats/tile-set/tile-directory.ts';
import type { HexagonName } from '../grid/cell-shape.ts';
import { Grid } from '../grid/grid.ts';
import { getSilhouette } from '../grid/hexagon-outline.ts';
import { parseBlockSize, slice } from '../grid/slice.ts';
import { packTiles } from '../grid/tile-layout.ts';
import { createVector } from '../grid/vector.ts';
import type { Learning } from '../recipe/recipe.ts';
import type { Art } from '../render/art.ts';
import { TRANSPARENT } from '../render/color.ts';

const TILE_OPTIONS = ['match', 'symmetry', 'edgeTolerance', 'regionSize'] as const;
const SHEET_OPTIONS = ['tile', 'tileOffset', 'tileMargin', 'tileSpacing'] as const;

/**
 * Reads `inputs` as hexagonal tile images, in directories or sheets. Returns `undefined` if they are
 * samples, or if `statedCell` is not given and their footprint is not a hexagon.
 */
export async function loadHexagonTiles(
  inputs: readonly InputFile[],
  statedCell: HexagonName | undefined,
  learning: Learning,
  warn: Warn,
) {
  const files = inputs.flatMap((input) => input.entries()?.filter(isArtFile) ?? [input]);
  const isSheet = learning.tile !== undefined;
  const isDirectory = inputs.some((input) => input.entries());
  const hasWindow = learning.window !== undefined || learning.match === 'seen';
  const isSample = learning.empty !== undefined || (statedCell !== undefined && hasWindow);
  const isTileSet = isDirectory || isSheet || learning.match === 'edges';
  const areImages = files.every((file) => findInputFormat(file)?.content === 'image');
  if (isSample || !isTileSet || !areImages || files.length === 0) return undefined;
  // One image shows that a set is square or a volume, which saves decoding the others twice.
  if (!statedCell && !hasTransparentCorners(await readArt(files[0], () => {}))) return undefined;

  const artByName = isSheet
    ? await readSheets(files, learning, warn)
    : alignBottoms(await readTileFiles(inputs, warn));
  const inferredCell = inferHexagonShape([...artByName.values()]);
  const cell = statedCell ?? inferredCell;
  if (!cell) return undefined;
  if (inferredCell && inferredCell !== cell) {
    throw new InputError(`\`topology\` is ${cell}, but the tiles have the shape ${inferredCell}.`, {
      code: 'conflicting-options',
      suggestion: { option: 'topology', value: inferredCell },
    });
  }
  if (!inferredCell) {
    warn({
      code: 'content-omitted',
      message:
        'The tiles have no hexagonal outline, so each is taken as the hexagon inscribed in it.',
    });
  }
  if (!statedCell) {
    warn({
      code: 'inferred-topology',
      message: `The images are hexagons with a ${cell === 'hex' ? 'corner' : 'side'} at the top, so they are tiles whose edges are matched.`,
      suggestion: { option: 'topology', value: 'square' },
    });
  }
  return {
    source: createHexagonSource(artByName, cell, learning, warn),
    consumedOptions: [...TILE_OPTIONS, ...(isSheet ? SHEET_OPTIONS : [])],
  };
}

function hasTransparentCorners(image: Art): boolean {
  const { values, width } = getSilhouette(image);
  return !values[0] && !values[width - 1];
}

/** Pads each image above to the height of the tallest, since a tall tile stands on its cell. */
function alignBottoms(artByName: ReadonlyMap<string, Art>): Map<string, Art> {
  const height = Math.max(...artByName.values().map((art) => art.height));
  const padImage = (art: Art) =>
    Grid.from([art.width, height], (x, y) =>
      y < height - art.height ? TRANSPARENT : art.get(x, y - height + art.height),
    );
  return new Map(artByName.entries().map(([name, art]) => [name, padImage(art)]));
}

/** The tiles of `sheets` that are not blank, each named for its index. */
async function readSheets(sheets: readonly InputFile[], learning: Learning, warn: Warn) {
  const size = parseBlockSize(learning.tile ?? 1, 'tile', true);
  const tiles: Art[] = [];
  for (const sheet of sheets) {
    const packed = packTiles(await readArt(sheet, warn), size, learning);
    // A sheet is often cropped to its pixels, which cuts the padding of the last tiles.
    const paddedSize = createVector(
      (axis) => size[axis] * Math.ceil(packed.size[axis] / size[axis]),
    );
    const padded = Grid.from(paddedSize, (x, y) =>
      x < packed.width && y < packed.height ? packed.get(x, y) : TRANSPARENT,
    );
    tiles.push(...slice(padded, size).values);
  }
  const entries = tiles
    .map((tile, index) => [`${index}`, tile] as const)
    .filter(([, tile]) => getSilhouette(tile).values.includes(true));
  if (entries.length > 0) return new Map(entries);
  throw new InputError('Every tile of the sheet is transparent.', {
    code: 'invalid-sample',
    path: sheets[0].path,
  });
}
