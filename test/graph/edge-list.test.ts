import { describe, expect, test } from 'vitest';
import {
  authored,
  connected,
  createEdgeLabels,
  createGraphTopology,
  generate,
} from '../../src/index.ts';
import { matchError } from '../core/match-error.ts';
import { COLORS, ROADS } from './fixtures.ts';

describe('createGraphTopology', () => {
  test('solves a sudoku, whose cells have 20 edges with one label', () => {
    const digits = [...'123456789'];
    const rules = digits.map((digit) => [digit, 'any', digits.filter((it) => it !== digit)]);
    const listGroups = (cell) => [
      `row ${Math.floor(cell / 9)}`,
      `column ${cell % 9}`,
      `box ${Math.floor(cell / 27)} ${Math.floor((cell % 9) / 3)}`,
    ];
    const cells = [...Array(81).keys()];
    const edges = cells.flatMap((a) =>
      cells
        .filter((b) => a !== b && listGroups(a).some((it) => listGroups(b).includes(it)))
        .map((b) => [a, b]),
    );
    const { grid } = generate(authored({ tiles: digits, rules }), {
      topology: createGraphTopology({ cellCount: 81, edges }),
    });
    const entries = cells.flatMap((cell) =>
      listGroups(cell).map((group) => `${group} ${grid.values[cell]}`),
    );
    expect(new Set(entries).size).toBe(243);
  });

  test('solves many components and a hub of degree 300', () => {
    const edges = Array.from({ length: 900 }, (_, index) =>
      index < 300 ? [0, index + 1] : [3 * index, 3 * index + 1],
    );
    const topology = createGraphTopology({ cellCount: 3000, edges });
    const { values } = generate(COLORS, { topology }).grid;
    expect(edges.filter(([a, b]) => values[a] === values[b])).toEqual([]);
    expect(() => generate(COLORS, { topology, constraints: [connected('a')] })).toThrow(
      matchError('limit-exceeded', 'connected'),
    );
  });

  test('applies border rules to the given sides', () => {
    const model = authored({
      tiles: ['root', 'leaf'],
      rules: [['root', 'up', 'leaf']],
      ground: 'root',
    });
    const topology = createGraphTopology({
      cellCount: 3,
      edges: [
        [1, 0, 'up'],
        [1, 2, 'up'],
      ],
      sides: { down: [1] },
    });
    expect(generate(model, { topology }).grid.values).toEqual(['leaf', 'root', 'leaf']);
  });

  test.each([
    { cellCount: 0, edges: [] },
    { cellCount: 2 },
    { cellCount: 2, edges: [[0, 2]] },
    { cellCount: 2, edges: [{ from: 0, to: 1 }] },
    { cellCount: 2, edges: [[0, 1, 'sideways']] },
    { cellCount: 2, edges: [[0, 1]] },
    { cellCount: 2, edges: [], sides: { top: [0] } },
    { cellCount: 2, edges: [], sides: { up: [5] } },
  ])('rejects %j', (options) => {
    expect(() => generate(ROADS, { topology: createGraphTopology(options) })).toThrow(
      matchError('invalid-graph'),
    );
  });

  test('createEdgeLabels rejects a label with two reverses', () => {
    expect(() => createEdgeLabels({ a: 'b', c: 'b' })).toThrow(matchError('invalid-graph'));
  });
});
