import { Grid } from '../../src/index.ts';

/* Hexagons as points in the plane, which shares no code with the axial coordinates of the library. */

export const LATTICES = ['hex', 'hex-flat'].flatMap((cell) =>
  ['odd', 'even'].map((shifted) => ({ cell, shifted })),
);

const LINE_SPACING = Math.sqrt(3) / 2;

/** The center of a cell. Adjacent centers are 1 apart, and y runs south. */
export function getCenter({ cell, shifted }, [x, y, z = 0]) {
  const shift = (((cell === 'hex' ? y : x) + (shifted === 'even' ? 1 : 0)) & 1) / 2;
  return cell === 'hex' ? [x + shift, y * LINE_SPACING, z] : [x * LINE_SPACING, y + shift, z];
}

export const listPositions = (size) => Grid.from(size, (...position) => position).values;

/** The compass name of the side that faces along a unit vector. */
export function nameSide([x, y, z]) {
  if (z) return z > 0 ? 'up' : 'down';
  const getName = (value, negative, positive) =>
    value < -0.1 ? negative : value > 0.1 ? positive : '';
  return getName(y, 'north', 'south') + getName(x, 'west', 'east');
}

/** For each cell, the cells within `radius` and the vectors to them, across wrapped edges too. */
export function listNearby(lattice, size, wrap, radius) {
  const positions = listPositions(size);
  const repeats = listPositions([5, 5, 1])
    .map(([x, y]) => [x - 2, y - 2])
    .filter(([x, y]) => (x === 0 || wrap.includes('x')) && (y === 0 || wrap.includes('y')));
  return positions.map((position) => {
    const center = getCenter(lattice, position);
    return positions.flatMap(([x, y, z], index) =>
      repeats.flatMap(([i, j]) => {
        const other = getCenter(lattice, [x + i * size[0], y + j * size[1], z]);
        const vector = other.map((coordinate, axis) => coordinate - center[axis]);
        const distance = Math.hypot(...vector);
        return distance > 0.01 && distance < radius + 0.01 ? [{ index, vector }] : [];
      }),
    );
  });
}

/** Rotates counterclockwise by `turns` of 60°, and then swaps east and west if `mirrored`. */
export function transformVector([x, y, z = 0], { turns, mirrored }) {
  const [cosine, sine] = [Math.cos((turns * Math.PI) / 3), Math.sin((turns * Math.PI) / 3)];
  return [(mirrored ? -1 : 1) * (x * cosine + y * sine), y * cosine - x * sine, z];
}

export const ALL_TRANSFORMS = [false, true].flatMap((mirrored) =>
  [0, 1, 2, 3, 4, 5].map((turns) => ({ turns, mirrored })),
);
