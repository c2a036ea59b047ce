import type { Diagnostic, Warn } from '../../src/core/diagnostic.ts';
import { isImageFile, readPicture } from '../../src/formats/image-formats.ts';
import { getVolume, toPosition } from '../../src/grid/vector.ts';
import { Grid, InputError, type Point, type Vector } from '../../src/index.ts';
import { deduplicateWarnings } from '../../src/job/deduplicate-warnings.ts';
import { flattenCells } from '../../src/job/encode-output.ts';
import { loadInputs } from '../../src/job/load-inputs.ts';
import { getInspectOptions, renderReport } from '../../src/job/render-report.ts';
import { type Plan, resolvePlan } from '../../src/job/resolve-plan.ts';
import { CONTROL_FORMATTER } from '../state/control-formatter.ts';
import { mergePinsIntoRecipe, type Project, type Stroke } from '../state/project.ts';
import { CellRenderer } from './cell-renderer.ts';
import type { ChunkLayout, ChunkSource } from './chunk-source.ts';
import {
  exportAnimation,
  exportOutput,
  exportRecipe,
  listExportExtensions,
} from './export-files.ts';
import { Playback } from './playback.ts';
import { createProjectFiles } from './project-files.ts';
import { renderWave, type ViewOptions, type WaveRenderable } from './render-wave.ts';
import { type Renderable, toRenderable } from './renderable.ts';
import { TileCatalog } from './tile-catalog.ts';

export type ProjectSummary = Awaited<ReturnType<Session['getSummary']>>;
export type Frame = Awaited<ReturnType<Session['renderFrame']>>;

const MAX_LISTED_VALUE_COUNT = 256;
/** In pixels. */
const MAX_EDITABLE_SAMPLE_SIDE = 128;
/** A frame includes `candidateCounts` for outputs of up to this many positions. */
const MAX_COUNTED_POSITIONS = 256;
/** Non-orthogonal maps with more cells than this are rendered in aligned rows. */
const MAX_PROJECTED_MAP_CELLS = 2 ** 13;
/** The search time of one `advancePlayback` call, at a finite speed and at maximum speed. */
const PACED_TIME_SLICE_MS = 10;
const UNPACED_TIME_SLICE_MS = 100;
/** The minimum ratio of search time to render time, so that rendering cannot starve the search. */
const MIN_SEARCH_TO_RENDER_RATIO = 2;

/** The worker's state for one open project. It computes only in response to calls from the page. */
export class Session {
  #project!: Project;
  #plan!: Plan;
  #renderer!: CellRenderer;
  #catalog!: TileCatalog;
  #playback!: Playback;
  #chunkSource: ChunkSource | undefined;
  #warnings: Diagnostic[] = [];
  /** Appends to `#warnings`. */
  #warn!: Warn;
  #lastRenderTimeMs = 0;

  async openProject(project: Project): Promise<void> {
    const warnings: Diagnostic[] = [];
    const warn = deduplicateWarnings((warning) => warnings.push(warning));
    const inputs = await loadInputs(project.recipe, createProjectFiles(project.files), warn);
    if (inputs.topology) {
      throw new InputError(
        'The playground draws only grids. Use the command line for this `topology`.',
        { code: 'unsupported-feature' },
      );
    }
    // Views downscale their sprites, so the size limit of a rendered output does not apply.
    const plan = await resolvePlan(inputs, warn, { isRendered: false });
    this.#renderer = await CellRenderer.create(inputs, warn, getVolume(plan.solverOptions.size));
    this.#catalog = new TileCatalog(inputs, this.#renderer);
    this.#project = project;
    this.#plan = plan;
    this.#warn = warn;
    this.#warnings = warnings;
    this.#chunkSource = undefined;
    this.seekToStep(0);
  }

  /** The data that is constant during playback. */
  async getSummary() {
    const { model, source } = this.#plan.inputs;
    const [sample] = 'samples' in source ? (source.samples as Grid<unknown>[]) : [];
    const [mostFrequentTile] = this.listTiles(1).thumbnails;
    return {
      size: this.#playback.solver.size,
      isRendered3D: this.#renderer.is3D,
      window: model.window,
      tileCount: model.tileCount,
      values: this.#catalog.listValues(MAX_LISTED_VALUE_COUNT),
      /** The palette index of the initial paint value. */
      defaultValueIndex: model.palette.indexOf(model.valueAt(mostFrequentTile.id)),
      sample: sample && {
        size: sample.size,
        ...toRenderable(await this.#renderer.renderSource(sample)),
      },
      editableSample: await this.#readEditableSample(),
      warnings: this.#warnings,
    };
  }

  /** Replays `stepCount` steps from the start. `Solver.undo` would lead to a different output. */
  seekToStep(stepCount: number): void {
    const { strokes } = this.#project;
    const playback = new Playback(this.#plan, this.#catalog.valueNames, strokes);
    this.#playback = playback;
    while (playback.stepCount < stepCount && !playback.isFinished) playback.runStep();
  }

  /**
   * Runs until `targetProgress` is reached or the time slice ends, and returns the progress made.
   * Progress is the greater of the steps taken and the cells assigned.
   */
  advancePlayback(targetProgress: number): number {
    const playback = this.#playback;
    const initialStepCount = playback.stepCount;
    const initialAssignedCount = playback.solver.decided;
    const getProgress = () =>
      Math.max(
        playback.stepCount - initialStepCount,
        playback.solver.decided - initialAssignedCount,
      );
    const timeSliceMs = Math.max(
      targetProgress === Infinity ? UNPACED_TIME_SLICE_MS : PACED_TIME_SLICE_MS,
      MIN_SEARCH_TO_RENDER_RATIO * this.#lastRenderTimeMs,
    );
    const deadline = performance.now() + timeSliceMs;
    while (!playback.isFinished && getProgress() < targetProgress && performance.now() < deadline) {
      playback.runStep();
    }
    return getProgress();
  }

  /** Appends `stroke` and runs until it has been applied. */
  addStroke(stroke: Stroke): void {
    const playback = this.#playback;
    playback.strokes = [...this.#project.strokes, stroke];
    this.#project = { ...this.#project, strokes: playback.strokes };
    while (!playback.isFinished && playback.appliedStrokeCount < playback.strokes.length) {
      playback.runStep();
    }
  }

  async renderFrame(viewOptions: ViewOptions) {
    const { solver, stepCount, isFinished, markers, pins, rejection } = this.#playback;
    const { state, decided: assignedCount, cellCount, stats, size } = solver;
    const startTime = performance.now();
    const projectedMap = await this.#renderProjectedMap();
    const renderable: WaveRenderable =
      projectedMap ?? renderWave(solver, this.#renderer, viewOptions);
    this.#lastRenderTimeMs = performance.now() - startTime;
    const countedLength = getVolume(size) <= MAX_COUNTED_POSITIONS ? getVolume(size) : 0;
    return {
      ...{ state, assignedCount, cellCount, stats, size },
      ...{ stepCount, isFinished, markers, pins, rejection },
      /** Why there is no output. */
      failure: solver.diagnostic,
      renderable,
      /** Whether the rendered cells lie in aligned rows and columns. */
      isOrthogonal: !projectedMap,
      lastDecisionPosition: solver.lastDecision?.at,
      candidateCounts: Array.from({ length: countedLength }, (_, index) =>
        solver.count(toPosition(size, index)),
      ),
    };
  }

  listCandidates(position: Point, maxCount: number) {
    const { solver } = this.#playback;
    return {
      ...this.#catalog.listTiles(solver.candidates(position), maxCount),
      entropy: solver.entropy(position),
    };
  }

  listTiles(maxCount: number) {
    return this.#catalog.listTiles([...this.#plan.inputs.model.weights.keys()], maxCount);
  }

  /** `tile` defaults to the second most frequent tile, because the first is usually blank. */
  getTileNeighbors(tile: number | undefined, maxCount: number) {
    const selectedTile = tile ?? this.listTiles(2).thumbnails.at(-1)?.id ?? 0;
    return this.#catalog.getTileNeighbors(selectedTile, maxCount);
  }

  renderAdjacencyMatrices() {
    return this.#catalog.renderAdjacencyMatrices();
  }

  /** The results of `inspect`, with at most `maxTileCount` thumbnails per finding. */
  async inspectModel(maxTileCount: number) {
    const { inspect, summarizeInspection } = await import('../../src/inspect/inspect.ts');
    const { inputs } = this.#plan;
    const inspection = inspect(inputs.model, await getInspectOptions(inputs, this.#warn));
    const findings = inspection.findings.map((finding) => ({
      finding,
      tileList: this.#catalog.listTiles(finding.tiles, maxTileCount),
    }));
    return { summaryRows: summarizeInspection(inspection), findings };
  }

  async openWorld(): Promise<ChunkLayout> {
    const { createChunkSource } = await import('./chunk-source.ts');
    this.#chunkSource ??= await createChunkSource(this.#plan, this.#renderer, this.#warn);
    return this.#chunkSource.layout;
  }

  /** Requires a completed call to `openWorld`. */
  renderChunk(column: number, row: number): Renderable {
    return (this.#chunkSource as ChunkSource).renderChunk(column, row);
  }

  async encodePng(size: Vector, colors: string[]): Promise<Uint8Array> {
    const { encodePng } = await import('../../src/formats/png/codec.ts');
    return encodePng(new Grid(size, colors));
  }

  listExportExtensions(): Promise<string[]> {
    return listExportExtensions(this.#plan.inputs);
  }

  /** @param kind `recipe`, `report`, `animation`, or the extension of an output format. */
  async exportFile(kind: string): Promise<File> {
    const { inputs } = this.#plan;
    const playback = this.#playback;
    while (!playback.isFinished) playback.runStep();
    const recipe = mergePinsIntoRecipe(this.#project, playback.pins);
    if (kind === 'recipe') return exportRecipe(inputs, recipe, this.#project.files);
    if (kind === 'report') {
      const options = { solver: playback.search, optionFormatter: CONTROL_FORMATTER };
      return new File([await renderReport(inputs, this.#warn, options)], 'report.html');
    }
    const failure = playback.solver.diagnostic;
    if (failure) throw new InputError(failure.message, failure);
    return kind === 'animation'
      ? exportAnimation(inputs, recipe)
      : exportOutput(inputs, playback.solver.result(), kind, this.#warn);
  }

  /** Renders a solved map with overlapping or staggered cells, which sprite copies cannot do. */
  async #renderProjectedMap(): Promise<Renderable | undefined> {
    const { solver } = this.#playback;
    if (this.#renderer.isOrthogonal || solver.state !== 'solved') return undefined;
    if (solver.cellCount > MAX_PROJECTED_MAP_CELLS) return undefined;
    const sourceValues = flattenCells(this.#plan.inputs, solver.result());
    return toRenderable(await this.#renderer.renderSource(sourceValues));
  }

  /** The pixels of the input, if it is a single image that is small enough to edit. */
  async #readEditableSample() {
    const [path, ...otherPaths] = this.#project.recipe.inputs ?? [];
    if (!path || otherPaths.length > 0 || !isImageFile({ path })) return undefined;
    const { size, values } = await readPicture(this.#plan.inputs.files.open(path));
    return Math.max(...size) > MAX_EDITABLE_SAMPLE_SIDE ? undefined : { path, size, values };
  }
}
