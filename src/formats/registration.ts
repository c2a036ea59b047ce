import type { Warn } from '../core/diagnostic.ts';
import type { Grid } from '../grid/grid.ts';
import type { Vector } from '../grid/vector.ts';
import type { Art } from '../render/art.ts';
import type { InputFile } from './file.ts';
import type { TableOptions } from './row-blocks.ts';
import type { MaybePromise, Reader } from './source.ts';

/**
 * The registration of a file format. Its `load…` methods import the implementation, so that a
 * program loads only the formats that it uses.
 */
export type Format = ImageFormat | VolumeFormat | TableFormat | GridFormat | DocumentFormat;

/** What the files of a format contain. */
export type FormatContent = Format['content'];

interface FormatIdentity {
  readonly id: string;
  /** In lower case, with the dot. The first is the one offered for output. */
  readonly extensions: readonly string[];
  /** Detects the format in a generic JSON file, from the root value. */
  matchesJson?(root: Record<string, unknown>): boolean;
  /** Detects the format in a generic XML file. */
  matchesXml?(text: string): boolean;
}

/** A 2D grid of colors. */
export interface ImageFormat extends FormatIdentity {
  readonly content: 'image';
  loadDecoder(): Promise<(file: InputFile) => Art>;
  loadEncoder?(): Promise<(image: Art) => Uint8Array>;
  /** Like `loadEncoder`, for an image that is given as a grid of blocks, which repeat. */
  loadBlockEncoder?(): Promise<(blocks: Grid<Art>) => Uint8Array>;
  /** Rejects if the format has its own limit that an image of `size` exceeds. */
  checkSize?(size: Vector): Promise<void>;
  createAnimationEncoder?(size: Vector): Promise<AnimationEncoder>;
}

export interface AnimationEncoder {
  /** Appends `frame`, aligned with the bottom edge, for `delay` centiseconds. */
  addFrame(frame: Art, delay: number): void;
  finish(): Uint8Array;
}

/** A 3D grid of colors. The extension `''` denotes a directory. */
export interface VolumeFormat extends FormatIdentity {
  readonly content: 'volume';
  loadDecoder?(): Promise<(file: InputFile, warn: Warn) => MaybePromise<Art>>;
  /** The encoder returns the bytes of one file, or the files of a directory by name. */
  loadEncoder?(): Promise<(volume: Art) => Uint8Array | ReadonlyMap<string, Uint8Array>>;
}

/** A grid of text labels. Blank rows separate the layers of a 3D grid. */
export interface TableFormat extends FormatIdentity {
  readonly content: 'table';
  loadCodec(extension: string): Promise<LabelCodec<string>>;
}

/** A 2D or 3D grid of labels that may be any JSON data. */
export interface GridFormat extends FormatIdentity {
  readonly content: 'grid';
  loadCodec(extension: string): Promise<LabelCodec<unknown>>;
}

export interface LabelCodec<Label> {
  /** Reads a sample, tolerating the irregularities of files written by people and spreadsheets. */
  decodeSample(file: InputFile, options: TableOptions): Grid<unknown>;
  /** The exact inverse of `encodeLabel` and `encode`. `is2D` defaults to true. */
  decode(file: InputFile, is2D?: boolean): Grid<Label>;
  /** The text of one cell. It is called once for each distinct value. */
  encodeLabel(label: Label): string;
  /** The contents of a file, from the result of `encodeLabel` for each cell. */
  encode(cells: Grid<string>): string;
  /** Throws if the format cannot store one of `labels`. */
  checkLabels?(labels: readonly Label[]): void;
}

/**
 * A file that has its own reader, and so its own kind of value. The format is writable for a
 * source whose `codecs` has an entry for `id`. A `map-level` is one level of a map project.
 */
export interface DocumentFormat extends FormatIdentity {
  readonly content: 'map' | 'map-level' | 'tile-set' | 'model';
  readonly family: FormatFamily;
}

/** The learning options that apply only to some format families. */
export const READER_OPTIONS = ['layers', 'subset', 'regionSize', 'blocks'] as const;
export type ReaderOption = (typeof READER_OPTIONS)[number];

/** Formats that share a reader. All the inputs of a job must belong to one family. */
export interface FormatFamily {
  /** A noun phrase for messages. */
  readonly description: string;
  /** The `ReadOptions` that the reader uses. The others are rejected. */
  readonly options?: readonly ReaderOption[];
  loadReader(): Promise<Reader>;
}
