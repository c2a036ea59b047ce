import { clamp } from '../core/clamp.ts';
import { LimitError } from '../core/errors.ts';
import { Grid } from '../grid/grid.ts';
import { Palette } from '../grid/palette.ts';
import { type Extent, getVolume, parseSize } from '../grid/vector.ts';
import type { Art } from './art.ts';

/*
 * A color is a canonical lower-case string, so that equal colors compare equal: `#rrggbb` if
 * opaque and otherwise `#rrggbbaa`, with four digits per channel if two would lose precision.
 */

/** The color of every fully transparent pixel and every empty voxel. */
export const TRANSPARENT = '#00000000';

/** Per image. Each distinct color is a string, so a large photograph would exhaust memory. */
const MAX_COLORS = 2 ** 20;

/** Further colors are those of a photograph, and repeat too rarely to repay interning. */
const MAX_INTERNED_COLORS = 2 ** 15;
/** The cache of `createArtFromKeys` has at most 2 to this power slots, and fewer for small art. */
const MAX_CACHE_BITS = 16;

const HEX_BYTES = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, '0'));

/** Converts an 8-bit channel value to the equivalent 16-bit value. */
const SCALE_8_TO_16_BITS = 257;

/** The color with these channel values, each from 0 to 255. */
export function colorOf(red: number, green: number, blue: number, alpha = 255): string {
  if (alpha === 0) return TRANSPARENT;
  const alphaDigits = alpha === 255 ? '' : HEX_BYTES[alpha];
  return `#${HEX_BYTES[red]}${HEX_BYTES[green]}${HEX_BYTES[blue]}${alphaDigits}`;
}

/** The color with these red, green, blue and alpha values, each from 0 to 65,535. */
export function createColor16(channels: readonly number[]): string {
  if (channels[3] === 0 || channels.every((value) => value % SCALE_8_TO_16_BITS === 0)) {
    const [red, green, blue, alpha] = channels.map((value) => value >> 8);
    return colorOf(red, green, blue, alpha);
  }
  const storedChannels = channels.slice(0, channels[3] === 0xffff ? 3 : 4);
  return `#${storedChannels.map((value) => HEX_BYTES[value >> 8] + HEX_BYTES[value & 255]).join('')}`;
}

/** Whether `color` requires 16 bits per channel. */
export function is16Bit(color: string): boolean {
  return color.length > TRANSPARENT.length;
}

/** The red, green, blue and alpha values of `color`, each from 0 to 65,535. */
export function getChannels16(color: string): number[] {
  const [digitCount, scale] = is16Bit(color) ? [4, 1] : [2, SCALE_8_TO_16_BITS];
  return [0, 1, 2, 3].map((channel) => {
    const hex = color.slice(1 + channel * digitCount, 1 + (channel + 1) * digitCount);
    return hex ? Number.parseInt(hex, 16) * scale : 0xffff;
  });
}

/** The red, green, blue and alpha values of `color`, each from 0 to 255. */
export function channelsOf(color: string): number[] {
  if (is16Bit(color)) {
    return getChannels16(color).map((value) => Math.round(value / SCALE_8_TO_16_BITS));
  }
  const packed = Number.parseInt(color.slice(1).padEnd(8, 'f'), 16);
  return [packed >>> 24, (packed >> 16) & 255, (packed >> 8) & 255, packed & 255];
}

/** The canonical form of `#F00`, `ff0000`, `#ff000080` or `transparent`; otherwise `undefined`. */
export function parseColor(text: string): string | undefined {
  if (text === 'transparent') return TRANSPARENT;
  const hex = /^#?([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8}|[\da-f]{12}|[\da-f]{16})$/i.exec(text)?.[1];
  return (
    hex && createColor16(getChannels16(`#${hex.length > 4 ? hex : hex.replace(/./g, '$&$&')}`))
  );
}

/** Whether `value` is a color in canonical form. */
export function isColor(value: unknown): boolean {
  return typeof value === 'string' && parseColor(value) === value;
}

/** Creates art from four bytes per position, in the order red, green, blue, alpha. */
export function fromRgba(size: Extent, rgba: ArrayLike<number>): Art {
  const bytes =
    rgba instanceof Uint8Array || rgba instanceof Uint8ClampedArray ? rgba : Uint8Array.from(rgba);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  return createArtFromKeys(
    size,
    (_x, _y, index) => view.getInt32(4 * index),
    (packed) => colorOf(packed >>> 24, (packed >> 16) & 255, (packed >> 8) & 255, packed & 255),
  );
}

/** Calls `getKey` for each position in index order, and `createColor` once per distinct key. */
export function createArtFromKeys<Key>(
  size: Extent,
  getKey: (x: number, y: number, index: number) => Key,
  createColor: (key: Key) => string,
): Art {
  const colorsByKey = new Map<Key, string>();
  const addColor = (key: Key) => {
    if (colorsByKey.size === MAX_COLORS) {
      throw new LimitError(
        `The image exceeds the limit of ${MAX_COLORS.toLocaleString('en')} colors. Downscale it.`,
      );
    }
    const color = createColor(key);
    const isInterned = colorsByKey.size < MAX_INTERNED_COLORS;
    return colorsByKey.getOrInsert(key, isInterned ? internString(color) : color);
  };
  const gridSize = parseSize(size, 'grid size');
  const [width] = gridSize;
  const values = new Array<string>(getVolume(gridSize));
  // A direct-mapped cache in front of the map. All keys that are not numbers share one slot.
  const cacheBits = clamp(26 - Math.clz32(values.length), 1, MAX_CACHE_BITS);
  const cachedKeys = new Array<Key | number>(2 ** cacheBits).fill(0);
  const cachedColors = new Array<string>(cachedKeys.length).fill('');
  for (let index = 0, x = 0, y = 0; index < values.length; index++) {
    const key = getKey(x, y, index);
    if (++x === width) {
      x = 0;
      y++;
    }
    const slot = typeof key === 'number' ? Math.imul(key, 0x9e3779b1) >>> (32 - cacheBits) : 0;
    if (cachedKeys[slot] !== key || cachedColors[slot] === '') {
      cachedKeys[slot] = key;
      cachedColors[slot] = colorsByKey.get(key) ?? addColor(key);
    }
    values[index] = cachedColors[slot];
  }
  return new Grid(size, values);
}

/** Engines intern the keys of objects. Two interned strings are compared by address alone. */
function internString(text: string): string {
  return Object.keys({ __proto__: null, [text]: 0 })[0];
}

/** The distinct `colors` of the art, after `initialColors`, and each position's index in them. */
export function indexColors({ values }: Art, initialColors: readonly string[] = []) {
  const palette = new Palette(initialColors);
  const ids = new Int32Array(values.length);
  // Art consists of runs and repeated tiles, so a position usually continues the sequence that
  // followed the previous lookup of a color. A comparison is cheaper than a hash lookup.
  const lookupIndices: number[] = initialColors.map(() => -1);
  for (let index = 0, predictedIndex = -1; index < ids.length; index++) {
    if (predictedIndex >= 0 && values[index] === values[predictedIndex]) {
      ids[index] = ids[predictedIndex++];
      continue;
    }
    const id = palette.add(values[index]);
    const previousIndex = lookupIndices[id] ?? -1;
    predictedIndex = previousIndex < 0 ? index : previousIndex + 1;
    lookupIndices[id] = index;
    ids[index] = id;
  }
  return { ids, colors: palette.values };
}

/** Four bytes per position of `art`, in the order red, green, blue, alpha. */
export function toRgba(art: Art): Uint8Array {
  const { ids, colors } = indexColors(art);
  const packedColors = new Int32Array(Uint8Array.from(colors.flatMap(channelsOf)).buffer);
  for (let index = 0; index < ids.length; index++) ids[index] = packedColors[ids[index]];
  return new Uint8Array(ids.buffer);
}
