#!/usr/bin/env node
// The entry of the built command. `node src/cli/main.ts` runs the same program from source.
import { enableCompileCache, getCompileCacheDir } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CachingLoader } from './code-cache.ts';
import { ensurePrivateDirectory } from './private-directory.ts';

// Cached bytecode is executed, and any user can create Node's default directory for it first.
const cacheDirectory = join(tmpdir(), `tilewave-cache-${process.geteuid?.() ?? 'user'}`);
// Node's cache covers the dependencies that are not bundled. Its environment variables take priority.
if (ensurePrivateDirectory(cacheDirectory)) enableCompileCache(cacheDirectory);
const loader = new CachingLoader(import.meta.dirname, getCompileCacheDir());
process.on('exit', (status) => status === 0 && loader.saveCaches());
loader.load('./main.cjs');
