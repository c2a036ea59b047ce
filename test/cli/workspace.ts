import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterEach, beforeEach } from 'vitest';
import { runCommand } from '../../src/cli/program.ts';
import { encodePng } from '../../src/formats/png/codec.ts';
import { Grid } from '../../src/index.ts';

const COLORS = { '.': '#aaddff', '#': '#553311', T: '#22aa44', K: '#000000', ' ': '#00000000' };

export const HILL = '....../....../....../..T.../######/######';
export const ROOMS = '....../.####./.#..#./.#..#./.####./......';

export const createImage = (rows) => Grid.fromRows(rows.split('/')).map((symbol) => COLORS[symbol]);
export const createPng = (rows) => encodePng(createImage(rows));
export const getExamplePath = (name) =>
  fileURLToPath(new URL(`../../examples/${name}`, import.meta.url));
export const readTextFile = (path) => readFileSync(path, 'utf8');
export const listDirectory = (directory = '.') => readdirSync(directory).sort();

export function writeFiles(files) {
  for (const [path, data] of Object.entries(files)) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, data);
  }
}

/** Runs each test of a file in its own empty working directory. */
export function useTemporaryDirectory() {
  const originalDirectory = process.cwd();
  beforeEach(() => process.chdir(mkdtempSync(join(tmpdir(), 'tilewave-'))));
  afterEach(() => {
    const temporaryDirectory = process.cwd();
    process.chdir(originalDirectory);
    rmSync(temporaryDirectory, { recursive: true });
  });
}

/**
 * Runs a command line in this process. `diagnostics` has its notes, reasons for failure and error,
 * in the order printed, and `codes` has their codes.
 */
export async function runCli(commandLine) {
  const result = { out: '', err: '', diagnostics: [] };
  const status = await runCommand(commandLine.split(' '), {
    out: (text) => (result.out += text),
    err: (text) => (result.err += text),
    onDiagnostic: (diagnostic) => result.diagnostics.push(diagnostic),
  });
  return { status, ...result, codes: result.diagnostics.map(({ code }) => code) };
}

/** Runs `generate` and `verify` with the same flags, and returns the `runCli` result of the first. */
export async function runGenerateAndVerify(input, output, flags = '') {
  const generated = await runCli(`generate ${input} -o ${output} ${flags}`.trim());
  const verified = await runCli(`verify ${output} --against ${input} ${flags}`.trim());
  if (generated.status !== 0 || verified.status !== 0)
    throw new Error(generated.err + verified.err);
  return generated;
}

/** As `runGenerateAndVerify`, but returns only standard error. */
export async function generateAndVerify(input, output, flags = '') {
  return (await runGenerateAndVerify(input, output, flags)).err;
}
