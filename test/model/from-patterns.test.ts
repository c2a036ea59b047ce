import { expect, it } from 'vitest';
import { fromPatterns } from '../../src/index.ts';
import { matchError } from '../core/match-error.ts';
import { parseGrid } from '../grid/grids.ts';
import { getWeightsByPattern, listPairs } from './brute-force.ts';

const PATTERNS = ['AB', 'BB', 'AB'].map(parseGrid);

it.each([
  ['counted', { AB: 2, BB: 1 }],
  ['uniform', { AB: 1, BB: 1 }],
  [[1, 0, 4], { AB: 5, BB: 0 }],
])('fromPatterns merges duplicates with the weights %j', (weights, expected) => {
  expect(getWeightsByPattern(fromPatterns(PATTERNS, { weights }))).toEqual(expected);
});

it.each([
  ['counted', { AB: 1, BA: 1, BB: 1 }],
  ['uniform', { AB: 0.5, BA: 0.5, BB: 1 }],
])('fromPatterns divides %s weights among mirrored copies', (weights, expected) => {
  expect(getWeightsByPattern(fromPatterns(PATTERNS, { weights, symmetry: 'mirror' }))).toEqual(
    expected,
  );
});

it('fromPatterns allows pairs whose overlaps are equal', () => {
  expect(listPairs(fromPatterns(PATTERNS), 'east')).toEqual(['AB>BB', 'BB>BB']);
});

it('fromPatterns rejects invalid lists and weights', () => {
  const deferLearning = (options) => () => fromPatterns(PATTERNS, options);
  expect(deferLearning({ weights: [1] })).toThrow(matchError('size-mismatch', /3 .* 1/));
  expect(deferLearning({ weights: [2, 1, -1] })).toThrow(
    matchError('invalid-weight', /pattern 2 .* -1/),
  );
  expect(deferLearning({ weights: 'equal' })).toThrow(matchError('invalid-option', '"equal"'));
  expect(deferLearning({ symmetry: 'rotate' })).toThrow(matchError('size-mismatch', '1x2'));
  expect(() => fromPatterns([parseGrid('AB'), parseGrid('ABC')])).toThrow(
    matchError('size-mismatch', /Pattern 1 .* 3x1/),
  );
  expect(() => fromPatterns([])).toThrow(matchError('invalid-sample'));
});
