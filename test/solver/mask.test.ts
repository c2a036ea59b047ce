import { expect, test } from 'vitest';
import { generate, mirrored, overlapping, Solver, verify } from '../../src/index.ts';
import { rooms } from '../constraints/models.ts';
import { parseLayer } from '../grid/grids.ts';

const box = parseLayer('+--+/|..|/|..|/+--+');
const boxModel = overlapping([box], { window: 3, wrapSample: 'none' });

test.each([0, 1, 2])(
  'generate fills a mask at offset %i as it fills an output of that size',
  (from) => {
    const mask = ([x, y]) => Math.min(x, y) >= from && Math.max(x, y) < from + 4;
    const { grid } = generate(boxModel, { size: 6, mask });
    expect(grid.crop([from, from], 4).values).toEqual(box.values);
  },
);

test('verify checks a part of a mask that is thinner than the window', () => {
  const mask = ([, y]) => y === 1;
  const listKinds = (row) =>
    verify(parseLayer(`    /${row}/    /    `), boxModel, { mask }).map(({ kind }) => kind);
  expect(listKinds('+--+')).toEqual([]);
  expect(listKinds('+-..')).toContain('window');
});

test.each([
  ['a disc', ([x, y]) => (x - 20) ** 2 + (y - 20) ** 2 < 380],
  ['a diagonal band', ([x, y]) => Math.abs(x - y) < 3],
  ['a lattice of thin lines', ([x, y]) => x % 6 < 2 || y % 5 === 0],
  ['scattered holes', ([x, y]) => (7 * x + 3 * y * y) % 11 !== 0],
])('generate fills %s, with and without `mirrored`', (_, mask) => {
  for (const constraints of [[], [mirrored('x')]]) {
    const options = { size: 40, mask, constraints };
    const { state, grid } = generate(rooms, options);
    expect(state).toBe('solved');
    expect(verify(grid, rooms, options)).toEqual([]);
  }
});

test('generate and verify ignore a pin at a masked position', () => {
  const pins = ['+', '.'].map((value) => ({ at: [4, 4], value }));
  const options = { size: 5, pins, mask: ([x, y]) => x < 4 && y < 4 };
  expect(verify(generate(boxModel, options).grid, boxModel, options)).toEqual([]);
});

test('Solver.erase resets a box that crosses the boundary of a mask', () => {
  const options = { size: 12, mask: ([x, y]) => x + y < 14 };
  const solver = new Solver(rooms, options);
  solver.run();
  solver.erase([6, 6], 2);
  expect(solver.run()).toBe('solved');
  expect(verify(solver.result(), rooms, options)).toEqual([]);
});
