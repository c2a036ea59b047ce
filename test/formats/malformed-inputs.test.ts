import { deflateSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { Random } from '../../src/core/random.ts';
import { Job, memoryFiles, solverOptionsOf } from '../../src/job/index.ts';
import { catchDiagnostic, matchDiagnostic } from './diagnostics.ts';
import { mutateInput, runJobOnFile, VALID_INPUTS } from './mutations.ts';
import { createLayer, createMap, createTag, LAND_FILES } from './tiled/fixtures.ts';

it.each(Object.entries(VALID_INPUTS))(
  'a job throws nothing but InputError for mutations of %s',
  async (path, data) => {
    expect(await runJobOnFile(path, data)).toBeUndefined();
    const random = new Random(path);
    const diagnostics = [];
    for (let trial = 0; trial < 60; trial++) {
      diagnostics.push(await runJobOnFile(path, mutateInput(data, random)));
    }
    expect(diagnostics).toContainEqual(expect.objectContaining({ code: expect.any(String) }));
  },
);

it.each([
  ['a.json', 300, '[', ']'],
  ['a.json', 50_000, '[', ']'],
  ['a.tmx', 300, '<map>', '</map>'],
  ['a.xml', 50_000, '<set>', '</set>'],
  ['a.yaml', 300, '- ', ''],
  ['a.yaml', 10_000, '[', ']'],
])('a job rejects %s with nesting depth %i', async (path, depth, opening, closing) => {
  const diagnostic = await runJobOnFile(path, opening.repeat(depth) + closing.repeat(depth));
  expect(diagnostic).toEqual(matchDiagnostic('limit-exceeded', '256', path));
});

it('a job rejects YAML aliases that expand exponentially', async () => {
  const lines = [1, 2, 3, 4, 5, 6].map((n) => `k${n}: &k${n} [${Array(9).fill(`*k${n - 1}`)}]`);
  const diagnostic = await runJobOnFile('a.yaml', ['k0: &k0 [x]', ...lines].join('\n'));
  expect(diagnostic).toEqual(matchDiagnostic('limit-exceeded', '10,000'));
});

it.each([
  ['a.txt', 'a', 36e6, '34,000,000 characters'],
  ['a.csv', '1,', 36e6, '34,000,000 values'],
  ['a.json', '1,', 36e6, '34,000,000 values'],
  ['a.tmx', '<a/>', 1.1e6, '1,000,000 tags'],
])('a job rejects an oversized %s before parsing it', async (path, element, count, limit) => {
  const diagnostic = await runJobOnFile(path, element.repeat(count));
  expect(diagnostic).toEqual(matchDiagnostic('limit-exceeded', limit, path));
});

it('a job does not count brackets in JSON strings as nesting', async () => {
  const name = `\\"${'['.repeat(300)}`;
  const rows = [
    [name, 'b', 'c'],
    ['b', 'c', name],
  ];
  expect(await runJobOnFile('a.json', JSON.stringify(rows))).toBeUndefined();
});

it('a job rejects a map whose layers have too many cells in total', async () => {
  const largeLayer = createLayer('G', [[1]], { width: 5000, height: 5000 });
  const diagnostic = await runJobOnFile('a.tmx', createMap({}, largeLayer.repeat(6)));
  expect(diagnostic).toEqual(matchDiagnostic('limit-exceeded', '6 layers of 5000x5000'));
});

it('a job stops inflating layer data that exceeds the layer size', async () => {
  const compressed = deflateSync(new Uint8Array(2 ** 25)).toBase64();
  const data = createTag('data', { encoding: 'base64', compression: 'zlib' }, compressed);
  const map = createMap({}, createLayer('G', [[1, 1]], {}, data));
  expect(await runJobOnFile('a.tmx', map)).toEqual(
    matchDiagnostic('malformed-file', 'more than 2'),
  );
});

it('a job rejects a tile set with fractional spacing', async () => {
  const tmx = VALID_INPUTS['a.tmx'].replace('spacing="0"', 'spacing="0.5"');
  expect(await runJobOnFile('a.tmx', tmx)).toEqual(matchDiagnostic('malformed-file', '8.5'));
  const ldtk = VALID_INPUTS['a.ldtk'].replace('"spacing":0', '"spacing":0.5');
  expect(await runJobOnFile('a.ldtk', ldtk)).toEqual(matchDiagnostic('malformed-file', 'spacing'));
});

it.each(['a.tmx', 'a.ldtk'])(
  'solverOptionsOf rejects an oversized rendering of %s before solving',
  async (path) => {
    const files = memoryFiles({ ...LAND_FILES, [path]: VALID_INPUTS[path] });
    const job = await Job.load({ version: 1, inputs: [path], output: { size: 800 } }, files);
    const diagnostic = await catchDiagnostic(() => solverOptionsOf(job, true));
    expect(diagnostic).toEqual(matchDiagnostic('limit-exceeded', '6400x6400'));
    expect((await solverOptionsOf(job)).size).toEqual([800, 800, 1]);
  },
);

it('a job rejects a JSON grid with a later version', async () => {
  const json = VALID_INPUTS['grid.json'].replace('"version":1', '"version":2');
  const diagnostic = await runJobOnFile('a.json', json);
  expect(diagnostic).toEqual(matchDiagnostic('unsupported-version', /1.*2/, 'a.json'));
});
