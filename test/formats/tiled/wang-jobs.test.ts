import { describe, expect, test } from 'vitest';
import { memoryFiles } from '../../../src/formats/index.ts';
import { Grid, generate, loadModel, saveModel, verify } from '../../../src/index.ts';
import { Job, run } from '../../../src/job/index.ts';
import { loadInputs } from '../../../src/job/load-inputs.ts';
import { createLayer, createMap, createTag, createTileset, H } from './fixtures.ts';

const TILE_IDS = [...Array(16).keys()];
const listBits = (id) => [0, 1, 2, 3].map((bit) => (id >> bit) & 1);
/** Bits 0 to 3 of a tile's id are its top-left, top-right, bottom-left and bottom-right corners. */
const getCornerWangId = (id) => [1, 3, 2, 0].flatMap((corner) => [0, listBits(id)[corner] + 1]);
/** Bits 0 to 3 of a tile's id are its north, east, south and west edges. */
const getEdgeWangId = (id) => listBits(id).flatMap((bit) => [bit + 1, 0]);

function createWangTileset({
  type = 'corner',
  colors = { Grass: 1, Pond: 1 },
  ids = TILE_IDS,
  getWangId = getCornerWangId,
  children = [],
} = {}) {
  const wangSet = createTag(
    'wangset',
    { name: 'Land', type },
    ...Object.entries(colors).map(([name, probability]) =>
      createTag('wangcolor', { name, probability }),
    ),
    ...ids.map((tileid) => createTag('wangtile', { tileid, wangid: getWangId(tileid) })),
  );
  return createTileset({ tilecount: 20 }, ...children, createTag('wangsets', {}, wangSet));
}

async function loadJob(contents, inputs, learning = {}, output = {}) {
  const warnings = [];
  const recipe = { inputs, learning, output };
  await loadInputs(recipe, memoryFiles(contents), (warning) => warnings.push(warning));
  const job = await Job.load(recipe, memoryFiles(contents));
  return { job, warnings, codes: warnings.map(({ code }) => code) };
}

/** The tile id of a cell on its first layer, or 0 if it is empty. */
const getTileId = (cell) => Number(/:(\d+)/.exec(cell)?.[1] ?? 0);
const getFraction = ({ values }, predicate) => values.filter(predicate).length / values.length;

describe('a Wang set alone', () => {
  async function generateIds(options, learning) {
    const loaded = await loadJob(
      { 'land.tsx': createWangTileset(options) },
      ['land.tsx'],
      learning,
    );
    const { grid } = generate(loaded.job.model, { size: 80, seed: 1 });
    expect(verify(grid, loaded.job.model)).toEqual([]);
    return { ...loaded, grid, ids: grid.map(getTileId) };
  }

  test('gives large regions of both terrains, and announces the default', async () => {
    const { ids, warnings } = await generateIds();
    expect(getFraction(ids, (id) => id === 0)).toBeGreaterThan(0.25);
    expect(getFraction(ids, (id) => id === 15)).toBeGreaterThan(0.25);
    expect(warnings).toMatchObject([
      { code: 'inferred-region-size', suggestion: { option: 'regionSize', value: 1 } },
    ]);
  });

  test('has fewer transitions as regionSize grows, and selects by probability at 1', async () => {
    const fractions = [];
    for (const regionSize of [1, 6, 24]) {
      const { ids, codes } = await generateIds({}, { regionSize });
      expect(codes).toEqual([]);
      fractions.push(getFraction(ids, (id) => id % 15 !== 0));
    }
    expect(fractions[0]).toBeCloseTo(14 / 16, 1);
    expect(fractions[1]).toBeLessThan(0.5);
    expect(fractions[2]).toBeLessThan(fractions[1] / 2);
  });

  test('rejects a regionSize above the limit', async () => {
    await expect(generateIds({}, { regionSize: 65 })).rejects.toMatchObject({
      code: 'invalid-option',
    });
  });

  test("divides the area by the terrains' probabilities, and a Wang ID by the tiles'", async () => {
    const { ids } = await generateIds({
      colors: { Grass: 1, Pond: 0.25 },
      ids: [...TILE_IDS, 16],
      getWangId: (id) => getCornerWangId(id % 16),
      children: [createTag('tile', { id: 16, probability: 0.1 })],
    });
    expect(getFraction(ids, (id) => id % 2 === 1)).toBeCloseTo(0.2, 1);
    const ratio = getFraction(ids, (id) => id === 16) / getFraction(ids, (id) => id === 0);
    expect(ratio).toBeCloseTo(0.1, 1);
  });

  test('with no inner corners gives large rectangles', async () => {
    const { ids } = await generateIds({ ids: [0, 1, 2, 4, 8, 3, 5, 10, 12, 15] });
    expect(getFraction(ids, (id) => id === 15)).toBeGreaterThan(0.15);
  });

  test.each([
    ['on a background', { colors: { Grass: 1, Road: 1 }, getWangId: getEdgeWangId }],
    [
      'whose first color is the road',
      {
        colors: { Road: 1, Grass: 1 },
        getWangId: (id) => getEdgeWangId(15 - id),
      },
    ],
    [
      'with unmarked edges',
      {
        colors: { Fence: 1 },
        ids: TILE_IDS.slice(1),
        getWangId: (id) => listBits(id).flatMap((bit) => [bit, 0]),
      },
    ],
  ])('of edges %s gives sparse, straight lines with few dead ends', async (_, options) => {
    const { ids } = await generateIds({ type: 'edge', ...options });
    const lineFraction = getFraction(ids, (id) => id !== 0);
    expect(lineFraction).toBeGreaterThan(0.08);
    expect(lineFraction).toBeLessThan(0.35);
    expect(getFraction(ids, (id) => id === 5 || id === 10)).toBeGreaterThan(0.7 * lineFraction);
    expect(getFraction(ids, (id) => [1, 2, 4, 8].includes(id))).toBeLessThan(0.03 * lineFraction);
  });

  test('leaves cells empty only if every terrain has a transition to no tile', async () => {
    const getOverlayWangId = (id) => getCornerWangId(id).map((color) => Number(color === 2));
    const overlay = await generateIds({
      colors: { Dirt: 1 },
      ids: TILE_IDS.slice(1),
      getWangId: getOverlayWangId,
    });
    expect(getFraction(overlay.grid, (cell) => cell === 'empty')).toBeGreaterThan(0.25);
    const { grid } = await generateIds({
      ids: [...TILE_IDS, 16],
      getWangId: (id) => (id < 16 ? getCornerWangId(id) : getOverlayWangId(3)),
    });
    expect(grid.values).not.toContain('empty');
  });

  test('whose lines cannot bend or end is not left blank', async () => {
    const options = { type: 'edge', colors: { Grass: 1, Road: 1 }, getWangId: getEdgeWangId };
    const { ids, codes } = await generateIds({ ...options, ids: [0, 5, 10] });
    expect(codes).toEqual([]);
    expect(getFraction(ids, (id) => id !== 0)).toBeGreaterThan(0.1);
  });

  test('with one terrain and no transitions keeps its probabilities', async () => {
    const { job, codes } = await generateIds({ ids: [0] });
    expect([job.model.weights, codes]).toEqual([[1], []]);
  });
});

describe('a map with its Wang set', () => {
  const SIDE = 20;
  /** A pond in the north-west corner, of which the map has only the south and east shores. */
  const isPond = (x, y) => x < 6 && y < 5;
  const ground = Grid.from(SIDE, (x, y) =>
    [0, 1, 2, 3].reduce((gid, bit) => gid + (isPond(x + (bit & 1), y + (bit >> 1)) << bit), 1),
  );
  /** Tiles 17 and 18 are the halves of a house. */
  const props = Grid.from(SIDE, (x, y) => (x > 7 && y % 6 === 2 ? [18, 19, 0, 0, 0][x % 5] : 0));
  const createFiles = (attributes = {}, groundGids = ground) => ({
    'land.tsx': createWangTileset(),
    'map.tmx': createMap(
      attributes,
      createLayer('Ground', groundGids.rows()),
      createLayer('Props', props.rows()),
    ),
  });
  const BOTH = ['map.tmx', 'land.tsx'];
  const NORTH_WEST_SHORE = 'Ground=land:8';

  test('alone adds no pair, and suggests the set once', async () => {
    const { job, warnings } = await loadJob(createFiles(), ['map.tmx']);
    expect(job.model.palette.values).not.toContain(NORTH_WEST_SHORE);
    expect(warnings.filter(({ code }) => code === 'unused-terrain-set')).toMatchObject([
      { suggestion: { option: 'subset', value: 'Land' } },
    ]);
  });

  test('is not suggested if the set lacks the missing transitions too', async () => {
    const files = { ...createFiles(), 'land.tsx': createWangTileset({ ids: [0, 1, 3, 5, 15] }) };
    expect((await loadJob(files, ['map.tmx'])).codes).not.toContain('unused-terrain-set');
  });

  test('as an input or as subset gives one model, which is announced and can be saved', async () => {
    const { job, codes } = await loadJob(createFiles(), BOTH);
    const { job: subsetJob } = await loadJob(createFiles(), ['map.tmx'], { subset: 'Land' });
    expect(codes).toContain('added-pairs');
    expect(codes).not.toContain('unused-terrain-set');
    expect(saveModel(subsetJob.model)).toEqual(saveModel(job.model));
    const copy = loadModel(JSON.parse(JSON.stringify(saveModel(job.model))));
    expect(generate(copy, { size: 32 }).grid).toEqual(generate(job.model, { size: 32 }).grid);
  });

  test("encloses ponds at about the map's density, and keeps houses whole", async () => {
    const { job } = await loadJob(createFiles(), BOTH);
    const { grid } = generate(job.model, { size: 80, seed: 1 });
    expect(grid.values.filter((cell) => cell === NORTH_WEST_SHORE).length).toBeGreaterThan(4);
    const pondFraction = getFraction(grid, (cell) => getTileId(cell) !== 0);
    expect(pondFraction).toBeGreaterThan(0.035);
    expect(pondFraction).toBeLessThan(0.15);
    for (const row of grid.rows()) {
      for (let x = 1; x < row.length; x++) {
        expect(row[x].endsWith(':18')).toBe(row[x - 1].endsWith(':17'));
        const [left, right] = [row[x - 1], row[x]].map((cell) => listBits(getTileId(cell)));
        expect([left[1], left[3]]).toEqual([right[0], right[2]]);
      }
    }
  });

  test('verifies its output, which the map alone rejects', async () => {
    const files = createFiles();
    // Textbook selection, because following the sample can avoid every pair that the set adds.
    const output = { file: 'out.tmx', size: 48, coherence: 0, refine: 0 };
    const { job } = await loadJob(files, BOTH, {}, output);
    const [result] = await Array.fromAsync(run(job));
    expect(result.fidelity.unseenPairCount).toBeGreaterThan(0);
    files['out.tmx'] = result.files[0].data;
    expect(await (await loadJob(files, BOTH)).job.verify('out.tmx')).toEqual([]);
    expect(await (await loadJob(files, ['map.tmx'])).job.verify('out.tmx')).not.toEqual([]);
  });

  test('transforms the Wang ID of a flipped tile', async () => {
    const flipped = new Grid(ground.size, ground.values.with(-1, 6 + H));
    const { model } = (await loadJob(createFiles({}, flipped), BOTH)).job;
    const [shore, pond] = ['5/h', '15'].map((id) => model.tilesWith(`Ground=land:${id}`)[0]);
    expect([model.allows(shore, 'east', pond), model.allows(pond, 'east', shore)]).toEqual([
      true,
      false,
    ]);
  });

  test.each([
    ['x', [1, 0]],
    ['y', [0, 1]],
  ])(
    'matches the east face to the south-east if staggered along %s',
    async (staggeraxis, offset) => {
      const files = createFiles({ orientation: 'staggered', staggeraxis });
      const { model } = (await loadJob(files, BOTH)).job;
      const [west, east] = [8, 4].map((id) => model.tilesWith(`Ground=land:${id}`)[0]);
      const allowingOffsets = model.neighborhood.offsets.filter(
        (it) => model.allows(west, it, east) && !model.allows(east, it, east),
      );
      expect(allowingOffsets).toContainEqual([...offset, 0]);
    },
  );

  test.each([
    ['a window above 1', createFiles(), BOTH, { window: 2 }, 'conflicting-options'],
    ['a hexagonal map', createFiles({ orientation: 'hexagonal' }), BOTH, {}, 'conflicting-options'],
    ['layers without its tiles', createFiles(), BOTH, { layers: ['Props'] }, 'conflicting-options'],
    ['an unknown subset', createFiles(), BOTH, { subset: 'Lava' }, 'invalid-option'],
    ['regionSize', createFiles(), BOTH, { regionSize: 8 }, 'inapplicable-option'],
    [
      'a tile set that the map does not use',
      { ...createFiles(), 'other.tsx': createTileset({ name: 'other' }) },
      ['map.tmx', 'other.tsx'],
      {},
      'conflicting-options',
    ],
  ])('rejects %s', async (_, files, inputs, learning, code) => {
    await expect(loadJob(files, inputs, learning)).rejects.toMatchObject({ code });
  });
});
