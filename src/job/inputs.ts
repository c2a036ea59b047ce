import type { Files } from '../formats/file-system.ts';
import type { RuleSource, SampleSource, ValueAdapter } from '../formats/source.ts';
import type { CellGraph } from '../graph/cell-graph.ts';
import type { Grid } from '../grid/grid.ts';
import type { Vector } from '../grid/vector.ts';
import type { Model } from '../model/model.ts';
import type { Learning, OutputRecipe, SocketRecipe } from '../recipe/recipe.ts';
import type { SampleOptions } from '../verify/reference-rules.ts';

/** What a model is learned from, after every default is inferred. `verify` uses the same data. */
export interface TrainingData {
  readonly samples: readonly Grid<unknown>[];
  readonly options: SampleOptions<unknown>;
  /** The recipe's `learning` with the inferred options filled in. It infers the same model. */
  readonly learning: Learning;
}

/**
 * A model and its origin. A *cell* holds a value of `model.palette`. That is a *source value* (a
 * color, a character, a map cell), or a grid of source values if the samples were cut into tiles.
 */
export interface LoadedModel {
  readonly source: ValueAdapter<unknown> &
    Pick<RuleSource<unknown>, 'depth' | 'sampleSize' | 'tileSet'> &
    Pick<SampleSource<unknown>, 'transformValue' | 'extendModel'>;
  readonly model: Model<unknown>;
  /** Absent if the inputs state their own rules. */
  readonly trainingData?: TrainingData;
  /** The inferred options of inputs that state their own rules. */
  readonly inferredLearning?: Learning;
  /** Whether `allow` or `exclude` has changed the rules, which then differ from the samples'. */
  readonly hasAdjustedPairs?: boolean;
  /** The socket set that the recipe states, or that was derived from a mesh kit. */
  readonly sockets?: SocketRecipe;
  /** The typical width of the regions of the terrains in `sockets`, if it is stated. */
  readonly regionSize?: number | undefined;
  /** The cells of the output, if they are not a grid. They fix its size. */
  readonly topology?: CellGraph | undefined;
  readonly is2D: boolean;
  /** The size of a cell in source values, if the samples were cut into tiles. */
  readonly tileSize: Vector | undefined;
  /** The distinct source values that an output can contain. */
  readonly sourceValues: readonly unknown[];
}

/** The result of `loadInputs`: the files of a job, read and validated, and its model. */
export interface LoadedInputs extends LoadedModel {
  /** The recipe's output options, unresolved. */
  readonly output: OutputRecipe;
  /** Opens the files that later stages read on demand, such as weight images. */
  readonly files: Files;
  /** The cells of `output.fill` or `output.extend`, with `undefined` at the gaps. */
  readonly partialOutput: Grid<unknown> | undefined;
  /** The image `output.mask`, at its own size. */
  readonly mask: Grid<boolean> | undefined;
}
