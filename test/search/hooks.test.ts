import { expect, test } from 'vitest';
import { NONE } from '../../src/search/propagation/trail.ts';
import type { Wave } from '../../src/search/propagation/wave.ts';
import { RootState } from '../../src/search/root-state.ts';
import { Search } from '../../src/search/search.ts';
import { GridTopology } from '../../src/topology/grid-topology.ts';
import { createFreeModel } from './models.ts';

const { rules, neighborhood } = createFreeModel([1, 1]);

function createSearch(hooks) {
  const topology = new GridTopology([8, 8, 1], 'none', neighborhood);
  return new Search(new RootState(rules, topology), {}, hooks);
}

/** A propagator that restricts `cell` to `tile`. */
function createPropagator(cell, tile) {
  let wave: Wave;
  return {
    softConflictCell: NONE,
    onAttemptStart(attemptWave) {
      wave = attemptWave;
    },
    onDomainsChanged() {},
    expandRepairRegion() {},
    propagate: () => (wave.intersectDomain(cell, Int32Array.of(1 << tile)) ? NONE : cell),
  };
}

test('every propagator is enforced', () => {
  const search = createSearch({ propagators: [createPropagator(3, 0), createPropagator(9, 1)] });
  expect(search.run()).toBe('solved');
  expect([search.wave.assignments[3], search.wave.assignments[9]]).toEqual([0, 1]);
  expect(search.stats.decisions).toBe(62);
});

test('contradictory propagators make the search impossible', () => {
  const search = createSearch({ propagators: [createPropagator(3, 0), createPropagator(3, 1)] });
  expect([search.run(), search.conflictCell]).toEqual(['impossible', 3]);
});

test('the first branching hint that returns a cell selects it', () => {
  const search = createSearch({ branchingHints: [() => NONE, () => 17, () => 5] });
  search.step();
  expect([search.wave.assignedCount, search.wave.getDomainSize(17)]).toEqual([1, 1]);
});

test('weight factors are multiplied', () => {
  const weightFactors = [
    { getFactor: (tile, cell) => Number(cell >= 32 || tile === 0) },
    { getFactor: (tile, cell) => Number(cell < 32 || tile === 1) },
  ];
  const search = createSearch({ weightFactors });
  search.run();
  expect(search.wave.assignments.join('')).toBe('0'.repeat(32) + '1'.repeat(32));
});

test('controlsFrequencies disables the reweighting that counteracts a factor', () => {
  const countTileOne = (controlsFrequencies) => {
    const getFactor = (tile) => (tile === 1 ? 20 : 1);
    const search = createSearch({ weightFactors: [{ getFactor, controlsFrequencies }] });
    search.run();
    return search.wave.tileUseCounts[1];
  };
  expect(countTileOne(true)).toBeGreaterThan(54);
  expect(countTileOne(false)).toBeLessThan(44);
});
