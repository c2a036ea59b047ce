import { get } from 'node:http';
import { describe, expect, it, onTestFinished } from 'vitest';
import { collectPlaygroundInput } from '../../src/cli/play.ts';
import { servePlayground } from '../../src/node/playground-server.ts';
import { createPng, ROOMS, runCli, useTemporaryDirectory, writeFiles } from './workspace.ts';

const SILENT_TERMINAL = { out() {}, err() {} };

useTemporaryDirectory();

async function startServer(input = null) {
  const { server, url } = await servePlayground(input, 0);
  onTestFinished(() => void server.close());
  const { address, port } = server.address();
  const getStatus = (path, headers) =>
    new Promise((resolve) => {
      get({ host: address, port, path, headers, agent: false }, (response) =>
        resolve(response.resume().statusCode),
      );
    });
  return { url, address, port, getStatus };
}

describe('tilewave play', () => {
  it('serves the app and the input on 127.0.0.1, and nothing else', async () => {
    writeFiles({ 'notes.txt': 'private' });
    const { url, address, getStatus } = await startServer({ some: 'input' });
    expect(address).toBe('127.0.0.1');
    expect(await (await fetch(url)).text()).toContain('<title>Tilewave playground');
    expect(await (await fetch(`${url}input.json`)).json()).toEqual({ some: 'input' });
    for (const path of ['/notes.txt', '/../index.js', '/assets/../../../package.json', '/assets']) {
      expect(await getStatus(path)).toBe(404);
    }
    expect(await getStatus('/input.json', { host: 'elsewhere.example' })).toBe(403);
  });

  it('sends only the files that are read, relative to their common directory', async () => {
    writeFiles({
      'home/art/rooms.png': createPng(ROOMS),
      'home/art/other.png': createPng(ROOMS),
      'home/jobs/shape.png': createPng(ROOMS),
      'home/jobs/job.yaml':
        '{ version: 1, inputs: [../art/rooms.png], output: { file: /out.png, mask: shape.png } }',
    });
    const { recipe, files } = await collectPlaygroundInput(
      ['home/jobs/job.yaml'],
      { seed: 5 },
      SILENT_TERMINAL,
    );
    expect(recipe).toEqual({
      version: 1,
      inputs: ['art/rooms.png'],
      learning: {},
      output: { mask: 'jobs/shape.png', seed: 5 },
    });
    expect(Object.keys(files)).toEqual(['jobs/job.yaml', 'art/rooms.png', 'jobs/shape.png']);
  });

  it('rejects a missing input, an invalid port, and a port in use', async () => {
    expect((await runCli('play none.png')).diagnostics).toMatchObject([
      { code: 'file-not-found', path: 'none.png' },
    ]);
    expect((await runCli('play --port 70000')).diagnostics).toMatchObject([
      { code: 'invalid-option', message: expect.stringContaining('65535') },
    ]);
    const { port } = await startServer();
    expect(await runCli(`play --port ${port}`)).toMatchObject({
      status: 2,
      diagnostics: [{ code: 'port-unavailable', suggestion: { option: 'port', value: 0 } }],
    });
  });
});
