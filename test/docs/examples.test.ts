import { describe, expect, it } from 'vitest';
import { generate, overlapping, verify } from '../../src/index.ts';
import { load } from '../../src/node/index.ts';

const EMPTY_VOXEL = '#00000000';

it.each(['bricks', 'circuit', 'coast', 'dungeon', 'flowers', 'heights', 'town'])(
  '%s.png gives a valid output',
  async (name) => {
    const sample = await load(`examples/${name}.png`);
    const options = { ground: name === 'flowers' };
    const { grid } = generate(overlapping([sample], options), { size: 64 });
    expect(verify(grid, [sample], options)).toEqual([]);
  },
);

it('heights.png has 16-bit channel values', async () => {
  expect((await load('examples/heights.png')).get(0, 0)).toMatch(/^#(\w{4})\1\1$/);
});

describe.each(['castle', 'islands'])('%s.vox', (name) => {
  it('has no pattern with a voxel above an empty one, so every output is supported', async () => {
    const model = overlapping([await load(`examples/${name}.vox`)], { ground: true });
    const hasOverhang = (tile) =>
      model
        .tile(tile)
        .values.some(
          (value, index, values) => value !== EMPTY_VOXEL && values[index - 9] === EMPTY_VOXEL,
        );
    expect([...model.weights.keys()].filter(hasOverhang)).toEqual([]);
  });

  it('gives a valid output with no empty voxel in its bottom layer', async () => {
    const sample = await load(`examples/${name}.vox`);
    const { grid } = generate(overlapping([sample], { ground: true }), {
      size: [24, 24, sample.depth],
    });
    expect(verify(grid, [sample], { ground: true })).toEqual([]);
    expect(grid.rows(0).flat()).not.toContain(EMPTY_VOXEL);
  });
});
