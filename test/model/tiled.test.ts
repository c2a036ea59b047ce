import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { generate, overlapping, stitch, tiled } from '../../src/index.ts';
import { matchError } from '../core/match-error.ts';
import {
  assertProperty,
  createGridArbitrary,
  createSizeArbitrary,
  formatGrid,
  parseGrid,
} from '../grid/grids.ts';
import {
  areOverlapsEqual,
  getWeightsByPattern,
  listPairs,
  listTiles,
  listWindows,
} from './brute-force.ts';

const STRIP = parseGrid('abbaab/cddccd');

it('tiled merges equal tiles and learns the observed pairs', () => {
  const model = tiled([STRIP], { tile: 2 });
  expect(getWeightsByPattern(model)).toEqual({ 'ab/cd': 2, 'ba/dc': 1 });
  expect(listPairs(model, 'east')).toEqual(['ab/cd>ba/dc', 'ba/dc>ab/cd']);
  expect(listPairs(model, 'south')).toEqual([]);
});

it('tiled generates a grid of tiles that stitches into an image', () => {
  const output = generate(tiled([STRIP], { tile: 2 }), { size: [4, 1] }).grid;
  expect(['abbaabba/cddccddc', 'baabbaab/dccddccd']).toContain(formatGrid(stitch(output)));
});

it('tiled measures the window in tiles', () => {
  const model = tiled([STRIP], { tile: 2, window: [2, 1], wrapSample: 'none' });
  expect(listTiles(model).map((tile) => formatGrid(stitch(model.tile(tile))))).toEqual([
    'abba/cddc',
    'baab/dccd',
  ]);
});

it('tiled extracts a tile at every position with stride 1, and matches equal edges, faces and corners', () => {
  const names = fc.constantFrom('von-neumann', 'moore');
  assertProperty(
    fc.property(
      createGridArbitrary(createSizeArbitrary(3, 2)),
      createSizeArbitrary(2),
      names,
      (sample, tile, neighbors) => {
        const model = tiled([sample], { tile, stride: 1, neighbors });
        expect(new Set(Object.keys(getWeightsByPattern(model)))).toEqual(
          new Set(listWindows(sample, tile)),
        );
        const blocks = listTiles(model).map((id) => model.valueAt(id));
        const expected = model.neighborhood.offsets.map((offset) => {
          const shift = offset.map((step, axis) => step * (tile[axis] - 1));
          return blocks.map((block) =>
            listTiles(model).filter((other) => areOverlapsEqual(block, shift, blocks[other])),
          );
        });
        expect(model.allowed).toEqual(expected);
      },
    ),
  );
});

it('tiled with stride 1 observes pairs of adjacent tiles, not of overlapping ones', () => {
  const model = tiled([parseGrid('ABCDE')], { tile: [2, 1], stride: 1, match: 'seen' });
  expect(listPairs(model, 'east')).toEqual(['AB>CD', 'BC>DE']);
});

it('tiled rotates the art of tiles and their rules together, preserving the total weight', () => {
  const model = tiled([parseGrid('#.../....')], { tile: 2, symmetry: 'all' });
  expect(getWeightsByPattern(model)).toEqual({
    '../..': 1,
    '#./..': 0.25,
    '.#/..': 0.25,
    '../#.': 0.25,
    '../.#': 0.25,
  });
  expect(listPairs(model, 'south')).toEqual(
    ['#./..>../..', '.#/..>../..', '../..>../#.', '../..>../.#'].sort(),
  );
});

it('tiled mirrors non-square tiles, but rejects rotation', () => {
  const learnTiles = (symmetry) => tiled([parseGrid('AB')], { tile: [2, 1], symmetry });
  expect(getWeightsByPattern(learnTiles('mirror'))).toEqual({ AB: 0.5, BA: 0.5 });
  expect(() => learnTiles('rotate')).toThrow(
    matchError('conflicting-options', '2x1', { option: 'symmetry', value: 'mirror' }),
  );
});

it('tiled rejects invalid tile sizes, strides and match options', () => {
  const deferLearning = (options) => () => tiled([STRIP], { tile: 2, ...options });
  expect(deferLearning({ tile: 4 })).toThrow(matchError('size-mismatch', /6x2 .* 4x4/));
  expect(deferLearning({ stride: 2 })).toThrow(matchError('invalid-option', /`stride`.* 2/));
  expect(deferLearning({ stride: 1, window: 2 })).toThrow(
    matchError('conflicting-options', '`stride`', { option: 'window', value: 1 }),
  );
  expect(deferLearning({ match: 'edges', neighbors: 'manhattan:2' })).toThrow(
    matchError('conflicting-options', '`neighbors`'),
  );
  expect(() => overlapping([STRIP], { window: 1, match: 'edges' })).toThrow(
    matchError('missing-option', '', { option: 'tile' }),
  );
});
