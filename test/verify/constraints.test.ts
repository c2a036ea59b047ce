import { describe, expect, test } from 'vitest';
import {
  apart,
  ban,
  connected,
  count,
  defineConstraint,
  generate,
  keep,
  longestRun,
  mirrored,
  only,
  overlapping,
  stitch,
  supported,
  tiled,
  verify,
  YES,
} from '../../src/index.ts';
import { createUnconstrainedModel } from '../constraints/models.ts';
import { matchError } from '../core/match-error.ts';
import { parseLayer } from '../grid/grids.ts';

const model = createUnconstrainedModel({ '.': 1, '#': 1, '-': 1, '|': 1 });
const sample = parseLayer(
  '..##--||.-.|#|-#./..##--||.-.|#|-#./.#.#.#.#|||---##|/-|-|#.#.#.-.|-|-.',
);
const listKinds = (text, against, options) =>
  verify(parseLayer(text), against, options).map(({ kind }) => kind);

const oneWallPerRow = defineConstraint({
  name: 'one wall per row',
  start(board) {
    const walls = board.watch('#');
    const [width] = board.size;
    return {
      check() {
        for (const index of walls.changes.list) {
          if (walls.states[index] !== YES) continue;
          const first = index - (index % width);
          for (let other = first; other < first + width; other++) {
            if (other !== index) walls.forbid(other);
          }
        }
      },
    };
  },
});
const noWallInCorner = defineConstraint({
  name: 'no wall in the corner',
  start: (board) => board.limit(0, board.select('#'), false),
});
const exits = { '-': ['east', 'west'], '|': ['north', 'south'] };

describe('verify with `constraints`', () => {
  // biome-ignore format: a table
  test.each([
    [only('#', 'north'), '##/..', '#./##'],
    [ban((value) => value === '#', [1, 0]), '#./##', '.#/..'],
    [keep(parseLayer('#?'), { at: [0, 1], gap: '?' }), '../#.', '##/.#'],
    [connected('#'), '##/.#', '#./.#'],
    [connected(['-', '|'], { exits }), '--', '-|'],
    [supported('#'), '#./.#', '#./..'],
    [count(['#', '-'], { exactly: 2 }), '#.-', '##-'],
    [count('#', { atMost: 1 }), '...', '#.#'],
    [longestRun('#', 2, { axes: 'x' }), '##./#../#..', '###'],
    [apart('#', 2, { from: '-' }), '##.-', '.##-'],
    [mirrored('x'), '#.#/.#.', '#../#..'],
    [oneWallPerRow, '#../.#.', '#../.##'],
    [noWallInCorner, '.#/##', '#./..'],
  ])('checks $name against a model and against samples (%#)', (constraint, valid, invalid) => {
    for (const against of [model, [sample]]) {
      const options = { window: 1, symmetry: 'all', constraints: [constraint] };
      expect(listKinds(valid, against, options)).toEqual([]);
      expect(new Set(listKinds(invalid, against, options))).toEqual(new Set(['constraint']));
    }
  });

  test('names a custom constraint and the position at which it fails', () => {
    expect(verify(parseLayer('#.'), model, { constraints: [noWallInCorner] })).toEqual([
      { kind: 'constraint', at: [0, 0, 0], message: expect.stringContaining(noWallInCorner.name) },
    ]);
  });

  test('checks a custom constraint on an output that violates the rules', () => {
    const options = { constraints: [oneWallPerRow] };
    expect(listKinds('#?.', model, options)).toEqual(['window']);
    expect(listKinds('#?#', model, options)).toEqual(['constraint', 'window']);
  });

  test('hides masked positions from a custom constraint', () => {
    const options = { constraints: [oneWallPerRow], mask: ([x]) => x < 2 };
    expect(listKinds('#.#', model, options)).toEqual([]);
    expect(listKinds('##.', model, options)).toEqual(['constraint']);
  });

  test('accepts an output in which a custom constraint reports only a soft conflict', () => {
    const constraint = defineConstraint({
      name: 'soft',
      start: (board) => ({ check: () => board.reportSoftConflict(0) }),
    });
    expect(listKinds('#./.#', model, { constraints: [constraint] })).toEqual([]);
  });

  test('runs the `start` of a custom constraint that was copied from a built-in one', () => {
    const constraint = defineConstraint({ ...ban('-'), start: noWallInCorner.start });
    expect(listKinds('#.', model, { constraints: [constraint] })).toEqual(['constraint']);
  });

  test('accepts the options that generated an output of patterns or of cut tiles', () => {
    const rooms = parseLayer('....../.####./.#..#./.#..#./.####./......');
    const patternModel = overlapping([rooms], { window: 2 });
    const options = { size: 12, constraints: [noWallInCorner, count('#', { atLeast: 8 })] };
    const { grid } = generate(patternModel, options);
    expect(verify(grid, patternModel, options)).toEqual([]);
    expect(verify(grid, [rooms], { ...options, window: 2 })).toEqual([]);

    const learning = { tile: 2, wrapSample: 'xy' };
    const isEmpty = (tile) => !tile.values.includes('#');
    const constraints = [count(isEmpty, { exactly: 4 })];
    const tiles = generate(tiled([rooms], learning), { size: 6, constraints }).grid;
    expect(verify(stitch(tiles), [rooms], { ...learning, constraints })).toEqual([]);
    expect(
      verify(stitch(tiles), [rooms], { ...learning, constraints: [ban(isEmpty)] }),
    ).toHaveLength(4);
  });

  test('checks `demands` as well', () => {
    const options = { constraints: [ban('#')], demands: [{ ban: ['-'] }] };
    expect(listKinds('#-', model, options)).toEqual(['constraint', 'constraint']);
  });

  test.each([
    [{ ban: ['#'] }, 'invalid-constraint'],
    [ban('wall'), 'unknown-value'],
  ])('throws on %o', (constraint, code) => {
    expect(() => listKinds('#', model, { constraints: [constraint] })).toThrow(matchError(code));
  });
});
