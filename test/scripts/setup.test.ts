import { spawnSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { useTemporaryDirectory, writeFiles } from '../cli/workspace.ts';

const SCRIPT_PATH = resolve('scripts/setup.ts');
const PACKAGE = { version: '1.0.0', integrity: 'sha512-a' };

useTemporaryDirectory();

/** Runs the script with a stub `npm` that prints its arguments and exits with 3. */
function runSetup(locked, installed) {
  writeFiles({
    'bin/npm': '#!/bin/sh\necho "$@"\nexit 3\n',
    'package-lock.json': JSON.stringify({ packages: { '': {}, ...locked } }),
    ...(installed && {
      'node_modules/.package-lock.json': JSON.stringify({ packages: installed }),
    }),
  });
  chmodSync('bin/npm', 0o755);
  const options = { env: { PATH: resolve('bin') }, encoding: 'utf8' };
  const { status, stdout } = spawnSync(process.execPath, [SCRIPT_PATH], options);
  return { status, stdout };
}

describe.skipIf(process.platform === 'win32')('setup', () => {
  test('does not install when only an optional package is absent', () => {
    const locked = { a: PACKAGE, b: { ...PACKAGE, optional: true } };
    expect(runSetup(locked, { a: PACKAGE })).toEqual({ status: 0, stdout: '' });
  });

  test.each([
    ['nothing is installed', undefined],
    ['a package was added', {}],
    ['a package was removed', { a: PACKAGE, b: PACKAGE }],
    ['a version changed', { a: { ...PACKAGE, version: '0.9.0' } }],
    ['an integrity hash changed', { a: { ...PACKAGE, integrity: 'sha512-b' } }],
  ])('runs npm ci and returns its status when %s', (_, installed) => {
    expect(runSetup({ a: PACKAGE }, installed)).toEqual({
      status: 3,
      stdout: 'ci --include=dev\n',
    });
  });
});
