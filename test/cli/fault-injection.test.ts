import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, openSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { beforeEach, describe, expect, it } from 'vitest';
import { writeVox } from '../../src/formats/index.ts';
import { Grid } from '../../src/index.ts';
import {
  createPng,
  listDirectory,
  ROOMS,
  readTextFile,
  runCli,
  useTemporaryDirectory,
  writeFiles,
} from './workspace.ts';

const resolvePath = (name) => fileURLToPath(new URL(name, import.meta.url));
const COMMAND = resolvePath('../../dist/bin/tilewave.cjs');

const SINGLE_FILE = 'generate a.png -o out/a.png --size 12';
const MULTIPLE_FILES = `${SINGLE_FILE} --animate out/a.gif --save-model out/a.json`;
const LAYERS = 'generate a.vox -o out/layers/ --size 6x6x3';
const VARIATIONS = `${SINGLE_FILE} --count 8 --workers 2`;
const PIECES = 'world a.png -o out/a.png --size 32 --pieces 8 --workers 2';

/** Runs the built command with a fault. `errors` is standard error without notes and "Wrote" lines. */
function runWithFault(fault, commandLine, environment = {}) {
  const args = [
    '--require',
    resolvePath('fault-injection.cjs'),
    COMMAND,
    ...commandLine.split(' '),
  ];
  const env = { ...process.env, TILEWAVE_DEBUG: '', FAULT: fault, ...environment };
  const { status, stderr } = spawnSync(process.execPath, args, { env, encoding: 'utf8' });
  return { status, errors: stderr.replace(/^(note:|Wrote) .*\n/gm, '') };
}

/** Every file in the output directory, including hidden ones, in base64 by path. */
function readOutputs() {
  const paths = readdirSync('out', { recursive: true }).map((name) => `out/${name}`);
  const files = paths.filter((path) => statSync(path).isFile());
  return Object.fromEntries(files.map((path) => [path, readFileSync(path, 'base64')]));
}

/** Asserts that each existing output equals that of a run without faults, and returns their paths. */
async function expectCompleteFiles(commandLine) {
  const existingOutputs = readOutputs();
  expect((await runCli(commandLine)).status).toBe(0);
  expect(readOutputs()).toMatchObject(existingOutputs);
  return Object.keys(existingOutputs);
}

useTemporaryDirectory();
beforeEach(() => {
  const slab = Grid.from([4, 4, 3], (_x, _y, z) => (z < 2 ? '#553311' : '#00000000'));
  writeFiles({ 'a.png': createPng(ROOMS), 'a.vox': writeVox(slab) });
});

describe('a full disk', () => {
  it.each([
    [1, SINGLE_FILE],
    [3, MULTIPLE_FILES],
    [2, LAYERS],
  ])('at file %i of "%s" leaves no file or directory', (callNumber, commandLine) => {
    const { status, errors } = runWithFault(`full-disk ${callNumber}`, commandLine);
    expect(errors).toMatch(/^error: out\/\S+: The disk is full\.\n$/);
    expect([status, listDirectory()]).toEqual([2, ['a.png', 'a.vox']]);
  });

  it('replaces none of the files of an earlier run', async () => {
    await runCli(`${MULTIPLE_FILES} --seed 2`);
    const earlier = readOutputs();
    expect(runWithFault('full-disk 3', MULTIPLE_FILES).status).toBe(2);
    expect(readOutputs()).toEqual(earlier);
  });

  it.each([VARIATIONS, PIECES])(
    'stops the workers of "%s", and keeps the completed files',
    async (commandLine) => {
      expect(runWithFault('full-disk 4', commandLine)).toEqual({
        status: 2,
        errors: expect.stringMatching(/^error: \S+ The disk is full\.\n$/),
      });
      expect(await expectCompleteFiles(commandLine)).toHaveLength(3);
    },
  );

  it.skipIf(!existsSync('/dev/full'))('on standard output is an error too', () => {
    const stdio = ['ignore', openSync('/dev/full', 'w'), 'pipe'];
    const { status, stderr } = spawnSync(process.execPath, [COMMAND, '--version'], { stdio });
    expect([status, `${stderr}`]).toEqual([2, expect.stringContaining('ENOSPC')]);
  });
});

describe.skipIf(process.platform === 'win32')('Ctrl-C in the middle of a write', () => {
  it.each([MULTIPLE_FILES, LAYERS, VARIATIONS, PIECES])(
    'lets "%s" finish that write',
    async (commandLine) => {
      expect(runWithFault('interrupt 3', commandLine)).toEqual({ status: 130, errors: '' });
      expect(await expectCompleteFiles(commandLine)).toHaveLength(3);
    },
  );
});

describe('a worker that exits', () => {
  it.each([VARIATIONS, PIECES])('ends "%s" with an internal error', async (commandLine) => {
    writeFiles({ 'out/old.txt': 'old' });
    expect(runWithFault('dead-worker 8', commandLine)).toEqual({
      status: 70,
      errors: expect.stringMatching(/^error: .*worker.*TILEWAVE_DEBUG=1.*\n$/),
    });
    await expectCompleteFiles(commandLine);
    expect(readTextFile('out/old.txt')).toBe('old');
  });
});

describe.each([SINGLE_FILE, VARIATIONS, PIECES])('an internal error in "%s"', (commandLine) => {
  it('exits with 70 and one line that names TILEWAVE_DEBUG', () => {
    expect(runWithFault('internal-error 1', commandLine)).toEqual({
      status: 70,
      errors: expect.stringMatching(/^error: .*injected error.*TILEWAVE_DEBUG=1.*\n$/),
    });
  });

  it('prints its stack and its cause with TILEWAVE_DEBUG=1', () => {
    expect(runWithFault('internal-error 1', commandLine, { TILEWAVE_DEBUG: '1' })).toEqual({
      status: 70,
      errors: expect.stringMatching(
        /injected error\n\s+at .*fault-injection\.cjs.*injected cause/s,
      ),
    });
  });
});

describe('a failed allocation', () => {
  it.each([
    ['long-string', SINGLE_FILE],
    ['large-buffer', SINGLE_FILE],
    ['large-buffer', VARIATIONS],
    ['long-string', PIECES],
  ])('of a %s in "%s" exits with 2 and names what to reduce', (fault, commandLine) => {
    expect(runWithFault(`${fault} 1`, commandLine)).toEqual({
      status: 2,
      errors: expect.stringMatching(/^error: .*--size.*\n$/),
    });
  });

  it.each(['generate', 'world'])('that aborts V8 in %s does too', (command) => {
    // A GIF holds its pixels in the heap, which a PNG does not.
    const commandLine = `${command} a.png -o out/a.gif --size 50 --scale 100`;
    const { status, errors } = runWithFault('full-disk 0', commandLine, {
      NODE_OPTIONS: '--max-old-space-size=40',
    });
    expect([status, errors, listDirectory()]).toEqual([
      2,
      expect.stringMatching(/\nerror: .*--size.*\n$/),
      ['a.png', 'a.vox'],
    ]);
  });

  it('that is possible but does not occur changes neither the messages nor the files', () => {
    const args = [COMMAND, ...'generate a.png -o out/a.png --size 20 --scale 50 --json'.split(' ')];
    const [direct, supervised] = [[], ['--max-old-space-size=100']].map((nodeFlags) => {
      const { status, stdout, stderr } = spawnSync(process.execPath, [...nodeFlags, ...args], {
        encoding: 'utf8',
      });
      return { status, stdout, stderr, files: readOutputs() };
    });
    expect([direct.status, supervised]).toEqual([0, direct]);
  });
});

describe('the output path', () => {
  it('has its missing directories created', async () => {
    await runCli('generate a.png -o out/deep/er/a.png --size 8');
    expect(Object.keys(readOutputs())).toEqual(['out/deep/er/a.png']);
  });

  it('is rejected before planning if one of its directories is a file', async () => {
    // Planning would reject this size with limit-exceeded.
    const { diagnostics } = await runCli('generate a.png -o a.vox/deep/b.png --size 65536');
    expect(diagnostics).toMatchObject([{ code: 'file-system', path: 'a.vox/deep/b.png' }]);
  });

  it.skipIf(process.platform === 'win32')(
    'keeps the permissions of the file that it replaces',
    async () => {
      writeFiles({ 'out/a.png': 'old' });
      chmodSync('out/a.png', 0o600);
      expect((await runCli(SINGLE_FILE)).status).toBe(0);
      expect(statSync('out/a.png').mode & 0o777).toBe(0o600);
    },
  );
});
