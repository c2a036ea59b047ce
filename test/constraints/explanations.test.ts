import { describe, expect, test } from 'vitest';
import { count, generate, longestRun } from '../../src/index.ts';
import { cave, coast } from './models.ts';

describe('the reason of an impossible outcome', () => {
  const createPin = (x, value) => ({ at: [x, 0], value });
  /** Each `"value" at X,Y` that `reason` names, in order. */
  const listMentions = (reason) => reason.match(/"\w+" at \d+,\d+/g);

  test('names two adjacent pins, and the side on which no rule allows them', () => {
    const { state, reason } = generate(coast, {
      size: [9, 1],
      pins: [createPin(0, 'sea'), createPin(8, 'sea'), createPin(1, 'forest')],
    });
    const pair = ['"forest" at 1,0', '"sea" at 0,0'];
    expect(state).toBe('impossible');
    expect(listMentions(reason)).toEqual([...pair, ...pair]);
    expect(reason).toMatch(/"forest" at 1,0[^.]* east of "sea" at 0,0/);
  });

  test('gives the chain of propagation between two distant pins', () => {
    const pins = [createPin(0, 'sea'), createPin(2, 'forest')];
    const { reason } = generate(coast, { size: [9, 1], pins });
    expect(reason).toMatch(/pin of "forest" at 2,0.*pin of "sea" at 0,0\..*"sea" or "sand" at 1,0/);
  });

  test('names only the constraints and pins of a minimal unsatisfiable core', () => {
    const constraints = [longestRun('wall', 9), count('floor', { atMost: 1 })];
    const { reason } = generate(cave, {
      size: 6,
      pins: [...[0, 2, 4].map((x) => createPin(x, 'floor')), createPin(5, 'wall')],
      constraints,
    });
    expect(constraints.map(({ description }) => reason.includes(description))).toEqual([
      false,
      true,
    ]);
    expect(listMentions(reason)).toEqual(
      Array(2).fill(expect.stringMatching(/^"floor" at [024],0$/)),
    );
  });
});
