import { countOccurrences, findMostFrequent } from '../../core/occurrences.ts';
import { listBoxIndices } from '../../grid/box-indices.ts';
import { Grid } from '../../grid/grid.ts';
import { Palette } from '../../grid/palette.ts';
import { PatternSet } from '../../grid/pattern-set.ts';
import { createVector, getVolume, ORIGIN, toIndex, type Vector } from '../../grid/vector.ts';
import { MAX_TILES } from '../../search/propagation/compiled-rules.ts';

const MAX_FEW_VALUE_COUNT = 6;

/** The patterns of one size at every position of the samples, which wrap along x and y. */
export interface WrappedPatterns {
  /** For each sample, the id of the pattern that starts at each position. */
  readonly ids: readonly Grid<number>[];
  /** The number of distinct patterns divided by the number of positions. 1 means no repetition. */
  readonly distinctRatio: number;
}

/** The samples as value ids, and the counts on which the inferences decide. */
export class SampleStatistics {
  readonly samples: readonly Grid<number>[];
  /** The number of occurrences of each value id. */
  readonly valueCounts: readonly number[];
  readonly cellCount: number;
  readonly is2D: boolean;
  readonly #patternsByWindow = new Map<string, WrappedPatterns>();

  private constructor(samples: readonly Grid<number>[], valueCounts: readonly number[]) {
    this.samples = samples;
    this.valueCounts = valueCounts;
    this.cellCount = samples.reduce((sum, { values }) => sum + values.length, 0);
    this.is2D = samples.every(({ depth }) => depth === 1);
  }

  /**
   * Returns `undefined` as soon as there are more values than a model can have, as in a photograph.
   *
   * @param areInterned Whether equal values are identical, which saves hashing the pixels of tiles.
   */
  static collect(
    samples: readonly Grid<unknown>[],
    areInterned: boolean,
  ): SampleStatistics | undefined {
    const palette = new Palette<unknown>();
    const idsByValue = new Map<unknown, number>();
    const valueCounts: number[] = [];
    const idGrids: Grid<number>[] = [];
    for (const { size, values } of samples) {
      const ids = new Array<number>(values.length);
      for (let index = 0; index < values.length; index++) {
        const value = values[index];
        const id = areInterned
          ? idsByValue.getOrInsert(value, idsByValue.size)
          : palette.add(value);
        if (id === valueCounts.length && valueCounts.push(0) > MAX_TILES) return undefined;
        valueCounts[id]++;
        ids[index] = id;
      }
      idGrids.push(new Grid(size, ids));
    }
    return new SampleStatistics(idGrids, valueCounts);
  }

  /** The length of the shortest sample along `axis`. */
  getMinLength(axis: number): number {
    return this.samples.reduce((min, { size }) => Math.min(min, size[axis]), Infinity);
  }

  /** Requires 2D samples. */
  getPatterns(window: Vector): WrappedPatterns {
    return this.#patternsByWindow.getOrInsertComputed(String(window), () => {
      const patterns = new PatternSet(getVolume(window));
      const ids = this.samples.map((sample) => {
        const size = createVector((axis) => sample.size[axis] + window[axis] - 1);
        const { values } = sample.crop(ORIGIN, size);
        const offsets = listBoxIndices(size, { from: ORIGIN, size: window });
        return Grid.from(sample.size, (x, y) =>
          patterns.add(values, toIndex(size, x, y, 0), offsets),
        );
      });
      return { ids, distinctRatio: patterns.count / this.cellCount };
    });
  }
}

/** Whether there are so few values that almost every pair occurs, and so shows nothing. */
export function hasFewValues({ valueCounts }: SampleStatistics): boolean {
  return valueCounts.length <= MAX_FEW_VALUE_COUNT;
}

/** The most frequent of `ids`, which is not empty, and the fraction of them that it makes up. */
export function findMode(ids: readonly number[]): { id: number; fraction: number } {
  const [id, count] = findMostFrequent(countOccurrences(ids));
  return { id, fraction: count / ids.length };
}
