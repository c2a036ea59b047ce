import { Random } from '../../src/core/random.ts';
import { Grid, stitch } from '../../src/index.ts';
import { colorOf } from '../../src/render/color.ts';

const COLORS = ['#102030', '#c04020', '#40a040', '#e0d090', '#3060c0'];

export function createNoise(size, random, colors = COLORS) {
  return Grid.from(size, () => colors[random.nextInt(colors.length)]);
}

/** A map of `cellCounts` cells, in which six textured tiles occur in short runs. */
export function createScreenshot(tileSize, cellCounts = [18, 14], colors = COLORS) {
  const random = new Random(1);
  const tiles = Array.from({ length: 6 }, () => createNoise(tileSize, random, colors));
  let tile = tiles[0];
  return stitch(
    Grid.from(cellCounts, () => {
      if (random.next() < 0.5) tile = tiles[random.nextInt(tiles.length)];
      return tile;
    }),
  );
}

/** `image` without its first `left` columns and `top` rows, and without its last 3 of each. */
export function cropOffGrid(image, left, top) {
  return image.crop([left, top], [image.width - left - 3, image.height - top - 3]);
}

/**
 * The 16 corner tiles of land and water, 9 pixels wide. The shore pixel of each east edge is
 * `shoreError` levels too bright, so that no shore can cross a vertical edge exactly.
 */
export function createShoreTiles(shoreError = 0) {
  return Array.from({ length: 16 }, (_, corners) =>
    Grid.from(9, (x, y) => {
      const isLand = (right, bottom) => (corners >> (Number(right) + 2 * Number(bottom))) & 1;
      const landCount = [x > 3, x > 4]
        .flatMap((right) => [y > 3, y > 4].map((bottom) => isLand(right, bottom)))
        .reduce((sum, value) => sum + value);
      if (landCount % 4 === 0) return landCount ? '#d2be82' : '#3c78c8';
      return colorOf(135 + (x === 8 ? shoreError : 0), 155, 165);
    }),
  );
}

/** A sheet of 4x4 `tiles`. Its gutters have `color`, or else repeat the edges of the tiles. */
export function createSheet(tiles, margin = 0, spacing = 0, color = undefined) {
  const side = tiles[0].width;
  const step = side + spacing;
  return Grid.from(2 * margin + 4 * step - spacing, (...position) => {
    const [[column, x], [row, y]] = position.slice(0, 2).map((coordinate) => {
      const index = Math.min(
        3,
        Math.max(0, Math.floor((coordinate - margin + spacing / 2) / step)),
      );
      return [index, coordinate - margin - index * step];
    });
    const [nearestX, nearestY] = [x, y].map((value) => Math.min(side - 1, Math.max(0, value)));
    const isGutter = nearestX !== x || nearestY !== y;
    return (isGutter && color) || tiles[column + 4 * row].get(nearestX, nearestY);
  });
}
