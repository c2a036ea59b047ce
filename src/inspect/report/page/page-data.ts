import type { ModelView } from '../../model-view.ts';
import type { SolverView } from '../../solver-view.ts';

/** The JSON data that is embedded in a report for its script. */
export interface PageData extends Omit<ModelView, 'sheet'> {
  /** The sprite sheet of `ModelView`, as a base64 PNG. */
  readonly sheet: string;
  /** The tiles of the `dead-end` findings. */
  readonly deadEndTiles: readonly number[];
  readonly solver?: SolverView;
}
