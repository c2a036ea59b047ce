import { Grid } from '../grid/grid.ts';
import { Palette } from '../grid/palette.ts';
import { parseBlockSize, stitch } from '../grid/slice.ts';
import { toVector } from '../grid/vector.ts';
import type { SampleOptions } from './reference-rules.ts';

/** Each sample without its margin, its spacing and the partial tiles at its edges. */
export function removeGutters<T>(
  samples: readonly Grid<T>[],
  { tile, tileOffset, tileMargin = 0, tileSpacing = 0 }: SampleOptions<T>,
): readonly Grid<T>[] {
  if (!tile || !(tileOffset || tileMargin || tileSpacing)) return samples;
  const is2D = samples.every(({ depth }) => depth === 1);
  const tileSize = parseBlockSize(tile, 'tile size', is2D);
  return samples.map((sample) => {
    const [xs, ys, zs] = toVector(tileOffset ?? [0, 0]).map((offset, axis) => {
      const [margin, spacing] = axis < 2 ? [tileMargin, tileSpacing] : [0, 0];
      const starts: number[] = [];
      const lastStart = sample.size[axis] - tileSize[axis];
      for (let start = offset + margin; start <= lastStart; start += tileSize[axis] + spacing) {
        starts.push(start);
      }
      return starts;
    });
    return stitch(
      Grid.from([xs.length, ys.length, zs.length], (x, y, z) =>
        sample.crop([xs[x], ys[y], zs[z]], tileSize),
      ),
    );
  });
}

/**
 * Tests whether a chain of `edges` joins two of them, with each value within `tolerance` of the
 * next. The classes are found by flood fill.
 */
export function createEdgeComparator(edges: readonly unknown[][], tolerance: number) {
  const palette = new Palette(edges);
  const points = palette.values.map((edge) => edge.flatMap(getVisibleChannels));
  const areNear = (a: number, b: number) =>
    points[a].every((value, index) => Math.abs(value - points[b][index]) <= tolerance);
  const classes = new Map<number, number>();
  for (const seed of points.keys()) {
    if (classes.has(seed)) continue;
    const members = new Set([seed]);
    for (const member of members) {
      classes.set(member, seed);
      for (const other of points.keys()) if (areNear(member, other)) members.add(other);
    }
  }
  return (a: unknown[], b: unknown[]) =>
    classes.get(palette.indexOf(a)) === classes.get(palette.indexOf(b));
}

/** A number itself, or the channels of a color with premultiplied alpha. */
function getVisibleChannels(value: unknown): number[] {
  if (typeof value === 'number') return [value];
  const color = String(value);
  const is16Bit = color.length > '#rrggbbaa'.length;
  const channels = (color.match(is16Bit ? /\w{4}/g : /\w{2}/g) ?? []).map((digits) =>
    Math.round(Number(`0x${digits}`) / (is16Bit ? 257 : 1)),
  );
  channels[3] ??= 255;
  return channels.map((channel, index) =>
    index < 3 ? Math.round((channel * channels[3]) / 255) : channel,
  );
}
