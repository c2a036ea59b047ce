import { lstatSync } from 'node:fs';
import { dirname } from 'node:path';
import { InputError } from '../core/errors.ts';
import { type OutputFile, removeExtension } from '../formats/file.ts';
import { createCollisionError, type Disk } from '../node/disk.ts';
import { isInDirectory, toRealPath } from '../node/physical-path.ts';
import { wrapSystemErrors } from '../node/system-errors.ts';
import { runWithSignalsDeferred } from './deferred-signals.ts';

/** The output paths of a command whose input is a recipe file. */
export interface RecipeOutputs {
  readonly recipePath: string;
  /** The paths that come from the recipe. */
  readonly paths: readonly string[];
  /** The paths that the user passed as flags. */
  readonly flagPaths: readonly string[];
}

/**
 * Writes the files of one command. In addition to the checks of `Disk`, no file is written twice,
 * and a recipe replaces no file outside its own directory.
 */
export class OutputWriter {
  readonly #disk: Disk;
  readonly #recipeOutputs: RecipeOutputs | undefined;
  /** The `toRealPath` of every file that was written. */
  readonly #writtenPaths = new Set<string>();

  constructor(disk: Disk, recipeOutputs: RecipeOutputs | undefined) {
    this.#disk = disk;
    this.#recipeOutputs = recipeOutputs;
  }

  /** Throws unless all of `paths` can be written. Call it before solving, to fail early. */
  assertWritable(paths: readonly string[]): void {
    for (const path of paths) this.#disk.assertWritable(path);
    this.#resolveDestinations(paths);
  }

  /** Writes all of `files` or none. */
  async write(files: readonly OutputFile[]): Promise<void> {
    const destinations = this.#resolveDestinations(files.map(({ path }) => path));
    await runWithSignalsDeferred(() => this.#disk.write(files));
    for (const destination of destinations) this.#writtenPaths.add(destination);
  }

  #resolveDestinations(paths: readonly string[]): Set<string> {
    const destinations = new Set<string>();
    for (const path of paths) {
      const destination = toRealPath(path);
      if (destinations.has(destination) || this.#writtenPaths.has(destination)) {
        throw createCollisionError(path);
      }
      this.#assertRecipeMayWrite(path, destination);
      destinations.add(destination);
    }
    return destinations;
  }

  #assertRecipeMayWrite(path: string, destination: string): void {
    if (!this.#recipeOutputs || !isChosenByRecipe(path, this.#recipeOutputs)) return;
    const { recipePath } = this.#recipeOutputs;
    if (isInDirectory(destination, dirname(recipePath))) return;
    // A directory is not replaced. The files in it are checked when they are written.
    const stats = wrapSystemErrors(path, () => lstatSync(destination, { throwIfNoEntry: false }));
    if (!stats || stats.isDirectory()) return;
    throw new InputError(
      `The recipe ${recipePath} would replace this file, which is outside its directory.`,
      { code: 'protected-file', path, suggestion: { option: 'force', value: true } },
    );
  }
}

/**
 * Whether the recipe chose `path`. Every file of an output starts with the stem of its name: a
 * numbered variation, a tile sheet, or a file in the directory of its layers or external levels.
 */
function isChosenByRecipe(path: string, { paths, flagPaths }: RecipeOutputs): boolean {
  const unnumberedPath = path.replace(/-\d+(?=\.[^./]+$)/, '');
  if (flagPaths.includes(path) || (flagPaths.includes(unnumberedPath) && !paths.includes(path)))
    return false;
  return paths.some((basePath) => path.startsWith(removeExtension(basePath).replace(/\/+$/, '')));
}
