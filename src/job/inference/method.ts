import type { Warn } from '../../core/diagnostic.ts';
import { InputError } from '../../core/errors.ts';
import type { Vector } from '../../grid/vector.ts';
import type { OutputRecipe } from '../../recipe/recipe.ts';
import type { LoadedInputs } from '../inputs.ts';
import { hasHeadroom } from './enclosure.ts';

export type Method = NonNullable<OutputRecipe['method']>;

/** The output options that only the search implements. */
const SEARCH_OPTIONS = [
  'pins',
  'constraints',
  'fill',
  'extend',
  'mask',
  'weights',
  'animate',
  'budget',
  'order',
  'coherence',
  'refine',
  'lookahead',
] as const;

/**
 * The method for an output of `size`: the stated one, or else assembly if a background encloses
 * the samples, they fit, and no option needs the search.
 */
export async function inferMethod(
  inputs: LoadedInputs,
  size: Vector,
  warn?: Warn,
): Promise<Method> {
  const { model, output, is2D, source, tileSize } = inputs;
  const searchOption = SEARCH_OPTIONS.find((key) => {
    const value = output[key];
    return Array.isArray(value) ? value.length > 0 : value !== undefined;
  });
  const option = output.wrap?.includes('z') ? 'wrap' : searchOption;
  if (output.method === 'assembly' && option) {
    throw new InputError(`This \`${option}\` requires the \`method\` search; received assembly.`, {
      code: 'conflicting-options',
      suggestion: { option: 'method', value: 'search' },
    });
  }
  if (output.method) return output.method;
  if (is2D || tileSize || !hasHeadroom(model, source.empty)) return 'search';
  const { canAssemble, getScene } = await import('../../assembly/scene.ts');
  if (!getScene(model)) return 'search';
  if (option || !canAssemble(model, size)) {
    const reason = option ? `\`${option}\` requires` : "A `size` below the sample's requires";
    warn?.({
      code: 'inferred-method',
      message: `${reason} the search, which is slower than assembly and can cut objects.`,
      suggestion: { option: option ?? 'size', value: null },
    });
    return 'search';
  }
  warn?.({
    code: 'inferred-method',
    message: "The output is assembled: the sample's objects are placed, stretched and recombined.",
    suggestion: { option: 'method', value: 'search' },
  });
  return 'assembly';
}
