import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { useTemporaryDirectory, writeFiles } from '../cli/workspace.ts';

const MAIN_PATH = resolve('src/cli/main.ts');
/** Logs each import specifier to standard output. */
const IMPORT_LOGGER = `require('node:module').registerHooks({
  resolve: (specifier, context, next) => (console.log(specifier), next(specifier, context)),
});`;

useTemporaryDirectory();

test.each([
  ['chess.txt', []],
  ['job.yaml', ['yaml', 'zod', '../constraints/registry.ts']],
])('generate %s loads the optional modules %j', (input, expected) => {
  writeFiles({
    'logger.cjs': IMPORT_LOGGER,
    'chess.txt': 'AB\nBA\n',
    'job.yaml': 'version: 1\ninputs: [chess.txt]\n',
  });
  const words = `generate ${input} -o out.txt --size 4 --pin 0,0=A`.split(' ');
  const { status, stdout } = spawnSync(
    process.execPath,
    ['-r', './logger.cjs', MAIN_PATH, ...words],
    {
      encoding: 'utf8',
    },
  );
  expect(status).toBe(0);
  const optionalModules = ['yaml', 'zod', '../constraints/registry.ts'];
  expect(optionalModules.filter((name) => stdout.split('\n').includes(name))).toEqual(expected);
});
