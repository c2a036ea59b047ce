/// <reference path="./pngjs-modules.d.ts" />
import type { PackerOptions, PNG } from 'pngjs';
import packer from '#png-packer';
import type { Grid } from '../../grid/grid.ts';
import { getCommonSize, stitch } from '../../grid/slice.ts';
import { getVolume, parseSize, type Vector } from '../../grid/vector.ts';
import type { Art } from '../../render/art.ts';
import { getChannels16, is16Bit, toRgba } from '../../render/color.ts';

/** Node loads only the packer of pngjs. Its browser build is a single module. */
const writePng: typeof PNG.sync.write = packer.PNG?.sync.write ?? packer;

const DEFAULT_DEFLATE_LEVEL = 6;
const [GRAYSCALE, RGBA] = [0, 6] as const;

/**
 * Encodes `image` with 8 bits per channel, or 16 if any color requires them.
 *
 * @param options.deflateLevel The compression level, from 1 to 9.
 */
export function encodePng(image: Art, { deflateLevel = DEFAULT_DEFLATE_LEVEL } = {}): Uint8Array {
  if (!has16BitColor(image)) return packRgba8(image.size, toRgba(image), deflateLevel);
  const channelsByColor = new Map(
    Array.from(new Set(image.values), (color) => [color, getChannels16(color)]),
  );
  // Terrain tools expect a height map to have one channel.
  const isGray = channelsByColor
    .values()
    .every(([red, green, blue, alpha]) => red === green && green === blue && alpha === 0xffff);
  const rgba = new Uint16Array(4 * image.values.length);
  image.values.forEach((color, index) => {
    rgba.set(channelsByColor.get(color) ?? [], 4 * index);
  });
  const colorType = isGray ? GRAYSCALE : RGBA;
  return packPng(image.size, new Uint8Array(rgba.buffer), {
    bitDepth: 16,
    colorType,
    deflateLevel,
  });
}

/** Equals `encodePng(stitch(blocks))`, but converts the colors of each distinct block only once. */
export function encodePngBlocks(blocks: Grid<Art>): Uint8Array {
  const distinctBlocks = [...new Set(blocks.values)];
  if (distinctBlocks.some(has16BitColor)) return encodePng(stitch(blocks));
  const pixelsByBlock = new Map(
    distinctBlocks.map((block) => [block, new Int32Array(toRgba(block).buffer)]),
  );
  const [width, height] = getCommonSize(distinctBlocks);
  const size = parseSize([width * blocks.width, height * blocks.height], 'image size');
  const pixels = new Int32Array(getVolume(size));
  let index = 0;
  for (const row of blocks.rows()) {
    const sources = row.map((block) => pixelsByBlock.get(block) as Int32Array);
    for (let start = 0; start < width * height; start += width) {
      for (const source of sources) {
        for (let x = 0; x < width; x++) pixels[index++] = source[start + x];
      }
    }
  }
  return packRgba8(size, new Uint8Array(pixels.buffer), DEFAULT_DEFLATE_LEVEL);
}

/** Generated images contain exact repeats, which deflate matches best in unfiltered scanlines. */
function packRgba8(size: Vector, rgba: Uint8Array, deflateLevel: number): Uint8Array {
  return packPng(size, rgba, { filterType: 0, deflateLevel, deflateStrategy: 0 });
}

/** A plain loop, which is several times faster than `some` on millions of pixels. */
function has16BitColor({ values }: Art): boolean {
  for (let index = 0; index < values.length; index++) if (is16Bit(values[index])) return true;
  return false;
}

/** Avoids `new PNG`, whose streams take longer to construct than a small image takes to encode. */
function packPng([width, height]: Vector, data: Uint8Array, options?: PackerOptions): Uint8Array {
  return writePng({ width, height, data } as PNG, options);
}
