import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { toBitset } from '../../src/core/bitset.ts';
import { Random } from '../../src/core/random.ts';
import { fromTable, Solver, verify } from '../../src/index.ts';
import { EMPTY_DOMAIN } from '../../src/search/propagation/domain-pool.ts';
import { createColoringModel, createRange } from './models.ts';

const selectTiles = (random, tileCount, density) =>
  createRange(tileCount).filter(() => random.next() < density);

function createRandomModel(random, tileCount, density) {
  const createRows = () =>
    createRange(tileCount).map(() => selectTiles(random, tileCount, density));
  return fromTable({
    weights: createRange(tileCount).map(() => 1),
    allowed: { east: createRows(), south: createRows() },
  });
}

const densities = fc.constantFrom(0.01, 0.05, 0.3, 0.97);

test('revise keeps exactly the supported tiles, and interns equal sets as equal handles', () => {
  fc.assert(
    fc.property(
      fc.nat(),
      fc.integer({ min: 2, max: 300 }),
      densities,
      (seed, tileCount, density) => {
        const random = new Random(seed);
        const { rules, allowed } = createRandomModel(random, tileCount, density);
        const { reviser } = rules;
        const { pool } = reviser;
        const toDomain = (tiles) =>
          pool.intersect(pool.fullDomain, toBitset(tiles, rules.wordCount));
        const sets = [0.01, 0.05, 0.5, 0.99].map((setDensity) => [
          ...new Set([random.nextInt(tileCount), ...selectTiles(random, tileCount, setDensity)]),
        ]);
        for (const source of sets) {
          for (const target of sets) {
            const direction = random.nextInt(4);
            const supported = new Set(source.flatMap((tile) => allowed[direction][tile]));
            const expected = target.filter((tile) => supported.has(tile)).sort((a, b) => a - b);
            const revise = () => reviser.revise(toDomain(source), direction, toDomain(target));
            const domain = revise();
            expect([domain, revise()]).toEqual([toDomain(expected), domain]);
            if (domain === EMPTY_DOMAIN) {
              expect(expected).toEqual([]);
              continue;
            }
            expect([pool.listTiles(domain), pool.getSize(domain)]).toEqual([
              expected,
              expected.length,
            ]);
            expect(createRange(tileCount).filter((tile) => pool.hasTile(domain, tile))).toEqual(
              expected,
            );
            expect(pool.removeTile(domain, expected[0])).toBe(toDomain(expected.slice(1)));
          }
        }
      },
    ),
    { seed: 1, numRuns: 40 },
  );
});

test('isAllowed agrees with the table', () => {
  for (const density of [0.01, 0.2]) {
    const { rules, allowed } = createRandomModel(new Random(density), 200, density);
    const listAllowed = (tile) =>
      createRange(200).filter((other) => rules.isAllowed(tile, 1, other));
    expect(createRange(200).map(listAllowed)).toEqual(allowed[1]);
  }
});

const createBorderedModel = () => {
  const { weights, allowed } = createRandomModel(new Random(3), 80, 0.25);
  const [east, south] = [allowed[0], allowed[2]];
  return fromTable({ weights, allowed: { east, south }, borders: { north: createRange(40) } });
};

/** Solves with pins along the way. `afterStep` may change anything that must not matter. */
function solveWithPins(model, afterStep = () => {}) {
  const solver = new Solver(model, { size: 16, seed: 5 });
  for (let stepCount = 0; solver.step() === 'running'; stepCount++) {
    if (stepCount === 30 || stepCount === 90) solver.pin({ at: [stepCount / 10, 8], value: 7 });
    afterStep();
  }
  expect(verify(solver.result(), model)).toEqual([]);
  return [solver.result(), solver.stats];
}

test('an output and its work do not depend on what earlier solves cached', () => {
  const usedModel = createBorderedModel();
  for (const seed of [1, 2, 3]) new Solver(usedModel, { size: 20, seed }).run();
  expect(solveWithPins(usedModel)).toEqual(solveWithPins(createBorderedModel()));
});

test('replacing the pool at every step changes nothing, in this solver or in another', () => {
  const model = createBorderedModel();
  const other = new Solver(model, { size: 16, seed: 9 });
  const pools = new Set();
  const fillPool = () => {
    pools.add(model.rules.reviser.pool);
    model.rules.reviser.pool.capacity = 0;
    other.step();
  };
  expect(solveWithPins(model, fillPool)).toEqual(solveWithPins(createBorderedModel()));
  expect(pools.size).toBeGreaterThan(50);
  const undisturbed = new Solver(createBorderedModel(), { size: 16, seed: 9 });
  expect([other.run(), other.result()]).toEqual([undisturbed.run(), undisturbed.result()]);
});

test('undo restores domains that were saved before the pool was replaced', () => {
  const model = createColoringModel(40);
  const solver = new Solver(model, { size: 6, lookahead: 'full' });
  const listDomains = () =>
    createRange(36).map((cell) => solver.candidates([cell % 6, Math.floor(cell / 6)]));
  solver.run(5);
  const expected = listDomains();
  for (let count = 0; count < 10; count++) {
    model.rules.reviser.pool.capacity = 0;
    solver.step();
  }
  for (let count = 0; count < 10; count++) solver.undo();
  expect(listDomains()).toEqual(expected);
});
