import { dirname, resolve, sep } from 'node:path';
import type { Warn } from '../core/diagnostic.ts';
import { InputError } from '../core/errors.ts';
import type { InputFile } from '../formats/file.ts';
import type { Files } from '../formats/file-system.ts';
import { observeFile } from '../formats/observe-file.ts';
import { renderValue } from '../formats/source.ts';
import { loadInputs } from '../job/load-inputs.ts';
import { resolvePlan } from '../job/resolve-plan.ts';
import { Disk } from '../node/disk.ts';
import { isInDirectory, toRealPath } from '../node/physical-path.ts';
import { servePlayground } from '../node/playground-server.ts';
import { mapPaths, omitWrittenPaths } from '../recipe/paths.ts';
import type { Recipe } from '../recipe/recipe.ts';
import { DiagnosticLogger } from './diagnostic-logger.ts';
import { EXIT_STATUS } from './exit-status.ts';
import { buildRecipe, type Flags } from './flags.ts';
import type { Terminal } from './terminal.ts';

const DEFAULT_PORT = '7117';
const MAX_PORT = 0xffff;

/** `tilewave play`. The server keeps the process alive after this returns the exit status. */
export async function runPlayCommand(
  inputPaths: string[],
  flags: Flags & { port?: string },
  terminal: Terminal,
): Promise<number> {
  const { port = DEFAULT_PORT } = flags;
  if (!/^\d+$/.test(port) || Number(port) > MAX_PORT) {
    throw new InputError(`--port must be an integer from 0 to ${MAX_PORT}; received "${port}".`, {
      code: 'invalid-option',
    });
  }
  const input =
    inputPaths.length > 0 ? await collectPlaygroundInput(inputPaths, flags, terminal) : null;
  const { url } = await servePlayground(input, Number(port));
  terminal.out(`${url}\n`);
  terminal.err('The playground is at this address. Press Ctrl-C to stop.\n');
  return EXIT_STATUS.success;
}

/**
 * The recipe of a command line, and exactly the files that it reads, in base64. Paths are relative
 * to the files' common directory, because share links contain them and must not reveal its parents.
 */
export async function collectPlaygroundInput(
  inputPaths: string[],
  flags: Flags,
  terminal: Terminal,
) {
  const disk = new Disk();
  const recipe = omitWrittenPaths(await buildRecipe(inputPaths, flags, disk.files));
  const filesByPath = new Map(
    Array.from(disk.readPaths, (path) => [toAbsolutePath(path), disk.files.open(path)]),
  );
  const onRead = (file: InputFile, path: string) => void filesByPath.set(path, file);
  const open = (path: string) =>
    observeFile(disk.files.open(path), toAbsolutePath(path), { onRead });
  const { warn } = new DiagnosticLogger(terminal);
  await readAllDependencies(recipe, { ...disk.files, open }, warn);
  reportOutsideFiles(disk.readPaths, inputPaths, disk.files, warn);

  const paths = [...filesByPath.keys(), ...(recipe.inputs ?? []).map(toAbsolutePath)];
  const directory = findCommonDirectory(paths);
  const toRelativePath = (path: string) => toAbsolutePath(path).slice(directory.length);
  const entries = Array.from(filesByPath, ([path, file]) => [
    path.slice(directory.length),
    file.bytes().toBase64(),
  ]);
  return { recipe: mapPaths(recipe, toRelativePath), files: Object.fromEntries(entries) };
}

/** Lists the served files that are outside the directories of `inputPaths`. A share link contains them. */
function reportOutsideFiles(
  servedPaths: Iterable<string>,
  inputPaths: readonly string[],
  files: Files,
  warn: Warn,
): void {
  const inputFiles = inputPaths.map(files.open);
  const directories = inputFiles.map((file) => (file.entries() ? file.path : dirname(file.path)));
  for (const path of servedPaths) {
    const isNamedByUser = inputFiles.some((file) => file.path === path);
    if (isNamedByUser || directories.some((directory) => isInDirectory(path, directory))) continue;
    warn({
      code: 'outside-file',
      message: `The playground serves this file, which is outside the directory of ${inputPaths[0]}.`,
      path: toRealPath(path),
    });
  }
}

/** Weight and region images are read only for a plan, and a map's tile images only to render it. */
async function readAllDependencies(recipe: Recipe, files: Files, warn: Warn): Promise<void> {
  const inputs = await loadInputs(recipe, files, warn);
  await resolvePlan(inputs, warn);
  if (inputs.source.kind !== 'map') return;
  for (const value of inputs.sourceValues) {
    try {
      await renderValue(inputs.source, value, warn);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      warn(error.diagnostic);
    }
  }
}

function toAbsolutePath(path: string): string {
  return resolve(path).replaceAll(sep, '/');
}

/** The deepest directory that contains every path, with its trailing slash. */
function findCommonDirectory(paths: readonly string[]): string {
  let directory = paths[0].replace(/[^/]*$/, '');
  while (!paths.every((path) => path.startsWith(directory))) {
    directory = directory.replace(/[^/]*\/$/, '');
  }
  return directory;
}
