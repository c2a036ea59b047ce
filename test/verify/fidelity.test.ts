import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  authored,
  Grid,
  generate,
  loadModel,
  measureFidelity,
  Neighborhood,
  overlapping,
  saveModel,
  slice,
  stitch,
  tiled,
  transformGrid,
  transformsOf,
} from '../../src/index.ts';
import { parseGrid } from '../grid/grids.ts';

const rooms = parseGrid('a....../.####../.#..#.b/.#.c#../.####../......d/..b...#');

const SQUARE_OFFSETS = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
const HEXAGON_OFFSETS = [
  [1, 0, 0],
  [0, 1, 0],
  [-1, 1, 0],
];

function createHexagonalNeighborhood(stagger) {
  const offsets = HEXAGON_OFFSETS.flatMap(([x, y]) => [
    [x, y],
    [0 - x, 0 - y],
  ]);
  return new Neighborhood(offsets, stagger);
}

/** The values at axial `offsets` from each position at which all of them are defined. */
function listWindows(grid, offsets, stagger) {
  const phase = stagger?.shifted === 'even' ? 1 : 0;
  const getShift = (line, axis) => (stagger?.axis === axis ? Math.floor((line + phase) / 2) : 0);
  const cells = new Map();
  Grid.from(grid.size, (x, y, z) =>
    cells.set([x - getShift(y, 'y'), y - getShift(x, 'x'), z].join(), grid.get(x, y, z)),
  );
  return [...cells.keys()]
    .map((key) => key.split(',').map(Number))
    .map(([x, y, z]) => offsets.map(([dx, dy, dz]) => cells.get([x + dx, y + dy, z + dz].join())))
    .filter((window) => !window.includes(undefined));
}

/** The definitions, implemented literally. */
function measureNaively(output, samples, stagger = undefined) {
  const listOffsets = (size) => Grid.from(size, (x, y, z) => [x, y, z]).values;
  const listSampleKeys = (offsets) =>
    samples.flatMap((sample) => listWindows(sample, offsets, stagger)).map(String);
  const getDistance = (length) => {
    const offsets = listOffsets(
      output.size.map((outputLength, axis) =>
        Math.min(length, outputLength, Math.max(...samples.map(({ size }) => size[axis]))),
      ),
    );
    const keyLists = [listWindows(output, offsets, stagger).map(String), listSampleKeys(offsets)];
    if (keyLists.some((keys) => keys.length === 0)) return 0;
    const differences = new Map();
    keyLists.forEach((keys, index) => {
      const step = (index ? -1 : 1) / keys.length;
      for (const key of keys) differences.set(key, (differences.get(key) ?? 0) + step);
    });
    return differences.values().reduce((sum, difference) => sum + Math.abs(difference) / 2, 0);
  };
  const countUnseen = (windows, offsets) => {
    const keys = new Set(listSampleKeys(offsets));
    return windows.filter((window) => !keys.has(String(window))).length;
  };
  const copyOffsets = listOffsets(output.size.map((length) => Math.min(8, length)));
  const varied = listWindows(output, copyOffsets, stagger).filter(
    (window) => new Set(window).size >= 4,
  );
  return {
    distance2: expect.closeTo(getDistance(2), 9),
    distance3: expect.closeTo(getDistance(3), 9),
    copiedFraction: expect.closeTo(
      varied.length && 1 - countUnseen(varied, copyOffsets) / varied.length,
      9,
    ),
    unseenPairCount: (stagger ? HEXAGON_OFFSETS : SQUARE_OFFSETS)
      .map((offset) => [[0, 0, 0], offset])
      .reduce((sum, pair) => sum + countUnseen(listWindows(output, pair, stagger), pair), 0),
  };
}

/** Samples that are mostly 0, and an output that copies the first one with a few changes. */
function createArbitraryCase([minLength, maxLength], maxDepth) {
  const length = fc
    .integer({ min: 0, max: maxLength - minLength })
    .map((value) => maxLength - value);
  const size = fc.tuple(length, length, fc.integer({ min: Math.min(2, maxDepth), max: maxDepth }));
  const value = fc.integer({ min: -30, max: 5 }).map((integer) => Math.max(0, integer));
  const sample = size.chain((extent) => {
    const volume = extent[0] * extent[1] * extent[2];
    return fc
      .array(value, { minLength: volume, maxLength: volume })
      .map((values) => new Grid(extent, values));
  });
  const changes = fc.array(fc.tuple(fc.nat(), fc.constantFrom(1, 2, 8, 9, undefined)), {
    maxLength: 3,
  });
  return fc
    .tuple(fc.array(sample, { minLength: 1, maxLength: 2 }), size, changes)
    .map(([samples, outputSize, changeList]) => {
      const output = samples[0].crop([0, 0], outputSize);
      for (const [index, newValue] of changeList)
        output.values[index % output.values.length] = newValue;
      return { samples, output };
    });
}

describe('measureFidelity', () => {
  it('scores a sample against itself as a copy', () => {
    const sample = rooms.crop([0, 0], 10);
    expect(measureFidelity(sample, [sample])).toEqual({
      distance2: 0,
      distance3: 0,
      copiedFraction: 1,
      unseenPairCount: 0,
    });
  });

  it('distinguishes arrangements with equal value frequencies', () => {
    expect(measureFidelity(parseGrid('ABAB/BABA/ABAB'), [parseGrid('AABB/AABB/AABB')])).toEqual({
      distance2: 1,
      distance3: 1,
      copiedFraction: 0,
      unseenPairCount: 12,
    });
  });

  it.each([
    ['2D', [1, 14], 1, 60, undefined],
    ['3D', [7, 10], 9, 12, undefined],
    ...['x', 'y'].flatMap((axis) =>
      ['odd', 'even'].map((shifted) => [
        `hexagons, ${shifted} ${axis}`,
        [1, 16],
        1,
        20,
        { axis, shifted },
      ]),
    ),
  ])('equals a naive implementation: %s', (_, lengthRange, maxDepth, numRuns, stagger) => {
    const neighbors = stagger && createHexagonalNeighborhood(stagger);
    let partialCopyCount = 0;
    const property = fc.property(
      createArbitraryCase(lengthRange, maxDepth),
      ({ samples, output }) => {
        const expected = measureNaively(output, samples, stagger);
        const fidelity = measureFidelity(output, samples, { neighbors });
        expect(fidelity).toEqual(expected);
        expect(measureFidelity(output, overlapping(samples, { window: 1, neighbors }))).toEqual(
          expected,
        );
        if (fidelity.copiedFraction % 1 > 0) partialCopyCount++;
      },
    );
    fc.assert(property, { seed: 1, numRuns });
    expect(partialCopyCount).toBeGreaterThan(0);
  });

  it('equals a naive implementation with many rare values', () => {
    const sample = Grid.from(40, (x, y) =>
      (x * x * x + 7 * y * y + x * y) % 23 === 1 ? x + 40 * y : 0,
    );
    const output = sample.crop([25, 30], 40);
    expect(new Set(output.values).size).toBeGreaterThan(32);
    expect(measureFidelity(output, [sample])).toEqual(measureNaively(output, [sample]));
  });

  it('ignores the windows that cover a masked position', () => {
    const output = rooms.crop([2, 1], 12);
    const expected = measureFidelity(output.crop([0, 0], [9, 12]), [rooms]);
    expect(measureFidelity(output, [rooms], { mask: ([x]) => x < 9 })).toEqual(expected);
  });

  it.each([
    { window: 1, symmetry: 'mirror' },
    { window: 2, wrapSample: 'none' },
    { window: 3, wrapSample: 'x', symmetry: 'all' },
    { window: [3, 2] },
  ])('gives the same result for samples, their model and a saved model: %j', (options) => {
    const model = overlapping([rooms], options);
    const output = rooms.crop([3, 2], 15);
    const copies = transformsOf(options.symmetry ?? 'none').map((transform) =>
      transformGrid(rooms, transform),
    );
    const expected = measureNaively(output, copies);
    expect(measureFidelity(output, [rooms], options)).toEqual(expected);
    expect(measureFidelity(output, model)).toEqual(expected);
    expect(
      measureFidelity(output, loadModel(JSON.parse(JSON.stringify(saveModel(model))))),
    ).toEqual(expected);
  });

  it('counts the pairs that wrapping a sample invents', () => {
    const sample = parseGrid('abc/abc');
    const model = overlapping([sample], { window: 2, wrapSample: 'xy' });
    expect(measureFidelity(parseGrid('abca/abca'), model).unseenPairCount).toBe(2);
  });

  it('inverts the stagger of a mirrored sample', () => {
    const neighbors = createHexagonalNeighborhood({ axis: 'y', shifted: 'odd' });
    const options = { window: 1, neighbors, symmetry: 'mirror' };
    const model = overlapping([rooms], options);
    const { grid } = generate(model, { size: 20, seed: 1 });
    expect(measureFidelity(grid, [rooms], options).unseenPairCount).toBe(0);
    expect(measureFidelity(grid, model)).toEqual(measureFidelity(grid, [rooms], options));
  });

  it('compares whole tiles with `tile`', () => {
    const image = stitch(rooms.map((value) => parseGrid(`${value}x/yz`)));
    const output = image.crop([4, 2], 24);
    const expected = measureFidelity(rooms.crop([2, 1], 12), [rooms]);
    expect(measureFidelity(output, [image], { tile: 2 })).toEqual(expected);
    expect(measureFidelity(slice(output, 2), tiled([image], { tile: 2 }))).toEqual(expected);
    const shifted = image.crop([-1, -1], 15);
    expect(measureFidelity(output, [shifted], { tile: 2, tileOffset: [1, 1] })).toEqual(expected);
    expect(() => measureFidelity(rooms, [image], { tile: 2 })).toThrow(
      expect.objectContaining({ code: 'size-mismatch' }),
    );
  });

  it('compares with the tiles at every offset with `stride`', () => {
    const options = { tile: 2, stride: 1 };
    const output = rooms.crop([1, 0], 6);
    const fidelity = measureFidelity(output, [rooms], options);
    expect(fidelity.unseenPairCount).toBe(0);
    expect(measureFidelity(slice(output, 2), tiled([rooms], options))).toEqual(fidelity);
  });

  it('rejects a model without samples', () => {
    const model = authored({ tiles: ['a'], rules: [['a', 'any', 'a']] });
    expect(() => measureFidelity(parseGrid('aa'), model)).toThrow(
      expect.objectContaining({ code: 'invalid-sample' }),
    );
  });
});
