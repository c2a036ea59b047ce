import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { transformGrid, transformsOf } from '../../src/index.ts';
import { matchError } from '../core/match-error.ts';
import {
  assertProperty,
  createGridArbitrary,
  createSizeArbitrary,
  createTransformedCopies,
  formatGrid,
  parseGrid,
  symmetryArbitrary,
} from './grids.ts';

it('transformGrid rotates counterclockwise, and then mirrors east and west', () => {
  const copies = transformsOf('all').map((transform) =>
    transformGrid(parseGrid('AB/CD'), transform),
  );
  expect(copies.map(formatGrid).join(' ')).toBe('AB/CD BD/AC DC/BA CA/DB BA/DC DB/CA CD/AB AC/BD');
});

it('transformGrid equals the coordinate transform about the z axis', () => {
  assertProperty(
    fc.property(
      createGridArbitrary(createSizeArbitrary(4)),
      symmetryArbitrary,
      (sample, symmetry) => {
        const copies = transformsOf(symmetry).map((transform) => transformGrid(sample, transform));
        expect(copies).toEqual(createTransformedCopies(sample, symmetry));
      },
    ),
  );
});

it('transformsOf lists the valid symmetries when given an unknown one', () => {
  expect(() => transformsOf('flip')).toThrow(
    matchError('invalid-option', 'none, mirror, rotate, all'),
  );
});
