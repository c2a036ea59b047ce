import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { fromTable, Solver } from '../../src/index.ts';
import { captureDomains, createRange } from './models.ts';

const TILES = createRange(8);

/** Tiles mostly follow lower ones, so pruning propagates far from the edges. */
const adjacencyArbitrary = fc
  .array(fc.nat(19), { minLength: 64, maxLength: 64 })
  .map((samples) => TILES.map((a) => TILES.filter((b) => samples[8 * a + b] < (b > a ? 12 : 2))));

/** A naive reference: prunes unsupported tiles until a fixed point. */
function computeArcConsistentDomains(allowed, borders, [width, height], wrap) {
  const domains = createRange(width * height).map((cell) =>
    cell < width && borders.north ? borders.north : TILES,
  );
  const edges = domains.flatMap((_, cell) => {
    const [x, y] = [cell % width, Math.floor(cell / width)];
    return [
      (x + 1 < width || wrap.includes('x')) && [cell, allowed.east, y * width + ((x + 1) % width)],
      (y + 1 < height || wrap.includes('y')) && [
        cell,
        allowed.south,
        (cell + width) % domains.length,
      ],
    ].filter(Boolean);
  });
  for (let previous = ''; previous !== domains.join('|');) {
    previous = domains.join('|');
    for (const [from, table, to] of edges) {
      domains[from] = domains[from].filter((a) => domains[to].some((b) => table[a].includes(b)));
      domains[to] = domains[to].filter((b) => domains[from].some((a) => table[a].includes(b)));
    }
  }
  return domains;
}

test('the root state of a large output is exactly the arc-consistent closure', () => {
  let comparisonCount = 0;
  const problemArbitrary = fc.record({
    allowed: fc.record({ east: adjacencyArbitrary, south: adjacencyArbitrary }),
    borders: fc.constantFrom({}, { north: [0, 1, 2] }),
    size: fc.tuple(fc.integer({ min: 14, max: 52 }), fc.integer({ min: 2, max: 16 })),
    wrap: fc.constantFrom('none', 'none', 'x', 'xy'),
  });
  const expectAgreement = ({ allowed, borders, size, wrap }) => {
    const model = fromTable({ weights: TILES.map(() => 1), allowed, borders });
    const solver = new Solver(model, { size, wrap });
    const expected = computeArcConsistentDomains(allowed, borders, size, wrap);
    if (expected.some((tiles) => tiles.length === 0)) {
      expect(solver.state).toBe('impossible');
      return;
    }
    comparisonCount++;
    expect(captureDomains(solver)).toEqual(expected.map(String));
  };
  fc.assert(fc.property(problemArbitrary, expectAgreement), { seed: 1, numRuns: 200 });
  expect(comparisonCount).toBeGreaterThan(50);
});
