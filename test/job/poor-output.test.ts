import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { Grid, measureFidelity } from '../../src/index.ts';
import { memoryFiles } from '../../src/job/index.ts';
import { loadInputs } from '../../src/job/load-inputs.ts';
import { resolvePlan } from '../../src/job/resolve-plan.ts';
import { runPlan } from '../../src/job/run-plan.ts';
import { verifyOutput } from '../../src/job/verify-output.ts';
import { toText } from '../grid/grids.ts';

const POOR_OUTPUT_CODES = ['nearly-empty', 'low-fidelity', 'stripes'];
/** Squares of two values, between which every pair occurs. */
const BLOCKS = Grid.from(24, (x, y) => '.#'[(Math.floor(x / 6) + Math.floor(y / 4)) % 2]);
const FILE_CONTENTS = {
  'blocks.txt': toText(BLOCKS),
  'unique.txt': 'aabca\nbccab\nacbbc\ncbaab',
  'room.txt': '_______\n_______\n__###__\n__#.#__\n__###__\n_______',
  'hill.txt': '............\n............\n...T....T...\n############\n############',
  'dungeon.png': readFileSync('examples/dungeon.png'),
};
const TEXTBOOK = { coherence: 0, refine: 0 };

/** The 16 corner tiles of two terrains, without those that `isIncluded` rejects. */
function createCornerSet(isIncluded = () => true) {
  const names = Array.from({ length: 16 }, (_, bits) => bits.toString(2).padStart(4, '0'));
  const tiles = names.filter(isIncluded).map((name) => {
    const [nw, ne, sw, se] = name;
    return [
      `t${name}`,
      { north: `h${nw}${ne}`, south: `h${sw}${se}`, west: `v${nw}${sw}`, east: `v${ne}${se}` },
    ];
  });
  return { tiles: Object.fromEntries(tiles) };
}

async function runRecipe(recipe, runOptions = {}) {
  const notes = [];
  const warn = (diagnostic) =>
    POOR_OUTPUT_CODES.includes(diagnostic.code) && notes.push(diagnostic);
  const inputs = await loadInputs({ version: 1, ...recipe }, memoryFiles(FILE_CONTENTS), warn);
  const results = await Array.fromAsync(runPlan(await resolvePlan(inputs, warn), warn, runOptions));
  expect(results.every(({ state }) => state === 'solved')).toBe(true);
  return { notes, results };
}

const listNotes = async (recipe) => (await runRecipe(recipe)).notes;
const createBlocksRecipe = (output) => ({
  inputs: ['blocks.txt'],
  learning: { window: 1, borders: [], ground: false },
  output: { size: 48, ...output },
});

describe('the fidelity of a job', () => {
  it('is in each result and in its report, unless it is disabled', async () => {
    const recipe = createBlocksRecipe({ report: 'a.html' });
    const [{ grid, fidelity, files }] = (await runRecipe(recipe)).results;
    expect(fidelity).toEqual(measureFidelity(grid, [BLOCKS]));
    expect(files[0].data).toContain(`<th>Distance<td>${fidelity.distance2.toFixed(2)}`);
    expect((await runRecipe(recipe, { fidelity: false })).results[0]).not.toHaveProperty(
      'fidelity',
    );
  });

  it('is the same when the output file is verified', async () => {
    const recipe = {
      version: 1,
      inputs: ['dungeon.png'],
      learning: { tile: 2 },
      output: { size: 16, file: 'a.png' },
    };
    const [{ fidelity, files }] = (await runRecipe(recipe)).results;
    const allFiles = memoryFiles({ ...FILE_CONTENTS, 'a.png': files[0].data });
    const inputs = await loadInputs(recipe, allFiles, () => {});
    expect(await verifyOutput(inputs, 'a.png', () => {})).toEqual({
      violations: [],
      size: [16, 16, 1],
      fidelity,
    });
  });

  it('is absent for a tile set', async () => {
    const { results } = await runRecipe({
      sockets: createCornerSet(),
      output: { size: 8, report: 'a.html' },
    });
    expect(results[0]).not.toHaveProperty('fidelity');
    expect(results[0].files[0].data).not.toContain('<h2>Fidelity');
  });
});

describe('the note on a poor output', () => {
  it.each([
    ['default selection', createBlocksRecipe()],
    ['an image', { inputs: ['dungeon.png'], output: { size: 48 } }],
    ['small outputs', { inputs: ['dungeon.png'], output: { size: 8, count: 10 } }],
    ['a sample with unique windows', { ...createBlocksRecipe(TEXTBOOK), inputs: ['unique.txt'] }],
    ['a complete tile set', { sockets: createCornerSet(), output: { size: 24 } }],
    ['a requested count', createBlocksRecipe({ constraints: [{ count: ['#'], atMost: 20 }] })],
    ['a banned value', createBlocksRecipe({ constraints: [{ ban: ['#'] }] })],
  ])('is absent for %s', async (_, recipe) => {
    expect(await listNotes(recipe)).toEqual([]);
  });

  it('names each noisy output, and suggests the defaults', async () => {
    const suggestion = { option: 'refine', value: null };
    expect(
      await listNotes(createBlocksRecipe({ ...TEXTBOOK, file: 'a.txt', count: 2 })),
    ).toMatchObject([
      { code: 'low-fidelity', path: 'a-1.txt', suggestion },
      { code: 'low-fidelity', path: 'a-2.txt', suggestion },
    ]);
  });

  it("suggests the sample's height for a tall side view, which resolves it", async () => {
    const recipe = { inputs: ['hill.txt'], learning: { ground: true }, output: { size: 60 } };
    const [{ suggestion }] = await listNotes(recipe);
    expect(suggestion).toEqual({ option: 'size', value: [60, 5] });
    expect(await listNotes({ ...recipe, output: { size: suggestion.value } })).toEqual([]);
  });

  it('gives both frequencies when rooms without doors must be connected', async () => {
    const output = { size: 24, constraints: [{ connected: ['.'] }] };
    expect(
      await listNotes({ inputs: ['room.txt'], learning: { window: 3 }, output }),
    ).toMatchObject([
      { code: 'nearly-empty', message: expect.stringMatching(/"_".* \d\d%.* \d\d%/) },
    ]);
  });

  it('reports a tile set that a constraint on a rare tile empties', async () => {
    const rules = {
      tiles: { void: 30, wall: 69, door: 1 },
      rules: [
        ['void', 'any', ['void', 'door']],
        ['wall', 'any', 'door'],
      ],
    };
    const output = { size: 24, constraints: [{ count: ['door'], atMost: 2 }] };
    expect(await listNotes({ rules, output })).toMatchObject([{ code: 'nearly-empty' }]);
  });

  it.each([
    ['straight', ([nw, ne, sw, se]) => nw === sw && ne === se],
    // Each boundary runs from north to south, and can move one tile sideways.
    [
      'winding',
      (name) => ['0000', '1111', '0101', '1010', '0001', '0111', '1110', '1000'].includes(name),
    ],
  ])('reports a tile set that makes only %s stripes', async (_, isIncluded) => {
    const recipe = { sockets: createCornerSet(isIncluded), output: { size: 24 } };
    expect(await listNotes(recipe)).toMatchObject([{ code: 'stripes' }]);
  });
});
