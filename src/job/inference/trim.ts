import type { Warn } from '../../core/diagnostic.ts';
import { getBoundingBox } from '../../grid/bounding-box.ts';
import type { Box } from '../../grid/box.ts';
import { Grid } from '../../grid/grid.ts';
import { Palette } from '../../grid/palette.ts';
import { areVectorsEqual, createVector, formatSize, type Vector } from '../../grid/vector.ts';
import { findHexagonGrid } from '../../topology/cell-neighborhood.ts';
import type { Neighborhood } from '../../topology/neighborhood.ts';
import { findGround, type IsEmpty, isFigure, isLargeScene } from './enclosure.ts';

/** Wide enough that a window next to an isolated object can contain only empty cells. */
const OBJECT_MARGIN = 2;
const MIN_VOLUME_DEPTH = 3;

interface TrimOptions {
  readonly empty: unknown;
  /** A sample is shifted only by multiples of its period. */
  readonly neighborhood: Neighborhood;
  /** The longest side of the window. */
  readonly window: number;
  /** Whether the recipe requests assembly. */
  readonly isAssembled: boolean;
}

/**
 * Removes the empty margins of samples that are not all empty. A volume gets an empty top layer.
 * An isolated object needs a margin so that it does not wrap into itself: a 2D one keeps up to
 * `OBJECT_MARGIN` cells of its own, and a volume is padded by that many. If one volume is to be
 * assembled, each is enclosed by its ground and by empty space.
 */
export function trimSamples(
  samples: readonly Grid<unknown>[],
  { empty, neighborhood, window, isAssembled }: TrimOptions,
  warn: Warn,
): Grid<unknown>[] {
  const { period, stagger } = neighborhood;
  const isDiamonds = stagger && !findHexagonGrid(neighborhood);
  const emptyPalette = new Palette([empty]);
  const isEmpty: IsEmpty = (value) => emptyPalette.indexOf(value) === 0;
  const entries = samples.map((sample) => {
    const bounds = findContentBox(sample, isEmpty);
    const content = cropToBounds(sample, bounds, 0, period);
    return { sample, bounds, content, isIsolated: isIsolatedObject(content, isEmpty) };
  });
  const suitsAssembly = ({ content, isIsolated }: (typeof entries)[number]) =>
    isLargeScene(content, isEmpty) || (isIsolated && isFigure(content, isEmpty));
  const canAssemble = window > 1 && !stagger && samples.every(({ depth }) => depth > 1);
  const isEnclosed = canAssemble && (isAssembled || entries.some(suitsAssembly));
  return entries.map(({ sample, bounds, content, isIsolated }) => {
    const is2D = sample.depth === 1;
    const ground = isEnclosed ? findGround(content, isEmpty) : [];
    const objectMargin = isIsolated ? OBJECT_MARGIN : 0;
    const margin = isEnclosed ? Math.max(OBJECT_MARGIN, window - 1) : objectMargin;
    const trimmed = is2D
      ? cropToBounds(sample, bounds, isDiamonds ? 0 : margin, period)
      : padVolume(content, margin, isEnclosed ? margin + 1 : 1, (z) => ground[z] ?? empty);
    if (areVectorsEqual(trimmed.size, sample.size)) return trimmed;
    const sides = ground.length > 0 ? ', and with its ground on every side' : ' and on every side';
    const change = is2D
      ? 'Empty margins are trimmed'
      : `The volume is trimmed and padded with empty voxels on top${margin > 0 ? sides : ''}`;
    warn({
      code: 'inferred-trim',
      message: `${change}, so the sample is ${formatSize(trimmed.size)}.`,
      suggestion: { option: 'trim', value: false },
    });
    return trimmed;
  });
}

function findContentBox({ size, values }: Grid<unknown>, isEmpty: IsEmpty): Box {
  const indices: number[] = [];
  for (let index = 0; index < values.length; index++) {
    if (!isEmpty(values[index])) indices.push(index);
  }
  return getBoundingBox(size, indices);
}

function cropToBounds(sample: Grid<unknown>, bounds: Box, margin: number, period: Vector) {
  const min = bounds.from;
  const max = createVector((axis) => min[axis] + bounds.size[axis]);
  const from = createVector((axis) => {
    const start = Math.max(0, min[axis] - margin);
    // Rounds up where content remains, because an empty line on one side alone floods outputs.
    const roundedUp = Math.ceil(start / period[axis]) * period[axis];
    return roundedUp < max[axis] ? roundedUp : roundedUp - period[axis];
  });
  const size = createVector((axis) => {
    // A margin is widened to a whole period, so that the sample can wrap.
    const step = margin > 0 ? period[axis] : 1;
    return Math.min(sample.size[axis], step * Math.ceil((max[axis] + margin) / step)) - from[axis];
  });
  return sample.crop(from, size);
}

/** Whether the bottom layer of `content` is one cell wide, or has an empty cell on its boundary. */
function isIsolatedObject(content: Grid<unknown>, isEmpty: IsEmpty): boolean {
  const { width, height } = content;
  const isOnBoundary = (x: number, y: number) => x % (width - 1) === 0 || y % (height - 1) === 0;
  return (
    Math.min(width, height) === 1 ||
    content.rows().some((row, y) => row.some((value, x) => isOnBoundary(x, y) && isEmpty(value)))
  );
}

function padVolume(
  content: Grid<unknown>,
  margin: number,
  topMargin: number,
  getPadding: (z: number) => unknown,
): Grid<unknown> {
  const { width, height, depth } = content;
  const paddedDepth = Math.max(depth + topMargin, MIN_VOLUME_DEPTH);
  return Grid.from([width + 2 * margin, height + 2 * margin, paddedDepth], (x, y, z) =>
    x >= margin && y >= margin && x < width + margin && y < height + margin && z < depth
      ? content.get(x - margin, y - margin, z)
      : getPadding(z),
  );
}
