import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Grid, generate, stitch, transformGrid, transformsOf } from '../../src/index.ts';
import { sockets } from '../../src/model/author/sockets.ts';
import { verify } from '../../src/verify/verify.ts';
import { matchError } from '../core/match-error.ts';
import { assertProperty, formatGrid, parseGrid } from '../grid/grids.ts';

const getEdgeLabel = (art, side) =>
  ({
    north: art.rows()[0],
    south: art.rows().at(-1),
    west: art.rows().map((row) => row[0]),
    east: art.rows().map((row) => row.at(-1)),
  })[side].join('/');

/** A tile whose labels list the edge values of its art. */
const createTileFromArt = (art, overrides) => ({
  art,
  ...Object.fromEntries(
    ['north', 'east', 'south', 'west'].map((side) => [side, getEdgeLabel(art, side)]),
  ),
  ...overrides,
});

const formatVariant = ({ name, turns, mirrored }) => `${name}${turns}${mirrored ? 'm' : ''}`;
const listVariants = (model) => model.palette.values.map(formatVariant);
const listNeighbors = (model, variant, side) =>
  model
    .neighborsOf(listVariants(model).indexOf(variant), side)
    .map((id) => formatVariant(model.valueAt(id)));

function solveAndVerify(model, size, options) {
  const output = generate(model, { size, seed: 3, ...options }).grid;
  expect(verify(output, model, options)).toEqual([]);
  return output;
}

const F_ART = parseGrid('.###/.#../.##./.#..');

describe('sockets in 2D', () => {
  it('creates 8 variants of an F, whose art is seamless in an output', () => {
    const model = sockets({ tiles: { f: createTileFromArt(F_ART, { symmetry: 'all' }) } });
    expect(new Set(model.palette.values.map(({ art }) => formatGrid(art))).size).toBe(8);
    const image = stitch(solveAndVerify(model, [6, 6]).map(({ art }) => art));
    for (let seam = 4; seam < 24; seam += 4) {
      expect(image.crop([seam, 0], [1, 24])).toEqual(image.crop([seam - 1, 0], [1, 24]));
      expect(image.crop([0, seam], [24, 1])).toEqual(image.crop([0, seam - 1], [24, 1]));
    }
  });

  it('matches two variants exactly when the edges that their asymmetric labels list are equal', () => {
    const arts = fc.array(fc.constantFrom('.', '#'), { minLength: 9, maxLength: 9 });
    const tileSymmetries = fc.constantFrom('none', 'mirror', 'rotate', 'all');
    assertProperty(
      fc.property(
        fc.array(fc.tuple(arts, tileSymmetries), { minLength: 1, maxLength: 3 }),
        (list) => {
          const tiles = list.map(([values, symmetry]) =>
            createTileFromArt(new Grid(3, values), { symmetry }),
          );
          const model = sockets({ tiles: { ...tiles } });
          const variantArts = model.palette.values.map(({ art }) => art);
          for (const [side, oppositeSide] of ['east west'.split(' '), 'south north'.split(' ')]) {
            expect(variantArts.map((_, id) => model.neighborsOf(id, side))).toEqual(
              variantArts.map((art) =>
                [...variantArts.keys()].filter(
                  (id) => getEdgeLabel(variantArts[id], oppositeSide) === getEdgeLabel(art, side),
                ),
              ),
            );
          }
        },
      ),
    );
  });

  it.each([
    ['X', '.#./###/.#.', 1],
    ['I', '.#./.#./.#.', 2],
    ['\\', '#../.#./..#', 2],
    ['T', '.../###/.#.', 4],
    ['L', '.#./.##/...', 4],
    ['S', '.##/.#./##.', 4],
    ['F', '.##/.#./.#.', 8],
  ])('creates the same variants from the letter %s as from its art', (symmetry, rows, count) => {
    const tile = createTileFromArt(parseGrid(rows));
    const declared = sockets({ tiles: { a: { ...tile, art: undefined, symmetry } } });
    const inferred = sockets({ symmetry: 'all', tiles: { a: tile } });
    expect(declared.tileCount).toBe(count);
    expect(listVariants(declared)).toEqual(listVariants(inferred));
    expect(declared.allowed).toEqual(inferred.allowed);
  });

  it('gives each cell a name and transform that reproduce its art', () => {
    const output = solveAndVerify(
      sockets({ tiles: { f: createTileFromArt(F_ART, { symmetry: 'F' }) } }),
      [5, 5],
    );
    for (const { name, turns, mirrored, art } of output.values) {
      const transform = transformsOf('all').find(
        (candidate) => candidate.turns === turns && candidate.mirrored === mirrored,
      );
      expect([name, art]).toEqual(['f', transformGrid(F_ART, transform)]);
    }
  });

  it('gives a 16-tile Wang set the expected adjacency', () => {
    const ids = [...Array(16).keys()];
    const tiles = ids.map((n) => ({
      north: n & 1,
      east: (n >> 1) & 1,
      south: (n >> 2) & 1,
      west: n >> 3,
    }));
    const model = sockets({ tiles: { ...tiles } });
    for (const id of ids) {
      const [east, south] = [model.neighborsOf(id, 'east'), model.neighborsOf(id, 'south')];
      expect(east).toEqual(id & 2 ? [8, 9, 10, 11, 12, 13, 14, 15] : [0, 1, 2, 3, 4, 5, 6, 7]);
      expect(south).toEqual(id & 4 ? [1, 3, 5, 7, 9, 11, 13, 15] : [0, 2, 4, 6, 8, 10, 12, 14]);
    }
  });

  it('divides a weight among the variants, merged or not', () => {
    const tiles = {
      a: { sides: 1, weight: 2 },
      b: createTileFromArt(parseGrid('.#./.#./.#.'), { weight: 3 }),
    };
    expect(sockets({ symmetry: 'rotate', tiles }).weights).toEqual([0.5, 0.5, 0.5, 0.5, 1.5, 1.5]);
  });

  it('accepts `red wall` and `wall 2` as names', () => {
    const tiles = { wall: { sides: 1 }, 'red wall': { sides: 1 }, 'wall 2': { sides: 1 } };
    const model = sockets({ tiles, exclude: [['wall 2', 'any', 'red wall']] });
    expect(listNeighbors(model, 'wall 20', 'east')).toEqual(['wall0', 'wall 20']);
  });
});

describe('sockets with exclusions and subsets', () => {
  const tiles = {
    door: { symmetry: 'T', sides: 'floor' },
    chest: { symmetry: 'rotate', sides: 'floor' },
    floor: { sides: 'floor' },
  };

  it('forbids an excluded pair in every rotation', () => {
    const model = sockets({ tiles, exclude: [['door', 'any', 'chest']] });
    const rows = solveAndVerify(model, [20, 20]).map(({ name }) => name[0]);
    expect(new Set(rows.values).size).toBe(3);
    for (const transform of transformsOf('rotate')) {
      expect(formatGrid(transformGrid(rows, transform))).not.toContain('dc');
    }
  });

  it('rotates the side of an exclusion with its tile', () => {
    const model = sockets({ tiles, exclude: [['door', 'north', ['chest', 'door']]] });
    expect(listNeighbors(model, 'door0', 'north')).toEqual(['floor0']);
    expect(listNeighbors(model, 'door1', 'west')).toEqual(['floor0']);
    expect(listNeighbors(model, 'door1', 'north')).toContain('chest2');
  });

  it('keeps only the tiles of a subset, even if exclusions name other tiles', () => {
    const set = { tiles, subsets: { bare: ['floor'] }, exclude: [['door', 'any', 'floor']] };
    expect(listVariants(sockets({ ...set, subset: 'bare' }))).toEqual(['floor0']);
  });
});

describe('sockets in 3D', () => {
  const createStackedModel = (low, high) =>
    sockets({
      height: 2,
      ground: 'low',
      empty: [],
      tiles: { low: { sides: 0, ...low }, high: { sides: 0, up: 'air', ...high } },
    });

  it('allows every rotation on a label without a rotation index', () => {
    const model = createStackedModel({ up: 'a' }, { symmetry: 'rotate', down: 'a' });
    expect(listNeighbors(model, 'low0', 'up')).toEqual(['high0', 'high1', 'high2', 'high3']);
  });

  it('aligns rotation indices, and mirrors them', () => {
    const model = createStackedModel({ symmetry: 'F', up: 'a@1' }, { symmetry: 'F', down: 'a@0' });
    expect(listNeighbors(model, 'low0', 'up')).toEqual(['high1']);
    expect(listNeighbors(model, 'low3', 'up')).toEqual(['high0']);
    expect(listNeighbors(model, 'low0m', 'up')).toEqual(['high1m']);
  });

  it.each([
    ['I', ['high0', 'high2', 'high0m', 'high2m']],
    ['T', ['high0', 'high0m']],
    ['L', ['high0', 'high1m']],
  ])('gives a rotated label the symmetry of the %s tile that has it', (symmetry, expected) => {
    const model = createStackedModel({ symmetry, up: 'a@0' }, { symmetry: 'F', down: 'a@0' });
    expect(listNeighbors(model, 'low0', 'up')).toEqual(expected);
  });

  it('puts ground at the bottom only, empty at the top and border tiles on the lateral sides', () => {
    const labels = { sides: 0, up: 0, down: 0 };
    const model = sockets({
      tiles: { g: labels, e: labels, w: labels },
      height: 4,
      ground: 'g',
      empty: 'e',
      borders: { sides: ['g', 'e'] },
    });
    const names = solveAndVerify(model, [8, 8, 4]).map(({ name }) => name);
    const listNamesInBox = (from, size) =>
      [...new Set(names.crop(from, size).values)].sort().join('');
    expect(listNamesInBox([0, 0, 0], [8, 8, 1])).toBe('g');
    expect(listNamesInBox([0, 0, 1], [8, 8, 2])).toBe('ew');
    expect(listNamesInBox([0, 0, 3], [8, 8, 1])).toBe('e');
    expect(listNamesInBox([7, 0, 1], [2, 8, 2])).toBe('e');
  });
});

const KEYS_3D = { height: 2, ground: [], empty: [] };
const CUBE_TILE = { sides: 0, up: 0, down: 0 };

it.each([
  [{ tiles: {} }, 'invalid-rule', /one tile/],
  [{ tiles: { a: { north: 1 } } }, 'invalid-rule', /"a".* east/],
  [{ tiles: { a: { sides: 1, symmetry: 'Q' } } }, 'invalid-option', /symmetry .*"a".*"Q"/],
  [{ tiles: { a: { sides: 1, symmetry: 'T', east: 2 } } }, 'invalid-rule', /"a".* symmetry T/],
  [{ tiles: { a: { sides: 1, weight: -1 } } }, 'invalid-weight', /"a".* -1/],
  [{ tiles: { a: { sides: 'x@1' } } }, 'invalid-rule', /east .*"a".*"x@1"/],
  [
    { tiles: { a: createTileFromArt(parseGrid('ab'), { symmetry: 'rotate' }) } },
    'size-mismatch',
    /"a".* 1x2.* square/,
  ],
  [
    { tiles: { a: createTileFromArt(parseGrid('ab')), b: createTileFromArt(parseGrid('a')) } },
    'size-mismatch',
    /"b".* 1x1.*"a".* 2x1/,
  ],
  [{ tiles: { a: { sides: 1 } }, exclude: [['a', 'any', 'b']] }, 'unknown-tile', /"b"/],
  [
    { tiles: { a: { sides: 1 } }, exclude: [['a', 'up', 'a']] },
    'invalid-option',
    /"exclude".*"up"/,
  ],
  [{ tiles: { a: { sides: 1 } }, subset: 's' }, 'inapplicable-option', /"s"/],
  [
    { tiles: { a: { sides: 1 } }, subsets: { t: ['a'] }, subset: 's' },
    'invalid-option',
    /`subset`.* t\b.*"s"/,
  ],
  [{ tiles: { a: { sides: 1 } }, height: 3 }, 'inapplicable-option', /"height"/],
  [{ tiles: { a: CUBE_TILE } }, 'missing-option', /"height"/],
  [{ tiles: { a: CUBE_TILE }, height: 2, empty: 'a' }, 'missing-option', /"ground"/],
  [{ ...KEYS_3D, tiles: { a: { ...CUBE_TILE, up: 'x@4' } } }, 'invalid-rule', /up .*"a".*"x@4"/],
  [
    { ...KEYS_3D, tiles: { a: { ...CUBE_TILE, up: 'x@0', symmetry: 'X' } } },
    'invalid-rule',
    /symmetry X .*"a".*"x"/,
  ],
  [
    {
      ...KEYS_3D,
      tiles: { a: CUBE_TILE, b: CUBE_TILE },
      ground: 'b',
      subsets: { s: ['a'] },
      subset: 's',
    },
    'invalid-rule',
    /"s".*"ground"/,
  ],
])('sockets rejects an invalid declaration (%#)', (set, code, expectedValues) => {
  expect(() => sockets(set)).toThrow(matchError(code, expectedValues));
});
