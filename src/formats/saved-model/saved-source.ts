import type { Vector } from '../../grid/vector.ts';
import type { SourceKind } from '../source.ts';

/** The `source` of a saved model: what the model's values mean, and how they are drawn. */
export interface SavedSource {
  readonly kind: SourceKind;
  /** The default depth of a 3D output. */
  readonly depth?: number | undefined;
  /** The size of the samples in cells, which determines the default size of an output. */
  readonly sampleSize?: Vector | undefined;
  /** The `encodeValue` of the value of an empty cell. */
  readonly empty?: unknown;
  /** The art of each of `listSourceValues`. Absent if the values alone determine it. */
  readonly art?: readonly unknown[] | undefined;
  readonly map?: EmbeddedMap | undefined;
}

/**
 * The files of a map source. A map is not drawn cell by cell: tiles overlap, and auto-layers depend
 * on their neighbors. So the model carries the files, and the map's own format renders it.
 */
export interface EmbeddedMap {
  readonly format: 'tiled' | 'ldtk';
  /** The paths, in `files`, of the inputs. */
  readonly inputs: readonly string[];
  readonly layers?: readonly string[] | undefined;
  readonly subset?: string | undefined;
  /** The contents in base64, by path. */
  readonly files: Readonly<Record<string, string>>;
}
