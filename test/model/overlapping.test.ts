import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Grid, generate, LimitError, overlapping } from '../../src/index.ts';
import { matchError } from '../core/match-error.ts';
import {
  assertProperty,
  createGridArbitrary,
  createSizeArbitrary,
  createTransformedCopies,
  formatGrid,
  listPositions,
  parseGrid,
  symmetryArbitrary,
  translatePosition,
  wrapArbitrary,
} from '../grid/grids.ts';
import {
  areOverlapsEqual,
  formatTile,
  getWeightsByPattern,
  listPairs,
  listTiles,
  listWindows,
} from './brute-force.ts';

const DISTINCT_3X3 = parseGrid('ABC/DEF/GHI');
const ROOMS = parseGrid('..../.###/.#o#/.###');
const to2D = (sizeArbitrary) => sizeArbitrary.map(([width, height]) => [width, height, 1]);
const swapWrapAxes = (wrap) => wrap.replace(/[xy]/g, (axis) => (axis === 'x' ? 'y' : 'x'));

describe('overlapping', () => {
  it('counts every window of every copy of every sample', () => {
    const samples = fc.array(createGridArbitrary(createSizeArbitrary(4, 3)), {
      minLength: 1,
      maxLength: 2,
    });
    assertProperty(
      fc.property(
        samples,
        createSizeArbitrary(3),
        wrapArbitrary,
        symmetryArbitrary,
        (sampleList, window, wrapSample, symmetry) => {
          const expected = {};
          for (const sample of sampleList) {
            createTransformedCopies(sample, symmetry).forEach((copy, index, { length }) => {
              const wrap = length > 2 && index % 2 ? swapWrapAxes(wrapSample) : wrapSample;
              for (const pattern of listWindows(copy, window, wrap)) {
                expected[pattern] = (expected[pattern] ?? 0) + 1 / length;
              }
            });
          }
          const model = overlapping(sampleList, { window, wrapSample, symmetry });
          expect(getWeightsByPattern(model)).toEqual(expected);
          expect(model.tileCount).toBe(Object.keys(expected).length);
        },
      ),
    );
  });

  it('allows exactly the pairs whose overlaps are equal', () => {
    const windows = createSizeArbitrary(2).filter((window) => window.includes(2));
    assertProperty(
      fc.property(createGridArbitrary(createSizeArbitrary(3, 2)), windows, (sample, window) => {
        const model = overlapping([sample], { window });
        const patterns = listTiles(model).map((tile) => model.tile(tile));
        const expected = model.neighborhood.offsets.map((offset) =>
          patterns.map((pattern) =>
            listTiles(model).filter((other) => areOverlapsEqual(pattern, offset, patterns[other])),
          ),
        );
        expect(model.allowed).toEqual(expected);
      }),
    );
  });

  it('at window 1 allows exactly the observed pairs, in any neighborhood', () => {
    const samples = createGridArbitrary(
      fc.oneof(createSizeArbitrary(3), to2D(createSizeArbitrary(5))),
    );
    const names = fc.constantFrom('von-neumann', 'moore', 'manhattan:2');
    assertProperty(
      fc.property(samples, names, wrapArbitrary, (sample, neighbors, wrapSample) => {
        const model = overlapping([sample], { window: 1, neighbors, wrapSample });
        for (const offset of model.neighborhood.offsets) {
          const observedPairs = listPositions(sample.size).flatMap((position) => {
            const target = translatePosition(sample.size, wrapSample, position, offset);
            return target ? [`${sample.get(...position)}>${sample.get(...target)}`] : [];
          });
          expect(listPairs(model, offset)).toEqual([...new Set(observedPairs)].sort());
        }
      }),
    );
  });

  it('wraps the sample by default only above window 1', () => {
    expect(overlapping([DISTINCT_3X3]).tileCount).toBe(9);
    expect(listPairs(overlapping([parseGrid('AB')], { window: 1 }), 'east')).toEqual(['A>B']);
  });

  it('stores the sample as tile ids', () => {
    const model = overlapping([ROOMS], { window: 2 });
    const patterns = model.samples[0].values.map((tile) => formatTile(model, tile));
    expect(patterns).toEqual(listWindows(ROOMS, [2, 2, 1], 'xy'));
  });

  it('rejects invalid samples and options', () => {
    const deferLearning = (options) => () => overlapping([DISTINCT_3X3], options);
    expect(deferLearning({ window: 4, wrapSample: 'none' })).toThrow(
      matchError('size-mismatch', /4x4 .* 3x3/),
    );
    expect(deferLearning({ window: 0 })).toThrow(matchError('invalid-option', '`window`'));
    expect(deferLearning({ window: 2, widen: true })).toThrow(
      matchError('conflicting-options', '2x2', { option: 'window', value: 1 }),
    );
    expect(deferLearning({ window: 2, match: 'edges' })).toThrow(
      matchError('conflicting-options', '2x2', { option: 'window', value: 1 }),
    );
    expect(deferLearning({ window: 2, neighbors: 'chebyshev:2' })).toThrow(
      matchError('conflicting-options', /`neighbors`.* 2x2/),
    );
    expect(deferLearning({ wrapSample: 'both' })).toThrow(
      matchError('invalid-option', /`wrapSample`.*"both"/),
    );
    expect(deferLearning({ borders: ['up'] })).toThrow(
      matchError('invalid-option', /`borders`.*"up"/),
    );
    expect(() => overlapping(DISTINCT_3X3)).toThrow(matchError('invalid-sample', '[sample]'));
    expect(() => overlapping(['ABC', 'DEF'])).toThrow(
      matchError('invalid-sample', 'Grid.fromRows'),
    );
  });

  it('rejects too many patterns, and patterns that are too large', () => {
    const createDistinctGrid = (size) => Grid.from(size, (x, y) => x + size * y);
    expect(() => overlapping([createDistinctGrid(200)])).toThrow(LimitError);
    expect(() => overlapping([createDistinctGrid(200)], { window: 1 })).toThrow(LimitError);
    expect(() => overlapping([createDistinctGrid(64)], { window: 200 })).toThrow(
      matchError('limit-exceeded', '`window`'),
    );
  });
});

describe('overlapping with symmetry', () => {
  const learnWeights = (sample, window, symmetry) =>
    getWeightsByPattern(overlapping([parseGrid(sample)], { window, symmetry, wrapSample: 'none' }));

  it('rotates the sample before extracting patterns, which supports a non-square window', () => {
    expect(learnWeights('AB', [2, 1], 'mirror')).toEqual({ AB: 0.5, BA: 0.5 });
    expect(
      Object.keys(learnWeights('AB/CD', [2, 1], 'rotate'))
        .sort()
        .join(),
    ).toBe('AB,AC,BA,BD,CA,CD,DB,DC');
  });

  it.each(['mirror', 'rotate', 'all'])('%s preserves the total weight', (symmetry) => {
    const { weights } = overlapping([ROOMS], { symmetry });
    expect(weights.reduce((sum, weight) => sum + weight)).toBe(16);
    expect(learnWeights('.#./###/.#.', 3, symmetry)).toEqual({ '.#./###/.#.': 1 });
  });

  it('applies transformValue to oriented values', () => {
    const transformValue = (value, { mirrored }) => (mirrored && value === '(' ? ')' : value);
    const model = overlapping([parseGrid('(o')], { window: 1, symmetry: 'mirror', transformValue });
    expect(listPairs(model, 'east')).toEqual(['(>o', 'o>)']);
  });
});

describe('outputs of overlapping', () => {
  it('equal a non-wrapping sample of distinct values, and cannot be larger', () => {
    const model = overlapping([DISTINCT_3X3], { window: 2, wrapSample: 'none' });
    expect(generate(model, { size: 3 }).grid).toEqual(DISTINCT_3X3);
    expect(generate(model, { size: 4 })).toMatchObject({
      state: 'impossible',
      diagnostic: { suggestion: { option: 'wrapSample', value: 'xy' } },
    });
  });

  it.each(['none', 'x', 'xy'])('contain only learned windows, with wrap %s', (wrap) => {
    const sample = parseGrid('....../.##.../.##.../....../....../......');
    const output = generate(overlapping([sample]), { size: [13, 7], wrap, seed: 1 }).grid;
    expect(output.size).toEqual([13, 7, 1]);
    expect(listWindows(sample, [3, 3, 1], 'xy')).toEqual(
      expect.arrayContaining(listWindows(output, [3, 3, 1], wrap)),
    );
  });

  it('smaller than the window are a crop of a valid output', () => {
    const output = generate(overlapping([DISTINCT_3X3]), { size: [2, 1], seed: 1 }).grid;
    expect(listWindows(DISTINCT_3X3, [2, 1, 1], 'xy')).toContain(formatGrid(output));
  });
});

describe('learned borders', () => {
  it.each(['none', 'x'])('confine the ground to the bottom rows, with wrap %s', (wrap) => {
    const model = overlapping([parseGrid('..../..../..../..../####/####')], { ground: true });
    const output = generate(model, { size: [5, 9], wrap, seed: 1 }).grid;
    expect(formatGrid(output)).toBe(`${'...../'.repeat(7)}#####/#####`);
  });

  it('use the bottom layer as the ground in 3D', () => {
    const model = overlapping([parseGrid('##/##|../..|../..|../..')], { window: 2, ground: true });
    expect(formatGrid(generate(model, { size: [3, 1, 5] }).grid)).toBe('###|...|...|...|...');
  });

  it('include the top with the ground only when it is uniform', () => {
    const listBorderSides = (sample) =>
      Object.keys(overlapping([parseGrid(sample)], { window: 1, ground: true }).data.borders.only);
    expect(listBorderSides('../.o/##')).toEqual(['south', 'north']);
    expect(listBorderSides('.o/.o/##')).toEqual(['south']);
  });

  it('enclose an output of any size', () => {
    const model = overlapping([parseGrid('####/#..#/#..#/####')], { window: 2, borders: 'all' });
    expect(formatGrid(generate(model, { size: [6, 5] }).grid)).toBe(
      '######/#....#/#....#/#....#/######',
    );
  });

  it('disable sample wrapping along their own axis only', () => {
    const model = overlapping([parseGrid('AB/CD')], { window: 2, borders: ['north'] });
    expect(Object.keys(getWeightsByPattern(model))).toEqual(['AB/CD', 'BA/DC']);
  });
});
