/**
 * `base ** exponent` for a non-negative integer `exponent`. It uses repeated multiplication because
 * the rounding of `**` differs between engines.
 */
export function raiseToPower(base: number, exponent: number): number {
  let result = 1;
  for (let count = 0; count < exponent; count++) result *= base;
  return result;
}
