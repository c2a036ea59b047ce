import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Grid, InputError, LimitError, slice, stitch } from '../../src/index.ts';
import { matchError } from '../core/match-error.ts';
import { assertProperty, createSizeArbitrary, formatGrid, parseGrid } from './grids.ts';

describe('Grid', () => {
  it('has x east, y south and z up', () => {
    const cube = parseGrid('AB/CD|EF/GH');
    expect([cube.get(1, 0), cube.get(0, 1), cube.get(0, 0, 1)]).toEqual(['B', 'C', 'E']);
    expect(cube.values.join('')).toBe('ABCDEFGH');
  });

  it('reads a string by code point', () => {
    expect(Grid.fromRows(['🌲~']).values).toEqual(['🌲', '~']);
  });

  it('sets one position without affecting a mapped copy', () => {
    const original = parseGrid('AB/CD');
    const copy = original.map((value) => value.toLowerCase());
    original.set(0, 1, 0, '#');
    expect([formatGrid(original), formatGrid(copy)]).toEqual(['AB/#D', 'ab/cd']);
  });

  it('wraps around its edges in crop', () => {
    expect(formatGrid(parseGrid('ABC/DEF').crop([-1, 1], [5, 2]))).toBe('FDEFD/CABCA');
  });

  it('names the row or layer that is ragged', () => {
    expect(() => parseGrid('AB/C')).toThrow(matchError('size-mismatch', /Row 2 .* 1 .* 2/));
    expect(() => parseGrid('AB/CD|AB/C')).toThrow(matchError('size-mismatch', 'Row 2 of layer 2'));
    expect(() => parseGrid('AB/CD|AB')).toThrow(matchError('size-mismatch', /Layer 2 .* 1 /));
  });

  it('rejects a value count that differs from its volume', () => {
    expect(() => new Grid([2, 2], [1, 2, 3])).toThrow(matchError('size-mismatch', /4 .* 3/));
    expect(() => Grid.fromRows([])).toThrow(InputError);
  });

  it.each([[[-1, 1]], [[2.5, 3]], [[0, 4]], [[4]], [[1, 1, 1, 1]], [Number.NaN]])(
    'rejects the size %j',
    (size) => expect(() => Grid.from(size, () => 0)).toThrow(matchError('invalid-option')),
  );

  it('rejects an oversized grid before computing any value', () => {
    expect(() => Grid.from(65536, () => expect.unreachable())).toThrow(LimitError);
  });
});

describe('slice and stitch', () => {
  it('slice returns blocks in row-major order', () => {
    expect(slice(parseGrid('ABCD/EFGH'), 2).values.map(formatGrid)).toEqual(['AB/EF', 'CD/GH']);
  });

  it('slice interprets one number as a cube in 3D', () => {
    expect(slice(parseGrid('AB/CD|EF/GH'), 2).size).toEqual([1, 1, 1]);
  });

  it('stitch inverts slice', () => {
    assertProperty(
      fc.property(createSizeArbitrary(3), createSizeArbitrary(3), (tile, count) => {
        const original = Grid.from(
          tile.map((length, axis) => length * count[axis]),
          (...position) => position.join(),
        );
        expect(slice(original, tile).size).toEqual(count);
        expect(stitch(slice(original, tile))).toEqual(original);
      }),
    );
  });

  it('name both sizes when they are incompatible', () => {
    expect(() => slice(parseGrid('ABC/DEF'), 2)).toThrow(matchError('size-mismatch', /3x2 .* 2x2/));
    expect(() => stitch(Grid.fromRows([[parseGrid('A'), parseGrid('AB')]]))).toThrow(
      matchError('size-mismatch', /1x1 .* 2x1/),
    );
  });
});
