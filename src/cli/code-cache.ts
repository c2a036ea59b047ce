import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join } from 'node:path';
import { Script } from 'node:vm';
import { Random } from '../core/random.ts';

interface Chunk {
  readonly module: { exports: object };
  readonly source: Buffer;
  readonly script: Script;
  readonly cachePath: string | undefined;
}

/**
 * Loads the CommonJS chunks of one directory with V8's code cache. Node's compile cache is created
 * before a module runs, so it omits every lazily compiled function. This one is created afterward.
 *
 * A cache file is the chunk's source followed by V8's data. V8 rejects data from another version or
 * other flags, but compares only the length of the source.
 */
export class CachingLoader {
  readonly #directory: string;
  readonly #cacheDirectory: string | undefined;
  readonly #chunks = new Map<string, Chunk>();
  #hasCacheMiss = false;

  /** @param cacheDirectory `undefined` disables the cache. */
  constructor(directory: string, cacheDirectory: string | undefined) {
    this.#directory = directory;
    this.#cacheDirectory = cacheDirectory;
  }

  /** The `require` function of the chunks. Any `id` but that of a chunk is loaded by Node. */
  readonly load = (id: string): unknown => {
    if (!id.startsWith('./'))
      return process.getBuiltinModule(id) ?? createRequire(join(this.#directory, '/'))(id);
    const loadedChunk = this.#chunks.get(id);
    if (loadedChunk) return loadedChunk.module.exports;
    const path = join(this.#directory, id);
    const chunk = this.#compileChunk(path);
    this.#chunks.set(id, chunk);
    const { module, script } = chunk;
    script.runInThisContext()(module.exports, this.load, module, path, this.#directory);
    return module.exports;
  };

  /**
   * If any chunk had no valid cache, saves them all: a run that loads a new chunk is also likely to
   * have compiled new functions in the others.
   */
  saveCaches(): void {
    if (!this.#hasCacheMiss) return;
    for (const { source, script, cachePath } of this.#chunks.values()) {
      if (cachePath) writeCache(cachePath, Buffer.concat([source, script.createCachedData()]));
    }
  }

  #compileChunk(path: string): Chunk {
    const source = readFileSync(path);
    const cachePath = this.#cacheDirectory && join(this.#cacheDirectory, getCacheName(path));
    const cachedData = cachePath ? readCache(cachePath, source) : undefined;
    const code = `(function (exports, require, module, __filename, __dirname) {${source}\n})`;
    const script = new Script(code, { filename: path, cachedData });
    this.#hasCacheMiss ||= !cachedData || script.cachedDataRejected === true;
    return { module: { exports: {} }, source, script, cachePath };
  }
}

/** The hash of the path separates installations, which would replace each other's caches. */
function getCacheName(path: string): string {
  return `tilewave-${new Random(path).nextInt(2 ** 32)}-${basename(path)}.cache`;
}

function readCache(path: string, source: Buffer): Buffer | undefined {
  try {
    const bytes = readFileSync(path);
    const isCurrent = source.equals(bytes.subarray(0, source.length));
    return isCurrent ? bytes.subarray(source.length) : undefined;
  } catch {
    return undefined;
  }
}

/** Replaces the file atomically. A failure costs only time, so it is ignored. */
function writeCache(path: string, bytes: Buffer): void {
  const temporaryPath = `${path}.${process.pid}`;
  try {
    writeFileSync(temporaryPath, bytes, { flag: 'wx' });
    renameSync(temporaryPath, path);
  } catch {
    if (existsSync(temporaryPath)) rmSync(temporaryPath);
  }
}
