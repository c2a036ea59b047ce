import { InputError, LimitError } from '../../core/errors.ts';
import { listBoxIndices } from '../../grid/box-indices.ts';
import { Grid } from '../../grid/grid.ts';
import { Palette } from '../../grid/palette.ts';
import { PatternSet } from '../../grid/pattern-set.ts';
import {
  createVector,
  formatSize,
  getVolume,
  isWrapped,
  ORIGIN,
  toIndex,
  type Vector,
  type Wrap,
} from '../../grid/vector.ts';
import { checkTileCount } from '../../search/propagation/compiled-rules.ts';

/** The limit on the total length of all distinct patterns, which bounds their storage to 256 MB. */
const MAX_PATTERN_VALUES = 2 ** 26;

/** The limit on the total length of a sample's windows, which bounds the time to count them. */
const MAX_WINDOW_VALUES = 2 ** 32;
/** A window up to this length may wrap around a smaller sample more than once. */
const MAX_REPEATING_LENGTH = 64;
/** Windows of this many values are first compared at a stride, which is a prime to vary by row. */
const [MIN_PROBED_LENGTH, PROBE_STRIDE] = [400, 19];

/** Counts the distinct patterns of one size in any number of grids. Each becomes a tile. */
export class PatternCounter<T> {
  readonly window: Vector;
  readonly palette = new Palette<T>();
  /** The accumulated weight of each pattern. */
  readonly weights: number[] = [];
  readonly #patterns: PatternSet;

  constructor(window: Vector) {
    this.window = window;
    this.#patterns = new PatternSet(getVolume(window));
  }

  /** The patterns, concatenated in id order, as palette ids. */
  get patterns(): Int32Array {
    return this.#patterns.patterns;
  }

  /** Adds `weight` to the pattern at each position of `grid`, and returns their ids. */
  count(grid: Grid<T>, wrap: Wrap, weight: number): Grid<number> {
    const { window, weights } = this;
    // Wrapped axes are padded periodically, so that extracting a window needs no modulo.
    const paddedSize = createVector(
      (axis) => grid.size[axis] + (isWrapped(wrap, axis) ? window[axis] - 1 : 0),
    );
    const windowCounts = createVector((axis) => paddedSize[axis] - window[axis] + 1);
    if (windowCounts.some((count) => count < 1)) {
      throw new InputError(
        `A ${formatSize(window)} window does not fit in a ${formatSize(grid.size)} sample. ` +
          'Use a smaller `window` or a larger sample.',
        { code: 'size-mismatch' },
      );
    }
    const length = getVolume(window);
    if (
      getVolume(windowCounts) * length > MAX_WINDOW_VALUES ||
      window.some((side, axis) => side > Math.max(grid.size[axis], MAX_REPEATING_LENGTH))
    ) {
      throw new LimitError(
        `A ${formatSize(window)} window is too large for a ${formatSize(grid.size)} sample. ` +
          'Use a smaller `window` or smaller tiles.',
      );
    }
    let ids = grid.map((value) => {
      const id = this.palette.add(value);
      // Every value occurs in some pattern, so `id / length` is a lower bound on the tile count.
      // Checking it here rejects a photograph before all of it is read.
      checkTileCount(id / length);
      return id;
    });
    if (getVolume(paddedSize) > ids.values.length) ids = ids.crop(ORIGIN, paddedSize);
    const windowOffsets = listBoxIndices(paddedSize, { from: ORIGIN, size: window });
    if (length >= MIN_PROBED_LENGTH) {
      // Patterns that differ at a few offsets are distinct, which gives a cheap lower bound.
      const offsets = windowOffsets.filter((_, index) => index % PROBE_STRIDE === 0);
      const probes = new PatternSet(offsets.length);
      Grid.from(windowCounts, (x, y, z) =>
        checkPatternCount(probes.add(ids.values, toIndex(paddedSize, x, y, z), offsets), window),
      );
    }
    return Grid.from(windowCounts, (x, y, z) => {
      const tile = this.#patterns.add(ids.values, toIndex(paddedSize, x, y, z), windowOffsets);
      if (tile === weights.length) checkPatternCount(weights.push(0), window);
      weights[tile] += weight;
      return tile;
    });
  }
}

function checkPatternCount(count: number, window: Vector): void {
  checkTileCount(count);
  if (count * getVolume(window) < MAX_PATTERN_VALUES) return;
  throw new LimitError(
    `The ${formatSize(window)} patterns must total fewer than ` +
      `${MAX_PATTERN_VALUES.toLocaleString('en')} values. Use a smaller \`window\` or smaller tiles.`,
  );
}
