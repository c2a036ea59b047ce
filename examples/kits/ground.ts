// The ground of a module: a triangle lattice that is cut along the contours of distance fields.
import { type CellShape, listCorners, type PlanePoint } from '../../src/grid/cell-shape.ts';
import type { MeshBuilder, Point } from './mesh-builder.ts';

/** Side `i` joins corners `i` and `i + 1` of `listCorners`. */
export interface Ground {
  readonly road?: readonly number[];
  readonly river?: readonly number[];
  readonly seaCorners?: readonly number[];
}

export interface GroundStyle {
  readonly shape: CellShape;
  /** The half width and the color of each band of a road, from its middle outward. */
  readonly roadBands: readonly (readonly [number, string])[];
}

type Field = (point: PlanePoint) => number;
type Polygon = readonly PlanePoint[];

export const WATER_LEVEL = -0.06;
const [BOTTOM, BEACH_WIDTH, SHALLOWS_WIDTH, RIVER_HALF_WIDTH] = [-0.2, 0.075, 0.04, 0.125];
const [GRASS, SAND, SHALLOWS, WATER, EARTH] = [
  '#8cc25c',
  '#efdca4',
  '#7fd0e0',
  '#4aa9d8',
  '#a07852',
];

const mixPoints = (a: PlanePoint, b: PlanePoint, t: number): PlanePoint => [
  a[0] + t * (b[0] - a[0]),
  a[1] + t * (b[1] - a[1]),
];

export function addGround(mesh: MeshBuilder, style: GroundStyle, ground: Ground = {}): void {
  const { road = [], river = [], seaCorners = [] } = ground;
  const corners = listCorners(style.shape);
  const [getRoadDistance, getRiverDistance] = [road, river].map((sides) =>
    createPathField(corners, sides),
  );
  const getSeaDistance = createSeaField(corners, seaCorners);
  const getWaterDistance: Field = (point) =>
    Math.min(getSeaDistance(point), getRiverDistance(point) - RIVER_HALF_WIDTH);
  const raise = (point: PlanePoint): Point => {
    const dryness = Math.max(0, Math.min(1, getWaterDistance(point) / BEACH_WIDTH));
    return [point[0], WATER_LEVEL * (1 - dryness), point[1]];
  };
  const layers: (readonly [Field, number, string])[] = [
    [getWaterDistance, -SHALLOWS_WIDTH, WATER],
    [getWaterDistance, 0, SHALLOWS],
    [getWaterDistance, BEACH_WIDTH, SAND],
    ...style.roadBands.map(([limit, color]) => [getRoadDistance, limit, color] as const),
    [() => 0, 1, GRASS],
  ];
  const isFlat = road.length + river.length === 0 && seaCorners.length % corners.length === 0;
  const isOnRim = (a: PlanePoint, b: PlanePoint) =>
    corners.some((corner, index) =>
      [a, b].every(
        (point) => getSegmentDistance(point, corner, corners[(index + 1) % corners.length]) < 1e-6,
      ),
    );
  for (let remainder of isFlat ? [corners] : createLattice(corners, corners.length > 4 ? 6 : 7)) {
    for (const [field, limit, color] of layers) {
      const inside = clipPolygon(remainder, (point) => field(point) - limit);
      remainder = clipPolygon(remainder, (point) => limit - field(point));
      if (inside.length < 3) continue;
      mesh.addPolygon(inside.map(raise), color);
      inside.forEach((a, index) => {
        const b = inside[(index + 1) % inside.length];
        if (!isOnRim(a, b)) return;
        const skirtColor = color === WATER || color === SHALLOWS ? WATER : EARTH;
        mesh.addPolygon(
          [[a[0], BOTTOM, a[1]], [b[0], BOTTOM, b[1]], raise(b), raise(a)],
          skirtColor,
        );
      });
    }
  }
}

function createLattice(corners: Polygon, stepCount: number): Polygon[] {
  return corners.flatMap((a, index) => {
    const b = corners[(index + 1) % corners.length];
    const getPoint = (i: number, j: number): PlanePoint => [
      (i * a[0] + j * b[0]) / stepCount,
      (i * a[1] + j * b[1]) / stepCount,
    ];
    const triangles: Polygon[] = [];
    for (let i = 0; i < stepCount; i++) {
      for (let j = 0; i + j < stepCount; j++) {
        triangles.push([getPoint(i, j), getPoint(i + 1, j), getPoint(i, j + 1)]);
        if (i + j === stepCount - 1) continue;
        triangles.push([getPoint(i + 1, j), getPoint(i + 1, j + 1), getPoint(i, j + 1)]);
      }
    }
    return triangles;
  });
}

/** The part of `polygon` where `field` is negative. */
function clipPolygon(polygon: Polygon, field: Field): Polygon {
  return polygon.flatMap((a, index) => {
    const b = polygon[(index + 1) % polygon.length];
    const kept = field(a) < 0 ? [a] : [];
    if (field(a) < 0 === field(b) < 0) return kept;
    let [inside, outside] = field(a) < 0 ? [a, b] : [b, a];
    for (let step = 0; step < 30; step++) {
      const middle = mixPoints(inside, outside, 0.5);
      if (field(middle) < 0) inside = middle;
      else outside = middle;
    }
    return [...kept, inside];
  });
}

function getSegmentDistance([x, y]: PlanePoint, a: PlanePoint, b: PlanePoint): number {
  const [deltaX, deltaY] = [b[0] - a[0], b[1] - a[1]];
  const t = ((x - a[0]) * deltaX + (y - a[1]) * deltaY) / (deltaX * deltaX + deltaY * deltaY);
  const nearest = mixPoints(a, b, Math.max(0, Math.min(1, t)));
  return Math.hypot(x - nearest[0], y - nearest[1]);
}

/** The distance to a curve between two sides, or else to lines from the sides to the center. */
function createPathField(corners: Polygon, sides: readonly number[]): Field {
  const center: PlanePoint = [0, 0];
  const ends = sides.map((side) =>
    mixPoints(corners[side], corners[(side + 1) % corners.length], 0.5),
  );
  const getCurvePoint = (t: number) =>
    mixPoints(
      mixPoints(mixPoints(ends[0], center, 0.2), center, t),
      mixPoints(center, mixPoints(ends[1], center, 0.2), t),
      t,
    );
  const lines =
    ends.length === 2
      ? [[ends[0], ...Array.from({ length: 13 }, (_, step) => getCurvePoint(step / 12)), ends[1]]]
      : ends.map((end) => [end, center]);
  return (point) =>
    Math.min(
      1,
      ...lines.flatMap((line) =>
        line.slice(1).map((b, index) => getSegmentDistance(point, line[index], b)),
      ),
    );
}

/** Wachspress coordinates are linear on each side, so shores continue in the next module. */
function createSeaField(corners: Polygon, seaCorners: readonly number[]): Field {
  const count = corners.length;
  const sideLength = Math.hypot(corners[0][0] - corners[1][0], corners[0][1] - corners[1][1]);
  const normals = corners.map((corner, side) =>
    mixPoints(corner, corners[(side + 1) % count], 0.5),
  );
  return ([x, y]) => {
    const distances = normals.map((normal) => 0.5 - 2 * (x * normal[0] + y * normal[1]));
    const weights = corners.map((_, corner) =>
      distances.reduce(
        (product, distance, side) =>
          side === corner || (side + 1) % count === corner ? product : product * distance,
        1,
      ),
    );
    const seaWeight = seaCorners.reduce((sum, corner) => sum + weights[corner], 0);
    return sideLength * (0.55 - seaWeight / weights.reduce((sum, weight) => sum + weight));
  };
}
