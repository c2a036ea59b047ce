import { Palette } from '../../grid/palette.ts';
import { transformGrid, transformOffset } from '../../grid/symmetry.ts';
import { areVectorsEqual, createVector } from '../../grid/vector.ts';
import type { Model } from '../../model/model.ts';
import { isPart, type Part } from '../../model/module-parts.ts';
import { composeOrientations, getOrientation, ORIENTATIONS } from '../../model/variant.ts';

/** The id of the image under `reflection` of the part of a module that has `id`, or -1. */
export function findReflectedPart(model: Model<unknown>, id: number, reflection: number): number {
  const { palette, data } = model;
  const value = palette.values[id] as Part;
  const transformedId = data.transforms?.[reflection][id] ?? -1;
  const image = (palette.values[transformedId] ?? findOppositePart(model, value, reflection)) as
    | Part
    | undefined;
  if (!image) return -1;
  const isExact = getOrientation(image) === composeOrientations(getOrientation(value), reflection);
  const reflectedArt = value.art && transformGrid(value.art, ORIENTATIONS[reflection]);
  const isImage = isExact || new Palette([reflectedArt]).indexOf(image.art) === 0;
  return isImage ? palette.indexOf(image) : -1;
}

/** In a module that has no mirrored variant, the part at the mirrored position. */
function findOppositePart({ palette }: Model<unknown>, value: Part, reflection: number) {
  const orientation = getOrientation(value);
  const parts = palette.values
    .filter(isPart)
    .filter((other) => other.name === value.name && getOrientation(other) === orientation);
  const locate = ({ part }: Part) => transformOffset(part, ORIENTATIONS[orientation]);
  const target = createVector((axis) => {
    if (ORIENTATIONS[reflection].signs[axis] > 0) return locate(value)[axis];
    const coordinates = parts.map((other) => locate(other)[axis]);
    return Math.min(...coordinates) + Math.max(...coordinates) - locate(value)[axis];
  });
  return parts.find((other) => areVectorsEqual(locate(other), target));
}
