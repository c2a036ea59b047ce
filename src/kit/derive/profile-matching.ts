import { type Profile, SAMPLE_COUNT, type Sample } from './side-profile.ts';

/** The default for how far a color channel, from 0 to 255, may differ between matching sides. */
export const DEFAULT_COLOR_TOLERANCE = 18;
/** In cell widths. */
export const HEIGHT_TOLERANCE = 0.012;
/** The samples that may differ in equal profiles: a thin line, or a pebble. */
const MAX_MISMATCH_COUNT = 3;
/** Markings, such as a stop line, cover at most this fraction of a road. */
const MAX_MARKED_FRACTION = 0.6;
/** The ratio of the tolerance to the median difference between nearby samples. */
const GRAIN_FACTOR = 3;
/** Colors that are within this many tolerances are shades of one material. */
const SHADE_FACTOR = 3;

export function getColorDistance(first: Sample, second: Sample): number {
  return Math.max(
    Math.abs(first.color[0] - second.color[0]),
    Math.abs(first.color[1] - second.color[1]),
    Math.abs(first.color[2] - second.color[2]),
  );
}

/** The sample that has the median height and the median of each channel. */
export function getMedianSample(profile: Profile): Sample {
  const getMedian = (values: number[]) => values.sort((a, b) => a - b)[values.length >> 1];
  return {
    height: getMedian(profile.map(({ height }) => height)),
    color: [0, 1, 2].map((channel) => getMedian(profile.map(({ color }) => color[channel]))),
  };
}

/** The default tolerance, or one that covers the grain of the kit's textures. */
export function inferColorTolerance(profiles: readonly Profile[]): number {
  const steps = profiles.flatMap((profile) =>
    profile.slice(2).map((sample, index) => getColorDistance(sample, profile[index])),
  );
  const grain = steps.sort((a, b) => a - b)[steps.length >> 1] ?? 0;
  return Math.max(DEFAULT_COLOR_TOLERANCE, GRAIN_FACTOR * grain);
}

/** Compares profiles within tolerances of height, color and position. */
export class ProfileMatcher {
  readonly #colorTolerance: number;

  constructor(colorTolerance: number) {
    this.#colorTolerance = colorTolerance;
  }

  readonly #isLevel = (first: Sample, second: Sample): boolean =>
    Math.abs(first.height - second.height) <= HEIGHT_TOLERANCE;

  readonly isSameSurface = (first: Sample, second: Sample): boolean =>
    this.#isLevel(first, second) && getColorDistance(first, second) <= this.#colorTolerance;

  /** Whether the side shows one surface from end to end, and so no road, river or shore. */
  isPlain(profile: Profile): boolean {
    const median = getMedianSample(profile);
    const outliers = profile.filter((sample) => !this.isSameSurface(sample, median));
    if (outliers.length <= MAX_MISMATCH_COUNT) return true;
    // Irregular shading is not a feature. A faint path is, and it lies in the middle.
    const isShade = (sample: Sample) =>
      this.#isLevel(sample, median) &&
      getColorDistance(sample, median) <= SHADE_FACTOR * this.#colorTolerance;
    return outliers.every(isShade) && !this.isMatch(profile, profile.toReversed());
  }

  countMismatches(first: Profile, second: Profile): number {
    return countMismatches(first, second, this.isSameSurface);
  }

  /** Whether the two sides show the same feature, apart from markings on it. */
  isMatch(first: Profile, second: Profile): boolean {
    const mismatchCount = this.countMismatches(first, second);
    if (mismatchCount <= MAX_MISMATCH_COUNT) return true;
    if (countMismatches(first, second, this.#isLevel) > MAX_MISMATCH_COUNT) return false;
    const [firstSpan, secondSpan] = [first, second].map((profile) => this.#findFeature(profile));
    return (
      firstSpan !== undefined &&
      secondSpan !== undefined &&
      this.isSameSurface(first[0], second[0]) &&
      firstSpan.every((end, index) => Math.abs(end - secondSpan[index]) <= 2) &&
      mismatchCount <= MAX_MARKED_FRACTION * (firstSpan[1] - firstSpan[0] + 1)
    );
  }

  /** The first and last samples of a feature that has the same surface on both sides. */
  #findFeature(profile: Profile): number[] | undefined {
    const isFeature = (sample: Sample) => !this.isSameSurface(sample, profile[0]);
    const span = [profile.findIndex(isFeature), profile.findLastIndex(isFeature)];
    return span[0] > 0 && span[1] < SAMPLE_COUNT - 1 ? span : undefined;
  }
}

/** Counts the positions where either profile has a sample that the other has nowhere nearby. */
function countMismatches(
  first: Profile,
  second: Profile,
  isEqual: (first: Sample, second: Sample) => boolean,
): number {
  const isFound = (sample: Sample, profile: Profile, index: number) =>
    isEqual(sample, profile[index]) ||
    isEqual(sample, profile[Math.max(0, index - 1)]) ||
    isEqual(sample, profile[Math.min(SAMPLE_COUNT - 1, index + 1)]);
  let count = 0;
  for (let index = 0; index < SAMPLE_COUNT; index++) {
    if (!isFound(first[index], second, index) || !isFound(second[index], first, index)) count++;
  }
  return count;
}
