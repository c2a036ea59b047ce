import { Random } from '../core/random.ts';
import { colorOf, createColor16, TRANSPARENT } from './color.ts';

/**
 * Assigns colors to values that have no art. If all of `values` are numbers, they map linearly to
 * 16-bit gray, from black at the minimum to white at the maximum. Other values get swatch colors.
 */
export function createFalseColorMap(values: readonly unknown[]): (value: unknown) => string {
  const numbers = values.filter((value) => typeof value === 'number');
  const isNumeric = numbers.length === values.length;
  const min = numbers.reduce((a, b) => Math.min(a, b), Infinity);
  const range = numbers.reduce((a, b) => Math.max(a, b), min) - min || 1;
  const computeColor = (value: unknown) => {
    if (!isNumeric || typeof value !== 'number') return getSwatchColor(value);
    const gray = Math.round((0xffff * (value - min)) / range);
    return createColor16([gray, gray, gray, 0xffff]);
  };
  const colors = new Map<unknown, string>();
  return (value) => colors.getOrInsertComputed(value, computeColor);
}

/** A color hashed from the text of `value`, and so equal in every image. Blanks are transparent. */
export function getSwatchColor(value: unknown): string {
  const text = typeof value === 'object' ? JSON.stringify(value) : String(value);
  if (text.trim() === '') return TRANSPARENT;
  const random = new Random(text);
  const nextChannel = () => 40 + random.nextInt(200);
  return colorOf(nextChannel(), nextChannel(), nextChannel());
}
