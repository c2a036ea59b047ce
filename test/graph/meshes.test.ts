import {
  BoxGeometry,
  CylinderGeometry,
  IcosahedronGeometry,
  PlaneGeometry,
  SphereGeometry,
  TorusGeometry,
  Vector3,
} from 'three';
import { describe, expect, test } from 'vitest';
import { Random } from '../../src/core/random.ts';
import {
  createIrregularTopology,
  createMeshTopology,
  createSphereTopology,
  createTriangleTopology,
  Grid,
  getCellCorners,
} from '../../src/index.ts';
import { matchError } from '../core/match-error.ts';
import { createFanMesh, createGridMesh, createOutlineModel, listSeams } from './reference.ts';

const PLAIN_MODEL = createOutlineModel([Array(8).fill(0)], 'none');

const listFaces = ({ surface }) =>
  Array.from({ length: surface.faceCount }, (_, face) =>
    getCellCorners(surface, face).map((corner) => new Vector3(...corner)),
  );

/** The cross product at each corner, which points outward if the corner is convex. */
const listCornerNormals = (corners) =>
  corners.map((corner, index) =>
    corners[(index + 1) % corners.length]
      .clone()
      .sub(corner)
      .cross(
        corners
          .at(index - 1)
          .clone()
          .sub(corner),
      ),
  );

/** The faces as sets of rounded positions, in a canonical order. */
const describeFaces = (topology) =>
  listFaces(topology)
    .map((corners) =>
      corners
        .map((it) =>
          it
            .toArray()
            .map((x) => Math.round(100 * x))
            .join(),
        )
        .sort()
        .join(' '),
    )
    .sort();

function toMesh(geometry) {
  const { attributes, index } = geometry;
  const triangles =
    index?.array ?? Array.from({ length: attributes.position.count }, (_, it) => it);
  return { positions: attributes.position.array, triangles };
}

/** Each quad split along a random diagonal, in random order, with no shared vertices. */
function scrambleTriangles(topology, seed) {
  const random = new Random(seed);
  const positions = listFaces(topology)
    .flatMap((corners) => {
      const shift = random.nextInt(4);
      return [
        [0, 1, 2],
        [2, 3, 0],
      ].map((triangle) => triangle.map((it) => corners[(it + shift) % 4]));
    })
    .map((triangle) => [random.next(), triangle])
    .sort(([a], [b]) => a - b)
    .flatMap(([, triangle]) =>
      triangle.flatMap((it) => it.toArray().map((x) => x + 1e-7 * random.next())),
    );
  return {
    positions,
    triangles: Array.from({ length: positions.length / 3 }, (_, index) => index),
  };
}

describe('createIrregularTopology', () => {
  test.each([[[24, 16]], [[5, 5]], [[3, 30]], [[1, 1]]])('fills %j with convex quads', (size) => {
    for (const seed of [1, 2, 3]) {
      const normals = listFaces(createIrregularTopology({ size, seed })).flatMap(listCornerNormals);
      expect(Math.min(...normals.map(({ y }) => y))).toBeGreaterThan(0);
      expect(normals.reduce((sum, { y }) => sum + y / 4, 0)).toBeCloseTo(size[0] * size[1]);
    }
  });

  test('has about one cell per unit area, and vertices of valence 3 to 6', () => {
    const { surface, faceCount } = createIrregularTopology({ size: 40 });
    expect(Math.abs(faceCount / 1600 - 1)).toBeLessThan(0.05);
    const isInterior = (vertex) =>
      [0, 2].every((axis) => surface.positions[3 * vertex + axis] % 40);
    const valences = Map.groupBy(surface.corners.filter(isInterior), (vertex) => vertex)
      .values()
      .map(({ length }) => length);
    expect(new Set(valences)).toEqual(new Set([3, 4, 5, 6]));
  });

  test('depends only on its size and seed', () => {
    const [first, same, other] = [1, 1, 2].map(
      (seed) => createIrregularTopology({ size: 9, seed }).surface,
    );
    expect(same).toEqual(first);
    expect(other).not.toEqual(first);
  });
});

test('createSphereTopology is closed, faces outward and has cells of similar area', () => {
  const topology = createSphereTopology({ size: 7, layers: 3 });
  expect(topology.size).toEqual([294, 1, 3]);
  expect(listSeams(topology.surface)).toHaveLength(2 * 294);
  const areas = listFaces(topology).flatMap((corners) =>
    listCornerNormals(corners).map((normal) => normal.dot(corners[0].clone().normalize())),
  );
  expect(Math.min(...areas)).toBeGreaterThan(0.75);
  expect(Math.max(...areas)).toBeLessThan(1.25);
  const [base, raised] = [0, 2].map((height) =>
    Math.hypot(...getCellCorners(topology.surface, 5, height)[0]),
  );
  expect(raised - base).toBeCloseTo(2 * topology.surface.cellWidth, 2);
});

test.each([
  [5, 4],
  [6, 3],
])('createTriangleTopology gives %ix%i equilateral triangles', (...size) => {
  for (const corners of listFaces(createTriangleTopology({ size }))) {
    for (const { y } of listCornerNormals(corners)) expect(y).toBeCloseTo(1.5 * Math.sqrt(3));
  }
});

describe('createMeshTopology', () => {
  test.each([
    ['a box', new BoxGeometry(3, 2, 1, 3, 2, 2), 32, 64, 8],
    ['a plane', new PlaneGeometry(8, 1, 4, 3), 12, 17, 4],
    ['a torus', new TorusGeometry(3, 1, 8, 12), 96, 192, 4],
    ['a tube', new CylinderGeometry(2, 3, 4, 9, 3, true), 27, 45, 4],
  ])('welds %s and recovers its quads', (_, geometry, faceCount, seamCount, maxDirectionCount) => {
    const topology = createMeshTopology(toMesh(geometry));
    expect(topology.faceCount).toBe(faceCount);
    expect(listSeams(topology.surface)).toHaveLength(seamCount);
    expect(topology.labelFor(PLAIN_MODEL).topology.directionCount).toBeLessThanOrEqual(
      maxDirectionCount,
    );
  });

  test.each([
    ['an irregular grid', createIrregularTopology({ size: 30 })],
    ['a sphere', createSphereTopology({ size: 6 })],
    ['a torus', createMeshTopology(toMesh(new TorusGeometry(3, 1, 8, 12)))],
  ])('recovers %s from shuffled, unwelded triangles', (_, topology) => {
    const recovered = createMeshTopology(scrambleTriangles(topology, 1));
    const expected = new Set(describeFaces(topology));
    expect(describeFaces(recovered).filter((face) => !expected.has(face))).toEqual([]);
    expect(recovered.faceCount).toBe(topology.faceCount);
  });

  test('subdivides each quad, and keeps the seams closed', () => {
    const topology = createMeshTopology({
      ...toMesh(new BoxGeometry()),
      subdivisions: 3,
      layers: 2,
    });
    expect(topology.size).toEqual([54, 1, 2]);
    expect(listSeams(topology.surface)).toHaveLength(108);
    expect(topology.surface.cellWidth).toBeCloseTo(1 / 3);
  });

  test('reverses the faces that wind against their neighbors', () => {
    const { positions, quads } = createFanMesh(5);
    const flipped = [...quads.slice(0, 4).reverse(), ...quads.slice(4)];
    const normals = listFaces(createMeshTopology({ positions, quads: flipped })).flatMap(
      listCornerNormals,
    );
    expect(normals.every(({ y }) => y > 0)).toBe(true);
  });

  const fan = createFanMesh(4);
  const mobiusStrip = createGridMesh(12, 1, (u, v) => {
    const [angle, offset] = [(Math.PI * u) / 6, v - 0.5];
    const radius = 3 + offset * Math.cos(angle / 2);
    return [radius * Math.cos(angle), offset * Math.sin(angle / 2), radius * Math.sin(angle)];
  });
  test.each([
    ['an icosphere', toMesh(new IcosahedronGeometry(1, 2))],
    ['an icosahedron', toMesh(new IcosahedronGeometry(1, 0))],
    ['a sphere with triangles at its poles', toMesh(new SphereGeometry())],
    ['a cylinder with caps', toMesh(new CylinderGeometry())],
    ['one triangle', { positions: fan.positions, triangles: [0, 1, 2] }],
    ['a Möbius strip', mobiusStrip],
    ['a duplicate face', { ...fan, quads: [...fan.quads, ...fan.quads.slice(0, 4)] }],
    ['a collapsed quad', { ...fan, quads: [0, 1, 2, 2] }],
    ['an index out of range', { ...fan, quads: [0, 1, 2, 99] }],
    ['an incomplete face', { ...fan, quads: [0, 1, 2] }],
    ['a position that is not finite', { ...fan, positions: fan.positions.with(4, Number.NaN) }],
    ['no faces', { ...fan, quads: [] }],
    ['no indices', { positions: fan.positions }],
  ])('rejects %s', (_, mesh) => {
    expect(() => createMeshTopology(mesh)).toThrow(matchError('invalid-mesh'));
  });
});

test.each([
  () => createSphereTopology({ size: 1000 }),
  () => createIrregularTopology({ size: 3000 }),
  () => createTriangleTopology({ size: [2000, 2000, 2] }),
  () => createMeshTopology({ ...createFanMesh(3), subdivisions: 2000 }),
])('a topology of too many cells is rejected before it is built (%#)', (createTopology) => {
  expect(createTopology).toThrow(matchError('limit-exceeded'));
});

test('createSampler reads an equirectangular image on a sphere', () => {
  const topology = createSphereTopology({ size: 9 });
  const sample = topology.createSampler(
    Grid.from([360, 180], (x, y) => [x + 0.5 - 180, 90 - y - 0.5]),
  );
  listFaces(topology).forEach((corners, face) => {
    const { x, y, z } = corners.reduce((sum, corner) => sum.add(corner)).normalize();
    const [longitude, latitude] = sample([face, 0, 0]).map((degrees) => (degrees * Math.PI) / 180);
    const sampled = new Vector3().setFromSphericalCoords(1, Math.PI / 2 - latitude, longitude);
    expect(sampled.distanceTo(new Vector3(x, y, z))).toBeLessThan(0.02);
  });
});
