import { describe, expect, it } from 'vitest';
import { FloatingFinder } from '../../src/constraints/supported/floating-finder.ts';
import { Random } from '../../src/core/random.ts';
import { assemble, Grid, overlapping, supported, verify } from '../../src/index.ts';
import { TRANSPARENT } from '../../src/render/color.ts';
import { findConnectedComponents } from '../../src/topology/connected-components.ts';
import { Neighborhood } from '../../src/topology/neighborhood.ts';
import { COLORS, countColor, createGate, getSolidFraction } from './scenes.ts';

const LEARNING = { window: 3, ground: true };
const SIZE = [50, 30, 31];
const gate = createGate({ margin: 2 });
const gateModel = overlapping([gate], LEARNING);
const constraints = [supported((color) => color !== TRANSPARENT)];

/** The components of the solid positions that have none in the bottom layer. */
function listFloatingComponents({ size, values }, isSolid) {
  const space = { size, wrap: 'none', neighborhood: Neighborhood.of('moore', 3) };
  return findConnectedComponents(space, { isMember: (index) => isSolid(values[index]) }).filter(
    ([lowestIndex]) => lowestIndex >= size[0] * size[1],
  );
}

describe('assemble', () => {
  it.each([
    ['no ground', [gate], {}],
    ['flat ground', [createGate({ margin: 2, hasGround: true })], {}],
    ['window 2', [gate], { window: 2 }],
    ['rotated copies', [gate], { symmetry: 'rotate' }],
    ['two samples', [gate, createGate({ margin: 3 })], {}],
  ])('gives a valid, grounded, seamless and dense output with %s', (_, samples, options) => {
    const learning = { ...LEARNING, ...options };
    const { grid } = assemble(overlapping(samples, learning), { size: SIZE, seed: 2 });
    expect(grid.size).toEqual(SIZE);
    expect(verify(grid, samples, { ...learning, wrap: 'xy', constraints })).toEqual([]);
    const stoneFraction = countColor(grid, COLORS.stone) / grid.values.length;
    const ratio = stoneFraction / getSolidFraction(createGate());
    expect(ratio).toBeGreaterThan(0.4);
    expect(ratio).toBeLessThan(1.5);
  });

  it('changes the proportions of the objects', () => {
    const { grid } = assemble(gateModel, { size: SIZE });
    const roofIndices = [...grid.values.keys()].filter((it) => grid.values[it] === COLORS.roof);
    const roofLayers = new Set(roofIndices.map((index) => Math.floor(index / (50 * 30))));
    expect(roofLayers.difference(new Set([18, 19, 26, 27])).size).toBeGreaterThan(0);
  });

  it('gives one output for one seed, and another for another', () => {
    const [first, again, other] = [1, 1, 2].map((seed) =>
      assemble(gateModel, { size: [44, 20, 31], seed }).grid.values.join(),
    );
    expect(again === first).toBe(true);
    expect(other === first).toBe(false);
  });

  it.each([[[22, 10, 31]], [[31, 13, 31]], [[22, 40, 36]]])(
    'fills the size %j, which need not be a multiple of the sample',
    (size) => {
      const { grid } = assemble(gateModel, { size });
      expect(verify(grid, gateModel, { size, constraints })).toEqual([]);
      expect(getSolidFraction(grid)).toBeGreaterThan(getSolidFraction(gate) / 1.5);
    },
  );

  it('shortens objects that nearly fit a denser lattice', () => {
    const isInside = (x, y, z) => Math.min(x, y) >= 2 && Math.max(x, y) < 22 && z < 6;
    const block = Grid.from([24, 24, 9], (x, y, z) => {
      if (!isInside(x, y, z)) return TRANSPARENT;
      // The marked corner keeps blocks from merging, and counts them.
      return x + y === 4 ? COLORS.roof : [COLORS.stone, COLORS.grass][Number(x === 2 || y === 2)];
    });
    const model = overlapping([block], LEARNING);
    const { grid } = assemble(model, { size: [44, 44, 9] });
    expect(verify(grid, model)).toEqual([]);
    expect(
      grid
        .rows(0)
        .flat()
        .filter((color) => color === COLORS.roof).length,
    ).toBeGreaterThan(2);
  });

  it.each([1, 2, 3])('uses the only sample that fits the output, with seed %d', (seed) => {
    const post = Grid.from([6, 6, 9], (x, y, z) =>
      x >> 1 === 1 && y >> 1 === 1 && z < 6 ? COLORS.roof : TRANSPARENT,
    );
    const { grid } = assemble(overlapping([gate, post], LEARNING), { size: [8, 8, 9], seed });
    expect(countColor(grid, COLORS.roof)).toBeGreaterThan(0);
  });

  it('lets only intact copies of what floats in the sample float', () => {
    const model = overlapping([createGate({ margin: 2, hasCloud: true })], LEARNING);
    const listFloatingSizes = (options) =>
      [1, 2, 3].flatMap((seed) => {
        const { grid } = assemble(model, { size: SIZE, seed, ...options });
        const components = listFloatingComponents(grid, (color) => color !== TRANSPARENT);
        return components.map(({ length }) => length);
      });
    expect(new Set(listFloatingSizes({}))).toEqual(new Set([5 * 4 * 3]));
    expect(new Set(listFloatingSizes({ floating: true })).size).toBeGreaterThan(1);
  });

  it('reports progress up to the total, and is valid when aborted', () => {
    const controller = new AbortController();
    const reports = [];
    const onProgress = (count, total) => reports.push(count / total) > 3 && controller.abort();
    const { grid } = assemble(gateModel, { size: SIZE, onProgress, signal: controller.signal });
    expect([reports.length, reports.at(-1)]).toEqual([5, 1]);
    expect(verify(grid, gateModel, { constraints })).toEqual([]);
  });

  it.each([
    [
      'a sample that its edges cut',
      overlapping([createGate()], LEARNING),
      SIZE,
      'inapplicable-option',
    ],
    ['a model with no ground', overlapping([gate], { window: 3 }), SIZE, 'inapplicable-option'],
    [
      'a 2D model',
      overlapping([Grid.fromRows(['...', '.#.', '###'])]),
      [9, 9],
      'inapplicable-option',
    ],
    ['a narrow output', gateModel, [21, 30, 31], 'size-mismatch'],
    ['a low output', gateModel, [50, 30, 30], 'size-mismatch'],
  ])('rejects %s', (_, model, size, code) => {
    expect(() => assemble(model, { size })).toThrow(expect.objectContaining({ code }));
  });

  it('rejects a supported value that the model lacks', () => {
    expect(() => assemble(gateModel, { size: SIZE, supported: ['unknown'] })).toThrow(
      expect.objectContaining({ code: 'unknown-value' }),
    );
  });
});

describe('FloatingFinder', () => {
  it.each([0.05, 0.1, 0.2])('agrees with a full traversal at the density %d', (density) => {
    const random = new Random(density);
    const volume = Grid.from([13, 11, 12], () => Number(random.next() < density));
    const finder = new FloatingFinder(volume.size, volume.values);
    const toKeys = (components) => new Set(components.map((it) => it.toSorted().join()));
    const components = listFloatingComponents(volume, Boolean);
    expect(components.length).toBeGreaterThan(0);
    expect(toKeys([...finder.findComponents(Uint8Array.of(0, 1))])).toEqual(toKeys(components));

    const upperBox = { from: [-1, -1, 7], size: [20, 20, 20] };
    const upperComponents = components.filter((it) => Math.max(...it) >= 7 * 13 * 11);
    const found = [...finder.findComponents(Uint8Array.of(0, 1), upperBox)];
    expect(toKeys(found)).toEqual(toKeys(upperComponents));
  });
});
