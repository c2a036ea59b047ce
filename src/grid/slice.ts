import { InputError } from '../core/errors.ts';
import { Grid } from './grid.ts';
import {
  areVectorsEqual,
  createVector,
  type Extent,
  formatSize,
  getVolume,
  parseSize,
  toIndex,
  type Vector,
} from './vector.ts';

/** `parseSize` for a tile or window, where a single number is a square in 2D and a cube in 3D. */
export function parseBlockSize(extent: Extent, subject: string, is2D: boolean): Vector {
  return parseSize(extent, subject, typeof extent === 'number' && !is2D ? extent : 1);
}

/** Splits `grid` into blocks of size `tile`. The inverse of `stitch`. */
export function slice<T>(grid: Grid<T>, tile: Extent): Grid<Grid<T>> {
  const size = parseBlockSize(tile, 'tile', grid.depth === 1);
  return Grid.from(countBlocks(grid.size, size), (x, y, z) =>
    grid.crop([x * size[0], y * size[1], z * size[2]], size),
  );
}

/** Along each axis, the number of blocks in a grid. Throws unless they fill it exactly. */
export function countBlocks(gridSize: Vector, blockSize: Vector): Vector {
  if (blockSize.every((length, axis) => gridSize[axis] % length === 0)) {
    return createVector((axis) => gridSize[axis] / blockSize[axis]);
  }
  throw new InputError(
    `The size ${formatSize(gridSize)} is not a multiple of the tile size ${formatSize(blockSize)}. ` +
      'Crop the input, or change `tile`.',
    { code: 'size-mismatch' },
  );
}

/** The size of every block in the non-empty list `blocks`. Throws if their sizes differ. */
export function getCommonSize(blocks: readonly Grid<unknown>[]): Vector {
  const { size } = blocks[0];
  const mismatch = blocks.find((block) => !areVectorsEqual(block.size, size));
  if (!mismatch) return size;
  throw new InputError(
    `Tiles must all have the same size; received ${formatSize(size)} and ${formatSize(mismatch.size)}.`,
    { code: 'size-mismatch' },
  );
}

/** Joins a grid of equal-sized blocks into one grid. The inverse of `slice`. */
export function stitch<T>(blocks: Grid<Grid<T>>): Grid<T> {
  const size = getCommonSize(blocks.values);
  const [width, height, depth] = size;
  const outputSize = parseSize(
    createVector((axis) => blocks.size[axis] * size[axis]),
    'grid size',
  );
  const values = new Array<T>(getVolume(outputSize));
  for (let row = 0, outputIndex = 0; row < outputSize[1] * outputSize[2]; row++) {
    const [y, z] = [row % outputSize[1], Math.floor(row / outputSize[1])];
    const firstBlock = toIndex(blocks.size, 0, Math.floor(y / height), Math.floor(z / depth));
    const rowStart = toIndex(size, 0, y % height, z % depth);
    for (let block = firstBlock; block < firstBlock + blocks.width; block++) {
      const source = blocks.values[block].values;
      for (let x = 0; x < width; x++) values[outputIndex++] = source[rowStart + x];
    }
  }
  return new Grid(outputSize, values);
}
