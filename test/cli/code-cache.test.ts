import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { beforeEach, describe, expect, it } from 'vitest';
import { CachingLoader } from '../../src/cli/code-cache.ts';
import { useTemporaryDirectory, writeFiles } from './workspace.ts';

useTemporaryDirectory();

const listCaches = () =>
  readdirSync('cache')
    .filter((name) => name.endsWith('.cache'))
    .map((name) => join('cache', name));
const listInodes = () => listCaches().map((path) => statSync(path).ino);

function runChunks(cacheDirectory = 'cache') {
  const loader = new CachingLoader(resolve('bin'), cacheDirectory);
  const value = loader.load('./main.cjs').getValue();
  loader.saveCaches();
  return value;
}

describe('CachingLoader', () => {
  beforeEach(() =>
    writeFiles({
      'cache/other': '',
      'bin/main.cjs': `exports.name = 'a'; exports.getValue = () => require('./part.cjs').value;`,
      'bin/part.cjs': `exports.value = require('node:path').basename(require('./main.cjs').name) + 1;`,
    }),
  );

  it('saves a cache for each chunk, and then reuses it', () => {
    expect(runChunks()).toBe('a1');
    const inodes = listInodes();
    expect([inodes.length, runChunks(), listInodes()]).toEqual([2, 'a1', inodes]);
  });

  it('ignores the cache of a chunk that was changed without changing its length', () => {
    runChunks();
    writeFileSync('bin/part.cjs', readFileSync('bin/part.cjs', 'utf8').replace('+ 1', '+ 2'));
    expect(runChunks()).toBe('a2');
  });

  it('runs with a truncated cache', () => {
    runChunks();
    for (const path of listCaches()) writeFileSync(path, readFileSync(path).subarray(0, -100));
    expect(runChunks()).toBe('a1');
  });

  it('runs when the cache directory cannot be written', () => {
    expect([runChunks('cache/other'), listCaches()]).toEqual(['a1', []]);
  });
});
