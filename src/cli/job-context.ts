import type { Warn } from '../core/diagnostic.ts';
import type { LoadedInputs } from '../job/inputs.ts';
import type { Disk } from '../node/disk.ts';
import type { Recipe } from '../recipe/recipe.ts';

/** A job as loaded in one thread. A worker builds its own from `recipe`. */
export interface JobContext {
  readonly recipe: Recipe;
  readonly inputs: LoadedInputs;
  /** The disk that `inputs` were read from. */
  readonly disk: Disk;
  readonly warn: Warn;
}
