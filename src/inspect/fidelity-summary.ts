import type { Fidelity } from '../verify/fidelity.ts';

/** The measures of an output's fidelity, as a heading and a line of text for each. */
export function summarizeFidelity(
  { distance2, distance3, copiedFraction, unseenPairCount }: Fidelity,
  dimensions: 2 | 3,
): [heading: string, text: string][] {
  const formatWindow = (length: number) => Array(dimensions).fill(length).join('x');
  return [
    [
      'Distance',
      `${distance2.toFixed(2)} for ${formatWindow(2)} windows and ${distance3.toFixed(2)} for ` +
        `${formatWindow(3)}, from 0 (as frequent as in the sample) to 1`,
    ],
    ['Copied', `${Math.round(100 * copiedFraction)}% of the varied ${formatWindow(8)} windows`],
    ['Unseen', `${unseenPairCount} of the adjacent pairs`],
  ];
}
