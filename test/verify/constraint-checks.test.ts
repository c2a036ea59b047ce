import { expect, test } from 'vitest';
import { authored, connected, Grid, verify } from '../../src/index.ts';
import { matchError } from '../core/match-error.ts';

const VALUES = [...'.#-|'];
const createFreeModel = (dimensions) =>
  authored({ tiles: VALUES, rules: [[VALUES, 'any', VALUES]], dimensions });
const parseGrid = (text) => Grid.fromLayers(text.split(' ').map((layer) => layer.split('/')));
const findViolations = (text, demand, options) =>
  verify(parseGrid(text), createFreeModel(text.includes(' ') ? 3 : 2), {
    demands: [demand],
    ...options,
  });
const getExits = (value) => (value === '-' ? ['east', 'west'] : ['north', 'south']);
const partialGrid = Grid.fromRows([['#', undefined]]);

// biome-ignore format: a table
test.each([
  [{ only: ['#'], at: 'north' }, '##/..', '#./##'],
  [{ only: ['#'], at: [1, 0] }, '.#/..', '#./##'],
  [{ ban: ['#'], at: { from: [1, 0], size: [1, 2] } }, '#./#.', '../.#'],
  [{ ban: ['#'], at: ([x, y]) => x === y }, '.#/#.', '../.#'],
  [{ keep: partialGrid, at: [0, 1] }, '../#.', '##/.#'],
  [{ connected: ['#'] }, '##/.#', '#./.#'],
  [{ connected: ['#'], points: [[0, 0], [1, 0]] }, '##.#', '#.##'],
  [{ connected: ['#'], loops: 'none' }, '##/#.', '##/##'],
  [{ connected: ['#'], loops: 'everywhere' }, '###/#.#/###', '##.##/#####'],
  [{ connected: ['-', '|'], exits: getExits }, '--', '-|'],
  [{ supported: ['#'] }, '#./.. ../.#', '../.. ../.#'],
  [{ count: ['#'], exactly: 2 }, '#.#', '###'],
  [{ count: ['#'], atLeast: '50%' }, '##..', '#...'],
  [{ count: ['#'], atMost: 1 }, '#..', '#.#'],
  [{ longestRun: ['#'], atMost: 2 }, '##./.##', '#./#./#.'],
  [{ apart: ['#'], distance: 3 }, '#..#', '#.#.'],
  [{ apart: ['#'], distance: 2, from: ['-'] }, '##.-', '.##-'],
  [{ mirrored: 'x' }, '#.#/.#.', '#../#..'],
])('verify accepts %o in %s and rejects it in %s', (demand, valid, invalid) => {
  expect(findViolations(valid, demand)).toEqual([]);
  expect(findViolations(invalid, demand)[0].kind).toBe('constraint');
});

test('verify continues components, runs and distances across a wrapped edge', () => {
  const wrap = 'x';
  expect(findViolations('#.#', { connected: ['#'] }, { wrap })).toEqual([]);
  expect(findViolations('##.#', { longestRun: ['#'], atMost: 2 }, { wrap })).toHaveLength(1);
  expect(findViolations('#..#', { apart: ['#'], distance: 2 }, { wrap })).toHaveLength(2);
});

test('verify neither checks nor counts masked positions', () => {
  const mask = ([x]) => x < 2;
  expect(findViolations('#.?#', { count: ['#'], exactly: '50%' }, { mask })).toEqual([]);
});

test('verify throws on a Constraint in place of a demand', () => {
  expect(() => findViolations('#.#', connected('#'))).toThrow(matchError('invalid-constraint'));
});

test('verify exempts from support only components that touch the boundary of a world region', () => {
  const countViolations = (rows, endless) => {
    const grid = Grid.fromRows(rows);
    return verify(grid, [grid], { window: 1, endless, demands: [{ supported: ['#'] }] }).length;
  };
  expect(countViolations(['##..', '....', '####'], 'none')).toBe(1);
  expect(countViolations(['##..', '....', '####'], 'x')).toBe(0);
  expect(countViolations(['.##.', '....', '####'], 'x')).toBe(1);
});
