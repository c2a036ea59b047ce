import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { useTemporaryDirectory, writeFiles } from '../cli/workspace.ts';

const SCRIPT_PATH = resolve('scripts/check-imports.ts');

useTemporaryDirectory();

function checkImports(files) {
  writeFiles(files);
  const { status, stderr } = spawnSync(process.execPath, [SCRIPT_PATH], { encoding: 'utf8' });
  return { status, violations: stderr.split('\n').filter(Boolean) };
}

test('accepts imports from earlier layers, and ignores comments and packages', () => {
  const files = {
    'src/core/a.ts': "// import '../grid/b.ts';\nimport 'zod';",
    'src/grid/b.ts': "import '../core/a.ts';",
    'playground/c.tsx': "import '../src/grid/b.ts';\nexport const view = <p />;",
  };
  expect(checkImports(files)).toEqual({ status: 0, violations: [] });
});

test.each([
  "import { b } from '../grid/b.ts';",
  "import type { B } from '../grid/b.ts';",
  "export { b } from '../grid/b.ts';",
  "export * from '../grid/b.ts';",
  "await import('../grid/b.ts');",
  "type A = import('../grid/b.ts').B;",
])('rejects an import from a later layer: %s', (code) => {
  expect(checkImports({ 'src/core/a.ts': code, 'src/grid/b.ts': '' })).toEqual({
    status: 1,
    violations: ['layer-order: src/core/a.ts -> src/grid/b.ts'],
  });
});

test.each([
  ['unknown-layer', { 'src/gridlock/a.ts': '' }],
  [
    'import-cycle',
    {
      'src/core/a.ts': "import type { B } from './b.ts';",
      'src/core/b.ts': "import type { A } from './a.ts';",
    },
  ],
  [
    'check-imports-propagator',
    {
      'src/constraints/count/check.ts': "import './amount.ts';",
      'src/constraints/count/amount.ts': "import './propagator.ts';",
      'src/constraints/count/propagator.ts': '',
    },
  ],
  ['verify-imports-search', { 'src/verify/a.ts': "import '../search/b.ts';" }],
])('reports %s', (code, files) => {
  const { status, violations } = checkImports(files);
  expect(status).toBe(1);
  expect(violations.map((violation) => violation.split(':')[0])).toEqual([code]);
});
