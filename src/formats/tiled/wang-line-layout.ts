import type { Random } from '../../core/random.ts';
import { Grid } from '../../grid/grid.ts';
import { ANY_COLOR, hasTransition, type Layout, type Terrains } from './wang-terrains.ts';

/** The probability that a block is not enclosed, if the lines have a negligible area. */
const MAX_OPEN_PROBABILITY = 0.5;
/** With more labels, fewer blocks merge and the lines approach a full lattice. */
const JUNCTION_LABEL_COUNT = 2;

/**
 * Lays out lines, such as roads or fences, on the edges of a square of `side` cells. The square is
 * divided into blocks, and a line runs wherever two blocks have different labels, so it has no dead
 * ends. The layout is symmetric about its diagonal, which balances the two axes.
 */
export function createLineLayout(
  terrains: Terrains,
  side: number,
  regionSize: number,
  random: Random,
): Layout {
  const { parents, areas } = terrains;
  const [background] = terrains.colors;
  const lineColors = [...parents.keys()].filter((color) => parents.get(color) === background);
  const getArea = (color: number) => areas.get(color) ?? 0;
  const totalArea = lineColors.reduce((sum, color) => sum + getArea(color), 0);

  // For each of the `side + 1` grid lines along an axis, the index of its block.
  const blockIndices: number[] = [];
  let blockCount = 0;
  for (; blockIndices.length <= side; blockCount++) {
    const length = Math.max(2, Math.round(regionSize * (0.25 + 0.5 * random.next())));
    blockIndices.push(...Array<number>(length).fill(blockCount));
  }
  // Each color has a zone: the blocks whose larger index is in one range. Few sets can join lines
  // of two colors, so a band of background separates the zones.
  const getZoneColor = (index: number) => {
    let remainder = (totalArea * (index + 0.5) * (index + 0.5)) / (blockCount * blockCount);
    const color = lineColors.find((other) => {
      remainder -= getArea(other);
      return remainder < 0;
    });
    return color ?? background;
  };
  const openProbability =
    (MAX_OPEN_PROBABILITY * getArea(background)) / (getArea(background) + totalArea);
  const blocks = Grid.from(blockCount, () => ({ color: background, label: 0 }));
  for (let y = 0; y < blockCount; y++) {
    const color = getZoneColor(y);
    if (y + 1 < blockCount && getZoneColor(y + 1) !== color) continue;
    // Two labels of one color meet in a T-junction, and two diagonal blocks in a crossing.
    const [hasJunction, hasCrossing] = [3, 4].map((armCount) =>
      hasTransition(terrains, color, background, armCount),
    );
    for (let x = 0; x <= y; x++) {
      let isOpen = random.next() < (hasJunction ? openProbability : MAX_OPEN_PROBABILITY);
      if (!hasCrossing && x > 0) {
        const [isWestOpen, isNorthOpen, isDiagonalOpen] = [
          [x - 1, y],
          [x, y - 1],
          [x - 1, y - 1],
        ].map(([otherX, otherY]) => blocks.get(otherX, otherY).color === background);
        if (isWestOpen === isNorthOpen && isWestOpen !== isDiagonalOpen) isOpen = isWestOpen;
      }
      if (isOpen) continue;
      const block = { color, label: hasJunction ? random.nextInt(JUNCTION_LABEL_COUNT) : 0 };
      blocks.set(x, y, 0, block);
      blocks.set(y, x, 0, block);
    }
  }

  return Grid.from(side, (x, y) => {
    const clockwise = [
      [1, 0],
      [1, 1],
      [0, 1],
      [0, 0],
    ].map(([stepX, stepY]) => blocks.get(blockIndices[x + stepX], blockIndices[y + stepY]));
    return clockwise.flatMap((block, index) => {
      const other = clockwise[(index + 3) % 4];
      if (block.color === other.color && block.label === other.label)
        return [background, ANY_COLOR];
      return [block.color === background ? other.color : block.color, ANY_COLOR];
    });
  });
}
