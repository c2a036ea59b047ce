import type { SampleSource } from '../../formats/source.ts';
import type { Model } from '../../model/model.ts';
import type { Learning, OutputRecipe } from '../../recipe/recipe.ts';
import type { SampleStatistics } from './sample-statistics.ts';

/** The learning options that are inferred. */
export type Settings = Required<Pick<Learning, 'window' | 'wrapSample' | 'ground' | 'borders'>>;

export type EdgeRules = Pick<Settings, 'ground' | 'borders'>;

/** What the inferences about learning read. */
export interface InferenceContext {
  readonly source: SampleSource<unknown>;
  /** The options that the recipe states. */
  readonly learning: Learning;
  readonly output: OutputRecipe;
  /** Of the cells, which are tiles if the samples are cut into tiles. */
  readonly statistics: SampleStatistics;
  /** Whether the cells are pixels or voxels. Otherwise the samples are levels. */
  readonly isArt: boolean;
  readonly isStaggered: boolean;
  /** Builds the model of `settings`, once. */
  getModel(settings: Settings): Model<unknown>;
}
