import type { Warn } from '../../src/core/diagnostic.ts';
import { getExtension } from '../../src/formats/file.ts';
import type { OutputFile } from '../../src/formats/index.ts';
import { listWritableExtensions } from '../../src/formats/registry.ts';
import { type Grid, InputError } from '../../src/index.ts';
import { encodeOutput, flattenCells, getOutputCodec } from '../../src/job/encode-output.ts';
import type { Recipe } from '../../src/job/index.ts';
import type { LoadedInputs } from '../../src/job/inputs.ts';
import { resolvePlan } from '../../src/job/resolve-plan.ts';
import { runVariation } from '../../src/job/run-plan.ts';
import { YAML_EXTENSIONS } from '../../src/recipe/recipe.ts';
import type { Project } from '../state/project.ts';

/** The extensions of the formats that can encode an output. `''` is a directory of layers. */
export async function listExportExtensions(inputs: LoadedInputs): Promise<string[]> {
  const extensions = listWritableExtensions(inputs.source);
  const results = await Promise.allSettled(
    extensions.map((extension) => getOutputCodec(inputs, `out${extension}`)),
  );
  return extensions.filter((_, index) => results[index].status === 'fulfilled');
}

export async function exportOutput(
  inputs: LoadedInputs,
  cells: Grid<unknown>,
  extension: string,
  warn: Warn,
): Promise<File> {
  const grid = flattenCells(inputs, cells);
  return bundleFiles(await encodeOutput(inputs, grid, `tilewave${extension}`, warn), 'tilewave');
}

/** Runs `recipe` from the start and records the search as a GIF. */
export async function exportAnimation(inputs: LoadedInputs, recipe: Recipe): Promise<File> {
  const output = { ...recipe.output, file: undefined, count: 1, animate: 'collapse.gif' };
  // The project's own plan has already reported the warnings.
  const ignoreWarning = () => {};
  const plan = await resolvePlan({ ...inputs, output }, ignoreWarning);
  const { diagnostic, files } = await runVariation(plan, 0, ignoreWarning);
  if (diagnostic) throw new InputError(diagnostic.message, diagnostic);
  return bundleFiles(files, 'collapse');
}

/** Bundles `recipe` with every file that it reads. */
export async function exportRecipe(inputs: LoadedInputs, recipe: Recipe, files: Project['files']) {
  const { writeRecipe } = await import('../../src/recipe/recipe-file.ts');
  const path = 'tilewave.yaml';
  const inputFiles = Object.entries(files).flatMap(([path, data]) =>
    YAML_EXTENSIONS.includes(getExtension(path)) ? [] : { path, data },
  );
  const recipeFile = { path, data: writeRecipe(recipe, inputs.files.target(path)) };
  return bundleFiles([...inputFiles, recipeFile], 'recipe');
}

/** Returns a single file unchanged, and several as a ZIP archive named `archiveName`. */
async function bundleFiles(files: readonly OutputFile[], archiveName: string): Promise<File> {
  const toBytes = ({ data }: OutputFile) =>
    typeof data === 'string' ? new TextEncoder().encode(data) : new Uint8Array(data);
  if (files.length === 1) return new File([toBytes(files[0])], files[0].path);
  const { zipSync } = await import('fflate');
  const entries = Object.fromEntries(files.map((file) => [file.path, toBytes(file)]));
  return new File([new Uint8Array(zipSync(entries))], `${archiveName}.zip`);
}
