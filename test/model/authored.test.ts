import { describe, expect, it } from 'vitest';
import { authored, fromTable, generate } from '../../src/index.ts';
import { matchError } from '../core/match-error.ts';
import { formatGrid } from '../grid/grids.ts';
import { getWeightsByPattern, listPairs } from './brute-force.ts';

describe('authored', () => {
  const tiles = ['a', 'b', 'c'];

  it('accepts names, or a weight for each name', () => {
    expect(getWeightsByPattern(authored({ tiles, rules: [] }))).toEqual({ a: 1, b: 1, c: 1 });
    expect(getWeightsByPattern(authored({ tiles: { a: 3, b: 0 }, rules: [] }))).toEqual({
      a: 3,
      b: 0,
    });
  });

  it('allows one-to-many rules, and implies the reverse pairs', () => {
    const model = authored({ tiles, rules: [['a', 'east', ['b', 'c']]] });
    expect(listPairs(model, 'east')).toEqual(['a>b', 'a>c']);
    expect(listPairs(model, 'west')).toEqual(['b>a', 'c>a']);
    expect(listPairs(model, 'south')).toEqual([]);
  });

  it('accepts an offset or `any` as a direction', () => {
    const rules = [
      ['a', [1, -1], 'b'],
      ['c', 'any', 'c'],
    ];
    const model = authored({ tiles, rules, neighbors: 'moore' });
    expect(listPairs(model, [-1, 1])).toEqual(['b>a', 'c>c']);
    expect(listPairs(model, [1, 1])).toEqual(['c>c']);
  });

  it('is 3D when a rule is vertical, and confines the ground to the bottom layer', () => {
    const rules = [
      ['a', 'up', ['a', 'b']],
      ['b', 'any', ['a', 'b']],
      ['a', 'east', 'a'],
    ];
    const model = authored({ tiles: ['a', 'b'], rules, ground: 'a' });
    expect(formatGrid(generate(model, { size: [2, 1, 3] }).grid)).toBe('aa|bb|bb');
  });

  it('enforces declared borders', () => {
    const model = authored({ tiles, rules: [], widen: true, borders: { west: 'a', east: 'c' } });
    expect(formatGrid(generate(model, { size: [2, 3] }).grid)).toBe('ac/ac/ac');
  });

  it.each([
    [{ tiles: ['a', 'a'] }, 'invalid-rule', '"a"'],
    [{ tiles: [] }, 'invalid-rule', 'one tile'],
    [{ tiles: { a: 1, b: -1 } }, 'invalid-weight', /"b".* -1/],
    [{ tiles: { a: Number.NaN } }, 'invalid-weight', /"a".* NaN/],
    [{ tiles: { a: Number.POSITIVE_INFINITY } }, 'invalid-weight', /"a".* Infinity/],
    [{ tiles: { a: 0 } }, 'invalid-weight', / 0.*"a"/],
    [{ rules: [['a', 'east', 'z']] }, 'unknown-tile', '"z"'],
    [{ rules: [['a', 'left', 'b']] }, 'invalid-option', '"left"'],
    [{ rules: [['a', [1, 1], 'b']] }, 'invalid-rule', '1,1'],
  ])('rejects %j', (options, code, expectedValues) => {
    expect(() => authored({ tiles, rules: [], ...options })).toThrow(
      matchError(code, expectedValues),
    );
  });
});

describe('fromTable', () => {
  const weights = [1, 1];

  it('implies the opposite of each side', () => {
    const model = fromTable({ weights, allowed: { east: [[1, 0, 1], []] } });
    expect(listPairs(model, 'east')).toEqual(['0>0', '0>1']);
    expect(listPairs(model, 'west')).toEqual(['0>0', '1>0']);
  });

  it('leaves an omitted axis unconstrained', () => {
    const model = fromTable({ weights, allowed: { east: [[1], []] } });
    expect(formatGrid(generate(model, { size: [2, 3] }).grid)).toBe('01/01/01');
  });

  it('confines the ground tile to the bottom row', () => {
    const model = fromTable({ weights, allowed: { east: [[0], [1]] }, ground: 1 });
    expect(formatGrid(generate(model, { size: [2, 3] }).grid)).toBe('00/00/11');
  });

  it.each([
    [
      { east: [[1], [1]], west: [[], [1]] },
      'invalid-rule',
      /tile 1 .* east of tile 0.* tile 0 .* west/,
    ],
    [
      { east: [[], []], west: [[], [0]] },
      'invalid-rule',
      /symmetric: tile 0 [a-z ]* west of tile 1/,
    ],
    [{ east: [[0]] }, 'size-mismatch', /2 .* 1/],
    [{ east: [[2], []] }, 'unknown-tile', / 2\b/],
    [{ right: [[], []] }, 'invalid-option', '"right"'],
  ])('rejects %j', (allowed, code, expectedValues) => {
    expect(() => fromTable({ weights, allowed })).toThrow(matchError(code, expectedValues));
  });
});
