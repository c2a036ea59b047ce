import { clamp } from '../core/clamp.ts';
import { type CellShape, listCorners, type PlanePoint } from './cell-shape.ts';
import type { Grid } from './grid.ts';
import { findHexagon, getSilhouette, listHexagonCorners } from './hexagon-outline.ts';
import { modulo } from './vector.ts';

/** The corners of `shape`, stretched to fill an image of `width` by `height`. */
function inscribePolygon(shape: CellShape, width: number, height: number): PlanePoint[] {
  const corners = listCorners(shape);
  const [xs, ys] = [width, height].map((length, axis) => {
    const coordinates = corners.map((corner) => corner[axis]);
    const [min, max] = [Math.min(...coordinates), Math.max(...coordinates)];
    return coordinates.map((coordinate) => ((coordinate - min) / (max - min)) * length);
  });
  return xs.map((x, index) => [x, ys[index]]);
}

/**
 * Rotates the polygon in `art` by `turns` corners, counterclockwise, with nearest-neighbor sampling.
 * It is the silhouette if that is a hexagon, and otherwise the inscribed polygon. Each sector is
 * mapped to another, so the outline and the values outside it are unchanged.
 */
export function mapPolygon<T>(art: Grid<T>, shape: CellShape, turns: number): Grid<T> {
  const { width, height } = art;
  const silhouette = getSilhouette(art);
  const hexagon = shape.staggerAxis && findHexagon(silhouette, shape.staggerAxis);
  const corners = hexagon ? listHexagonCorners(hexagon) : inscribePolygon(shape, width, height);
  const [centerX, centerY] = [0, 1].map(
    (axis) => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length,
  );
  const spokesX = corners.map(([x]) => x - centerX);
  const spokesY = corners.map(([, y]) => y - centerY);
  const { length } = corners;
  // For each pixel in the polygon, its center after the inverse rotation, relative to the polygon's.
  const offsets = new Float64Array(2 * width * height);
  const isInside = new Uint8Array(width * height);
  for (let sector = 0; sector < length; sector++) {
    const [a, b, c, d] = [0, 1, -turns, 1 - turns].map((step) => modulo(sector + step, length));
    const area = spokesX[a] * spokesY[b] - spokesX[b] * spokesY[a];
    for (let index = 0; index < isInside.length; index++) {
      if (isInside[index] || (hexagon && !silhouette.values[index])) continue;
      const x = (index % width) + 0.5 - centerX;
      const y = Math.floor(index / width) + 0.5 - centerY;
      const first = (x * spokesY[b] - spokesX[b] * y) / area;
      const second = (spokesX[a] * y - x * spokesY[a]) / area;
      if (first < 0 || second < 0 || (!hexagon && first + second > 1)) continue;
      isInside[index] = 1;
      offsets[2 * index] = first * spokesX[c] + second * spokesX[d];
      offsets[2 * index + 1] = first * spokesY[c] + second * spokesY[d];
    }
  }
  const sources = Int32Array.from(isInside, (_, index) => {
    // A pixel on the outline may have its center outside, so the sample moves inward until it is not.
    for (let scale = isInside[index]; scale > 0; scale -= 0.5 / Math.max(width, height)) {
      const x = clamp(Math.floor(centerX + scale * offsets[2 * index]), 0, width - 1);
      const y = clamp(Math.floor(centerY + scale * offsets[2 * index + 1]), 0, height - 1);
      if (isInside[x + y * width]) return x + y * width;
    }
    return index;
  });
  return art.map((_, index) => {
    const pixel = index % sources.length;
    return art.values[index - pixel + sources[pixel]];
  });
}
