import type { Point } from '../../grid/vector.ts';
import { createCellNeighborhood } from '../../topology/cell-neighborhood.ts';
import { Neighborhood, type Stagger } from '../../topology/neighborhood.ts';
import { parseEnumAttribute, type TiledElement } from './element.ts';

const ORIENTATIONS = ['orthogonal', 'isometric', 'staggered', 'hexagonal', 'oblique'] as const;

export function getOrientation(map: TiledElement): (typeof ORIENTATIONS)[number] {
  return parseEnumAttribute(
    'orientation',
    map.attributes.orientation ?? 'orthogonal',
    ORIENTATIONS,
  );
}

/** The stagger of a staggered or hexagonal map, and `undefined` for other orientations. */
export function getStagger(map: TiledElement): Stagger | undefined {
  if (!['staggered', 'hexagonal'].includes(getOrientation(map))) return undefined;
  const { staggeraxis, staggerindex } = map.attributes;
  return {
    axis: staggeraxis === 'x' ? 'x' : 'y',
    shifted: staggerindex === 'even' ? 'even' : 'odd',
  };
}

/** The neighborhood of cells that share an edge, or `undefined` if it is the von Neumann one. */
export function createNeighborhood(map: TiledElement): Neighborhood | undefined {
  const stagger = getStagger(map);
  if (!stagger) return undefined;
  if (getOrientation(map) === 'hexagonal') {
    return createCellNeighborhood(stagger.axis === 'y' ? 'hex' : 'hex-flat', stagger);
  }
  // Axial offsets as `[cellStep, lineStep]`, where a line is a staggered row or column. Consecutive
  // diamonds of one line share only a vertex.
  const steps = [
    [0, 1],
    [0, -1],
    [-1, 1],
    [1, -1],
  ];
  const offsets = steps.map(
    ([cellStep, lineStep]): Point =>
      stagger.axis === 'y' ? [cellStep, lineStep] : [lineStep, cellStep],
  );
  return new Neighborhood(offsets, stagger);
}
