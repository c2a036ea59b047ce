import { describe, expect, it } from 'vitest';
import { Random } from '../../src/core/random.ts';
import { writeVox } from '../../src/formats/index.ts';
import { encodePng } from '../../src/formats/png/codec.ts';
import { Grid, generate, overlapping, verify } from '../../src/index.ts';
import { Job, memoryFiles, run, worldOf } from '../../src/job/index.ts';
import { resolveRecipe } from '../../src/job/inference/resolve-recipe.ts';
import { loadInputs } from '../../src/job/load-inputs.ts';
import { upscaleNearest } from '../../src/render/upscale.ts';
import { createImage, createPng } from '../cli/workspace.ts';
import { toText } from '../grid/grids.ts';
import { BEACH, FRAMED, ISLANDS, LAVA, PITS, ROOMS, SHORE } from './level-samples.ts';

const SEEDS = [1, 2, 3];
const toGrid = (text) => Grid.fromRows(text.split('\n'));
const toImage = (grid) => createPng(toText(grid).replaceAll('\n', '/'));
const listEdgeValues = (grid) => {
  const rows = grid.rows();
  return new Set([...rows[0], ...rows.at(-1), ...rows.flatMap((row) => [row[0], row.at(-1)])]);
};

/** Loads a job whose sample is text or a PNG. `generateGrid` also verifies its output. */
async function loadSample(sample, { learning = {}, output = {}, files = {} } = {}) {
  const path = typeof sample === 'string' ? 'sample.txt' : 'sample.png';
  const recipe = { version: 1, inputs: [path], learning, output };
  const inputFiles = { ...files, [path]: sample };
  const notes = {};
  const inputs = await loadInputs(recipe, memoryFiles(inputFiles), (it) => (notes[it.code] = it));
  const loadJob = (overrides = {}, extraFiles = {}) =>
    Job.load(
      { ...recipe, output: { ...output, file: 'out.json', ...overrides } },
      memoryFiles({ ...inputFiles, ...extraFiles }),
    );
  const generateGrid = async (overrides = {}) => {
    const [result] = await Array.fromAsync(run(await loadJob(overrides)));
    expect(result.state).toBe('solved');
    const verifier = await loadJob(overrides, { 'out.json': result.files[0].data });
    expect(await verifier.verify('out.json')).toEqual([]);
    return result.grid;
  };
  return { recipe, inputs, notes, settings: inputs.trainingData.learning, loadJob, generateGrid };
}

describe('the inferred wrap', () => {
  it('never joins land to water without a shore', async () => {
    const { settings, notes, generateGrid } = await loadSample(SHORE);
    expect(settings.wrapSample).toBe('y');
    expect(notes['inferred-wrap'].suggestion).toEqual({ option: 'wrapSample', value: 'xy' });
    for (const seed of SEEDS) {
      const text = toText(await generateGrid({ seed, size: 40 }));
      expect(text).not.toMatch(/,~|~,/);
      expect(text).toMatch(/~\.+,/);
    }
  });

  it('covers a plain margin, with no note', async () => {
    const { settings, notes } = await loadSample(toImage(toGrid(ROOMS)));
    expect([settings, notes]).toEqual([
      { window: 3, wrapSample: 'xy', ground: false, borders: [] },
      {},
    ]);
  });

  it('omits the axis along which a volume slopes', async () => {
    const slope = Grid.from([12, 12, 6], (x, _, z) => (z > x >> 2 ? '#00000000' : '#553311'));
    const files = memoryFiles({ 'slope.vox': writeVox(slope) });
    const { inputs } = await Job.load({ version: 1, inputs: ['slope.vox'] }, files);
    expect(inputs.trainingData.learning.wrapSample).toBe('y');
  });

  it('omits a cut that only the patterns show', async () => {
    const random = new Random(3);
    const rows = [Array.from({ length: 45 }, () => random.nextInt(2))];
    // Rule 126 of the elementary cellular automata.
    while (rows.length < 45) {
      rows.push(rows.at(-1).map((it, x, row) => Number(it !== row[x - 1] || it !== row[x + 1])));
    }
    const image = toImage(Grid.fromRows(rows).map((it) => '.#'[it]));
    expect((await loadSample(image)).settings.wrapSample).not.toContain('y');
  });

  it.each([
    [1, '12 pairs'],
    [2, '5 patterns'],
  ])('is the last resort at window %i, and counts %s', async (window, count) => {
    const { notes, generateGrid } = await loadSample('abc\ndef\nghi', { learning: { window } });
    expect(notes['inferred-wrap'].message).toContain(count);
    await generateGrid({ size: 10 });
  });
});

describe('the inferred borders', () => {
  it.each([
    ['walls', ROOMS, '#'],
    ['a sea', ISLANDS, '~'],
  ])('surround an output with %s', async (_, sample, margin) => {
    const { notes, generateGrid } = await loadSample(sample);
    expect(notes['inferred-borders'].suggestion).toEqual({ option: 'borders', value: [] });
    for (const size of [
      [24, 16],
      [25, 33],
      [61, 20],
    ]) {
      const grid = await generateGrid({ size });
      expect(listEdgeValues(grid)).toEqual(new Set(margin));
      const marginCount = grid.values.filter((value) => value === margin).length;
      expect(marginCount).toBeLessThan(0.85 * grid.values.length);
    }
  });

  it('keep a frame on the edges and nowhere else', async () => {
    const grid = await (await loadSample(FRAMED)).generateGrid({ size: [33, 21] });
    expect(toText(grid)).toMatch(/^\+-+\+\n(\|[.#T]+\|\n)+\+-+\+$/);
  });

  it.each([
    { size: 5 },
    { size: [40, 1] },
    { size: 24, wrap: 'xy' },
    { size: 24, wrap: 'x' },
    { size: 24, pins: [{ at: [0, 9], value: '.' }] },
    { size: 24, mask: 'mask.png' },
    { size: 24, extend: 'part.txt' },
    { fill: 'part.txt' },
  ])('yield to %j', async (output) => {
    const files = { 'mask.png': createPng(' # /###/ # '), 'part.txt': '...\n...\n...' };
    for (const sample of [ROOMS, FRAMED]) {
      const { settings, generateGrid } = await loadSample(sample, { output, files });
      expect(settings.borders).toEqual([]);
      await generateGrid();
    }
  });

  it.each([
    [ROOMS, '#.'],
    [FRAMED, '#.T'],
  ])('leave a world endless in both directions', async (sample, values) => {
    const world = await worldOf(await (await loadSample(sample)).loadJob());
    expect(new Set(world.read([-20, -20], [40, 40]).values)).toEqual(new Set(values));
  });
});

it('borders margin restricts only the outermost values, and verify checks them', () => {
  const samples = [toGrid(ROOMS)];
  const options = { borders: 'margin' };
  const { grid } = generate(overlapping(samples, options), { size: 30 });
  expect(listEdgeValues(grid)).toEqual(new Set('#'));
  expect(verify(grid, samples, options)).toEqual([]);
  const violations = verify(grid.crop([5, 5], 20), samples, options);
  expect(new Set(violations.map(({ kind }) => kind))).toEqual(new Set(['border']));
});

describe('the inferred ground', () => {
  it.each([
    ['pits', PITS, 9],
    ['lava', LAVA, 10],
  ])("holds a floor with %s, at the sample's height", async (_, sample, height) => {
    const { settings, generateGrid } = await loadSample(sample);
    expect(settings.ground).toBe(true);
    for (const seed of SEEDS) {
      const rows = toText(await generateGrid({ seed })).split('\n');
      expect(rows).toHaveLength(height);
      expect(rows.at(-1).split('#').length).toBeGreaterThan(0.6 * rows[0].length);
      expect(rows.slice(0, 3).join()).not.toContain('#');
    }
  });

  it("keeps the sample's height inside a frame", async () => {
    const rows = LAVA.split('\n').map((row) => `|${row}|`);
    const [top, bottom] = [`+${'-'.repeat(32)}+`, `+${'_'.repeat(32)}+`];
    const { settings, generateGrid } = await loadSample([top, ...rows, bottom].join('\n'));
    expect(settings.borders).toBe('all');
    expect((await generateGrid()).size).toEqual([68, 12, 1]);
  });

  it.each([
    ['a coast along the bottom', BEACH],
    ['a coast along one side', SHORE],
    ['islands', ISLANDS],
    ['a field below a wall', `${'='.repeat(12)}\n${'...T........\n............\n'.repeat(4)}`],
    ['one cell of a maze', createPng('..../.###/.#T#/.###')],
  ])('is absent from %s', async (_, sample) => {
    const { settings, generateGrid } = await loadSample(sample);
    expect(settings.ground).toBe(false);
    expect((await generateGrid()).size).toEqual([64, 64, 1]);
  });
});

describe('the inferred window', () => {
  it('is 3 for a map of two tiles', async () => {
    const screenshot = encodePng(upscaleNearest(createImage(ROOMS.replaceAll('\n', '/')), 4));
    const { settings, notes } = await loadSample(screenshot, { learning: { tile: 4 } });
    expect(settings.window).toBe(3);
    expect(notes['inferred-window'].suggestion).toEqual({ option: 'window', value: 1 });
  });

  it.each([
    ['.,T', 2],
    ['.,T*o', 1],
    ['abcdefghijklmnopqrstuvwxyz', 1],
  ])('does not copy a random sample of %s', async (values, window) => {
    const random = new Random(1);
    const sample = toText(Grid.from(14, () => values[random.nextInt(values.length)]));
    const { settings, generateGrid } = await loadSample(sample);
    expect(settings.window).toBe(window);
    const grid = await generateGrid({ size: 30 });
    expect(grid.crop([14, 0], 14)).not.toEqual(grid.crop([0, 0], 14));
  });

  it('yields to an option that requires window 1', async () => {
    const learning = { tile: 1, widen: true };
    expect((await loadSample(ROOMS, { learning })).settings.window).toBe(1);
  });
});

it.each([
  ['rooms', ROOMS],
  ['pits', PITS],
  ['a shore', SHORE],
  ['a frame', FRAMED],
  ['upscaled pixel art', encodePng(upscaleNearest(createImage('..../.###/.#T#/.###'), 4))],
])('resolveRecipe gives the same model for %s, whatever the seed', async (_, sample) => {
  const { recipe, inputs } = await loadSample(sample);
  const { learning } = await resolveRecipe(recipe, inputs);
  const resolved = await loadSample(sample, { learning, output: { seed: 9 } });
  expect(resolved.inputs.model.data).toEqual(inputs.model.data);
  if (typeof sample === 'string') expect(resolved.notes).toEqual({});
});
