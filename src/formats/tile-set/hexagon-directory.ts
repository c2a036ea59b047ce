import type { Warn } from '../../core/diagnostic.ts';
import { InputError, LimitError } from '../../core/errors.ts';
import { CELL_SHAPES, type CellShape, type HexagonName } from '../../grid/cell-shape.ts';
import { measureSilhouette } from '../../grid/hexagon-outline.ts';
import type { Symmetry } from '../../grid/symmetry.ts';
import { areVectorsEqual } from '../../grid/vector.ts';
import { SocketKeys } from '../../model/author/socket-keys.ts';
import { sockets } from '../../model/author/sockets.ts';
import { Model } from '../../model/model.ts';
import {
  checkArtSizes,
  createVariant,
  getOrientation,
  listOrientations,
  type Variant,
} from '../../model/variant.ts';
import type { Art } from '../../render/art.ts';
import { TRANSPARENT } from '../../render/color.ts';
import { findFootprint, getFootprint } from '../../render/hexagon-layout.ts';
import type { RuleSource } from '../source.ts';
import { deriveSockets, type SideLabels } from './hexagon-sockets.ts';
import { arrangeTerrains } from './hexagon-terrains.ts';
import { createVariantSource } from './variant-source.ts';

interface HexagonTileOptions {
  readonly symmetry?: Symmetry;
  readonly edgeTolerance?: number;
  readonly regionSize?: number;
}

/** What overhangs a cell stands upright, so it can be mirrored and not rotated. */
const UPRIGHT_SYMMETRIES = {
  none: 'none',
  rotate: 'none',
  mirror: 'mirror',
  all: 'mirror',
} as const;
/** Comparing sides is quadratic in the number of tiles. */
const MAX_IMAGE_COUNT = 512;

/** The shape of the footprint that `tiles` share, if they are images of hexagons. */
export function inferHexagonShape(tiles: readonly Art[]): HexagonName | undefined {
  const { width, height } = tiles[0];
  if (!tiles.every(({ size }) => areVectorsEqual(size, [width, height, 1]))) return undefined;
  return (['hex', 'hex-flat'] as const).find((name) =>
    findFootprint(tiles, CELL_SHAPES[name].staggerAxis ?? 'y'),
  );
}

/** A set of hexagonal tiles that may be adjacent where the colors along their sides continue. */
export function createHexagonSource(
  artByName: ReadonlyMap<string, Art>,
  cell: HexagonName,
  { symmetry, edgeTolerance, regionSize }: HexagonTileOptions,
  warn: Warn,
): RuleSource<Variant<string>> {
  const names = [...artByName.keys()];
  if (names.length > MAX_IMAGE_COUNT) {
    throw new LimitError(
      `The sides of at most ${MAX_IMAGE_COUNT} hexagonal tiles are compared; received ${names.length}. Give them sockets.`,
    );
  }
  checkArtSizes([...artByName].map(([name, art]) => createVariant(name, 0, art)));
  const images = cropPadding([...artByName.values()]);
  if (images[0].depth > 1) {
    throw new InputError(
      'On hexagons, only the edges of images are matched. Give voxel tiles sockets.',
      {
        code: 'unsupported-feature',
      },
    );
  }
  const shape = CELL_SHAPES[cell];
  const footprint = getFootprint(images, shape.staggerAxis ?? 'y');
  const { labels, terrains, overhangs } = deriveSockets(images, shape, footprint, edgeTolerance);
  const symmetries = symmetry
    ? overhangs.map((isUpright) => (isUpright ? UPRIGHT_SYMMETRIES[symmetry] : symmetry))
    : inferSymmetries(labels, overhangs, shape, warn);
  const tiles = names.map((name, tile) => {
    const sides = shape.sides.map((side, direction) => [side, labels[tile][direction]]);
    return [name, { ...Object.fromEntries(sides), symmetry: symmetries[tile] }];
  });
  // The art is added last, because every model hashes the art of all its variants.
  const model = sockets({ cell, tiles: Object.fromEntries(tiles) });
  const faceLabels = model.palette.values.map((variant) => {
    const tile = names.indexOf(variant.name);
    return transformLabels(labels[tile], getOrientation(variant, shape), shape);
  });
  const { data } = arrangeTerrains(model, faceLabels, terrains, regionSize, warn);
  const values = data.values.map(({ name, ...turns }) =>
    createVariant(name, getOrientation(turns, shape), images[names.indexOf(name)], shape),
  );
  return createVariantSource(new Model({ ...data, values }));
}

/** Removes the transparent margins that all `images` share, which centers them for mirroring. */
function cropPadding(images: readonly Art[]): readonly Art[] {
  const isVisible = images[0].map((_, index) =>
    images.some((it) => it.values[index] !== TRANSPARENT),
  );
  const { from, size, area } = measureSilhouette(isVisible);
  return area === 0 || images[0].depth > 1 ? images : images.map((image) => image.crop(from, size));
}

/** The labels of a tile's sides after `orientation`, by direction. */
function transformLabels(labels: readonly string[], orientation: number, shape: CellShape) {
  return new SocketKeys([], shape).getFaceKeys({ labels }, orientation);
}

/**
 * For each tile, the transforms that give it arrangements of sockets that no file has. A tile that
 * is drawn in every orientation, or is the same on every side, is left as it is lit and drawn.
 */
function inferSymmetries(
  labels: SideLabels,
  overhangs: readonly boolean[],
  shape: CellShape,
  warn: Warn,
): Symmetry[] {
  const listKeys = (tile: number, symmetry: Symmetry) =>
    listOrientations(symmetry, shape).map((it) => String(transformLabels(labels[tile], it, shape)));
  const addsKeys = (tile: number, symmetry: Symmetry, keys: ReadonlySet<string>) =>
    listKeys(tile, symmetry).some((key) => !keys.has(key));
  const drawnKeys = new Set(labels.map(String));
  const rotations = labels.map((_, tile) =>
    !overhangs[tile] && addsKeys(tile, 'rotate', drawnKeys) ? 'rotate' : 'none',
  );
  const rotatedKeys = new Set(rotations.flatMap((symmetry, tile) => listKeys(tile, symmetry)));
  const symmetries = rotations.map((rotation, tile) => {
    const withMirror = rotation === 'rotate' ? 'all' : 'mirror';
    return addsKeys(tile, withMirror, rotatedKeys) ? withMirror : rotation;
  });
  const transformedCount = symmetries.filter((symmetry) => symmetry !== 'none').length;
  if (transformedCount > 0) {
    warn({
      code: 'inferred-symmetry',
      message: `${transformedCount} of the ${labels.length} tiles are rotated or mirrored, to give the orientations that no file has.`,
      suggestion: { option: 'symmetry', value: 'none' },
    });
  }
  return symmetries;
}
