import { describe, expect, test } from 'vitest';
import { Random } from '../../src/core/random.ts';
import { authored, fromTable, Grid, Neighborhood, overlapping, verify } from '../../src/index.ts';
import { world } from '../../src/world/world.ts';
import { matchError } from '../core/match-error.ts';
import {
  checkerboard,
  createColoringModel,
  createFreeModel,
  createRange,
  dominoes,
  rings,
} from '../search/models.ts';

const hillSample = Grid.fromRows([
  '......',
  '......',
  '......',
  '..T...',
  '..T..T',
  '######',
  '######',
]);
const hills = overlapping([hillSample], { ground: true });
const towers = authored({
  dimensions: 3,
  tiles: ['soil', 'wall', 'air'],
  ground: 'soil',
  rules: [
    ['soil', 'east', 'soil'],
    ['soil', 'south', 'soil'],
    [['wall', 'air'], 'east', ['wall', 'air']],
    [['wall', 'air'], 'south', ['wall', 'air']],
    [['soil', 'wall'], 'up', ['wall', 'air']],
    ['air', 'up', 'air'],
  ],
});

describe('any region', () => {
  test.each([
    [0, 0],
    [-77, -45],
    [1e9 + 3, -1e9],
    [-1e15, 1e15 - 100],
  ])('is valid across every seam at %d,%d', (x, y) => {
    for (const model of [rings, dominoes, checkerboard, createColoringModel(4)]) {
      expect(verify(world(model, { blockSize: 24 }).read([x, y], [90, 75]), model)).toEqual([]);
    }
  });

  test.each([0, 8000, undefined])('is the same in any order with a cache of %s', (cacheBytes) => {
    const expected = world(dominoes, { seed: 5, blockSize: 16 }).read([-40, -40], 80);
    const terrain = world(dominoes, { seed: 5, blockSize: 16, cacheBytes });
    const random = new Random(1);
    for (const _ of createRange(6)) {
      const [x, y] = [random.nextInt(60), random.nextInt(60)];
      terrain.read([1000 * x, y], 3);
      expect(terrain.read([x - 40, y - 40], [20, 13])).toEqual(expected.crop([x, y], [20, 13]));
    }
  });

  test('differs from seed to seed', () => {
    const [first, second] = [1, 2].map((seed) => world(rings, { seed }).read([0, 0], 40));
    expect(first).not.toEqual(second);
  });

  test('has no autocorrelation at any distance up to 100', () => {
    const rows = world(createFreeModel([1, 1]))
      .read([0, 0], 200)
      .rows();
    for (const shift of createRange(100)) {
      const matches = rows.flatMap((row) =>
        createRange(99).filter((x) => row[x] === row[x + shift + 1]),
      );
      expect(Math.abs(matches.length / (200 * 99) - 0.5)).toBeLessThan(0.03);
    }
  });

  const hexagonalOffsets = [
    [1, 0],
    [-1, 0],
    [0, 1],
    [0, -1],
    [-1, 1],
    [1, -1],
  ];
  test.each([
    ['staggered rows', new Neighborhood(hexagonalOffsets, { axis: 'y', shifted: 'odd' })],
    ['staggered columns', new Neighborhood(hexagonalOffsets, { axis: 'x', shifted: 'even' })],
    ['radius 2', Neighborhood.of('manhattan:2')],
  ])('is valid with the neighborhood of %s', (_, neighbors) => {
    const tiles = [...'abcdefghijklm'];
    const rules = tiles.map((tile) => [tile, 'any', tiles.filter((other) => other !== tile)]);
    const model = authored({ tiles, rules, neighbors });
    expect(verify(world(model).read([-36, -20], 70), model)).toEqual([]);
  });

  test('must have integer coordinates and a valid size', () => {
    expect(() => world(rings).read([0.5, 0], 4)).toThrow(matchError('out-of-bounds', '0.5,0'));
    expect(() => world(rings).read([0, 0], 0)).toThrow(matchError('invalid-option', '`size`'));
    expect(() => world(rings).read([0, 0, 1], 4)).toThrow(
      matchError('out-of-bounds', /z .* 0 to 0/),
    );
    expect(() => world(rings, { blockSize: 20 })).toThrow(
      matchError('invalid-option', /`blockSize`.* 8 .*20/),
    );
  });
});

test('the cache stays within cacheBytes over many reads', () => {
  const terrain = world(dominoes, { cacheBytes: 50_000, blockSize: 32 });
  for (const index of createRange(100)) terrain.read([32 * index, 0], 32);
  expect(terrain.stats.cachedBytes).toBeLessThanOrEqual(50_000);
  expect(terrain.stats.blocks).toBeLessThan(7 * 100);
});

test('a model with no periodic solution is rejected', () => {
  const model = overlapping([Grid.fromRows(['abc', 'def', 'ghi'])], {
    window: 2,
    wrapSample: 'none',
  });
  expect(() => world(model)).toThrow(
    matchError('impossible', '', { option: 'wrapSample', value: 'xy' }),
  );
});

test('a background is found at a prime period', () => {
  const successors = createRange(13).map((tile) => [(tile + 1) % 13]);
  const model = fromTable({
    weights: successors.map(() => 1),
    allowed: { east: successors, south: successors },
  });
  expect(verify(world(model).read([-9, -9], 50), model)).toEqual([]);
});

describe('ground', () => {
  test('makes a side view of fixed height', () => {
    const terrain = world(hills, { height: 12 });
    const strip = terrain.read([-100, 0], [200, 12]);
    expect(verify(strip, [hillSample], { ground: true })).toEqual([]);
    expect(strip.values).toContain('T');
    expect(terrain.read([-90, 7], [9, 5])).toEqual(strip.crop([10, 7], [9, 5]));
    expect(() => terrain.read([0, 8], 5)).toThrow(matchError('out-of-bounds', /y .* 0 to 11/));
  });

  test('is the bottom layer of a 3D world', () => {
    const terrain = world(towers, { height: 4 });
    const town = terrain.read([-20, -20], 40);
    expect(town.size).toEqual([40, 40, 4]);
    expect(verify(town, towers)).toEqual([]);
    expect(terrain.read([-20, -20, 2], [5, 5, 1])).toEqual(town.crop([0, 0, 2], [5, 5, 1]));
  });

  test('requires a height', () => {
    for (const model of [hills, towers])
      expect(() => world(model)).toThrow(matchError('missing-option', '`height`'));
  });
});

describe('pins', () => {
  test('hold on seams, at adjacent positions and far from the origin', () => {
    const positions = [...createRange(40).map((x) => [x, 15]), [-1e9, 47], [16, 16]];
    const terrain = world(createFreeModel([1, 0]), {
      pins: positions.map((at) => ({ at, value: 1 })),
    });
    for (const at of positions) expect(terrain.read(at, 1).values).toEqual([1]);
    expect(terrain.read([-10, 0], 64).values.filter(Boolean)).toHaveLength(41);
  });

  test('hold in the last rows of a side view', () => {
    const terrain = world(hills, {
      height: 12,
      pins: [
        { at: [-7, 9], value: 'T' },
        { at: [3, 11], value: '#' },
      ],
    });
    expect(terrain.read([-7, 9], 1).values).toEqual(['T']);
  });

  test.each([0, 1])('set the phase of a rigid model to %d', (value) => {
    const terrain = world(checkerboard, { pins: [{ at: [5, 5], value }] });
    expect(terrain.read([1005, 5], 1).values).toEqual([value]);
  });

  test('that cannot be satisfied are rejected by name', () => {
    const pins = [0, 1].map((x) => ({ at: [x, -3], value: 0 }));
    expect(() => world(checkerboard, { pins })).toThrow(matchError('pin-rejected', '0 at 1,-3'));
    expect(() => world(hills, { height: 12, pins: [{ at: [0, 0], value: '#' }] })).toThrow(
      matchError('pin-rejected', '"#" at 0,0'),
    );
  });
});
