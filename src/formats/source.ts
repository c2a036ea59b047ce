import type { Warn } from '../core/diagnostic.ts';
import { InputError } from '../core/errors.ts';
import type { CellGraph } from '../graph/cell-graph.ts';
import { Grid } from '../grid/grid.ts';
import type { Transform } from '../grid/symmetry.ts';
import type { Vector } from '../grid/vector.ts';
import type { SocketSet } from '../model/author/sockets.ts';
import type { Model } from '../model/model.ts';
import type { Art } from '../render/art.ts';
import type { Neighbors } from '../topology/neighborhood.ts';
import type { InputFile, OutputFile, Target } from './file.ts';

export type MaybePromise<T> = T | Promise<T>;

export interface ReadOptions {
  /** The names of the map layers to learn from. */
  readonly layers?: readonly string[];
  /** The name of the subset of a tile set to use. */
  readonly subset?: string;
  /** The typical width, in cells, of the regions that a terrain set generates. */
  readonly regionSize?: number;
  readonly warn: Warn;
}

/** Reads the input files of a job and merges them into one source. `files` is never empty. */
export type Reader<T = unknown> = (
  files: readonly InputFile[],
  options: ReadOptions,
) => MaybePromise<Source<T>>;

/** Serializes a grid of a source's values in one format. */
export interface Codec<T> {
  write(grid: Grid<T>, target: Target, warn: Warn): MaybePromise<OutputFile[]>;
  /** The inverse of `write`: the values returned equal those that were written. */
  read?(file: InputFile, warn: Warn): MaybePromise<Grid<T>>;
}

/**
 * What a source's values are: `art` for pixels and voxels, `map` for the cells of an editor's map,
 * `table` for characters and numbers, and `tile-set` for named tiles.
 */
export type SourceKind = 'art' | 'map' | 'table' | 'tile-set';

/** What a scene codec needs to know about a registered format. */
export interface SceneFormat {
  readonly id: string;
  /** Present for an image format that can be written. */
  readonly loadImageEncoder?: (() => Promise<(image: Art) => Uint8Array>) | undefined;
}

/** The operations that a job needs on the values of its inputs. */
export interface ValueAdapter<T> {
  readonly kind: SourceKind;
  /**
   * Whether `text` from an option, such as `#ff0000` or `desert:12`, denotes `value`. By default,
   * `text` must equal the value's text label.
   */
  matchesText?(text: string, value: T): boolean;
  /** `value` as JSON data, distinct for distinct values. Defaults to `value` itself. */
  toLabel?(value: T): unknown;
  /** `value` as the text of a table cell. Defaults to its label. */
  toText?(value: T): string;
  /** The value of an empty cell. Margins of this value are trimmed from each sample. */
  readonly empty?: T;
  /** The value of cells outside a mask if `empty` is undefined. Defaults to a space. */
  readonly blank?: T;
  /** Renders `grid`. A source with this method can be written in every image and volume format. */
  renderGrid?(grid: Grid<T>, warn: Warn): MaybePromise<Art>;
  /** A lower bound on the rendered size of a map of `size` cells, which may overlap. */
  getRenderedSize?(size: Vector): Vector;
  /** The source's native output formats, by the `id` of their registration, such as `tmx`. */
  readonly codecs?: Readonly<Record<string, Codec<T>>>;
  /** For tiles that are meshes: the codec that replaces the usual one of `format`, if any does. */
  createSceneCodec?(format: SceneFormat, description: OutputDescription): OutputCodec | undefined;
}

/** Inputs from which a model is learned. */
export interface SampleSource<T> extends ValueAdapter<T> {
  readonly samples: readonly Grid<T>[];
  /** The default for the `window` option. 3 if undefined. */
  readonly window?: number;
  /** The default for the `neighbors` option, such as the neighborhood of a hexagonal map. */
  readonly neighbors?: Neighbors;
  /**
   * The category of `value`, such as the layers that a map cell occupies. Generation preserves the
   * density of each category, so that rare values such as props are not lost.
   */
  getCategory?(value: T): string;
  /**
   * Adds the pairs and tiles that the inputs declare, such as those of a terrain set, to the model
   * learned from `samples`, and announces them. Requires a window of 1.
   */
  extendModel?(model: Model<T>, warn: Warn): Model<T>;
  /** Reports declared rules that the job does not use, if they would improve `model`. */
  suggestExtension?(model: Model<T>, warn: Warn): void;
  /** Embeds `value` in a Euclidean space, in which quantization merges nearby values. */
  getCoordinates?(value: T): readonly number[];
  /** `value` in a mirrored or rotated sample. Throws if the format cannot represent the result. */
  transformValue?(value: T, transform: Transform): T;
}

/** Inputs that define their adjacency rules explicitly. */
export interface RuleSource<T> extends ValueAdapter<T> {
  readonly model: Model<T>;
  /** The default depth of a 3D output. */
  readonly depth?: number;
  /** The size in cells of the samples that a saved model was learned from. */
  readonly sampleSize?: Vector | undefined;
  /** The tile declarations, against which socket labels and symmetries are checked. */
  readonly tileSet?: SocketSet<string>;
}

export type Source<T = unknown> = SampleSource<T> | RuleSource<T>;

/** The properties of an output that are known before it is generated. */
export interface OutputDescription {
  /** Every value that the output can contain. */
  readonly values: readonly unknown[];
  readonly is2D: boolean;
  /** The integer factor by which rendered art is upscaled. */
  readonly scale?: number;
  /** The cells of the output, if they are not a grid. */
  readonly topology?: CellGraph | undefined;
  /** Selects a value for each cell of a rendering, from those that look as the cell does. */
  readonly chooseValues?: ValueChooser | undefined;
}

export type ValueChooser = (
  candidates: Grid<readonly unknown[] | undefined>,
) => Promise<Grid<unknown>>;

export interface OutputCodec extends Codec<unknown> {
  /** Whether the file stores the rendered values, and not the values themselves. */
  readonly isArt?: boolean;
  /** Whether `scale` applies, although the codec is not `isArt`. */
  readonly isScalable?: boolean;
  /** Rejects an output of `size` cells. It replaces the estimate of the length of a text file. */
  checkCellCount?(size: Vector): void;
}

export function getLabel<T>(adapter: ValueAdapter<T>, value: T): unknown {
  return adapter.toLabel ? adapter.toLabel(value) : value;
}

/** The label of `value` as a string. */
export function getTextLabel<T>(adapter: ValueAdapter<T>, value: T): string {
  const label = adapter.toText?.(value) ?? getLabel(adapter, value);
  return typeof label === 'object' ? JSON.stringify(label) : String(label);
}

/** Renders a grid of one cell that contains `value`. */
export async function renderValue<T>(adapter: ValueAdapter<T>, value: T, warn: Warn): Promise<Art> {
  if (adapter.renderGrid) return adapter.renderGrid(new Grid(1, [value]), warn);
  throw new InputError('Cannot render tiles that have no art.', { code: 'missing-art' });
}

/** The distinct source values in `palette`. An entry that is a grid contributes its values. */
export function listSourceValues(palette: readonly unknown[]): unknown[] {
  return [...new Set(palette.flatMap((value) => (value instanceof Grid ? value.values : [value])))];
}
