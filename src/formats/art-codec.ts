import type { Warn } from '../core/diagnostic.ts';
import { InputError } from '../core/errors.ts';
import type { Grid } from '../grid/grid.ts';
import { Palette } from '../grid/palette.ts';
import { slice } from '../grid/slice.ts';
import type { Vector } from '../grid/vector.ts';
import type { Art } from '../render/art.ts';
import { renderPreview } from '../render/preview.ts';
import { checkDrawnSize, getUpscaledSize, upscaleNearest } from '../render/upscale.ts';
import { type InputFile, type OutputFile, type Target, withFileContext } from './file.ts';
import { readArt } from './inputs.ts';
import type { ImageFormat, VolumeFormat } from './registration.ts';
import { listReadableExtensions, listWritableExtensions } from './registry.ts';
import {
  getTextLabel,
  type OutputCodec,
  type OutputDescription,
  renderValue,
  type ValueAdapter,
} from './source.ts';

/** Smaller blocks are faster to encode as one image. */
const MIN_BLOCK_PIXEL_COUNT = 16;

export interface ArtCodec extends OutputCodec {
  /** Rejects if art of `size` pixels or voxels, before upscaling, is too large to store. */
  checkArtSize?(size: Vector): Promise<void>;
  /**
   * A faster `write` for a grid whose cells each stand for a block of values, if it is an image in
   * which every cell is rendered independently. Otherwise it resolves to `undefined`.
   */
  writeBlocks?(
    cells: Grid<unknown>,
    getBlock: (cell: unknown) => Grid<unknown>,
    target: Target,
    warn: Warn,
  ): Promise<OutputFile[] | undefined>;
}

/** Stores the rendered values. An image format stores an isometric preview of a volume. */
export function createArtCodec(
  format: ImageFormat | VolumeFormat,
  source: ValueAdapter<unknown>,
  kind: OutputDescription,
): ArtCodec | undefined {
  const { renderGrid } = source;
  const { loadEncoder } = format;
  if (!renderGrid || !loadEncoder) return undefined;
  const { is2D, scale = 1 } = kind;
  const isImage = format.content === 'image';
  return {
    isArt: true,
    async checkArtSize(size) {
      const isPreview = isImage && size[2] > 1;
      const artSize = isPreview
        ? (await import('../render/isometric.ts')).getIsometricLayout(size).size
        : size;
      const drawnSize = getUpscaledSize(artSize, scale);
      checkDrawnSize(drawnSize, scale);
      if (isImage) await format.checkSize?.(drawnSize);
    },
    async writeBlocks(cells, getBlock, target, warn) {
      const isIndependent = !source.getRenderedSize && !kind.topology;
      if (!isImage || !format.loadBlockEncoder || !is2D || !isIndependent) return undefined;
      const renderCell = async (cell: unknown) =>
        upscaleNearest(await renderGrid(getBlock(cell), warn), scale);
      const { depth, values } = await renderCell(cells.values[0]);
      if (cells.depth * depth > 1 || values.length < MIN_BLOCK_PIXEL_COUNT) return undefined;
      const artByCell = new Map<unknown, Art>();
      for (const cell of new Set(cells.values)) artByCell.set(cell, await renderCell(cell));
      const encode = await format.loadBlockEncoder();
      const blocks = cells.map((cell) => artByCell.get(cell) as Art);
      return [{ path: target.path, data: withFileContext(target, () => encode(blocks)) }];
    },
    async write(grid, target, warn) {
      const rendered = await renderGrid(grid, warn);
      const art = upscaleNearest(isImage ? await renderPreview(rendered) : rendered, scale);
      const encode = await loadEncoder();
      const data = withFileContext(target, () => encode(art));
      if (data instanceof Uint8Array) return [{ path: target.path, data }];
      const directory = target.path.replace(/\/+$/, '');
      return Array.from(data, ([name, bytes]) => ({ path: `${directory}/${name}`, data: bytes }));
    },
    async read(file, warn) {
      if (!format.loadDecoder || (isImage && !is2D) || source.getRenderedSize) {
        const extension =
          source.kind === 'map'
            ? listWritableExtensions(source)[0]
            : source.getRenderedSize
              ? is2D && '.csv'
              : listReadableExtensions('volume')[0];
        throw new InputError(
          'This format stores a rendering from which the cells cannot be recovered. ' +
            `Use a ${extension ? `${extension} or ` : ''}.json file generated with the same seed.`,
          { code: 'unsupported-format', path: file.path },
        );
      }
      const art = await readArt(file, warn);
      if (source.kind === 'art' && scale === 1) return art;
      return decodeRenderedTiles(art, file, source, kind, warn);
    },
  };
}

/** Replaces each block of `art` with the value that renders to it. Other blocks are unchanged. */
async function decodeRenderedTiles(
  art: Art,
  file: InputFile,
  source: ValueAdapter<unknown>,
  { values, is2D, scale = 1, chooseValues }: OutputDescription,
  warn: Warn,
): Promise<Grid<unknown>> {
  const renderings = new Palette<Art>();
  const quote = (value: unknown) => JSON.stringify(getTextLabel(source, value));
  const candidates: unknown[][] = [];
  for (const value of values) {
    const rendering = upscaleNearest(await renderValue(source, value, warn), scale, !is2D);
    const id = renderings.add(rendering);
    candidates[id] = [...(candidates[id] ?? []), value];
    if (candidates[id].length === 1 || chooseValues) continue;
    throw new InputError(
      `Values ${quote(candidates[id][0])} and ${quote(value)} ` +
        'render identically. Use a .json file generated with the same seed.',
      { code: 'unsupported-format', path: file.path },
    );
  }
  const blocks = withFileContext(file, () => slice(art, renderings.values[0].size));
  const cells = blocks.map((block): unknown[] | undefined => candidates[renderings.indexOf(block)]);
  const chosen = candidates.length < values.length ? await chooseValues?.(cells) : undefined;
  return blocks.map((block, index) => chosen?.values[index] ?? cells.values[index]?.[0] ?? block);
}
