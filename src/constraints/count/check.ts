import {
  type CheckedOutput,
  getInstance,
  markMembers,
  type Violations,
} from '../checked-output.ts';
import type { Amount, CountOptions } from './options.ts';

export interface CountDemand<T> extends CountOptions {
  count: readonly T[];
}

/** Reports the first bound that the number of positions with the counted values violates. */
export function* checkCount<T>(output: CheckedOutput, demand: CountDemand<T>): Violations {
  const actual = new Set(
    markMembers(output, demand.count).flatMap((is, index) =>
      is ? getInstance(output, index) : [],
    ),
  ).size;
  const total = output.isIncluded.filter(Boolean).length;
  const toCount = (amount: Amount) =>
    typeof amount === 'number' ? amount : (Number.parseFloat(amount) * total) / 100;
  const { atLeast = 0, atMost = total, exactly } = demand;
  const expected =
    (actual < toCount(atLeast) && `at least ${atLeast}`) ||
    (actual > toCount(atMost) && `at most ${atMost}`) ||
    (exactly !== undefined && actual !== Math.round(toCount(exactly)) && `exactly ${exactly}`);
  if (expected) {
    yield {
      message: `${actual} of ${total} positions hold the counted values; expected ${expected}.`,
    };
  }
}
