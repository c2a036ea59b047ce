import { describe, expect, test } from 'vitest';
import {
  authored,
  connected,
  createMeshTopology,
  createSphereTopology,
  createTriangleTopology,
  generate,
  only,
  sockets,
} from '../../src/index.ts';
import { matchError } from '../core/match-error.ts';
import { createRoadModel, IRREGULAR, SPHERE } from './fixtures.ts';
import { createGridMesh } from './reference.ts';

describe('rules and rotation', () => {
  test.each([
    [
      'a road with no rotations',
      { grass: { sides: 'g' }, road: { sides: 'g', east: 'r', west: 'r' } },
      'road',
    ],
    ['a lone tile whose pairs are invariant', { bar: { sides: 'a', east: 'b', west: 'b' } }, 'bar'],
    ['asymmetric sockets', { ramp: { sides: 'low/high' } }, 'ramp'],
  ])('a sphere rejects %s', (_, tiles, name) => {
    expect(() => generate(sockets({ tiles }), { topology: SPHERE })).toThrow(
      matchError('not-rotation-invariant', name),
    );
  });

  test('a sphere rejects directional pairs', () => {
    const model = authored({
      tiles: ['a', 'b'],
      rules: [
        ['a', 'any', 'a'],
        ['b', 'north', 'a'],
      ],
    });
    expect(() => generate(model, { topology: SPHERE })).toThrow(
      matchError('not-rotation-invariant'),
    );
  });

  test('a distorted grid accepts tiles with no rotations, and keeps north', () => {
    const topology = createMeshTopology(
      createGridMesh(5, 4, (u, v) => [u + v / 4, (u * v) / 9, v]),
    );
    const model = authored({
      tiles: ['sky', 'soil'],
      rules: [
        ['sky', 'east', 'sky'],
        ['soil', 'east', 'soil'],
        ['sky', 'south', ['sky', 'soil']],
      ],
      borders: { south: 'soil' },
    });
    expect(generate(model, { topology }).grid.values).toEqual([
      ...Array(15).fill('sky'),
      ...Array(5).fill('soil'),
    ]);
  });

  test.each(['X', 'rotate'])('a 2x2 module of symmetry %s always covers 4 cells', (symmetry) => {
    const model = sockets({
      tiles: { lawn: { sides: 'g' }, house: { sides: 'g', size: [2, 2], symmetry, weight: 4 } },
    });
    const { values } = generate(model, { topology: IRREGULAR }).grid;
    const { corners } = IRREGULAR.surface;
    const facesByVertex = Map.groupBy(corners.keys(), (corner) => corners[corner]);
    // The corner of each part that is at the center of its house, from the southwest.
    const centerVertices = values.flatMap(({ name, part, turns }, face) =>
      name === 'house'
        ? corners[4 * face + (([1, 0, 2, 3][part[0] + 2 * part[1]] + turns) % 4)]
        : [],
    );
    expect(centerVertices.length).toBeGreaterThan(40);
    expect(new Set(centerVertices.map((vertex) => facesByVertex.get(vertex).length))).toEqual(
      new Set([4]),
    );
    expect(new Set(centerVertices).size).toBe(centerVertices.length / 4);
  });
});

describe('sides and layers', () => {
  test.each([
    ['east', 0, 16],
    ['west', 0, 0],
    ['south', 2, 16],
    ['north', 2, 0],
  ])(
    'the %s side of an irregular grid is the cells with an edge on it',
    (side, axis, coordinate) => {
      const model = authored({
        tiles: { a: 1, b: 1e-9 },
        rules: [[['a', 'b'], 'any', ['a', 'b']]],
      });
      const { grid } = generate(model, { topology: IRREGULAR, constraints: [only('b', side)] });
      const { corners, positions } = IRREGULAR.surface;
      const isOnSide = (_, face) =>
        corners
          .subarray(4 * face, 4 * face + 4)
          .filter((vertex) => positions[3 * vertex + axis] === coordinate).length >= 2;
      expect(grid.values.map((value) => value === 'b')).toEqual(grid.values.map(isOnSide));
    },
  );

  test('layers stack along the normals, from the ground to the empty tiles', () => {
    const model = sockets({
      height: 4,
      ground: 'soil',
      empty: 'air',
      tiles: {
        soil: { sides: 'soil', up: 'solid' },
        tower: { sides: 'air', down: 'solid', up: 'solid' },
        roof: { sides: 'air', down: 'solid', up: 'air' },
        air: { sides: 'air', down: 'air', up: 'air' },
      },
    });
    const topology = createSphereTopology({ size: 3, layers: 4 });
    const { grid } = generate(model, { topology });
    const columns = Array.from({ length: 54 }, (_, face) =>
      [0, 1, 2, 3].map((layer) => grid.get(face, 0, layer).name).join(' '),
    );
    expect(new Set(columns)).toEqual(new Set(['soil roof air air', 'soil tower roof air']));
  });

  test('triangles wrap, so a row of an even length closes', () => {
    const model = createRoadModel({ turn: ['northeast', 'northwest'] }, 'triangle');
    const topology = createTriangleTopology({ size: [6, 4], wrap: 'xy' });
    const constraints = [
      connected('turn', { exits: { turn: ['northeast', 'northwest'] }, loops: 'everywhere' }),
    ];
    expect(generate(model, { topology, constraints }).state).toBe('solved');
    expect(() => createTriangleTopology({ size: [5, 4], wrap: 'x' })).toThrow(
      matchError('size-mismatch'),
    );
  });
});
