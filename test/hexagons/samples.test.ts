import { describe, expect, test } from 'vitest';
import { Random } from '../../src/core/random.ts';
import {
  createCellNeighborhood,
  Grid,
  generate,
  learnHexagons,
  loadModel,
  measureFidelity,
  saveModel,
  sockets,
  verify,
  world,
} from '../../src/index.ts';
import {
  ALL_TRANSFORMS,
  getCenter,
  LATTICES,
  listNearby,
  nameSide,
  transformVector,
} from './geometry.ts';

/** Round islands, each with a beach and a center. */
function createIslands(lattice, size = [16, 16, 1]) {
  return Grid.from(size, (x, y, z) => {
    const [centerX, centerY] = getCenter(lattice, [x, y]);
    const elevation =
      Math.max(
        2.9 - Math.hypot(centerX - 4.2, centerY - 4.5),
        2.3 - Math.hypot(centerX - 10, centerY - 9.7),
      ) - z;
    return elevation < 0 ? '~' : elevation < 1.1 ? '.' : '#';
  });
}

const formatWindow = (center, cells) =>
  `${center} ${cells.map(([side, value]) => `${side}=${value}`).sort()}`;

describe.each(LATTICES)('on $cell cells with $shifted lines shifted', (lattice) => {
  const neighbors = createCellNeighborhood(lattice.cell, lattice);
  const islands = createIslands(lattice);

  test.each(['none', 'xy'])(
    'learnHexagons finds each window in 12 orientations, with wrapSample %s',
    (wrapSample) => {
      const random = new Random(1);
      const sample = Grid.from([6, 4], () => random.nextInt(4));
      const transformValue = (value, { turns, mirrored }) =>
        value === 3 ? `3@${turns}${mirrored}` : value;
      const nearby = listNearby(lattice, sample.size, wrapSample, 1);
      const expected = ALL_TRANSFORMS.flatMap((transform, index) => {
        const values = sample.values.map((value) =>
          index > 0 ? transformValue(value, transform) : value,
        );
        return nearby.flatMap((cells, center) => {
          const sides = cells.map((it) => [
            nameSide(transformVector(it.vector, transform)),
            values[it.index],
          ]);
          return cells.length < 6 ? [] : formatWindow(values[center], sides);
        });
      });
      const { data, weights } = learnHexagons([sample], {
        neighbors,
        symmetry: 'all',
        wrapSample,
        transformValue,
      });
      const { offsets, patterns } = data.windows;
      const actual = weights.map((_, tile) => {
        const [center, ...others] = offsets.map((offset, index) => [
          neighbors.labels.names[neighbors.indexOf(offset)],
          data.values[patterns[7 * tile + index]],
        ]);
        return formatWindow(center[1], others);
      });
      expect(new Set(actual)).toEqual(new Set(expected));
    },
  );

  test.each([
    [{ window: 1, symmetry: 'rotate' }, { size: [13, 11] }],
    [
      { window: 2, symmetry: 'mirror' },
      { size: [14, 12], wrap: 'xy' },
    ],
    [{ window: 3, symmetry: 'all', borders: 'margin' }, { size: [17, 15] }],
    [{ window: 3, borders: 'all', symmetry: 'all' }, { size: [14, 15] }],
    [{ window: 1, ground: true, symmetry: 'all' }, { size: [14, 15] }],
    [
      { window: 4, wrapSample: 'xy' },
      { size: [15, 14], mask: ([x, y]) => (x + 2 * y) % 7 > 0 },
    ],
  ])('outputs of %j verify against the samples and the model', (learning, output) => {
    const model = learnHexagons([islands], { neighbors, ...learning });
    const options = { ...output, pins: [{ at: [6, 6], value: '#' }] };
    const { grid } = generate(model, options);
    expect(verify(grid, [islands], { neighbors, ...learning, ...options })).toEqual([]);
    expect(verify(grid, model, options)).toEqual([]);
    expect(
      measureFidelity(grid, [islands], { neighbors, ...learning, ...options }).unseenPairCount,
    ).toBe(0);
    expect(generate(loadModel(JSON.parse(JSON.stringify(saveModel(model)))), options).grid).toEqual(
      grid,
    );
  });

  test('verify rejects a window whose pairs all occur', () => {
    const output = Grid.from(7, (x, y) => (x === 3 && y === 3 ? '.' : '~'));
    expect(verify(output, [islands], { neighbors, window: 1 })).toEqual([]);
    for (const against of [[islands], learnHexagons([islands], { neighbors })]) {
      expect(verify(output, against, { neighbors })).toContainEqual(
        expect.objectContaining({ kind: 'window', at: [3, 3, 0] }),
      );
    }
  });

  test('a world of windows is valid, and the same in overlapping regions', () => {
    const model = learnHexagons([islands], { neighbors, symmetry: 'mirror' });
    const region = world(model, { blockSize: 16 }).read([-20, -14], [44, 36]);
    expect(verify(region, [islands], { neighbors, symmetry: 'mirror' })).toEqual([]);
    expect(new Set(region.values).size).toBe(3);
    expect(world(model, { blockSize: 16 }).read([-3, -5], 9)).toEqual(region.crop([17, 9], 9));
  });

  test('windows of prisms keep their ground', () => {
    const options = {
      neighbors: createCellNeighborhood(lattice.cell, { ...lattice, dimensions: 3 }),
      ground: true,
    };
    const sample = createIslands(lattice, [16, 16, 4]);
    const model = learnHexagons([sample], options);
    const { grid } = generate(model, { size: [13, 13, 4], pins: [{ at: [6, 6, 1], value: '#' }] });
    expect(verify(grid, [sample], options)).toEqual([]);
    expect(grid.get(6, 6, 0)).toBe('#');
    expect(measureFidelity(grid, model).unseenPairCount).toBe(0);
  });

  test('a world of prisms is valid', () => {
    const model = sockets({
      ...lattice,
      symmetry: 'rotate',
      tiles: {
        grass: { sides: 'air', up: 'air', symmetry: 'X' },
        base: { sides: 'air', southeast: 'wall', up: 'wall@0' },
        roof: { sides: 'air', southeast: 'roof', down: 'wall@0', up: 'air' },
        air: { sides: 'air', up: 'air', down: 'air', symmetry: 'X' },
      },
      height: 3,
      ground: ['grass', 'base'],
      empty: 'air',
    });
    const region = world(model, { height: 3, blockSize: 16 }).read([-10, -10], 30);
    expect(verify(region, model, { endless: 'xy' })).toEqual([]);
    expect(new Set(region.values.map(({ name }) => name)).size).toBe(4);
  });
});

test.each([
  [{ neighbors: createCellNeighborhood('square') }, 'invalid-option'],
  [{ neighbors: createCellNeighborhood('hex', { dimensions: 3 }) }, 'invalid-option'],
  [{ window: [3, 2] }, 'invalid-option'],
  [{ window: 9 }, 'size-mismatch'],
  [{ wrapSample: 'y' }, 'size-mismatch'],
  [{ match: 'edges' }, 'inapplicable-option'],
  [{ widen: true }, 'conflicting-options'],
])('learnHexagons rejects invalid options (%#)', (options, code) => {
  const sample = Grid.from(5, (x, y) => (x * y) % 2);
  expect(() =>
    learnHexagons([sample], { neighbors: createCellNeighborhood('hex'), ...options }),
  ).toThrow(expect.objectContaining({ code }));
});
