import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  connected,
  count,
  Grid,
  generate,
  loadModel,
  Model,
  measureFidelity,
  mirrored,
  Neighborhood,
  overlapping,
  Solver,
  saveModel,
  verify,
  world,
} from '../../src/index.ts';

const TEXTBOOK = { coherence: 0, refine: 0 };
const SEEDS = [1, 2, 3, 4, 5];

/** Every value is adjacent to every other, so the pairs alone allow noise. */
const BLOBS = Grid.fromRows([
  '....~~~~~.......',
  '...~~~~~~~..###.',
  '...~~~~~~~.#####',
  '....~~~~~#######',
  '......~~########',
  '.........######.',
  '..##.......##...',
  '.#####..........',
  '.######~~~......',
  '..####~~~~~~....',
  '....#~~~~~~~~...',
  '......~~~~~~....',
  '................',
]);

/** The field `f` runs off the northwest corner, so only its south and east edges exist. */
const OPEN_FIELD = Grid.fromRows([
  'ff|.............',
  'ff|.............',
  '__/.............',
  '.......o........',
  '................',
  '....ab.....ab...',
  '....cd.....cd...',
  '................',
  '..o.......o.....',
  '................',
]);

const SKY_AND_CAVES = Grid.fromRows([
  '            ',
  '            ',
  '   ..       ',
  '       ..   ',
  '############',
  '##.####..###',
  '#...########',
  '######.#####',
  '############',
]);

const HEXAGONAL = new Neighborhood(
  [1, -1].flatMap((sign) => [
    [sign, 0],
    [0, sign],
    [-sign, sign],
  ]),
  { axis: 'y', shifted: 'odd' },
);

const getFrequency = ({ values }, characters) =>
  values.filter((value) => characters.includes(value)).length / values.length;
const measureDistance = (model, options) =>
  measureFidelity(generate(model, { size: 64, ...options }).grid, model).distance2;

describe('generate at window 1', () => {
  const model = overlapping([BLOBS], { window: 1 });

  test.each([
    ['square', model],
    ['hexagonal', overlapping([BLOBS], { window: 1, neighbors: HEXAGONAL })],
  ])('matches the windows of a %s sample, where selection by weight is noise', (_, learned) => {
    expect(measureDistance(learned, TEXTBOOK)).toBeGreaterThan(0.5);
    expect(measureDistance(learned, { refine: 0 })).toBeLessThan(0.25);
    expect(measureDistance(learned, { coherence: 0 })).toBeLessThan(0.25);
    expect(measureDistance(learned, {})).toBeLessThan(0.12);
  });

  test('matches the windows of a volume', () => {
    const sample = Grid.from([12, 12, 12], (x, y, z) => ((x >> 2) + (y >> 2) + (z >> 2)) % 3);
    const learned = overlapping([sample], { window: 1, symmetry: 'mirror' });
    const textbookDistance = measureDistance(learned, { size: 20, ...TEXTBOOK });
    expect(measureDistance(learned, { size: 20 })).toBeLessThan(textbookDistance / 2);
  });

  test('does not copy the sample', () => {
    const sample = BLOBS.map((value, index) => (value === '.' && index % 7 === 0 ? ',' : value));
    const learned = overlapping([sample], { window: 1 });
    const { grid } = generate(learned, { size: 64 });
    expect(measureFidelity(grid, learned).copiedFraction).toBeLessThan(0.15);
  });

  test.each([48, 160])('keeps a feature that cannot end from flooding %i cells a side', (size) => {
    const learned = overlapping([OPEN_FIELD], { window: 1 });
    for (const seed of SEEDS) {
      const { grid } = generate(learned, { size, seed });
      expect(getFrequency(grid, 'f|_/')).toBeLessThan(0.05);
      expect(getFrequency(grid, 'abcd')).toBeGreaterThan(0.03);
    }
  });

  test('uses a tile that cannot end where a pin requires it', () => {
    const pins = [{ at: [10, 10], value: 'f' }];
    const learned = overlapping([OPEN_FIELD], { window: 1 });
    expect(verify(generate(learned, { size: 32, pins }).grid, learned, { pins })).toEqual([]);
  });

  test('keeps the strata of a side view at their relative heights', () => {
    const learned = overlapping([SKY_AND_CAVES], { window: 1, ground: true });
    for (const seed of SEEDS) {
      const { grid } = generate(learned, { size: [60, 36], seed });
      expect(getFrequency(grid.crop([0, 0], [60, 10]), '#')).toBeLessThan(0.05);
      expect(getFrequency(grid.crop([0, 24], [60, 12]), '#')).toBeGreaterThan(0.7);
    }
  });

  test('applies position weights', () => {
    const weight = (value, [x]) => (value === '~' && x < 32 ? 0 : 1);
    const { grid } = generate(model, { size: 64, weight });
    expect(getFrequency(grid.crop([0, 0], [32, 64]), '~')).toBe(0);
    expect(getFrequency(grid.crop([32, 0], [32, 64]), '~')).toBeGreaterThan(0.05);
  });

  test.each([[[count('~', { exactly: 300 })]], [[connected('.')]], [[mirrored('x')]]])(
    'refines without breaking a constraint (%#)',
    (constraints) => {
      const options = { size: 40, constraints, coherence: 0 };
      const { grid } = generate(model, options);
      expect(verify(grid, model, { constraints })).toEqual([]);
      expect(measureFidelity(grid, model).distance2).toBeLessThan(
        measureDistance(model, { ...options, refine: 0 }),
      );
    },
  );

  test('is solved when the budget ends during refinement', () => {
    const budget = generate(model, { size: 40, refine: 0 }).stats.work + 1;
    expect(generate(model, { size: 40, budget }).state).toBe('solved');
  });

  test.each([{ coherence: 1.5 }, { coherence: Number.NaN }, { refine: -1 }, { refine: 1.5 }])(
    'rejects %o',
    (options) => {
      expect(() => generate(model, { size: 8, ...options })).toThrow(
        expect.objectContaining({ code: 'invalid-option' }),
      );
    },
  );
});

describe('Solver', () => {
  const model = overlapping([BLOBS], { window: 1 });

  test('erase changes only its box once the output is refined', () => {
    const solver = new Solver(model, { size: 40 });
    solver.run();
    const before = solver.result();
    solver.erase([0, 0], [40, 10]);
    solver.run();
    expect(solver.result().crop([0, 10], [40, 30])).toEqual(before.crop([0, 10], [40, 30]));
  });

  test('pin holds when it arrives during refinement', () => {
    const solver = new Solver(model, { size: 40 });
    while (solver.decided < solver.cellCount) solver.step();
    expect(solver.run(5)).toBe('running');
    const pins = [...'~#.~#.'].map((value, index) => ({ at: [7 * index, 20], value }));
    for (const pin of pins) expect(solver.pin(pin).accepted).toBe(true);
    expect(solver.run()).toBe('solved');
    expect(verify(solver.result(), model, { pins })).toEqual([]);
  });
});

test('world matches the windows of its sample, in any order of reading', () => {
  const model = overlapping([BLOBS], { window: 1 });
  const region = world(model).read([-70, 30], 100);
  expect(verify(region, model, { endless: 'xy' })).toEqual([]);
  expect(measureFidelity(region, model).distance2).toBeLessThan(0.15);
  expect(world(model).read([-20, 80], 20)).toEqual(region.crop([50, 50], 20));
});

test('generate gives one valid output, stepped or from a saved model, for any sample', () => {
  const side = fc.integer({ min: 1, max: 7 });
  const sample = fc.tuple(side, side, fc.constantFrom(1, 1, 3)).chain(([width, height, depth]) => {
    const length = width * height * depth;
    const values = fc.array(fc.nat(4), { minLength: length, maxLength: length });
    return values.map((it) => new Grid([width, height, depth], it));
  });
  const learning = fc.record({
    window: fc.constantFrom(1, 1, 2),
    symmetry: fc.constantFrom('none', 'mirror'),
    wrapSample: fc.constantFrom('xy', 'xyz'),
    neighbors: fc.constantFrom('von-neumann', 'moore'),
  });
  const output = fc.record({
    size: fc.tuple(fc.integer({ min: 1, max: 14 }), fc.integer({ min: 1, max: 14 })),
    wrap: fc.constantFrom('none', 'x', 'xy'),
    seed: fc.nat(),
  });
  const property = fc.property(sample, learning, output, (grid, learningOptions, options) => {
    const learned = overlapping([grid], learningOptions);
    const categories = learned.palette.values.map((value) => value % 2);
    const model = new Model({ ...learned.data, categories });
    const settings = { ...options, size: [...options.size, grid.depth], budget: 3e6 };
    const outcome = generate(model, settings);
    const solver = new Solver(loadModel(JSON.parse(JSON.stringify(saveModel(model)))), settings);
    while (solver.step() === 'running');
    expect(solver.state).toBe(outcome.state);
    if (!outcome.grid) return;
    expect(solver.result()).toEqual(outcome.grid);
    expect(verify(outcome.grid, model, { wrap: options.wrap })).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
