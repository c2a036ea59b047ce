import { signal } from '@preact/signals';
import type { Diagnostic } from '../../src/core/diagnostic.ts';
import type { Learning, OutputRecipe } from '../../src/job/index.ts';
import { Player } from './player.ts';
import { filterPinStrokes, type Project, type Stroke } from './project.ts';
import { toDiagnostic } from './to-diagnostic.ts';

export const TABS = ['Generate', 'Rules', 'Endless', 'How it works'] as const;

const MAX_UNDO_COUNT = 200;
const MAX_RANDOM_SEED = 99_999;

export const activeTab = signal<(typeof TABS)[number]>('Generate');
/** Why the user's last action failed. */
export const lastError = signal<Diagnostic>();
export const player = new Player(showError);
/** The project that the controls display. It is set optimistically, and reverted on an error. */
export const currentProject = signal<Project>();
/** The projects that opened successfully, oldest first. The last is the one in the worker. */
export const projectHistory = signal<readonly Project[]>([]);

export const prefersReducedMotion = matchMedia('(prefers-reduced-motion: reduce)').matches;

export function showError(error: unknown): void {
  lastError.value = toDiagnostic(error);
}

/** Returns whether `project` opened. If not, restores the previous project and shows the error. */
export async function openProject(
  project: Project,
  { skipAnimation = prefersReducedMotion } = {},
): Promise<boolean> {
  currentProject.value = project;
  try {
    await player.openProject(project);
  } catch (error) {
    await undoChange();
    showError(error);
    return false;
  }
  lastError.value = undefined;
  appendToHistory(project);
  player.play(skipAnimation ? Infinity : undefined);
  return true;
}

/** Reverts the last change, which may be one that is still loading and not yet in the history. */
export async function undoChange(): Promise<void> {
  const history = projectHistory.value;
  const remaining = currentProject.value === history.at(-1) ? history.slice(0, -1) : history;
  const previous = remaining.at(-1);
  if (!previous) return;
  projectHistory.value = remaining;
  currentProject.value = previous;
  await player.openProject(previous);
  player.play(Infinity);
}

/** Merges options into the recipe. An option set to `undefined` reverts to its default. */
export function updateSettings(learning: Learning, output: OutputRecipe = {}): void {
  if (!currentProject.value) return;
  const { recipe, files, strokes } = currentProject.value;
  openProject({
    recipe: {
      ...recipe,
      learning: omitUndefined({ ...recipe.learning, ...learning }),
      output: omitUndefined({ ...recipe.output, ...output }),
    },
    files,
    strokes: filterPinStrokes(strokes),
  });
}

export function randomizeSeed(): void {
  updateSettings({}, { seed: 1 + Math.floor(Math.random() * MAX_RANDOM_SEED) });
}

export function addStroke(stroke: Stroke): void {
  const project = currentProject.value;
  if (!project || player.isLoading.value) return;
  currentProject.value = { ...project, strokes: [...project.strokes, stroke] };
  appendToHistory(currentProject.value);
  player.addStroke(stroke);
}

function appendToHistory(project: Project): void {
  projectHistory.value = [...projectHistory.value.slice(-MAX_UNDO_COUNT), project];
}

function omitUndefined<T extends object>(options: T): T {
  const entries = Object.entries(options).filter(([, value]) => value !== undefined);
  return Object.fromEntries(entries) as T;
}
