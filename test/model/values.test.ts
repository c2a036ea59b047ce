import { expect, it } from 'vitest';
import { Grid, generate, Model, overlapping } from '../../src/index.ts';
import { matchError } from '../core/match-error.ts';

const learnValues = (...values) => overlapping([Grid.fromRows([values])], { window: 1 });

it('Palette treats NaN as equal to itself, and 0 as equal to -0', () => {
  expect(learnValues(Number.NaN, 0, Number.NaN, -0, 0.1).weights).toEqual([2, 2, 1]);
});

it('Palette distinguishes values with equal string forms', () => {
  expect(learnValues(1, '1', [1], '', null, undefined, ['1'], ['a,b'], ['a', 'b']).tileCount).toBe(
    9,
  );
});

it('Palette compares arrays, plain objects and grids structurally', () => {
  expect(learnValues([1, [2]], [1, [2]], [[1], 2]).weights).toEqual([2, 1]);
  expect(learnValues({ a: 1, b: 2 }, { b: 2, a: 1 }, { a: 2, b: 1 }).weights).toEqual([2, 1]);
  const createBlock = (size) => new Grid(size, [1, 2]);
  expect(
    learnValues(createBlock([2, 1]), createBlock([2, 1]), createBlock([1, 2])).weights,
  ).toEqual([2, 1]);
});

it('Palette compares other objects by identity, and terminates on a cyclic value', () => {
  const date = new Date(0);
  const cyclic = [];
  cyclic.push(cyclic);
  expect(learnValues(date, date, new Date(0), cyclic, cyclic).weights).toEqual([2, 1, 2]);
});

it('generate passes translucent colors, black and floats to the output unchanged', () => {
  const values = ['#ff000080', '#ff0000', '#000000', '#00000000', 0.1 + 0.2];
  expect(generate(learnValues(...values), { size: [5, 1] }).grid.values).toEqual(values);
});

it('tilesWith compares values structurally', () => {
  const model = learnValues([1, 2], [3, 4]);
  expect([model.tilesWith([3, 4]), model.tilesWith([5, 6])]).toEqual([[1], []]);
});

it('Model rejects duplicate values', () => {
  expect(() => new Model({ ...learnValues('a', 'b').data, values: ['a', 'a'] })).toThrow(
    matchError('invalid-rule'),
  );
});

it('describeTile uses the value or its name, and otherwise the id', () => {
  const model = learnValues('sea', { name: 'wall' }, { height: 2 });
  expect([0, 1, 2].map((tile) => model.describeTile(tile))).toEqual([
    'tile "sea"',
    'tile "wall"',
    'tile 2',
  ]);
});
