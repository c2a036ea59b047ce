import { Grid } from '../../src/index.ts';
import { TRANSPARENT } from '../../src/render/color.ts';

export const COLORS = { grass: '#55aa44', stone: '#999999', roof: '#bb4433', cloud: '#ffffff' };

const isBetween = (value, min, max) => value >= min && value < max;

/**
 * Two towers with roofs, 28 voxels tall, which a bridge joins.
 *
 * @param margin The width of the surroundings on every side. There is one more layer on top.
 */
export function createGate({ margin = 0, hasGround = false, hasCloud = false } = {}) {
  return Grid.from(
    [18 + 2 * margin, 6 + 2 * margin, 28 + (margin && margin + 1)],
    (left, top, z) => {
      const [x, y] = [left - margin, top - margin];
      const isTower = isBetween(y, 0, 6) && (isBetween(x, 0, 5) || isBetween(x, 13, 18));
      const towerHeight = x < 9 ? 28 : 20;
      if (hasGround && z === 0) return COLORS.grass;
      if (isTower && z < towerHeight) return z < towerHeight - 2 ? COLORS.stone : COLORS.roof;
      if (isBetween(x, 0, 18) && isBetween(y, 1, 5) && isBetween(z, 9, 12)) return COLORS.stone;
      const isCloud = hasCloud && isBetween(x, 9, 14) && isBetween(y, 1, 5) && isBetween(z, 24, 27);
      return isCloud ? COLORS.cloud : TRANSPARENT;
    },
  );
}

export const countColor = (grid, color) => grid.values.filter((value) => value === color).length;

export const getSolidFraction = (grid) => 1 - countColor(grid, TRANSPARENT) / grid.values.length;
