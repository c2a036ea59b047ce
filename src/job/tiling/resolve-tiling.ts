import type { Warn } from '../../core/diagnostic.ts';
import { InputError } from '../../core/errors.ts';
import { withFileContext } from '../../formats/file.ts';
import type { SampleSource } from '../../formats/source.ts';
import type { Grid } from '../../grid/grid.ts';
import { Palette } from '../../grid/palette.ts';
import { parseBlockSize } from '../../grid/slice.ts';
import { sliceShared } from '../../grid/slice-shared.ts';
import { transformGrid, transformsOf } from '../../grid/symmetry.ts';
import { locateTiles, packTiles, type TileLayout } from '../../grid/tile-layout.ts';
import {
  areVectorsEqual,
  type Extent,
  formatSize,
  toVector,
  type Vector,
} from '../../grid/vector.ts';
import { areSamples2D } from '../../model/learn/samples.ts';
import type { Learning, Recipe } from '../../recipe/recipe.ts';
import { Neighborhood } from '../../topology/neighborhood.ts';
import { canBeScreenshot } from './screenshot-size.ts';
import { detectGutters } from './sheet-gutters.ts';

type Samples = readonly Grid<unknown>[];

export interface Tiling {
  /** Whole tiles only, with nothing between or around them. */
  readonly samples: Samples;
  /** The options for learning from `samples`: `tile` and `edgeTolerance` are settled. */
  readonly learning: Learning;
  /** The settled options that gave `samples`. It has no offset if those of the samples differ. */
  readonly layout: TileLayout;
}

/** A tile size, and the layout of each sample. */
interface Division {
  readonly tile: Extent;
  readonly layouts: readonly TileLayout[];
}

/** Settles how the samples are cut into tiles, and removes whatever is not part of a whole tile. */
export async function resolveTiling(
  source: SampleSource<unknown>,
  { inputs = [], learning: requested = {} }: Recipe,
  warn: Warn,
): Promise<Tiling> {
  const { tileOffset, tileMargin, tileSpacing, ...learning } = requested;
  const requestedLayout = Object.fromEntries(
    Object.entries({ tileOffset, tileMargin, tileSpacing }).filter(([, it]) => it !== undefined),
  );
  const division = await divideSamples(source, learning, requestedLayout, warn);
  if (!division) {
    const option =
      Object.keys(requestedLayout)[0] ?? (learning.edgeTolerance ? 'edgeTolerance' : undefined);
    if (!option) return { samples: source.samples, learning, layout: {} };
    throw new InputError(`\`${option}\` applies only to samples that are cut into tiles.`, {
      code: 'missing-option',
      suggestion: { option: 'tile' },
    });
  }
  const { tile, layouts } = division;
  const size = parseBlockSize(tile, 'tile', areSamples2D(source.samples));
  const samples = source.samples.map((sample, index) => {
    const path = inputs[inputs.length === source.samples.length ? index : 0];
    const packed = withFileContext({ path }, () => packTiles(sample, size, layouts[index]));
    if (packed !== sample && hasPartialTiles(sample, size, layouts[index])) {
      warn({
        code: 'cropped-sample',
        message:
          'Partial tiles at the edges are cropped, which leaves ' +
          `${formatSize(packed.size)} of ${formatSize(sample.size)}.`,
        path,
      });
    }
    return packed;
  });
  const edgeTolerance =
    learning.edgeTolerance ??
    (source.kind === 'art' ? await inferSheetTolerance(samples, size, learning, warn) : undefined);
  return {
    samples,
    learning: { ...learning, tile, edgeTolerance },
    layout: new Palette(layouts).values.length === 1 ? layouts[0] : requestedLayout,
  };
}

async function divideSamples(
  { kind, samples }: SampleSource<unknown>,
  { tile, window, stride, match }: Learning,
  requestedLayout: TileLayout,
  warn: Warn,
): Promise<Division | undefined> {
  const areImages = kind === 'art' && areSamples2D(samples);
  if (!tile) {
    // The period of a sheet includes its spacing, so it is not the tile size.
    const isEligible =
      areImages && !window && !requestedLayout.tileMargin && !requestedLayout.tileSpacing;
    return isEligible ? detectScreenshots(samples, requestedLayout, warn) : undefined;
  }
  const layouts =
    areImages && !stride && !requestedLayout.tileOffset
      ? await detectLayouts(
          samples,
          parseBlockSize(tile, 'tile', true),
          requestedLayout,
          match === 'edges',
          warn,
        )
      : undefined;
  return { tile, layouts: layouts ?? samples.map(() => requestedLayout) };
}

async function detectScreenshots(
  images: Samples,
  requestedLayout: TileLayout,
  warn: Warn,
): Promise<Division | undefined> {
  if (!images.every((image) => canBeScreenshot(image))) return undefined;
  const { detectTileGrid } = await import('./tile-grid.ts');
  const grid = detectTileGrid(images);
  if (!grid) return undefined;
  const layouts = grid.offsets.map((tileOffset) => ({ tileOffset, ...requestedLayout }));
  const [width, height] = grid.tile;
  warn({
    code: 'inferred-tile',
    message:
      `The sample is a map of ${width}x${height} tiles${formatOffsets(layouts)}, so it is ` +
      'learned by `tile` and not by pixel, and `size` counts tiles.',
    suggestion: { option: 'window', value: 3 },
  });
  return { tile: width === height ? width : grid.tile, layouts };
}

/** The layouts of images whose tile size is known, if they are not plainly packed. */
async function detectLayouts(
  images: Samples,
  tile: Vector,
  requestedLayout: TileLayout,
  isSheet: boolean,
  warn: Warn,
): Promise<TileLayout[] | undefined> {
  const isComplete =
    requestedLayout.tileMargin !== undefined && requestedLayout.tileSpacing !== undefined;
  const gutters = isComplete ? undefined : detectGutters(images, tile, requestedLayout, isSheet);
  if (gutters) {
    const { tileMargin, tileSpacing } = gutters;
    const option =
      tileSpacing > 0 && requestedLayout.tileSpacing === undefined ? 'tileSpacing' : 'tileMargin';
    if (
      tileMargin !== (requestedLayout.tileMargin ?? 0) ||
      tileSpacing !== (requestedLayout.tileSpacing ?? 0)
    ) {
      warn({
        code: 'inferred-tile-spacing',
        message: `The sheet has a \`tileMargin\` of ${tileMargin} and a \`tileSpacing\` of ${tileSpacing}.`,
        suggestion: { option, value: 0 },
      });
    }
    return images.map(() => gutters);
  }
  if (requestedLayout.tileMargin || requestedLayout.tileSpacing) return undefined;
  // One `tileOffset` cannot record the offsets of several screenshots, so those are always detected.
  const isWhole = images.every(({ width, height }) => (width % tile[0]) + (height % tile[1]) === 0);
  if (isWhole && (images.length === 1 || !images.every((image) => canBeScreenshot(image)))) {
    return undefined;
  }
  const { detectTileOffsets } = await import('./tile-grid.ts');
  const offsets = detectTileOffsets(images, [tile[0], tile[1]]);
  const layouts = offsets?.map((tileOffset) => ({ ...requestedLayout, tileOffset }));
  if (layouts && formatOffsets(layouts)) {
    warn({
      code: 'inferred-tile-offset',
      message: `The sample is a map of tiles${formatOffsets(layouts)}.`,
      suggestion: { option: 'tileOffset', value: [0, 0] },
    });
  }
  return layouts;
}

/** A clause that gives the offsets, or an empty string if all are 0. */
function formatOffsets(layouts: readonly TileLayout[]): string {
  const offsets = layouts.map(({ tileOffset = [0, 0] }) => tileOffset.join());
  return offsets.every((offset) => offset === '0,0')
    ? ''
    : ` with a \`tileOffset\` of ${offsets.join(' and ')}`;
}

/** Whether anything other than the margin and the spacing lies outside the whole tiles. */
function hasPartialTiles({ size }: Grid<unknown>, tile: Vector, layout: TileLayout): boolean {
  const { tileOffset = [0, 0], tileMargin = 0, tileSpacing = 0 } = layout;
  const { start, step, counts } = locateTiles(size, tile, layout);
  const hasRemainder = size.some((length, axis) => {
    const end = start[axis] + (counts[axis] - 1) * step[axis] + tile[axis];
    return length - end > Math.max(tileMargin, tileSpacing);
  });
  return hasRemainder || !areVectorsEqual(toVector(tileOffset), [0, 0, 0]);
}

async function inferSheetTolerance(
  sheets: Samples,
  tile: Vector,
  { match, stride, symmetry = 'none', neighbors }: Learning,
  warn: Warn,
): Promise<number | undefined> {
  const isRotated = symmetry === 'rotate' || symmetry === 'all';
  // Learning rejects the rotation of oblong tiles.
  if (match !== 'edges' || stride || (isRotated && tile[0] !== tile[1])) return undefined;
  const { inferEdgeTolerance } = await import('../../formats/tile-set/edge-tolerance.ts');
  const tiles = new Set(sheets.flatMap((sheet) => sliceShared(sheet, tile).values));
  const variants = transformsOf(symmetry).flatMap((transform) =>
    Array.from(tiles, (block) => transformGrid(block, transform)),
  );
  const neighborhood = Neighborhood.of(neighbors, areSamples2D(sheets) ? 2 : 3);
  return inferEdgeTolerance(new Palette(variants).values, neighborhood, warn);
}
