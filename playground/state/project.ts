import type { Point } from '../../src/index.ts';
import type { Recipe } from '../../src/job/index.ts';

// Share links store strokes under these keys, so the keys are part of the link format.

/** Pins each position in `at` to the value named `pin`. */
export interface PinStroke {
  readonly pin: string;
  readonly at: readonly Point[];
}

/** Regenerates the box whose minimum corner is `erase`. */
export interface EraseStroke {
  readonly erase: Point;
  readonly size: Point;
}

/** An edit to a solved output. */
export type Stroke = PinStroke | EraseStroke;

/** An accepted pin of a stroke, in the form that recipes use. */
export interface PaintedPin {
  readonly at: Point;
  readonly value: string;
}

/** Everything that determines an output. It is immutable, so undo restores an earlier instance. */
export interface Project {
  readonly recipe: Recipe;
  /** File contents, keyed by the paths that the recipe and its inputs use. */
  readonly files: Readonly<Record<string, Uint8Array>>;
  readonly strokes: readonly Stroke[];
}

/** The strokes that survive a change of settings. An erase stroke applies to one output only. */
export function filterPinStrokes(strokes: readonly Stroke[]): PinStroke[] {
  return strokes.filter((stroke) => 'pin' in stroke);
}

/** The project's recipe with `pins` appended to its own. */
export function mergePinsIntoRecipe(
  { recipe, strokes }: Project,
  pins: readonly PaintedPin[],
): Recipe {
  if (strokes.length === 0) return recipe;
  return {
    ...recipe,
    output: { ...recipe.output, pins: [...(recipe.output?.pins ?? []), ...pins] },
  };
}
