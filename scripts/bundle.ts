// Bundles the library and the command for Node. Loading each source file as a module takes longer
// than a small solve, and V8 does not fold constants across modules. Web bundlers get the separate
// modules that tsc emits in dist/modules, from which they can remove more unused code.
import { globSync, readFileSync, writeFileSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { type BuildOptions, build, type Plugin } from 'rolldown';

/** The dependencies that are copied into the command, because common commands load them. */
const BUNDLED_PACKAGES = [
  '@rgrove/parse-xml',
  'commander',
  'fflate',
  'fzstd',
  'pngjs',
  'yaml',
  'zod',
];
/** These register message handlers or run the command. No other module has side effects. */
const SCRIPT_PATTERN = /[\\/](bin|main|(\w+-)?worker)\.ts$/;

const SHARED_OPTIONS = {
  treeshake: { moduleSideEffects: [{ test: SCRIPT_PATTERN, sideEffects: true }] },
  optimization: { inlineConst: true },
  checks: { ineffectiveDynamicImport: false },
} satisfies BuildOptions;

const isPackage = (id: string) => !/^(\.|src\/)/.test(id) && !isAbsolute(id);

/** ES modules: one for each export of package.json and each worker, and the chunks they share. */
function buildLibrary() {
  const { exports } = JSON.parse(readFileSync('package.json', 'utf8'));
  const names = Object.values<{ types?: string }>(exports).flatMap(
    ({ types = '' }) => /modules\/(.*)\.d\.ts$/.exec(types)?.[1] ?? [],
  );
  const entries = [...names, 'cli/worker', 'node/world-worker'].map((name) => [
    name,
    `src/${name}.ts`,
  ]);
  return build({
    ...SHARED_OPTIONS,
    // The web worker's URL is relative to the chunk that starts it.
    input: { ...Object.fromEntries(entries), 'chunks/web-worker': 'src/world/web-worker.ts' },
    platform: 'neutral',
    external: isPackage,
    output: {
      dir: 'dist',
      chunkFileNames: 'chunks/[name].js',
      comments: { jsdoc: false },
      minifyInternalExports: false,
      codeSplitting: { groups: [{ name: 'core', test: /[\\/]src[\\/]index\.ts$/ }] },
    },
  });
}

/** Commander imports child_process, which is slow to load, for a feature that is not used. */
const DEFERRED_CHILD_PROCESS: Plugin = {
  name: 'deferred-child-process',
  resolveId: (id, importer) =>
    id === 'node:child_process' && importer?.includes('commander') ? '\0child_process' : null,
  load: (id) =>
    id === '\0child_process'
      ? "export default { spawn: (...args) => process.getBuiltinModule('child_process').spawn(...args) };"
      : null,
};

/** CommonJS, which src/cli/code-cache.ts can load with cached bytecode. */
function buildCommand(input: Record<string, string>) {
  return build({
    ...SHARED_OPTIONS,
    input,
    platform: 'node',
    external: (id) =>
      isPackage(id) &&
      !/^(#|node:)/.test(id) &&
      !BUNDLED_PACKAGES.some((name) => `${id}/`.startsWith(`${name}/`)),
    // The Node build of fflate loads worker_threads, for asynchronous functions that are not used.
    resolve: { alias: { fflate: 'fflate/browser' } },
    plugins: [DEFERRED_CHILD_PROCESS],
    output: {
      dir: 'dist/bin',
      format: 'cjs',
      // Decoding a source is faster if it is all ASCII.
      charset: 'ascii',
      comments: false,
      entryFileNames: '[name].cjs',
      chunkFileNames: '[name].cjs',
      dynamicImportInCjs: false,
    },
  });
}

await buildLibrary();
// The loader is a separate build, so that it shares no chunk with the code that it loads.
await buildCommand({ tilewave: 'src/cli/bin.ts' });
await buildCommand({ main: 'src/cli/main.ts' });

const licenses = BUNDLED_PACKAGES.map((name) => {
  const [path] = globSync(`node_modules/${name}/LICENSE*`);
  return `# ${name}\n\n${readFileSync(path, 'utf8')}`;
});
writeFileSync('dist/bin/licenses.txt', licenses.join('\n'));
