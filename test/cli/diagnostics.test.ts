import { beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { createPng, HILL, runCli, useTemporaryDirectory, writeFiles } from './workspace.ts';

useTemporaryDirectory();
beforeEach(() => writeFiles({ 'hill.png': createPng(HILL), 'chess.txt': 'AB\nBA\n' }));

describe('--json', () => {
  it.each(['generate hill.png -o a.png', 'world hill.png -o a.png'])(
    'of "%s" has each note as a string with flags, and as data with option keys',
    async (commandLine) => {
      const { out, err } = await runCli(`${commandLine} --size 12 --json`);
      const { warnings, diagnostics } = JSON.parse(out);
      expect(warnings).toEqual([expect.stringContaining('--no-ground')]);
      expect(err).toContain(`note: ${warnings[0]}\n`);
      expect(diagnostics).toMatchObject([
        { code: 'inferred-ground', suggestion: { option: 'ground', value: false } },
      ]);
    },
  );

  it.each(['inspect hill.png', 'verify hill.png --against hill.png'])(
    'of "%s" has the notes as data',
    async (commandLine) => {
      const { out } = await runCli(`${commandLine} --json`);
      expect(JSON.parse(out).diagnostics).toMatchObject([{ code: 'inferred-ground' }]);
    },
  );

  it.each(['', ' --count 2 --workers 2'])(
    'of "generate%s" has the reason for a failure as a string with flags, and as data',
    async (flags) => {
      const { out, err } = await runCli(
        `generate chess.txt -o a.txt --size 5 --wrap xy --json${flags}`,
      );
      const { outputs, warnings, diagnostics } = JSON.parse(out);
      expect([outputs.length, warnings]).toEqual([1, []]);
      expect(outputs[0].reason).toMatch(/^[^`]*--(wrap|size)[^`]*$/);
      expect(err).toContain(outputs[0].reason);
      expect(diagnostics).toMatchObject([{ code: 'impossible' }]);
    },
  );
});

it('a note that every worker reports is printed once', async () => {
  const { codes } = await runCli('generate hill.png -o a.png --size 12 --count 4 --workers 2');
  expect(codes).toEqual(['inferred-ground']);
});

it('an error names flags, not option keys', async () => {
  await runCli('generate chess.txt --save-model chess.json');
  const { err, codes } = await runCli('generate chess.json -o a.txt --wrap-sample x');
  expect(codes).toEqual(['inapplicable-option']);
  expect(err).toMatch(/^error: [^`]*--wrap-sample[^`]*\n$/);
});

it('TILEWAVE_DEBUG=1 prints the cause of an input error, and keeps its exit status', async () => {
  vi.stubEnv('TILEWAVE_DEBUG', '1');
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(await runCli('generate none.png -o a.png')).toMatchObject({
    status: 2,
    err: expect.stringContaining('ENOENT'),
  });
});

it('a syntax error in a recipe quotes its line, with invisible characters escaped', async () => {
  writeFiles({ 'r.yaml': 'version:\u00a01\ninputs: [a.png]\n' });
  expect((await runCli('generate r.yaml -o a.png')).diagnostics).toMatchObject([
    { code: 'malformed-file', line: 1, message: expect.stringContaining('version:\\u00a01') },
  ]);
});
