import { InputError } from '../../core/errors.ts';
import { formatQuotedList } from '../../core/quoted-list.ts';

/** A layer that the `layers` option can select. */
export interface SelectableLayer {
  /** The names of its ancestor groups and its own name, as in `Terrain/Water`. */
  readonly path: string;
  readonly isVisible: boolean;
}

/**
 * Whether `names` contains the layer or one of its ancestor groups, ignoring case. Without `names`,
 * the visible layers are selected.
 */
export function isLayerSelected(layer: SelectableLayer, names?: readonly string[]): boolean {
  if (!names) return layer.isVisible;
  return names.some((name) => `/${layer.path}/`.toLowerCase().includes(`/${name.toLowerCase()}/`));
}

/** Throws if an element of `names` selects none of `layers`. */
export function checkLayerNames(
  layers: readonly SelectableLayer[],
  names: readonly string[] = [],
): void {
  const unknownName = names.find((name) => !layers.some((layer) => isLayerSelected(layer, [name])));
  if (unknownName === undefined) return;
  const paths = formatQuotedList(layers.map(({ path }) => path)) || 'none';
  throw new InputError(
    `\`layers\` contains "${unknownName}", which matches no learnable layer. Available layers: ${paths}.`,
    { code: 'invalid-option' },
  );
}

/**
 * The error for a sample whose selected layers are all empty.
 *
 * @param layerKinds The kinds of layer that the format learns, such as `tile`.
 * @param names The value of the `layers` option.
 */
export function createEmptySampleError(layerKinds: string, names?: readonly string[]): InputError {
  return new InputError(
    `The ${names ? 'selected' : 'visible'} ${layerKinds} layers are empty; expected at least one ` +
      'painted cell. Paint the sample, or select other layers.',
    { code: 'invalid-sample', suggestion: { option: 'layers' } },
  );
}
