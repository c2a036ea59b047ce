import { InputError } from '../../core/errors.ts';
import { Grid } from '../../grid/grid.ts';
import { stitch } from '../../grid/slice.ts';
import type { Model } from '../../model/model.ts';
import { createVariant, formatPart, isAnchor, type Variant } from '../../model/variant.ts';
import { TRANSPARENT } from '../../render/color.ts';
import type { RuleSource } from '../source.ts';

/** Wraps a model of named tiles as a source. `depth` is the default depth of a 3D output. */
export function createVariantSource(
  model: Model<Variant<string>>,
  depth?: number,
): RuleSource<Variant<string>> {
  return {
    kind: 'tile-set',
    model,
    depth,
    blank: createVariant('', 0),
    matchesText: (text, variant) =>
      [variant.name, formatQualifiedName(variant)].some(
        (name) => text === name || text === name + formatPart(variant),
      ),
    toLabel: getVariantLabel,
    toText: formatVariantName,
    renderGrid(grid) {
      const tileSize = model.palette.values.find(({ art }) => art)?.art?.size;
      if (!tileSize) {
        throw new InputError('No tile has art to render. Add art, or write a .json file.', {
          code: 'missing-art',
        });
      }
      const transparentTile = Grid.from(tileSize, () => TRANSPARENT);
      return stitch(grid.map(({ art }) => art ?? transparentTile));
    },
  };
}

/** `variant` as JSON data. Only the anchor of a module has a `name`, so each instance has one. */
function getVariantLabel({ name, turns, mirrored, part }: Variant<unknown>): object {
  return isAnchor({ part }) ? { name, turns, mirrored } : { partOf: name, turns, mirrored, part };
}

/** The name of `variant`, with a suffix for its orientation and one for its part, if not the first. */
export function formatVariantName(variant: Variant<unknown>): string {
  const name = variant.turns || variant.mirrored ? formatQualifiedName(variant) : variant.name;
  return isAnchor(variant) ? name : name + formatPart(variant);
}

/** `wall@1` is `wall` rotated by 90°, and `wall@1m` is that variant mirrored. */
function formatQualifiedName({ name, turns, mirrored }: Variant<unknown>): string {
  return `${name}@${turns}${mirrored ? 'm' : ''}`;
}
