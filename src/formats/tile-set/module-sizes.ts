import type { Warn } from '../../core/diagnostic.ts';
import type { Grid } from '../../grid/grid.ts';
import { createVector, formatSize, getVolume, type Vector } from '../../grid/vector.ts';

const MAX_LISTED_MODULES = 6;

/**
 * The size in cells of each tile whose art spans several, by name. One cell is the smallest art,
 * of which all the others must be whole multiples. If they are not, there are no modules.
 */
export function inferModuleSizes(
  artByName: ReadonlyMap<string, Grid<unknown>>,
  warn: Warn,
): Map<string, Vector> {
  const artSizes = [...artByName.values()].map(({ size }) => size);
  const cellSize = createVector((axis) => Math.min(...artSizes.map((size) => size[axis])));
  const modules = [...artByName]
    .map(([name, { size }]) => [name, createVector((axis) => size[axis] / cellSize[axis])] as const)
    .filter(([, size]) => getVolume(size) > 1);
  // A voxel model among images is not a stack of them.
  const isWhole = (size: Vector) =>
    size.every(Number.isInteger) && (cellSize[2] > 1 || size[2] === 1);
  const hasSingleCell = modules.length < artByName.size;
  if (modules.length === 0 || !hasSingleCell || !modules.every(([, size]) => isWhole(size))) {
    return new Map();
  }
  const descriptions = modules.map(([name, size]) => `"${name}" (${formatSize(size)})`);
  const omittedCount = modules.length - MAX_LISTED_MODULES;
  warn({
    code: 'inferred-modules',
    message:
      `A cell is ${formatSize(cellSize)}, so these tiles span several and are placed whole: ` +
      `${descriptions.slice(0, MAX_LISTED_MODULES).join(', ')}` +
      `${omittedCount > 0 ? ` and ${omittedCount} more` : ''}.`,
  });
  return new Map(modules);
}
