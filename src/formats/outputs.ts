import { InputError } from '../core/errors.ts';
import type { Vector } from '../grid/vector.ts';
import { type ArtCodec, createArtCodec } from './art-codec.ts';
import { getExtension, type InputFile, readJson, withFileContext } from './file.ts';
import type { AnimationEncoder, Format, LabelCodec } from './registration.ts';
import {
  detectInputFormat,
  findFormat,
  listAnimationExtensions,
  listWritableExtensions,
} from './registry.ts';
import {
  type Codec,
  getLabel,
  getTextLabel,
  type OutputCodec,
  type OutputDescription,
  type ValueAdapter,
} from './source.ts';

export interface OutputOptions extends OutputDescription {
  /** `grid` selects the plain JSON grid, where the extension would select the input's map format. */
  readonly format?: 'grid';
}

export interface SelectedCodec extends ArtCodec {
  /** Whether the file is a map in an editor's format. */
  readonly isMap?: boolean;
}

/**
 * The codec for an output at `path`. It throws if the format cannot store an output of this
 * `kind`, so call it before generating.
 */
export async function createOutputCodec(
  source: ValueAdapter<unknown>,
  path: string,
  kind: OutputOptions,
): Promise<SelectedCodec> {
  const format = findFormat(path);
  const codec = format && (await createFormatCodec(format, source, path, kind));
  if (!codec) {
    throw new InputError(
      'The extension of this output must be one of ' +
        `${listWritableExtensions(source).filter(Boolean).join(', ')}; ` +
        `received "${getExtension(path)}".`,
      { code: 'unsupported-format', path },
    );
  }
  if (!codec.isArt && !codec.isScalable && (kind.scale ?? 1) > 1) {
    throw new InputError(`\`scale\` applies only to images and voxels; received ${kind.scale}.`, {
      code: 'inapplicable-option',
      path,
      suggestion: { option: 'scale', value: null },
    });
  }
  if (codec.isMap && kind.format) {
    throw new InputError(`\`format\` ${kind.format} requires the extension .json.`, {
      code: 'inapplicable-option',
      path,
      suggestion: { option: 'format', value: null },
    });
  }
  return codec;
}

/** An encoder for an animation of `size` pixels, in the format that `path` names. */
export async function createAnimationEncoder(
  path: string,
  size: Vector,
): Promise<AnimationEncoder> {
  const format = findFormat(path);
  if (format?.content === 'image' && format.createAnimationEncoder) {
    return format.createAnimationEncoder(size);
  }
  throw new InputError(
    `The extension of an animation must be one of ${listAnimationExtensions().join(', ')}; ` +
      `received "${getExtension(path)}".`,
    { code: 'unsupported-format', path },
  );
}

async function createFormatCodec(
  format: Format,
  source: ValueAdapter<unknown>,
  path: string,
  kind: OutputOptions,
): Promise<SelectedCodec | undefined> {
  const loadImageEncoder = format.content === 'image' ? format.loadEncoder : undefined;
  const sceneCodec =
    !kind.format && source.createSceneCodec?.({ id: format.id, loadImageEncoder }, kind);
  if (sceneCodec) {
    if (format.content !== 'grid') return sceneCodec;
    // Either a scene or a plain grid may have this extension.
    const gridCodec = await createFormatCodec(format, source, path, { ...kind, format: 'grid' });
    const read: OutputCodec['read'] = (file, warn) => {
      const codec = 'instances' in Object(readJson(file)) ? sceneCodec : gridCodec;
      return (codec as Required<Codec<unknown>>).read(file, warn);
    };
    return { ...sceneCodec, read };
  }
  if (source.createSceneCodec && format.content === 'volume') return undefined;
  switch (format.content) {
    case 'image':
    case 'volume':
      // A 2D output has no layers, so a path without an extension is treated as an error.
      if (kind.is2D && getExtension(path) === '') return undefined;
      return createArtCodec(format, source, kind);
    case 'grid': {
      const codec =
        kind.topology && !kind.format
          ? (await import('./json/cells-codec.ts')).createCellsCodec(kind.topology)
          : await format.loadCodec(getExtension(path));
      const gridCodec = createLabelCodec(codec, (value) => getLabel(source, value), path, kind);
      if (!source.codecs) return gridCodec;
      const mapCodec = kind.format ? undefined : findMapCodec(source, format);
      // Either a map or a grid may have this extension, whichever of them this job writes.
      const read: OutputCodec['read'] = (file, warn) =>
        (findMapReader(source, file) ?? gridCodec.read)(file, warn);
      return { ...(mapCodec ?? gridCodec), read };
    }
    case 'table': {
      const codec = await format.loadCodec(getExtension(path));
      return createLabelCodec(codec, (value) => getTextLabel(source, value), path, kind);
    }
    default:
      return findMapCodec(source, format);
  }
}

function findMapCodec(source: ValueAdapter<unknown>, { id }: Format): SelectedCodec | undefined {
  const codec = source.codecs?.[id];
  return codec && { ...codec, isMap: true };
}

/** The reader of a map in a generic JSON file, or `undefined` if the file is not a map. */
function findMapReader(source: ValueAdapter<unknown>, file: InputFile): OutputCodec['read'] {
  const format = detectInputFormat(file);
  return format.content === 'map' ? source.codecs?.[format.id]?.read : undefined;
}

/** Stores the label of each value. On reading, an unknown label is returned unchanged. */
function createLabelCodec<Label>(
  codec: LabelCodec<Label>,
  toLabel: (value: unknown) => Label,
  path: string,
  { values, is2D }: OutputDescription,
): Required<Codec<unknown>> {
  withFileContext({ path }, () => codec.checkLabels?.(values.map(toLabel)));
  return {
    write(grid, target) {
      const textsByValue = new Map<unknown, string>();
      const encodeValue = (value: unknown) => codec.encodeLabel(toLabel(value));
      const cells = grid.map((value) => textsByValue.getOrInsertComputed(value, encodeValue));
      return [{ path: target.path, data: codec.encode(cells) }];
    },
    read(file) {
      const valuesByLabel = new Map(values.map((value) => [JSON.stringify(toLabel(value)), value]));
      const labels = withFileContext(file, () => codec.decode(file, is2D));
      return labels.map((label) => valuesByLabel.get(JSON.stringify(label)) ?? label);
    },
  };
}
