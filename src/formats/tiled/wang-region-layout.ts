import type { Random } from '../../core/random.ts';
import { Grid } from '../../grid/grid.ts';
import { blurField } from '../terrain-regions.ts';
import { ANY_COLOR, hasTransition, type Layout, type Terrains } from './wang-terrains.ts';

/** The noise at the points of other terrains. Blurred, it keeps a new region away from them. */
const OBSTACLE_NOISE = -0.1;
/** Keeps the blur radius of a rare terrain that encloses a frequent one within the sample. */
const MAX_AREA_RATIO = 4;
/** The number of random rectangles tried for one terrain. Those that touch another are rejected. */
const RECTANGLE_ATTEMPT_COUNT = 400;

/**
 * Lays out rounded regions on the corners of a square of `side` cells. Each terrain takes the peaks
 * of its own noise field, inside its parent. A terrain with no inner corners forms rectangles.
 */
export function createRegionLayout(
  terrains: Terrains,
  side: number,
  regionSize: number,
  random: Random,
): Layout {
  const { colors, parents, areas } = terrains;
  const rowLength = side + 1;
  const corners = new Int32Array(rowLength * rowLength).fill(colors[0]);
  // The relative area of each terrain together with those that it encloses.
  const totalAreas = new Map(areas);
  const getTotalArea = (color: number) => totalAreas.get(color) ?? 0;
  for (const [color, parent] of [...parents].reverse()) {
    totalAreas.set(parent, getTotalArea(parent) + getTotalArea(color));
  }
  const isInterior = (point: number, color: number) => {
    const x = point % rowLength;
    for (let row = point - rowLength; row <= point + rowLength; row += rowLength) {
      for (let step = x > 0 ? -1 : 0; step <= (x < side ? 1 : 0); step++) {
        if ((corners[row + step] ?? color) !== color) return false;
      }
    }
    return true;
  };

  const paintPeaks = (color: number, parent: number, pointCount: number) => {
    const noise = Float64Array.from(corners, (other) =>
      other === parent ? random.next() - 0.5 : OBSTACLE_NOISE,
    );
    // A region is larger by the area of the terrains that it encloses.
    const scale = Math.sqrt(
      Math.min(getTotalArea(color) / (areas.get(color) ?? 1), MAX_AREA_RATIO),
    );
    const field = blurField(noise, rowLength, (scale * regionSize) / 5);
    const points = [...corners.keys()]
      .filter((point) => isInterior(point, parent))
      .sort((a, b) => field[b] - field[a]);
    for (const point of points.slice(0, pointCount)) corners[point] = color;
  };
  const paintRectangles = (color: number, parent: number, pointCount: number) => {
    let remainingCount = pointCount;
    for (let attempt = 0; attempt < RECTANGLE_ATTEMPT_COUNT && remainingCount > 0; attempt++) {
      const [width, height] = [0, 1].map(() => Math.ceil(regionSize * (0.3 + 0.7 * random.next())));
      const start =
        random.nextInt(rowLength - width + 1) + rowLength * random.nextInt(rowLength - height + 1);
      const points = Grid.from([width, height], (x, y) => start + x + y * rowLength).values;
      if (!points.every((point) => isInterior(point, parent))) continue;
      for (const point of points) corners[point] = color;
      remainingCount -= points.length;
    }
  };
  for (const [color, parent] of parents) {
    const paint = hasTransition(terrains, color, parent, 3) ? paintPeaks : paintRectangles;
    paint(
      color,
      parent,
      Math.ceil((corners.length * getTotalArea(color)) / getTotalArea(colors[0])),
    );
  }

  return Grid.from(side, (x, y) => {
    const point = x + y * rowLength;
    const clockwise = [point + 1, point + rowLength + 1, point + rowLength, point];
    return clockwise.flatMap((corner, index) => {
      const color = corners[corner];
      // In a mixed set, the edge between two corners of one color has that color.
      return [color === corners[clockwise.at(index - 1) ?? 0] ? color : ANY_COLOR, color];
    });
  });
}
