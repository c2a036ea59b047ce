import { expect, test } from 'vitest';
import { FillSelection } from '../../src/search/fill-selection.ts';
import { LargeNeighborhoodSearch } from '../../src/search/large-neighborhood-search.ts';
import { GridTopology } from '../../src/topology/grid-topology.ts';
import { checkerboard } from './models.ts';

/** The counts of a complete wave of 100 cells with four equally frequent tiles. */
const createWave = (tileUseCounts) => ({
  targetFrequencies: Float64Array.of(0.25, 0.25, 0.25, 0.25),
  tileUseCounts,
  assignedCount: 100,
  cellCount: 100,
  work: 0,
});

/** Completes one block for each of `outcomes`, on an output that is a single block. */
function runPasses(outcomes) {
  const wave = createWave([100, 0, 0, 0]);
  const region = new GridTopology([10, 10, 1], 'none', checkerboard.neighborhood).getWholeRegion(0);
  const lns = new LargeNeighborhoodSearch(region, {}, wave, Infinity);
  lns.acceptBlock();
  return outcomes.map((tileUseCounts) => {
    lns.takeNextBlock();
    wave.tileUseCounts = tileUseCounts;
    return { isAccepted: lns.acceptBlock(), hasBlocks: lns.hasBlocks };
  });
}

test('acceptBlock starts another pass while the frequencies improve', () => {
  expect(
    runPasses([
      [70, 10, 10, 10],
      [55, 15, 15, 15],
    ]),
  ).toEqual([
    { isAccepted: true, hasBlocks: true },
    { isAccepted: true, hasBlocks: true },
  ]);
});

test('acceptBlock rejects a block of a later pass that makes the output plainer', () => {
  const [, second] = runPasses([
    [70, 10, 10, 10],
    [85, 5, 5, 5],
  ]);
  expect(second).toEqual({ isAccepted: false, hasBlocks: false });
});

test.each([
  ['is postponed if an ordinary attempt was varied', [30, 30, 20, 20], true],
  ['is kept if the ordinary attempts were as blank', [94, 2, 2, 2], false],
])('a blank fill that has no alternative %s', (_, ordinaryCounts, isPostponed) => {
  const fills = new FillSelection();
  fills.recordOrdinaryAttempt(createWave(ordinaryCounts));
  expect(fills.rejectSolution(createWave([100, 0, 0, 0]), 1, 1000)).toBe(true);
  expect(fills.rejectSolution(createWave([97, 1, 1, 1]), 1, 1000)).toBe(isPostponed);
  expect(fills.postponedUntilWork > 0).toBe(isPostponed);
});
