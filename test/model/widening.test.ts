import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { generate, overlapping } from '../../src/index.ts';
import { matchError } from '../core/match-error.ts';
import {
  assertProperty,
  createGridArbitrary,
  createSizeArbitrary,
  parseGrid,
} from '../grid/grids.ts';
import { listTiles } from './brute-force.ts';

const [A, B, C] = [0, 1, 2];
const model = overlapping([parseGrid('ABC')], { window: 1 });
const widenedModel = model.widen();

it('overlapping invents no pairs unless widen is set', () => {
  expect(model.pairCounts).toEqual({ observed: 4, invented: 0 });
  expect(generate(model, { size: 5 }).diagnostic).toMatchObject({
    code: 'impossible',
    message: expect.stringContaining('`widen`'),
  });
});

it('widen records the invented pairs', () => {
  expect(widenedModel.pairCounts).toEqual({ observed: 4, invented: 28 });
  expect([widenedModel.isWidened(C, 'east'), widenedModel.isWidened(B, 'east')]).toEqual([
    true,
    false,
  ]);
  expect([widenedModel.allows(C, 'east', A), widenedModel.isObserved(C, 'east', A)]).toEqual([
    true,
    false,
  ]);
  expect(generate(widenedModel, { size: 5 }).state).toBe('solved');
});

it('widen allows a pair exactly when it was observed or either tile had no neighbor in that direction', () => {
  assertProperty(
    fc.property(createGridArbitrary(createSizeArbitrary(3)), (sample) => {
      const baseModel = overlapping([sample], { window: 1 });
      const { opposites } = baseModel.neighborhood;
      const expected = baseModel.allowed.map((rows, direction) =>
        rows.map((row) =>
          listTiles(baseModel).filter(
            (other) =>
              row.includes(other) ||
              row.length === 0 ||
              baseModel.allowed[opposites[direction]][other].length === 0,
          ),
        ),
      );
      expect(overlapping([sample], { window: 1, widen: true }).allowed).toEqual(expected);
      expect(baseModel.widen().widen().allowed).toEqual(expected);
    }),
  );
});

it('allow counts the pair as observed, and does not modify the original model', () => {
  const extendedModel = widenedModel.allow(C, 'east', A);
  expect(extendedModel.pairCounts).toEqual({ observed: 6, invented: 26 });
  expect([extendedModel.isObserved(A, 'west', C), widenedModel.isObserved(A, 'west', C)]).toEqual([
    true,
    false,
  ]);
});

it('Model rejects a tile id that is out of range', () => {
  expect(() => model.allow(A, 'east', 3)).toThrow(matchError('unknown-tile', '0 to 2'));
  expect(() => model.allows(3, 'east', A)).toThrow(matchError('unknown-tile', '0 to 2'));
  expect(() => model.tile(-1)).toThrow(matchError('unknown-tile', '0 to 2'));
});
