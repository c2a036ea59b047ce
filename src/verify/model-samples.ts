import { InputError } from '../core/errors.ts';
import { Grid } from '../grid/grid.ts';
import { Palette } from '../grid/palette.ts';
import { getSideAxis, SIDES } from '../grid/side.ts';
import { createVector, getVolume, toIndex, toPosition, type Vector } from '../grid/vector.ts';
import type { Model } from '../model/model.ts';
import { findHexagonGrid } from '../topology/cell-neighborhood.ts';
import { buildNeighborTable, OUTSIDE } from '../topology/neighbor-table.ts';
import { Neighborhood } from '../topology/neighborhood.ts';
import { EXCLUDED, getPhase, type IdGrid } from './window-ids.ts';

/*
 * A model stores its samples as tile ids, and not how they were wrapped, mirrored or cut. Each of
 * those is recovered from the tiles.
 */

/**
 * The samples of `model`, with their transformed copies, as grids of palette ids.
 *
 * @param mayWrap `false` if the samples are known not to have been wrapped.
 */
export function restoreSamples(model: Model<unknown>, mayWrap: boolean): IdGrid[] {
  if (model.samples.length === 0) {
    throw new InputError('The model has no samples to compare with: it states its own rules.', {
      code: 'invalid-sample',
    });
  }
  const slidingTileSize = getSlidingTileSize(model);
  return model.samples.flatMap((tiles, sample) => {
    // The copies that `learnHexagons` makes have the model's stagger, and gaps around them.
    const gaps = findHexagonGrid(model.neighborhood) && model.data.sampleWeights?.[sample];
    const phase = gaps ? getPhase(model.neighborhood.stagger) : findPhase(model, tiles);
    const grid = { ...expandPatterns(model, tiles, mayWrap), phase };
    if (gaps) grid.ids = grid.ids.map((id, index) => (gaps[index] < 0 ? EXCLUDED : id));
    return slidingTileSize ? listSublattices(grid, slidingTileSize) : [grid];
  });
}

/** The values that the patterns of `tiles` cover, without the part that repeats by wrapping. */
function expandPatterns(
  { window, patterns, data }: Model<unknown>,
  tiles: Grid<number>,
  mayWrap: boolean,
) {
  const patternLength = getVolume(window);
  const getValueId = (x: number, y: number, z: number) => {
    const tileX = Math.min(x, tiles.width - 1);
    const tileY = Math.min(y, tiles.height - 1);
    const tileZ = Math.min(z, tiles.depth - 1);
    const offset = toIndex(window, x - tileX, y - tileY, z - tileZ);
    return patterns[tiles.get(tileX, tileY, tileZ) * patternLength + offset];
  };
  const coveredSize = createVector((axis) => tiles.size[axis] + window[axis] - 1);
  const borderAxes = SIDES.filter((side) => data.borders?.only[side]).map(getSideAxis);
  const size = createVector((axis) => {
    if (!mayWrap || borderAxes.includes(axis)) return coveredSize[axis];
    const marginSize = createVector((other) =>
      other === axis ? window[axis] - 1 : coveredSize[other],
    );
    const [dx, dy, dz] = createVector((other) => (other === axis ? tiles.size[axis] : 0));
    for (let index = 0; index < getVolume(marginSize); index++) {
      const [x, y, z] = toPosition(marginSize, index);
      if (getValueId(x, y, z) !== getValueId(x + dx, y + dy, z + dz)) return coveredSize[axis];
    }
    return tiles.size[axis];
  });
  return { size, ids: Int32Array.from(Grid.from(size, getValueId).values) };
}

/** Mirroring can invert the stagger of a copy. Under the wrong one, it has pairs that are not rules. */
function findPhase({ neighborhood, data }: Model<unknown>, tiles: Grid<number>) {
  const { offsets, stagger } = neighborhood;
  if (!stagger) return undefined;
  const countUnknownPairs = (shifted: 'odd' | 'even') =>
    buildNeighborTable(
      tiles.size,
      'none',
      new Neighborhood(offsets, { ...stagger, shifted }),
    ).filter((neighbor, entry) => {
      const tile = tiles.values[Math.floor(entry / offsets.length)];
      const observed = data.observed[entry % offsets.length][tile];
      return neighbor !== OUTSIDE && !observed.includes(tiles.values[neighbor]);
    }).length;
  const unknownCount = countUnknownPairs(stagger.shifted);
  const shifted = stagger.shifted === 'odd' ? 'even' : 'odd';
  const isInverted = unknownCount > 0 && countUnknownPairs(shifted) < unknownCount;
  return getPhase(isInverted ? { ...stagger, shifted } : stagger);
}

/** The tile size, if a tile was extracted at every position (`stride` 1), so that all overlap. */
function getSlidingTileSize(model: Model<unknown>): Vector | undefined {
  const [firstValue] = model.palette.values;
  if (!(firstValue instanceof Grid) || getVolume(model.window) > 1) return undefined;
  const { size } = firstValue;
  const overlaps = new Palette<unknown>();
  const getOverlapId = (tile: number, axis: number, start: number) =>
    overlaps.add(
      (model.valueAt(tile) as Grid<unknown>).crop(
        createVector((other) => (other === axis ? start : 0)),
        createVector((other) => size[other] - Number(other === axis)),
      ),
    );
  const isSliding = model.samples.every((tiles) => {
    const checkedPairs = new Set<string>();
    const strides = [1, tiles.width, tiles.width * tiles.height];
    return tiles.values.every((tile, index) =>
      toPosition(tiles.size, index).every((coordinate, axis) => {
        if (coordinate === 0 || size[axis] === 1) return true;
        const previous = tiles.values[index - strides[axis]];
        const checkedCount = checkedPairs.size;
        if (checkedPairs.add(`${previous},${tile},${axis}`).size === checkedCount) return true;
        return getOverlapId(previous, axis, 1) === getOverlapId(tile, axis, 0);
      }),
    );
  });
  return isSliding ? size : undefined;
}

/** For each offset within `spacing`, the grid of the positions at multiples of `spacing` from it. */
function listSublattices({ size: fullSize, ids, phase }: IdGrid, spacing: Vector): IdGrid[] {
  return Array.from({ length: getVolume(spacing) }, (_, offsetIndex) => {
    const offset = toPosition(spacing, offsetIndex);
    const size = createVector((axis) =>
      Math.max(0, Math.ceil((fullSize[axis] - offset[axis]) / spacing[axis])),
    );
    const sublatticeIds = new Int32Array(getVolume(size)).map((_, index) => {
      const position = toPosition(size, index);
      const [x, y, z] = createVector((axis) => offset[axis] + position[axis] * spacing[axis]);
      return ids[toIndex(fullSize, x, y, z)];
    });
    return { size, ids: sublatticeIds, phase };
  });
}
