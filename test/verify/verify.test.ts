import { describe, expect, it } from 'vitest';
import { authored, generate, overlapping, stitch, tiled } from '../../src/index.ts';
import { verify } from '../../src/verify/verify.ts';
import { parseGrid } from '../grid/grids.ts';

const listViolationKinds = (...parameters) => [
  ...new Set(verify(...parameters).map(({ kind }) => kind)),
];
const checkers = parseGrid('AB/BA');
const rooms = parseGrid('....../.####./.#..#./.#..#./.####./......');
const hill = parseGrid('....../....../....../..T.../######/######');

describe('verify', () => {
  it('finds a wrong value in the last corner', () => {
    expect(verify(parseGrid('ABA/BAB/ABB'), [checkers], { window: 2 })).toEqual([
      { kind: 'window', at: [1, 1, 0], message: expect.stringContaining('2x2 window at 1,1') },
    ]);
  });

  it('checks across an edge only if the output wraps there', () => {
    const oddWidthGrid = parseGrid('ABA/BAB');
    expect(listViolationKinds(oddWidthGrid, [checkers], { window: 2, wrap: 'y' })).toEqual([]);
    expect(listViolationKinds(oddWidthGrid, [checkers], { window: 2, wrap: 'x' })).toEqual([
      'window',
    ]);
    expect(listViolationKinds(oddWidthGrid, [checkers], { window: 1, wrap: 'x' })).toEqual([
      'pair',
    ]);
  });

  it('treats an output smaller than the window as a cropped window', () => {
    expect(listViolationKinds(parseGrid('AB'), [checkers])).toEqual([]);
    expect(listViolationKinds(parseGrid('AA'), [checkers])).toEqual(['window']);
  });

  it('accepts a mirrored pair only under mirror symmetry', () => {
    expect(listViolationKinds(parseGrid('BA'), [parseGrid('AB')], { window: 1 })).toEqual(['pair']);
    expect(
      listViolationKinds(parseGrid('BA'), [parseGrid('AB')], { window: 1, symmetry: 'mirror' }),
    ).toEqual([]);
  });

  it('accepts an unobserved pair only with widen', () => {
    expect(listViolationKinds(parseGrid('CB'), [parseGrid('ABC')], { window: 1 })).toEqual([
      'pair',
    ]);
    expect(
      listViolationKinds(parseGrid('CB'), [parseGrid('ABC')], { window: 1, widen: true }),
    ).toEqual([]);
    expect(
      listViolationKinds(parseGrid('AC'), [parseGrid('ABC')], { window: 1, widen: true }),
    ).toEqual(['pair']);
  });

  it('requires the ground at the bottom', () => {
    const sky = parseGrid('.../.../.../...');
    expect(listViolationKinds(sky, [hill])).toEqual([]);
    expect(listViolationKinds(sky, [hill], { ground: true })).toEqual(['border']);
    expect(listViolationKinds(sky, overlapping([hill], { ground: true }))).toEqual(['border']);
  });

  it('checks size and pins', () => {
    const pins = [{ at: [1, 0], value: 'A' }];
    expect(listViolationKinds(checkers, [checkers], { size: 3, pins })).toEqual(['size', 'pin']);
  });

  it('names both values and the side of a pair that no rule allows', () => {
    const model = authored({ tiles: ['A', 'B'], rules: [['A', 'east', 'B']] });
    expect(verify(parseGrid('BA'), model)[0].message).toMatch(/"A" at 1,0.* east of .*"B" at 0,0/);
  });

  it('compares the touching edges of tiles', () => {
    const sheet = parseGrid('..##/..##');
    expect(listViolationKinds(sheet, [sheet], { tile: 2 })).toEqual([]);
    expect(listViolationKinds(sheet, [sheet], { tile: 2, match: 'edges' })).toEqual(['pair']);
  });

  it.each([
    [rooms, { symmetry: 'all' }],
    [rooms, { window: 2, borders: 'all' }],
    [rooms, { window: 1, neighbors: 'moore' }],
    [rooms, { tile: 2, wrapSample: 'xy', symmetry: 'rotate' }],
    [rooms, { tile: 2, stride: 1 }],
    [rooms, { tile: 2, stride: 1, match: 'seen', wrapSample: 'xy' }],
    [hill, { ground: true, symmetry: 'mirror' }],
  ])('accepts the outputs of generate (%#)', (sample, options) => {
    const model = (options.tile ? tiled : overlapping)([sample], options);
    const { grid: output } = generate(model, { size: [9, 8] });
    expect(verify(options.tile ? stitch(output) : output, [sample], options)).toEqual([]);
    expect(verify(output, model, { size: [9, 8] })).toEqual([]);
  });
});
