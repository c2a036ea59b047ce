import {
  type CellShape,
  FULL_ANGLE,
  getUnitVector,
  isReadCounterclockwise,
  type PlanePoint,
} from '../../grid/cell-shape.ts';
import { modulo, type Vector } from '../../grid/vector.ts';
import { createCenterFinder, findMode, type KitCell, roundLength } from '../cell-frame.ts';
import { getBounds, type MeshModule } from '../mesh-module.ts';

/** The outline of a module where it meets the layer above or below. */
export interface Outline {
  /** Equal outlines share it: how far the first reaches at each multiple of 30°, in cell widths. */
  readonly reference: readonly number[];
  /** The turns that rotate the reference into this outline. */
  readonly turns: number;
}

/** A module that can be stacked. */
export interface Storey {
  readonly top: Outline | undefined;
  readonly bottom: Outline | undefined;
  /** Whether it has the outline of a storey at the top of the layer, and then rises further. */
  readonly isTall: boolean;
  /** For each side, the range along it over which the module is cut off, if it is. */
  readonly openings: readonly (PlanePoint | undefined)[];
}

/** In cell widths: how near to a plane a vertex lies on it, and how far outlines may differ. */
const [PLANE_TOLERANCE, OUTLINE_TOLERANCE] = [0.012, 0.11];
/** In cell widths: the lowest layer, the narrowest outline, and the highest trim above a layer. */
const [MIN_LAYER_HEIGHT, MIN_OUTLINE_WIDTH, MAX_TRIM] = [0.25, 0.3, 0.05];

/** Measures the layer height that the most modules have, and how each meets its neighbors. */
export function measureStoreys(
  modules: readonly MeshModule[],
  cell: KitCell,
): { height: number; storeys: Map<MeshModule, Storey> } | undefined {
  const { shape, width } = cell;
  const findCenter = createCenterFinder(modules, cell);
  const measured = modules.map((module) => {
    const { min, max } = getBounds(module.primitives);
    const vertices = listVertices(module, findCenter(module), width);
    return { module, vertices, minY: min[1] / width, maxY: max[1] / width };
  });
  const floor =
    findMode(
      measured.map(({ minY }) => minY),
      PLANE_TOLERANCE,
    ) ?? 0;
  const flatTops = measured.flatMap(({ vertices, maxY }) =>
    maxY - floor >= MIN_LAYER_HEIGHT && measureOutline(vertices, maxY) ? maxY : [],
  );
  const ceiling = findMode(flatTops, PLANE_TOLERANCE);
  if (ceiling === undefined) return undefined;

  const references: (readonly number[])[] = [];
  const classify = (supports: number[] | undefined): Outline | undefined => {
    if (!supports) return undefined;
    for (const reference of references) {
      const turns = listMatchingTurns(reference, supports, shape).at(0);
      if (turns !== undefined) return { reference, turns };
    }
    references.push(supports);
    return { reference: supports, turns: 0 };
  };
  // The tops come first, because an overhanging roof would be a poor reference.
  const tops = measured.map(({ vertices, maxY }) =>
    classify(maxY <= ceiling + MAX_TRIM ? measureOutline(vertices, ceiling) : undefined),
  );
  const storeys = measured.map(({ module, vertices, minY, maxY }, index): [MeshModule, Storey] => [
    module,
    {
      top: tops[index],
      isTall: maxY > ceiling + MAX_TRIM && measureOutline(vertices, ceiling) !== undefined,
      bottom: classify(minY >= floor - MAX_TRIM ? measureOutline(vertices, floor) : undefined),
      openings: shape.angles.map((angle) =>
        measureOpening(vertices, angle, tops[index] ? ceiling : floor),
      ),
    },
  ]);
  return { height: roundLength((ceiling - floor) * width), storeys: new Map(storeys) };
}

/** The turns that rotate the outline `reference` into `supports`. */
export function listMatchingTurns(
  reference: readonly number[],
  supports: readonly number[],
  { sides: { length } }: CellShape,
): number[] {
  return [...Array(length).keys()].filter((turns) =>
    supports.every((reach, angle) => {
      const original = reference[modulo(angle - (turns * FULL_ANGLE) / length, FULL_ANGLE)];
      return Math.abs(reach - original) <= OUTLINE_TOLERANCE;
    }),
  );
}

function listVertices({ primitives }: MeshModule, [x, z]: PlanePoint, width: number): Vector[] {
  return primitives.flatMap(({ attributes: { POSITION: positions } }) =>
    Array.from(
      { length: positions.length / 3 },
      (_, vertex): Vector => [
        (positions[3 * vertex] - x) / width,
        positions[3 * vertex + 1] / width,
        (positions[3 * vertex + 2] - z) / width,
      ],
    ),
  );
}

function listReaches(vertices: readonly Vector[], angle: number): number[] {
  const [x, z] = getUnitVector(angle);
  return vertices.map((vertex) => vertex[0] * x + vertex[2] * z);
}

function getReach(vertices: readonly Vector[], angle: number): number {
  return listReaches(vertices, angle).reduce((a, b) => Math.max(a, b), -Infinity);
}

function selectAtHeight(vertices: readonly Vector[], height: number): Vector[] {
  return vertices.filter((vertex) => Math.abs(vertex[1] - height) <= PLANE_TOLERANCE);
}

/** The support function of the vertices at `height`, unless they form only a ridge or a point. */
function measureOutline(vertices: readonly Vector[], height: number): number[] | undefined {
  const level = selectAtHeight(vertices, height);
  const supports = Array.from({ length: FULL_ANGLE }, (_, angle) => getReach(level, angle));
  const widths = supports.map(
    (reach, angle) => reach + supports[(angle + FULL_ANGLE / 2) % FULL_ANGLE],
  );
  return Math.min(...widths) >= MIN_OUTLINE_WIDTH ? supports : undefined;
}

/** The range of the vertices at `height` on one side, in the order in which its label is read. */
function measureOpening(vertices: readonly Vector[], angle: number, height: number) {
  const level = selectAtHeight(vertices, height);
  const reaches = listReaches(level, angle);
  const onSide = level.filter((_, index) => Math.abs(reaches[index] - 0.5) <= PLANE_TOLERANCE);
  const tangent = angle + (isReadCounterclockwise(angle) ? 3 : -3);
  const range: PlanePoint = [-getReach(onSide, tangent + 6), getReach(onSide, tangent)];
  return range[1] - range[0] >= MIN_OUTLINE_WIDTH / 2 ? range : undefined;
}
