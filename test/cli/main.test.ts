import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';
import {
  createPng,
  getExamplePath,
  HILL,
  listDirectory,
  useTemporaryDirectory,
  writeFiles,
} from './workspace.ts';

const COMMAND = fileURLToPath(new URL('../../dist/bin/tilewave.cjs', import.meta.url));
const runBuiltCommand = (...args) =>
  spawnSync(process.execPath, [COMMAND, ...args], { encoding: 'utf8' });

useTemporaryDirectory();

describe('the built command', () => {
  it.each([
    ['flowers.png', 'a.gif'],
    ['rooms.txt', 'a.csv'],
    ['buildings/recipe.yaml', 'a.glb'],
  ])('loads the modules that generate from %s to %s', (input, output) => {
    const { status, stdout } = runBuiltCommand(
      'generate',
      getExamplePath(input),
      '-o',
      output,
      '--size',
      '12x32',
    );
    expect([status, stdout, listDirectory()]).toEqual([0, '', [output]]);
  });

  it('exits with 2 and one line for an invalid input', () => {
    const { status, stderr } = runBuiltCommand('generate', 'none.png', '-o', 'a.png');
    expect([status, stderr]).toEqual([2, expect.stringMatching(/^error: none\.png: .*\n$/)]);
  });

  it('leaves no file when interrupted', async () => {
    writeFiles({ 'hill.png': createPng(HILL) });
    const child = spawn(process.execPath, [
      COMMAND,
      ...'generate hill.png -o a.png --size 3000'.split(' '),
    ]);
    await once(child.stderr, 'data');
    child.kill('SIGINT');
    await once(child, 'exit');
    expect(listDirectory()).toEqual(['hill.png']);
  });
});
