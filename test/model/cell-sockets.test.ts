import { describe, expect, test } from 'vitest';
import { CELL_NAMES, CELL_SHAPES, getUnitVector, listCorners } from '../../src/grid/cell-shape.ts';
import { generate, loadModel, saveModel, sockets, verify } from '../../src/index.ts';
import { listOrientations, transformCellOffset, transformSide } from '../../src/model/variant.ts';

/** Rotates counterclockwise on a screen whose y runs down, and then mirrors. */
function transformPoint([x, y], { turns, mirrored }, sideCount) {
  const angle = (2 * Math.PI * turns) / sideCount;
  const rotatedX = x * Math.cos(angle) + y * Math.sin(angle);
  return [mirrored ? -rotatedX : rotatedX, y * Math.cos(angle) - x * Math.sin(angle)];
}

const formatPoint = (point) => point.map((coordinate) => Math.round(coordinate * 1000) + 0).join();

describe.each(CELL_NAMES)('sockets on %s cells', (cell) => {
  const shape = CELL_SHAPES[cell];
  const sideCount = shape.sides.length;
  const corners = listCorners(shape);
  const terrains = ['a', 'b', 'b', 'c', 'a', 'a'];
  /** The indices of the corners of a side, in reading order. */
  const listSideCorners = (direction) => {
    const [normalX, normalY] = getUnitVector(shape.angles[direction]);
    return [...corners.keys()]
      .filter((index) => corners[index][0] * normalX + corners[index][1] * normalY > 0.49)
      .sort(
        (a, b) =>
          Math.round(1e6 * (corners[a][0] - corners[b][0])) || corners[a][1] - corners[b][1],
      );
  };
  const labels = Object.fromEntries(
    shape.sides.map((side, direction) => [
      side,
      listSideCorners(direction)
        .map((corner) => terrains[corner])
        .join('/'),
    ]),
  );

  test('allows exactly the pairs whose shared corners have equal terrain', () => {
    const model = sockets({ cell, symmetry: 'all', tiles: { tile: labels } });
    expect(model.tileCount).toBe(2 * sideCount);
    const placeCorners = (variant, [offsetX, offsetY], sign) =>
      corners.map((corner) => {
        const [x, y] = transformPoint(corner, variant, sideCount);
        return formatPoint([sign * x + offsetX, sign * y + offsetY]);
      });
    const variants = model.palette.values;
    for (const [direction, side] of shape.sides.entries()) {
      const offset = getUnitVector(shape.angles[direction]);
      for (const [tile, variant] of variants.entries()) {
        const own = placeCorners(variant, [0, 0], 1);
        const expected = [...variants.keys()].filter((other) =>
          placeCorners(variants[other], offset, cell === 'triangle' ? -1 : 1).every(
            (point, index) =>
              !own.includes(point) || terrains[own.indexOf(point)] === terrains[index],
          ),
        );
        expect(model.neighborsOf(tile, side)).toEqual(expected);
      }
    }
  });

  test('stacks prisms whose rotation indices agree', () => {
    const model = sockets({
      cell,
      symmetry: 'all',
      tiles: {
        base: { sides: 'air', up: 'stairs@1' },
        top: { sides: 'air', down: 'stairs@0', up: 'air' },
      },
      height: 2,
      ground: 'base',
      empty: 'top',
    });
    const variants = model.palette.values;
    for (const [tile, { name, turns, mirrored }] of variants.entries()) {
      if (name !== 'base') continue;
      expect(model.neighborsOf(tile, 'up').map((other) => variants[other])).toEqual([
        { name: 'top', turns: (turns + 1) % sideCount, mirrored },
      ]);
    }
  });

  test('labelSymmetries makes a face match in its equivalent orientations', () => {
    const model = sockets({
      cell,
      symmetry: 'all',
      labelSymmetries: { pinwheel: [1] },
      tiles: { tile: { sides: 'air', up: 'pinwheel@0', down: 'pinwheel@0m' } },
      height: 2,
      ground: [],
      empty: [],
    });
    const neighbors = model.neighborsOf(0, 'up').map((tile) => model.valueAt(tile).mirrored);
    expect(neighbors).toEqual(Array(sideCount).fill(true));
  });

  test('loadModel restores the directions', () => {
    const model = sockets({ cell, symmetry: 'all', tiles: { tile: labels } });
    const copy = loadModel(JSON.parse(JSON.stringify(saveModel(model))));
    expect(copy.neighborhood).toEqual(model.neighborhood);
    expect(copy.allowed).toEqual(model.allowed);
  });
});

describe('sockets on hexagons', () => {
  test.each([
    ['X', 1],
    ['Y', 2],
    ['I', 3],
    ['T', 6],
    ['E', 6],
    ['S', 6],
    ['F', 12],
    ['rotate', 6],
    [[2], 4],
    [['1m'], 6],
  ])('symmetry %s gives %i variants', (symmetry, expected) => {
    const model = sockets({ cell: 'hex', tiles: { tile: { sides: 'a', symmetry } } });
    expect(model.tileCount).toBe(expected);
  });

  test.each([
    [{ north: 'a' }, 'invalid-rule'],
    [{ symmetry: 'L' }, 'invalid-option'],
    [{ symmetry: [6] }, 'invalid-option'],
    [{ symmetry: 'T', east: 'b' }, 'invalid-rule'],
  ])('rejects the tile %j', (tile, code) => {
    expect(() => sockets({ cell: 'hex', tiles: { tile: { sides: 'a', ...tile } } })).toThrow(
      expect.objectContaining({ code }),
    );
  });

  test.each(['hex', 'hex-flat'] as const)('generates a valid grid of %s cells', (cell) => {
    const model = sockets({
      cell,
      symmetry: 'all',
      tiles: { grass: { sides: 'a' }, bend: { sides: 'a', northeast: 'b', southeast: 'b' } },
    });
    const { grid } = generate(model, { size: [9, 8], seed: 1 });
    expect(new Set(grid.values.map(({ name }) => name)).size).toBe(2);
    expect(verify(grid, model)).toEqual([]);
  });

  test.each(['square', 'hex', 'hex-flat'] as const)(
    'transformCellOffset follows the sides of %s',
    (cell) => {
      const shape = CELL_SHAPES[cell];
      for (const orientation of listOrientations('all', shape)) {
        expect(
          shape.offsets.map((offset) => transformCellOffset(offset, orientation, shape)),
        ).toEqual(
          shape.sides.map((side) => shape.offsets[transformSide(side, orientation, shape)]),
        );
      }
    },
  );
});
