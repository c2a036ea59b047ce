import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { rolldown } from 'rolldown';
import { build, createServer, preview } from 'vite';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { executablePath, launchBrowser } from '../../scripts/browser.ts';
import { writeFiles } from '../cli/workspace.ts';
import { readProjectFile } from './blocks.ts';

const directory = mkdtempSync(join(tmpdir(), 'tilewave-'));

// The package is copied, because Vite treats a symlinked package as source.
beforeAll(() => {
  const { files, dependencies } = JSON.parse(readProjectFile('package.json'));
  for (const path of [...files, 'package.json']) {
    cpSync(path, join(directory, 'node_modules/tilewave', path), { recursive: true });
  }
  for (const name of Object.keys(dependencies)) {
    const link = join(directory, 'node_modules', name);
    mkdirSync(join(link, '..'), { recursive: true });
    symlinkSync(resolve('node_modules', name), link);
  }
  cpSync('examples', directory, { recursive: true });
  writeFiles({ [join(directory, 'package.json')]: '{ "type": "module" }' });
});
afterAll(() => rmSync(directory, { recursive: true }));

test('a bundle of Solver and overlapping is under 32 kB gzipped, and includes no file format', async () => {
  const input = join(directory, 'solver.js');
  writeFiles({ [input]: "export { Grid, generate, overlapping, Solver } from 'tilewave';" });
  const { output } = await (await rolldown({ input })).generate({ minify: true, comments: false });
  expect(output).toHaveLength(1);
  expect(output[0].moduleIds.filter((id) => /[\\/]formats[\\/]/.test(id))).toEqual([]);
  expect(gzipSync(output[0].code).length).toBeLessThan(32_000);
});

describe.skipIf(!executablePath && !process.env.CI)('the Vite example', () => {
  const address = { host: '127.0.0.1', port: 0 };
  const createConfig = () => ({
    root: join(directory, 'vite'),
    logLevel: 'error',
    server: address,
    preview: address,
  });

  async function expectWorld(server) {
    onTestFinished(() => server.close());
    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    await page.goto(server.resolvedUrls.local[0]);
    const countColors = () =>
      page.evaluate(`new Set(new Uint32Array(
        document.querySelector('canvas').getContext('2d').getImageData(0, 0, 256, 128).data.buffer,
      )).size`);
    await expect.poll(countColors, { timeout: 50_000 }).toBeGreaterThan(5);
    expect(page.workers()).toHaveLength(2);
  }

  test('streams a world in the dev server', async () => {
    await expectWorld(await (await createServer(createConfig())).listen());
  });

  test('streams a world in a production build', async () => {
    await build(createConfig());
    await expectWorld(await preview(createConfig()));
  });
});
