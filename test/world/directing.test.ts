import { describe, expect, test } from 'vitest';
import { authored, connected, count, Grid, only, overlapping, supported } from '../../src/index.ts';
import { asyncWorld } from '../../src/node/threads.ts';
import { world } from '../../src/world/world.ts';
import { matchError } from '../core/match-error.ts';
import { createFreeModel, createRange } from '../search/models.ts';

/** Rock is allowed anywhere, so only the constraint grounds it, often by long paths. */
function createRubbleModel(dimensions, rockWeight) {
  const sides = ['east', 'south', ...(dimensions === 3 ? ['up'] : [])];
  const tiles = { air: 1 - rockWeight, rock: rockWeight };
  return authored({
    dimensions,
    tiles,
    rules: sides.map((side) => [['air', 'rock'], side, ['air', 'rock']]),
  });
}

/** The solid positions that are connected neither to the ground nor to a lateral side of the region. */
function findFloatingPositions(grid, isSolid) {
  const { width, height, depth } = grid;
  const unreached = new Set();
  const reached = [];
  Grid.from(grid.size, (x, y, z) => {
    if (!isSolid(grid.get(x, y, z))) return;
    const isAnchored =
      x % (width - 1) === 0 || (depth > 1 ? z === 0 || y % (height - 1) === 0 : y === height - 1);
    if (isAnchored) reached.push([x, y, z]);
    else unreached.add(`${x},${y},${z}`);
  });
  for (const [x, y, z] of reached) {
    for (const offset of createRange(27)) {
      const neighbor = [
        x + (offset % 3) - 1,
        y + (Math.floor(offset / 3) % 3) - 1,
        z + Math.floor(offset / 9) - 1,
      ];
      if (unreached.delete(neighbor.join())) reached.push(neighbor);
    }
  }
  return [...unreached];
}

describe('supported', () => {
  const isRock = (value) => value === 'rock';

  test.each([
    ['in 3D', createRubbleModel(3, 0.1), [70, 70, 8], 8],
    ['in a side view', createRubbleModel(2, 0.4), [600, 12], 12],
  ])('%s, across blocks', (_, model, size, height) => {
    const options = { height, blockSize: 16 };
    expect(findFloatingPositions(world(model, options).read([-35, 0], size), isRock)).not.toEqual(
      [],
    );
    const terrain = world(model, { ...options, constraints: [supported('rock')] });
    const grid = terrain.read([-35, 0], size);
    expect(findFloatingPositions(grid, isRock)).toEqual([]);
    expect(grid.values.filter(isRock).length).toBeGreaterThan(grid.values.length / 20);
    expect(terrain.stats.fallbacks).toBe(0);
  });

  test('with patterns that overlap', () => {
    const rows = [
      '............',
      '............',
      '............',
      '.TTTTT......',
      '.TTTTT..TTT.',
      '...T.....T..',
      '...T.....T..',
      '############',
      '############',
    ];
    const model = overlapping([Grid.fromRows(rows)], { window: 2, ground: true });
    const isSolid = (value) => value !== '.';
    const readStrip = (constraints) =>
      world(model, { height: 20, constraints }).read([0, 0], [800, 20]);
    expect(findFloatingPositions(readStrip([]), isSolid)).not.toEqual([]);
    expect(findFloatingPositions(readStrip([supported(isSolid)]), isSolid)).toEqual([]);
  });

  test('in workers', async () => {
    const options = { height: 5, constraints: [supported(isRock)] };
    const terrain = await asyncWorld(createRubbleModel(3, 0.1), options);
    expect(await terrain.read([0, 0], 20)).toEqual(
      world(createRubbleModel(3, 0.1), options).read([0, 0], 20),
    );
    terrain.close();
  });

  test('requires a height', () => {
    expect(() => world(createRubbleModel(2, 0.5), { constraints: [supported('rock')] })).toThrow(
      matchError('missing-option', '`height`'),
    );
  });
});

describe('position weights', () => {
  const weight = (value, [x]) => (value === (x < -1000 ? 0 : 1) ? 1 : 0);

  test('receive world coordinates', () => {
    const rows = world(createFreeModel([1, 1]), { weight })
      .read([-1070, 5], [140, 70])
      .rows();
    expect(new Set(rows.map((row) => row.join('')))).toEqual(
      new Set(['0'.repeat(70) + '1'.repeat(70)]),
    );
  });

  test('are sent to workers as a module URL, and not as a function', async () => {
    const terrain = await asyncWorld(createFreeModel([1, 1]), {
      weight: new URL(`data:text/javascript,${encodeURIComponent(`export default ${weight}`)}`),
    });
    expect((await terrain.read([-1002, 0], [4, 1])).values).toEqual([0, 0, 1, 1]);
    terrain.close();
    await expect(asyncWorld(createFreeModel([1, 1]), { weight })).rejects.toThrow(
      matchError('invalid-option', 'URL'),
    );
  });
});

test.each([connected(0), count(0, { atMost: 5 }), only(0, 'south')])(
  '$name is rejected by name',
  (constraint) => {
    expect(() => world(createFreeModel([1, 1]), { constraints: [constraint] })).toThrow(
      matchError('unsupported-feature', `"${constraint.name}"`),
    );
  },
);
