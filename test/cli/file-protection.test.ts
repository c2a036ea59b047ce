import {
  existsSync,
  linkSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  symlinkSync,
} from 'node:fs';
import { beforeEach, describe, expect, test } from 'vitest';
import { createProjectFiles } from '../../playground/engine/project-files.ts';
import { collectPlaygroundInput } from '../../src/cli/play.ts';
import { Job, run } from '../../src/job/index.ts';
import { createLdtkFiles, createTiledFiles, createXmlFiles } from './input-fixtures.ts';
import {
  createPng,
  listDirectory,
  ROOMS,
  readTextFile,
  runCli,
  useTemporaryDirectory,
  writeFiles,
} from './workspace.ts';

const hasSymlinks = process.platform !== 'win32';
const writeRecipe = (output) =>
  writeFiles({ 'job/r.yaml': `{ version: 1, inputs: [a.png], output: { size: 8, ${output} } }` });

async function expectSuccess(commandLine) {
  const result = await runCli(commandLine);
  expect(result.status, result.err).toBe(0);
  return result;
}

async function expectProtected(commandLine, path) {
  const contents = readFileSync(path);
  const { status, codes } = await runCli(commandLine);
  expect([status, codes.at(-1), readFileSync(path)]).toEqual([2, 'protected-file', contents]);
}

useTemporaryDirectory();
beforeEach(() => writeFiles({ 'job/a.png': createPng(ROOMS) }));

describe('a file that an input names is not overwritten', () => {
  test.each([
    'art/props.png',
    'map/sky.png',
    'map/preview.png',
    'art/key.json',
    'art/chests.png',
    'art/keys.png',
  ])('%s of a Tiled map', async (path) => {
    writeFiles(createTiledFiles());
    for (const command of ['generate', 'world']) {
      await expectProtected(
        `${command} map/level.tmx --layers Ground --size 4 --force -o ${path}`,
        path,
      );
    }
  });

  test.each(['ldtk/game.ldtk', 'ldtk/game/A.ldtkl'])('the images of %s', async (input) => {
    writeFiles(createLdtkFiles());
    for (const path of ['ldtk/land.png', 'ldtk/background.png']) {
      await expectProtected(`generate ${input} --size 8 -o ${path}`, path);
    }
  });

  test('a tile outside the subset of an XML tile set', async () => {
    writeFiles(createXmlFiles());
    await expectProtected('generate Set.xml --subset Plain -o Set/b.png', 'Set/b.png');
    writeFiles(createXmlFiles(true));
    // `runCli` splits at spaces, so the variant is named by a hard link.
    linkSync('Set/b 1.png', 'variant.png');
    await expectProtected('generate Set.xml --subset Plain -o variant.png', 'variant.png');
  });

  test('art outside the subset of a recipe, and a mask that a flag overrides', async () => {
    const tiles = { a: { art: 'a.png', sides: 'x' }, b: { art: 'b.png', sides: 'x' } };
    const recipe = {
      version: 1,
      sockets: { tiles, subsets: { plain: ['a'] } },
      output: { mask: 'mask.png' },
    };
    writeFiles({
      'job/r.json': JSON.stringify(recipe),
      'job/b.png': createPng(ROOMS),
      'job/mask.png': createPng('.'),
    });
    for (const path of ['job/b.png', 'job/mask.png']) {
      await expectProtected(`generate job/r.json --subset plain --mask job/a.png -o ${path}`, path);
    }
  });
});

describe("a recipe's output outside its directory", () => {
  test.each([
    ['generate', 'file: ../package.json', 'package.json'],
    ['world', 'file: ../package.json', 'package.json'],
    ['generate', 'file: ../z.json, count: 2', 'z-2.json'],
    ['generate', 'file: b.png, animate: ../z.gif', 'z.gif'],
    ['generate -o z.png', 'report: ../z.html', 'z.html'],
    ['generate', 'file: ../job2/z.png', 'job2/z.png'],
  ])('%s with %s replaces a file only with --force', async (command, output, path) => {
    writeRecipe(output);
    writeFiles({ [path]: 'user data' });
    const entries = listDirectory();
    await expectProtected(`${command} job/r.yaml`, path);
    expect(listDirectory()).toEqual(entries);
    await expectSuccess(`${command} job/r.yaml --force`);
    expect(readTextFile(path)).not.toBe('user data');
  });

  test('does not replace an external level of another project', async () => {
    const recipe = '{ version: 1, inputs: [game.ldtk], output: { file: ../mine.ldtk, size: 8 } }';
    writeFiles({ ...createLdtkFiles(), 'ldtk/r.yaml': recipe, 'mine/A.ldtkl': 'user data' });
    await expectProtected('generate ldtk/r.yaml', 'mine/A.ldtkl');
  });

  test('does not replace a file with the tile sheet of a map', async () => {
    writeRecipe('file: ../z.tmx');
    const commandLine = 'generate job/r.yaml --tile 2 --wrap-sample xy';
    const [{ files }] = JSON.parse((await expectSuccess(`${commandLine} --json`)).out).outputs;
    rmSync('z.tmx');
    await expectProtected(
      commandLine,
      files.find((path) => path.endsWith('.png')),
    );
  });

  test('is written if it is new, or if -o names it', async () => {
    writeRecipe('file: ../z.png');
    await expectSuccess('generate job/r.yaml');
    await expectSuccess('generate job/r.yaml -o z.png');
  });

  test('does not include a file in a subdirectory', async () => {
    writeRecipe('file: out/../out/z.png');
    await expectSuccess('generate job/r.yaml');
    await expectSuccess('generate job/r.yaml');
  });

  test.runIf(hasSymlinks).each([
    ['link.json', '../private/z.json', 'link.json'],
    ['link', '../private', 'link/z.json'],
    ['link', '../private/deep', 'link/../z.json'],
  ])('includes a path through the link %s to %s', async (link, target, file) => {
    writeRecipe(`file: ${file}`);
    writeFiles({ 'private/z.json': 'user data', 'private/deep/other': '' });
    symlinkSync(target, `job/${link}`);
    await expectProtected('generate job/r.yaml', 'private/z.json');
  });

  test('cannot be forced by the recipe itself', async () => {
    writeRecipe('file: ../z.png, force: true');
    expect((await runCli('generate job/r.yaml')).codes).toEqual(['invalid-recipe']);
  });
});

test.runIf(hasSymlinks)(
  "play lists the files that it serves from outside the recipe's directory",
  async () => {
    writeRecipe('mask: ../mask.png, constraints: [{ ban: "#553311", at: { image: link.png } }]');
    writeFiles({ 'mask.png': createPng('.'), 'private.png': createPng('K') });
    symlinkSync('../private.png', 'job/link.png');
    const diagnostics = [];
    const terminal = { out() {}, err() {}, onDiagnostic: (item) => diagnostics.push(item) };
    await collectPlaygroundInput(['job/r.yaml'], {}, terminal);
    const paths = diagnostics.filter(({ code }) => code === 'outside-file').map(({ path }) => path);
    expect(paths).toEqual([realpathSync('mask.png'), realpathSync('private.png')]);
  },
);

test.each([
  '--count 2 -o z.json --save-model z-2.json',
  '--count 3 -o z.json --save-recipe ./z-3.json',
  '-o z.json --save-model job/../z.json',
  '--save-recipe z.json --save-model z.json',
])('outputs with one name are rejected before any is written: %s', async (flags) => {
  const { status, codes } = await runCli(`generate job/a.png --size 8 ${flags}`);
  expect([status, codes.at(-1), listDirectory()]).toEqual([2, 'conflicting-options', ['job']]);
});

describe.runIf(hasSymlinks)('a linked output directory', () => {
  beforeEach(() => {
    mkdirSync('far/away/target', { recursive: true });
    symlinkSync('far/away/target', 'out');
  });

  test.each([
    ['map/level.tmx', 'b.tmx', /source="([^"]*ground\.tsx)"/],
    ['ldtk/game.ldtk', 'b.ldtk', /"relPath":"([^"]*)"/],
  ])('gets valid references from %s', async (input, name, pattern) => {
    writeFiles({ ...createTiledFiles(), ...createLdtkFiles() });
    await expectSuccess(`generate ${input} --size 8 -o out/new/${name} --save-recipe out/r.yaml`);
    expect(existsSync(`out/new/${pattern.exec(readTextFile(`out/new/${name}`))[1]}`)).toBe(true);
    for (const directory of ['out', 'far/away/target']) {
      await expectSuccess(`verify ${directory}/new/${name} --against ${input}`);
      await expectSuccess(`generate ${directory}/r.yaml`);
    }
  });

  test('has maps that the playground can open', async () => {
    writeFiles(createTiledFiles());
    await expectSuccess('generate map/level.tmx --size 8 -o out/b.tmx');
    const { recipe, files } = await collectPlaygroundInput(
      ['out/b.tmx'],
      {},
      { out() {}, err() {} },
    );
    const entries = Object.entries(files).map(([path, text]) => [
      path,
      Uint8Array.fromBase64(text),
    ]);
    const job = await Job.load(
      { ...recipe, output: { file: 'a.png', size: 4 } },
      createProjectFiles(Object.fromEntries(entries)),
    );
    expect(await Array.fromAsync(run(job))).toMatchObject([{ state: 'solved' }]);
  });

  test('still opens a recipe whose paths ignore the link', async () => {
    writeFiles({ 'out/r.yaml': '{ version: 1, inputs: [../job/a.png] }' });
    await expectSuccess('generate out/r.yaml -o b.png --size 8');
  });

  test('is left by .. as the operating system leaves it', async () => {
    writeFiles({ 'a.png': createPng(ROOMS) });
    await expectSuccess('generate a.png -o out/../a.png --size 8');
    expect([readFileSync('a.png'), existsSync('far/away/a.png')]).toEqual([
      readFileSync('job/a.png'),
      true,
    ]);
  });
});

describe('world --pieces', () => {
  const getCommandLine = (input, extension) =>
    `world ${input} -o land.${extension} --size 8 --pieces 4`;
  const createRules = (art) =>
    JSON.stringify({ version: 1, rules: { tiles: { a: { art } }, rules: [['a', 'any', 'a']] } });

  test.each([
    ['map/level.tmx', 'png', { 'art/ground.png': createPng('KKKK/TTTT') }],
    ['map/level.tmx', 'png', { 'art/props.png': createPng('KKKK/TTTT') }],
    [
      'map/level.tmx',
      'tmx',
      createTiledFiles('orientation="orthogonal" backgroundcolor="#ff0000"'),
    ],
    [
      'ldtk/game.ldtk',
      'png',
      { 'ldtk/land.png': createPng(Array(32).fill('T'.repeat(32)).join('/')) },
    ],
    ['color.json', 'png', { 'color.json': createRules('#00ff00') }],
    ['image.json', 'png', { 'job/a.png': createPng('T') }],
  ])(
    'does not resume from %s to %s after a file changes (%#)',
    async (input, extension, changes) => {
      writeFiles({
        ...createTiledFiles(),
        ...createLdtkFiles(),
        'color.json': createRules('#ff0000'),
        'image.json': createRules('job/a.png'),
      });
      await expectSuccess(getCommandLine(input, extension));
      expect((await expectSuccess(getCommandLine(input, extension))).codes).toContain('resumed');
      writeFiles(changes);
      await expectProtected(getCommandLine(input, extension), 'land/pieces.json');
    },
  );

  test('resumes after a change that affects no piece', async () => {
    writeFiles(createTiledFiles());
    await expectSuccess(getCommandLine('map/level.tmx', 'tmx'));
    writeFiles({ 'art/ground.png': createPng('KKKK/TTTT') });
    await expectSuccess(getCommandLine(realpathSync('map/level.tmx'), 'tmx'));
  });

  test('rejects a region past the coordinate limit before writing', async () => {
    const { status, codes } = await runCli(
      'world job/a.png -o land.png --from=999999999999990,0 --size 16 --pieces 4',
    );
    expect([status, codes.at(-1), listDirectory()]).toEqual([2, 'out-of-bounds', ['job']]);
  });
});

test.each([
  '--window 1 --neighbors chebyshev',
  '--window 1 --neighbors manhattan',
  '--borders none --no-ground --seed 007',
])('--save-recipe with %s writes a recipe that gives the same output', async (flags) => {
  await expectSuccess(`generate job/a.png -o b.png --size 8 --save-recipe r.yaml ${flags}`);
  renameSync('b.png', 'first.png');
  await expectSuccess('generate r.yaml');
  expect(readFileSync('b.png')).toEqual(readFileSync('first.png'));
});

test('verify accepts the width that --seam auto announces, even 0', async () => {
  const flags = '--window 1 --extend job/a.png --size 12 --seam';
  const { diagnostics } = await expectSuccess(`generate job/a.png -o b.png ${flags} auto`);
  expect(diagnostics.find(({ code }) => code === 'inferred-seam').message).toContain('`seam` 0');
  await expectSuccess(`verify b.png --against job/a.png ${flags} 0`);
});
