import type { Extent } from './vector.ts';

/** Parses `64`, `64x48` or `32x32x12`. Returns `undefined` for any other text. */
export function parseExtent(text: string): Extent | undefined {
  if (!/^[1-9]\d*([x×][1-9]\d*){0,2}$/i.test(text)) return undefined;
  const [width, height, depth] = text.split(/\D/).map(Number);
  return depth ? [width, height, depth] : height ? [width, height] : width;
}
