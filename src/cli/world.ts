import { InputError, LimitError } from '../core/errors.ts';
import type { Box } from '../grid/box.ts';
import { Grid } from '../grid/grid.ts';
import {
  createVector,
  type Extent,
  formatPoint,
  formatSize,
  getVolume,
  MAX_VOLUME,
  type Point,
  parseSize,
  toIndex,
  toVector,
  type Vector,
} from '../grid/vector.ts';
import { checkAlignment } from '../job/alignment.ts';
import { encodeCells, getOutputCodec } from '../job/encode-output.ts';
import type { LoadedInputs } from '../job/inputs.ts';
import { loadWorldInputs } from '../job/load-inputs.ts';
import { estimateOutputBytes } from '../job/output-bytes.ts';
import { checkOutputSize, measureCellSize, resolveSize } from '../job/resolve-size.ts';
import { Disk } from '../node/disk.ts';
import { findOptionRequiring } from '../recipe/options.ts';
import type { OutputRecipe, Recipe } from '../recipe/recipe.ts';
import { isHeightRequired, WorldGeometry } from '../world/world-geometry.ts';
import { runWithSignalsDeferred } from './deferred-signals.ts';
import { DiagnosticLogger } from './diagnostic-logger.ts';
import { EXIT_STATUS } from './exit-status.ts';
import type { Flags } from './flags.ts';
import type { JobContext } from './job-context.ts';
import { isMemoryAtRisk } from './memory-estimate.ts';
import { openCommandLine } from './open-command-line.ts';
import type { OutputWriter } from './output-writer.ts';
import { hashPieceInputs } from './piece-hash.ts';
import { planPieces, splitRegion } from './pieces.ts';
import { createProgressBar } from './progress-bar.ts';
import { TaskRunner } from './task-runner.ts';
import type { Terminal } from './terminal.ts';

interface WorldFlags extends Flags {
  from?: Point;
  pieces?: Extent;
  workers?: number;
  force?: boolean;
}

interface WorldCommandContext extends JobContext {
  readonly taskRunner: TaskRunner;
  readonly writer: OutputWriter;
  readonly recipePath: string | undefined;
  readonly file: string;
  readonly region: Box;
}

/** A default piece is the largest power-of-two square with at most this many pixels or voxels. */
const MAX_DEFAULT_PIECE_VOLUME = 2 ** 20;
/** A single file is solved in square tasks with this side, in cells. */
const TASK_SIDE = 512;
/** The approximate number of times that a world solves each cell. */
const SOLVES_PER_CELL = 3;
const MAX_SIDE_VIEW_HEIGHT = 4096;

/** `tilewave world`. Returns the exit status. */
export async function runWorldCommand(
  inputPaths: string[],
  flags: WorldFlags,
  terminal: Terminal,
): Promise<number> {
  const disk = new Disk();
  const { recipe: regionRecipe, ...commandLine } = await openCommandLine(inputPaths, flags, disk);
  const { output = {} } = regionRecipe;
  const { file, seed = 1 } = output;
  if (!file) {
    throw new InputError('No output file is named.', {
      code: 'missing-option',
      suggestion: { option: 'file', value: 'out.png' },
    });
  }
  checkWorldOptions(output);
  const requestedSize = typeof output.size === 'number' ? [output.size, output.size] : output.size;
  const recipe = requestedSize ? narrowToColumn(regionRecipe, requestedSize) : regionRecipe;
  const { warn, warnings, diagnostics } = new DiagnosticLogger(terminal);
  const inputs = await loadWorldInputs(recipe, disk.files, warn);
  disk.assertWritable(file);
  const { isArt } = await getOutputCodec(inputs, file);
  const jobSize = await resolveSize(inputs, warn, isArt);
  const size = createVector((axis) => requestedSize?.[axis] ?? jobSize[axis]);
  const from = toVector(flags.from ?? [0, 0]);
  checkCorner(inputs, from);
  checkRegionBounds(inputs, { from, size }, jobSize);

  const cellVolume = getVolume(await measureCellSize(inputs, warn, isArt));
  let pieceSize = flags.pieces;
  const { bytes, maxBytes } = await estimateOutputBytes(inputs, file, size);
  if (!pieceSize && (getVolume(size) * cellVolume > MAX_VOLUME || bytes > maxBytes)) {
    pieceSize = inferPieceSide(size[2] * cellVolume);
    warn({
      code: 'inferred-pieces',
      message: `The region is too large for one file, so it is split into pieces of ${pieceSize}.`,
      suggestion: { option: 'pieces' },
    });
  }
  const partSize = pieceSize ? getPieceSize(pieceSize, size) : size;
  const fileSize = createVector((axis) => Math.min(partSize[axis], size[axis]));
  await checkOutputSize(inputs, file, fileSize, warn).catch((error) => {
    if (!pieceSize || !(error instanceof LimitError)) throw error;
    const { message, ...details } = error.diagnostic;
    throw new LimitError(message.replaceAll('`size`', '`pieces`'), { ...details, cause: error });
  });
  if (!pieceSize) commandLine.writer.assertWritable([file]);
  if (terminal.restartSupervised && (await isMemoryAtRisk(inputs, fileSize, warn))) {
    return terminal.restartSupervised();
  }
  const jobContext = { recipe, inputs, disk, warn };
  const taskRunner = new TaskRunner(jobContext, flags.workers);
  const context = { ...jobContext, ...commandLine, taskRunner, file, region: { from, size } };
  const outcome = await (pieceSize ? writePieces(context, partSize) : writeSingleFile(context));

  const regionText = `${formatSize(size)} from ${formatPoint(from)}`;
  terminal.err(`Wrote ${outcome.path}: ${regionText}, seed ${seed}.\n`);
  if (flags.json) {
    terminal.out(`${JSON.stringify({ ...outcome, from, size, seed, warnings, diagnostics })}\n`);
  }
  return EXIT_STATUS.success;
}

async function writeSingleFile(context: WorldCommandContext) {
  const { inputs, disk, writer, warn, taskRunner, file, region } = context;
  const { from, size } = region;
  const parts = splitRegion(region, [TASK_SIDE, TASK_SIDE, size[2]]);
  const threadCount = taskRunner.chooseThreadCount(parts.length, SOLVES_PER_CELL * getVolume(size));
  const { values } = inputs.model.palette;
  const cells = new Array<unknown>(getVolume(size));
  const progressBar = createProgressBar();
  let partIndex = 0;
  for await (const { ids } of taskRunner.runTasks('readRegion', parts, threadCount)) {
    const part = parts[partIndex];
    const [width, height, depth] = part.size;
    const [left, top] = createVector((axis) => part.from[axis] - from[axis]);
    for (let row = 0; row < height * depth; row++) {
      const rowStart = toIndex(size, left, top + (row % height), Math.floor(row / height));
      for (let x = 0; x < width; x++) cells[rowStart + x] = values[ids[row * width + x]];
    }
    progressBar.update(++partIndex, parts.length);
  }
  progressBar.clear();
  const files = await encodeCells(inputs, new Grid(size, cells), file, warn);
  disk.assertNoStrayImages(file, files);
  await writer.write(files);
  return { path: file, workers: threadCount };
}

async function writePieces(context: WorldCommandContext, pieceSize: Vector) {
  const { inputs, disk, warn, taskRunner, file, region } = context;
  checkAlignment(inputs, pieceSize, '--pieces');
  const plan = planPieces(inputs.files, file, region, pieceSize, await hashPieceInputs(context));
  const { directory, pieceCount, missingPieces } = plan;
  const keptCount = pieceCount - missingPieces.length;
  if (keptCount > 0) {
    warn({ code: 'resumed', message: `Resuming: ${keptCount} of ${pieceCount} pieces are kept.` });
  }
  const cellCount = missingPieces.reduce((sum, { size }) => sum + getVolume(size), 0);
  const threadCount = taskRunner.chooseThreadCount(
    missingPieces.length,
    SOLVES_PER_CELL * cellCount,
  );
  const pendingFiles = plan.manifest ? [plan.manifest] : [];
  const progressBar = createProgressBar();
  let writtenCount = keptCount;
  for await (const files of taskRunner.runTasks('encodePiece', missingPieces, threadCount)) {
    // The directory was empty or has this job's manifest, so even a recipe may replace its files.
    await runWithSignalsDeferred(() => disk.write([...pendingFiles.splice(0), ...files]));
    progressBar.update(++writtenCount, pieceCount);
  }
  progressBar.clear();
  return { path: `${directory}/`, workers: threadCount, pieces: pieceCount, kept: keptCount };
}

/**
 * Replaces the recipe's size by one column of the region. The size limits of a job do not apply to
 * a region, and the job needs a size only for the height of its world.
 */
function narrowToColumn(recipe: Recipe, [, height = 1, depth]: readonly (number | undefined)[]) {
  const size = [1, Math.min(height, MAX_SIDE_VIEW_HEIGHT), depth] as const;
  return { ...recipe, output: { ...recipe.output, size } };
}

/** A piece has the whole depth of its region. */
function getPieceSize(pieceExtent: Extent, regionSize: Vector): Vector {
  const [width, height] = parseSize(pieceExtent, 'piece size');
  return [width, height, regionSize[2]];
}

/** @param columnVolume The number of pixels, voxels or values in one column of cells. */
function inferPieceSide(columnVolume: number): number {
  let side = 2;
  while (4 * side * side * columnVolume <= MAX_DEFAULT_PIECE_VOLUME) side *= 2;
  return side;
}

function checkWorldOptions(output: OutputRecipe): void {
  const option = findOptionRequiring(output, 'finite-search');
  if (!option) return;
  throw new InputError(`\`${option}\` does not apply to a world.`, {
    code: 'inapplicable-option',
    suggestion: { option, value: null },
  });
}

/** Rejects a corner at which no output file can start. */
function checkCorner(inputs: LoadedInputs, corner: Vector): void {
  if (inputs.is2D && isHeightRequired(inputs.model) && corner[1] !== 0) {
    throw new InputError(
      `A side view starts at y = 0 and has the height of --size; received y = ${corner[1]}. ` +
        `Pass --from=${corner[0]},0.`,
      { code: 'out-of-bounds' },
    );
  }
  checkAlignment(inputs, corner, '--from');
}

/** Rejects a region that leaves the world, whose height is that of `jobSize`. */
function checkRegionBounds(
  { model, is2D }: LoadedInputs,
  { from, size }: Box,
  jobSize: Vector,
): void {
  const height = isHeightRequired(model) ? jobSize[is2D ? 1 : 2] : undefined;
  const geometry = new WorldGeometry(model, height);
  for (const corner of [from, createVector((axis) => from[axis] + size[axis] - 1)]) {
    geometry.checkPosition(corner, `The ${formatSize(size)} region at ${formatPoint(from)}`);
  }
}
