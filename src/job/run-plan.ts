import {
  type Diagnostic,
  formatDiagnostic,
  type OptionFormatter,
  type Warn,
} from '../core/diagnostic.ts';
import type { Seed } from '../core/random.ts';
import type { OutputFile } from '../formats/file.ts';
import type { Grid } from '../grid/grid.ts';
import type { Vector } from '../grid/vector.ts';
import type { State } from '../search/search.ts';
import type { Statistics } from '../search/statistics.ts';
import { Solver, type SolverOptions } from '../solver/solver.ts';
import type { Fidelity } from '../verify/fidelity.ts';
import type { AnimationRecorder } from './animation-recorder.ts';
import { encodeCells, flattenCells } from './encode-output.ts';
import { measureOutputFidelity } from './output-fidelity.ts';
import { pinNonEmptyCenter } from './pin-non-empty-center.ts';
import { reportPoorOutput } from './poor-output.ts';
import type { Plan } from './resolve-plan.ts';
import { getVariationPath } from './variation-path.ts';

/** The outcome of one variation. */
export interface Result {
  readonly state: State;
  readonly seed: Seed;
  /** The size in cells. */
  readonly size: Vector;
  readonly stats: Statistics;
  /** Why there is no output. */
  readonly reason?: string;
  /** `reason` as structured data. */
  readonly diagnostic?: Diagnostic;
  /** The output, in source values. */
  readonly grid?: Grid<unknown>;
  /** How closely the output resembles the samples. Absent if the inputs have none. */
  readonly fidelity?: Fidelity;
  /** The path that `grid` is encoded for. */
  readonly path?: string;
  /** The encoded output, animation and report, in that order. Nothing has been written. */
  readonly files: readonly OutputFile[];
}

export interface RunOptions extends Pick<SolverOptions<unknown>, 'onProgress' | 'signal'> {
  /** Generates only the variation with this index, counted from 0. */
  variation?: number;
  /** Names options in `reason` and in the report. By default they are named as in the library. */
  optionFormatter?: OptionFormatter;
  /** Whether each result has `fidelity`. Default `true`; `false` saves a few passes over the output. */
  fidelity?: boolean;
  /** Whether each result has `grid`. Default `true`; `false` saves stitching the tiles of an image. */
  grid?: boolean;
}

/**
 * The last stage of a job: solves and encodes each variation. It stops early after one that is
 * `impossible` or aborted, because another seed would end the same way.
 */
export async function* runPlan(
  plan: Plan,
  warn: Warn,
  { variation, ...runOptions }: RunOptions = {},
): AsyncGenerator<Result> {
  const { count = 1 } = plan.inputs.output;
  for (let index = 0; index < count; index++) {
    if (variation !== undefined && index !== variation) continue;
    const result = await runVariation(plan, index, warn, runOptions);
    yield result;
    if (result.state !== 'solved' && result.state !== 'gave-up') return;
  }
}

/** Generates and encodes the variation `index`. */
export async function runVariation(
  plan: Plan,
  index: number,
  warn: Warn,
  {
    optionFormatter,
    fidelity: includesFidelity = true,
    grid: includesGrid = true,
    ...runOptions
  }: Omit<RunOptions, 'variation'> = {},
): Promise<Result> {
  const { inputs } = plan;
  const { file, animate, report, count = 1 } = inputs.output;
  const toVariationPath = (path: string) => getVariationPath(path, index, count);
  const seed = getVariationSeed(plan.solverOptions.seed, index);
  const solverOptions = { ...plan.solverOptions, ...runOptions, seed };
  const seededPlan = { ...plan, solverOptions };
  const { state, stats, cells, tiles, solver, recorder } = await (plan.method === 'assembly'
    ? generateByAssembly(seededPlan)
    : generateBySearch(seededPlan, index, warn));

  const outcome = { state, seed, size: solverOptions.size, stats };
  const fidelity =
    cells && (includesFidelity || report) ? await measureOutputFidelity(inputs, cells) : undefined;
  const reportFiles: OutputFile[] = [];
  if (report) {
    const { renderReport } = await import('./render-report.ts');
    const data = await renderReport(inputs, warn, { solver, fidelity, optionFormatter });
    reportFiles.push({ path: toVariationPath(report), data });
  }
  if (!cells) {
    const diagnostic = solver && (await diagnoseFailure(seededPlan, solver));
    const reason = diagnostic && formatDiagnostic(diagnostic, optionFormatter);
    return { ...outcome, reason, diagnostic, files: reportFiles };
  }
  const path = file && toVariationPath(file);
  const files = path ? await encodeCells(inputs, cells, path, warn) : [];
  if (tiles) await reportPoorOutput({ plan, tiles, cells, path }, warn);
  if (recorder && animate) {
    files.push({ path: toVariationPath(animate), data: await recorder.finish() });
  }
  return {
    ...outcome,
    ...(includesFidelity && fidelity && { fidelity }),
    ...(includesGrid && { grid: flattenCells(inputs, cells) }),
    path,
    files: [...files, ...reportFiles],
  };
}

/** The cells of one variation, and what produced them. */
interface Generation {
  readonly state: State;
  readonly stats: Statistics;
  readonly cells?: Grid<unknown>;
  readonly tiles?: Grid<number>;
  /** Present only for a report or a failure, so that its memory is otherwise free for encoding. */
  readonly solver?: Solver<unknown>;
  readonly recorder?: AnimationRecorder;
}

/** Solves once, and again if the output is entirely empty. */
async function generateBySearch(plan: Plan, index: number, warn: Warn): Promise<Generation> {
  const { inputs, solverOptions } = plan;
  const { animate, report } = inputs.output;
  const canSkipSolve = index === 0 && !animate && !solverOptions.signal?.aborted;
  const solver =
    (canSkipSolve && plan.takeSolvedSolver?.()) || new Solver(inputs.model, solverOptions);
  let recorder: AnimationRecorder | undefined;
  if (animate) {
    const { createAnimationRecorder } = await import('./animation-recorder.ts');
    recorder = await createAnimationRecorder(plan, solver, animate, warn);
  }
  const solve = async () => {
    await (recorder ? recorder.run(solverOptions.signal) : solver.run());
    return solver.state === 'solved' ? solver.result() : undefined;
  };
  let cells = await solve();
  if (cells && pinNonEmptyCenter(inputs, solver, cells)) cells = await solve();
  const { state, stats } = solver;
  const tiles = cells && solver.tiles();
  return { state, stats, cells, tiles, recorder, ...((report || !cells) && { solver }) };
}

async function generateByAssembly(plan: Plan): Promise<Generation> {
  const { runAssembly } = await import('./run-assembly.ts');
  const { grid, stats } = runAssembly(plan);
  return plan.solverOptions.signal?.aborted
    ? { state: 'running', stats }
    : { state: 'solved', stats, cells: grid };
}

/** The solver's diagnostic, unless a wider seam is found to solve the plan. */
async function diagnoseFailure(
  { inputs, solverOptions }: Plan,
  { diagnostic }: Solver<unknown>,
): Promise<Diagnostic | undefined> {
  const { extend, seam = 0 } = inputs.output;
  if (!diagnostic || !extend || seam === 'auto') return diagnostic;
  const { findMinimumSeam } = await import('./minimum-seam.ts');
  const solution = findMinimumSeam(inputs, solverOptions, seam + 1);
  if (!solution) return diagnostic;
  return {
    code: diagnostic.code,
    message:
      `The edge of ${extend} cannot be continued unless part of it is regenerated; ` +
      '`seam` auto finds the narrowest width.',
    suggestion: { option: 'seam', value: solution.seam },
  };
}

/** An integer seed is incremented for each variation. Any other seed gets a suffix. */
function getVariationSeed(firstSeed: Seed, index: number): Seed {
  if (index === 0) return firstSeed;
  const isInteger = /^(0|-?[1-9]\d{0,14})$/.test(String(firstSeed));
  return isInteger ? Number(firstSeed) + index : `${firstSeed}-${index + 1}`;
}
