import { expect, it } from 'vitest';
import { LimitError, Neighborhood } from '../../src/index.ts';
import { matchError } from '../core/match-error.ts';

const NAMED_NEIGHBORHOODS = [
  ['von-neumann', 2, 4],
  ['von-neumann', 3, 6],
  ['moore', 2, 8],
  ['moore', 3, 26],
  ['chebyshev:2', 2, 24],
  ['chebyshev:2', 3, 124],
  ['manhattan:2', 2, 12],
  ['manhattan:2', 3, 24],
];

it.each(NAMED_NEIGHBORHOODS)(
  'Neighborhood.of: %s in %iD has %i offsets, each with its opposite',
  (name, dimensions, count) => {
    const neighborhood = Neighborhood.of(name, dimensions);
    const { offsets, opposites } = neighborhood;
    expect(offsets).toHaveLength(count);
    expect(neighborhood.dimensions).toBe(dimensions);
    offsets.forEach((offset, direction) => {
      expect(neighborhood.indexOf(offset)).toBe(direction);
      expect(offsets[opposites[direction]]).toEqual(offset.map((component) => 0 - component));
    });
  },
);

it.each(NAMED_NEIGHBORHOODS)(
  'indexOf: east is +x and north is -y in %s, %iD',
  (name, dimensions) => {
    const neighborhood = Neighborhood.of(name, dimensions);
    expect(neighborhood.offsets[neighborhood.indexOf('east')]).toEqual([1, 0, 0]);
    expect(neighborhood.offsets[neighborhood.indexOf('north')]).toEqual([0, -1, 0]);
  },
);

it('describeDirection names a direction by its side, or else by its offset', () => {
  const moore = Neighborhood.of('moore');
  expect(moore.describeDirection(moore.indexOf([-1, 0]))).toBe('west');
  expect(moore.describeDirection(moore.indexOf([1, -1]))).toBe('offset 1,-1');
  expect(moore.indexOf('up')).toBe(-1);
});

it.each([
  ['[]', 'received 0'],
  ['[[0,0]]', /0,0 .* zero/],
  ['[[1,0],[-1,0],[1,0,0]]', /1,0 .* twice/],
  ['[[1,0],[-1,0],[2,1]]', /2,1 .* -2,-1/],
  ['[[0.5,0],[-0.5,0]]', /0.5,0 .* integers/],
  ['"hex"', '"hex"'],
  ['"manhattan:0"', '"manhattan:0"'],
])('Neighborhood.of rejects %s', (neighbors, expectedValues) => {
  expect(() => Neighborhood.of(JSON.parse(neighbors))).toThrow(
    matchError('invalid-option', expectedValues),
  );
});

it.each(['chebyshev:6', 'manhattan:1000000'])(
  'Neighborhood.of rejects %s, which has too many offsets',
  (name) => {
    expect(() => Neighborhood.of(name)).toThrow(LimitError);
  },
);
