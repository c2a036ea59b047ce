import { InputError } from '../core/errors.ts';
import type { OutputFile } from '../formats/file.ts';
import { formatSize } from '../grid/vector.ts';
import { loadInputs } from '../job/load-inputs.ts';
import { resolvePlan } from '../job/resolve-plan.ts';
import { getSampleSize, resolveSize } from '../job/resolve-size.ts';
import { type Result, type RunOptions, runPlan } from '../job/run-plan.ts';
import { getVariationPath } from '../job/variation-path.ts';
import { Disk } from '../node/disk.ts';
import { listWrittenPaths } from '../recipe/options.ts';
import { DiagnosticLogger } from './diagnostic-logger.ts';
import { EXIT_STATUS } from './exit-status.ts';
import { FLAG_FORMATTER } from './flag-formatter.ts';
import type { Flags } from './flags.ts';
import type { JobContext } from './job-context.ts';
import { isMemoryAtRisk } from './memory-estimate.ts';
import { openCommandLine } from './open-command-line.ts';
import { createProgressBar } from './progress-bar.ts';
import type { Terminal } from './terminal.ts';

interface GenerateFlags extends Flags {
  saveRecipe?: string;
  saveModel?: string;
  workers?: number;
  force?: boolean;
}

/** The paths of further variations are checked only when they are written. */
const MAX_PRECHECKED_VARIATIONS = 1000;

/** `tilewave generate`. Returns the exit status. */
export async function runGenerateCommand(
  inputPaths: string[],
  flags: GenerateFlags,
  terminal: Terminal,
): Promise<number> {
  const disk = new Disk();
  const { recipe, writer } = await openCommandLine(inputPaths, flags, disk);
  const outputPaths = listWrittenPaths(recipe.output);
  if (outputPaths.length === 0 && !flags.saveRecipe && !flags.saveModel) {
    throw new InputError('No output file is named.', {
      code: 'missing-option',
      suggestion: { option: 'file', value: 'out.png' },
    });
  }
  const logger = new DiagnosticLogger(terminal);
  const inputs = await loadInputs(recipe, disk.files, logger.warn);
  const context = { recipe, inputs, disk, warn: logger.warn };
  writer.assertWritable([
    ...listVariationPaths(outputPaths, recipe.output?.count),
    ...[flags.saveRecipe, flags.saveModel].filter((path) => path !== undefined),
  ]);
  if (outputPaths.length > 0 && terminal.restartSupervised) {
    const size = await resolveSize(inputs, logger.warn);
    if (await isMemoryAtRisk(inputs, size, logger.warn)) return terminal.restartSupervised();
  }
  // These are written atomically with the first output, or alone if there is none.
  const sidecarFiles = await encodeSidecarFiles(context, flags);
  const reportWritten = (files: readonly OutputFile[]) => {
    for (const { path } of files) terminal.err(`Wrote ${path}.\n`);
  };

  const outputs = [];
  for await (const result of outputPaths.length > 0 ? runVariations(context, flags) : []) {
    const { files, diagnostic, path = files[0]?.path, ...outcome } = result;
    const isSolved = outcome.state === 'solved';
    if (isSolved && path) {
      disk.assertNoStrayImages(path, files);
      await writer.write([...files, ...sidecarFiles]);
      const size = inputs.topology
        ? `${inputs.topology.cellCount} cells`
        : formatSize(outcome.size);
      terminal.err(`Wrote ${path}: ${size}, seed ${outcome.seed}.\n`);
      reportWritten(sidecarFiles.splice(0));
    } else {
      if (diagnostic) logger.log(`No output for seed ${outcome.seed}.`, diagnostic);
      await writer.write(files);
    }
    // The report is the last file. If it is the only one of a solved result, it is named above.
    if (recipe.output?.report && !(isSolved && files.at(-1)?.path === path))
      reportWritten(files.slice(-1));
    outputs.push({ ...outcome, files: files.map((written) => written.path) });
  }
  await writer.write(sidecarFiles);
  reportWritten(sidecarFiles);

  const state = outputs.find((output) => output.state !== 'solved')?.state ?? 'solved';
  if (flags.json) {
    const { tileCount, palette, pairCounts } = inputs.model;
    const model = { values: palette.values.length, tiles: tileCount, pairs: pairCounts };
    const { warnings, diagnostics } = logger;
    const { getMeanFidelity } = await import('../verify/mean-fidelity.ts');
    const fidelity = getMeanFidelity(outputs.map((output) => output.fidelity));
    terminal.out(`${JSON.stringify({ state, model, fidelity, outputs, warnings, diagnostics })}\n`);
  }
  return state === 'solved' ? EXIT_STATUS.success : EXIT_STATUS.failure;
}

function listVariationPaths(paths: readonly string[], count = 1): string[] {
  const indices = [...Array(Math.min(count, MAX_PRECHECKED_VARIATIONS)).keys()];
  return indices.flatMap((index) => paths.map((path) => getVariationPath(path, index, count)));
}

/** Yields each variation's result, and shows a progress bar while one is being solved. */
async function* runVariations(
  context: JobContext,
  { workers: workerCount, json = false }: GenerateFlags,
): AsyncGenerator<Result> {
  const { inputs, warn } = context;
  const progressBar = createProgressBar();
  const options: RunOptions = {
    optionFormatter: FLAG_FORMATTER,
    fidelity: json,
    grid: false,
    onProgress: (assignedCount, cellCount) =>
      assignedCount < cellCount
        ? progressBar.update(assignedCount, cellCount)
        : progressBar.clear(),
  };
  // The task runner imports worlds and threads, which a single output must not wait to load.
  const results =
    (inputs.output.count ?? 1) > 1
      ? new (await import('./task-runner.ts')).TaskRunner(context, workerCount).runVariations(
          options,
        )
      : runPlan(await resolvePlan(inputs, warn), warn, options);
  for await (const result of results) {
    progressBar.clear();
    yield result;
  }
}

/** The files of `--save-recipe` and `--save-model`. */
async function encodeSidecarFiles(
  { recipe, inputs, warn }: JobContext,
  { saveRecipe: recipePath, saveModel: modelPath }: GenerateFlags,
): Promise<OutputFile[]> {
  const files: OutputFile[] = [];
  if (recipePath) {
    const { writeRecipe } = await import('../recipe/recipe-file.ts');
    const { resolveRecipe } = await import('../job/inference/resolve-recipe.ts');
    const data = writeRecipe(await resolveRecipe(recipe, inputs), inputs.files.target(recipePath));
    files.push({ path: recipePath, data });
  }
  if (modelPath) {
    if (!/\.json$/i.test(modelPath)) {
      throw new InputError('The name of a saved model must end in .json.', {
        code: 'unsupported-format',
        path: modelPath,
      });
    }
    if (inputs.source.kind === 'map') {
      warn({
        code: 'content-omitted',
        message: 'A saved model writes images and tables of a map, and not map files.',
      });
    }
    if (inputs.source.createSceneCodec) {
      throw new InputError('A saved model cannot hold meshes. Use --save-recipe instead.', {
        code: 'inapplicable-option',
        path: modelPath,
      });
    }
    const { encodeSavedModel } = await import('../formats/saved-model/encode.ts');
    const { layers, subset } = recipe.learning ?? {};
    const inputFiles = (recipe.inputs ?? []).map(inputs.files.open);
    const sampleSize = inputs.trainingData && getSampleSize(inputs);
    const data = await encodeSavedModel(
      inputs.model,
      inputs.source,
      inputFiles,
      { layers, subset, warn },
      sampleSize,
    );
    files.push({ path: modelPath, data });
  }
  return files;
}
