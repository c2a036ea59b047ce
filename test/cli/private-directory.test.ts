import { chmodSync, chownSync, mkdirSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { ensurePrivateDirectory } from '../../src/cli/private-directory.ts';
import { useTemporaryDirectory } from './workspace.ts';

useTemporaryDirectory();

describe.runIf(process.geteuid)('ensurePrivateDirectory', () => {
  it('creates a directory for its owner alone, and accepts it again', () => {
    const results = [ensurePrivateDirectory('cache'), ensurePrivateDirectory('cache')];
    expect([results, statSync('cache').mode & 0o777]).toEqual([[true, true], 0o700]);
  });

  it.each([0o770, 0o707])('rejects a directory that others can write (mode %i)', (mode) => {
    mkdirSync('cache');
    chmodSync('cache', mode);
    expect(ensurePrivateDirectory('cache')).toBe(false);
  });

  it('rejects a symbolic link and a file', () => {
    mkdirSync('target', { mode: 0o700 });
    symlinkSync('target', 'link');
    writeFileSync('file', '', { mode: 0o600 });
    expect(['link', 'file'].map(ensurePrivateDirectory)).toEqual([false, false]);
  });

  it.runIf(process.geteuid?.() === 0)('rejects a directory of another user', () => {
    mkdirSync('cache', { mode: 0o700 });
    chownSync('cache', 1, 1);
    expect(ensurePrivateDirectory('cache')).toBe(false);
  });
});
