import type { Warn } from '../core/diagnostic.ts';
import { getVolume } from '../grid/vector.ts';
import { toDiagnostic } from '../inspect/finding.ts';
import type { Model } from '../model/model.ts';
import { hasSamples, matchesEdges } from './output-fidelity.ts';
import type { Defect, Frequencies, SolvedOutput } from './solved-output.ts';

/** In a nearly empty output, one value has at least this frequency. */
const MIN_EMPTY_FREQUENCY = 0.8;
/** In a nearly empty output, the other values have at most this fraction of their frequency. */
const MAX_CONTENT_RATIO = 1 / 3;
/** If fewer cells are expected to have other values, they can all be absent by chance. */
const MIN_CONTENT_CELL_COUNT = 32;
/** At a window above 1, the distance of the tiles bounds `distance2`, and this is never poor. */
const MAX_GOOD_TILE_DISTANCE = 0.3;

/**
 * Warns, at most once, if a valid output is unlikely to be what the user expects. It runs for every
 * output, so the code that a good one does not need is imported on demand.
 */
export async function reportPoorOutput(output: SolvedOutput, warn: Warn): Promise<void> {
  const { inputs } = output.plan;
  const isArranged = hasSamples(inputs) && !matchesEdges(inputs);
  if (!isArranged && Math.min(output.cells.width, output.cells.height) > 1) {
    const { findStripes } = await import('../inspect/stripes.ts');
    const [finding] = findStripes(inputs.model, matchesEdges(inputs));
    if (finding) return warn(toDiagnostic(finding));
  }
  const { cellCount, ...tileFrequencies } = countTiles(output);
  const frequencies = getValueFrequencies(inputs.model, tileFrequencies);
  const defect = isNearlyEmpty(frequencies, cellCount)
    ? ({ code: 'nearly-empty' } as const)
    : isArranged && (await findLowFidelity(output, tileFrequencies));
  if (!defect) return;
  const { reportDefect } = await import('./report-defect.ts');
  await reportDefect(output, defect, frequencies, warn);
}

function countTiles({ plan, tiles, cells }: SolvedOutput): Frequencies & { cellCount: number } {
  const expected = plan.inputs.model.rules.targetFrequencies;
  const counts = new Float64Array(expected.length);
  let cellCount = 0;
  for (let z = 0, index = 0; z < tiles.depth; z++) {
    for (let y = 0; y < tiles.height; y++) {
      const rowStart = cells.width * (y + cells.height * z);
      for (let x = 0; x < tiles.size[0]; x++, index++) {
        if (tiles.values[index] < 0 || cells.values[rowStart + x] === undefined) continue;
        counts[tiles.values[index]]++;
        cellCount++;
      }
    }
  }
  return { obtained: counts.map((count) => count / cellCount), expected, cellCount };
}

/** Each tile stands for the value in the middle of its pattern. */
function getValueFrequencies(
  { palette, patterns, window }: Model<unknown>,
  tiles: Frequencies,
): Frequencies {
  const length = getVolume(window);
  const sumByValue = (tileFrequencies: Float64Array) => {
    const sums = new Float64Array(palette.values.length);
    tileFrequencies.forEach((frequency, tile) => {
      sums[patterns[tile * length + (length >> 1)]] += frequency;
    });
    return sums;
  };
  return { obtained: sumByValue(tiles.obtained), expected: sumByValue(tiles.expected) };
}

function isNearlyEmpty({ obtained, expected }: Frequencies, cellCount: number): boolean {
  const value = obtained.findIndex((frequency) => frequency >= MIN_EMPTY_FREQUENCY);
  if (value < 0) return false;
  const expectedContent = 1 - expected[value];
  return (
    expectedContent * cellCount >= MIN_CONTENT_CELL_COUNT &&
    1 - obtained[value] <= MAX_CONTENT_RATIO * expectedContent
  );
}

async function findLowFidelity(
  { plan, cells }: SolvedOutput,
  { obtained, expected }: Frequencies,
): Promise<Defect | undefined> {
  const { model } = plan.inputs;
  // Weights and exclusions ask for an output that differs from the samples.
  if (model.data.sampleWeights?.flat().some((weight) => Math.abs(weight) !== 1)) return undefined;
  const tileDistance = obtained.reduce(
    (sum, frequency, tile) => sum + Math.max(0, frequency - expected[tile]),
    0,
  );
  if (getVolume(model.window) > 1 && tileDistance <= MAX_GOOD_TILE_DISTANCE) return undefined;
  const { measureExcessDistance } = await import('../verify/excess-distance.ts');
  const { distance, maxDistance } = measureExcessDistance(cells, model);
  return distance > maxDistance ? { code: 'low-fidelity', distance } : undefined;
}
