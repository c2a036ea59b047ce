import type { Fidelity } from './fidelity.ts';

/** The mean of each measure over the outputs that have one, or `undefined` if none has. */
export function getMeanFidelity(
  fidelities: readonly (Fidelity | undefined)[],
): Fidelity | undefined {
  const measured = fidelities.filter((fidelity) => fidelity !== undefined);
  if (measured.length === 0) return undefined;
  const getMean = (key: keyof Fidelity) =>
    measured.reduce((sum, fidelity) => sum + fidelity[key], 0) / measured.length;
  return {
    distance2: getMean('distance2'),
    distance3: getMean('distance3'),
    copiedFraction: getMean('copiedFraction'),
    unseenPairCount: getMean('unseenPairCount'),
  };
}
