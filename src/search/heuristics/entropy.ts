/** The base 2 logarithm from arithmetic alone: the last bit of `Math.log2` varies by engine. */
function computeLog2(value: number): number {
  let exponent = 0;
  let mantissa = value;
  for (; mantissa >= Math.SQRT2; mantissa /= 2) exponent++;
  for (; mantissa < Math.SQRT1_2; mantissa *= 2) exponent--;
  // ln(mantissa) = 2 (z + z³/3 + z⁵/5 + ...), where |z| < 0.18.
  const z = (mantissa - 1) / (mantissa + 1);
  let series = 0;
  for (let power = 15; power >= 1; power -= 2) series = series * z * z + 1 / power;
  return exponent + 2 * z * series * Math.LOG2E;
}

/** The Shannon entropy, in bits, of a choice among `tiles` in proportion to `weights[tile]`. */
export function computeEntropy(tiles: readonly number[], weights: Float64Array): number {
  let totalWeight = 0;
  let weightedLogSum = 0;
  for (const tile of tiles) {
    const weight = weights[tile];
    totalWeight += weight;
    if (weight > 0) weightedLogSum += weight * computeLog2(weight);
  }
  if (tiles.length <= 1 || totalWeight === 0) return 0;
  return Math.max(0, computeLog2(totalWeight) - weightedLogSum / totalWeight);
}
