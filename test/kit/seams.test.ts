// Samples both sides of every seam of written scenes with three.js, and with no code from src/kit.
import { Color, Raycaster, TorusGeometry, Triangle, Vector3 } from 'three';
import { expect, it, vi } from 'vitest';
import {
  createRoadKit,
  encodeKit,
  expectValidGlb,
  generateFile,
  loadThreeScene,
  readExampleKit,
} from './fixtures.ts';

vi.setConfig({ testTimeout: 60_000 });

/** Positions along a seam. None is at the edge of a road, a river or a beach of these kits. */
const FRACTIONS = [0.08, 0.5, 0.92];
const INSET = 0.004;

/** The seams of a regular grid, from the points where its cells' centers must be. */
function listGridSeams(size, sideCount, isFlat) {
  const centers = Array.from({ length: size * size }, (_, cell) => {
    const [x, y] = [cell % size, Math.floor(cell / size)];
    if (sideCount === 4) return new Vector3(x, 0, y);
    const spacing = Math.sqrt(3) / 2;
    return isFlat
      ? new Vector3(x * spacing, 0, y + (x % 2) / 2)
      : new Vector3(x + (y % 2) / 2, 0, y * spacing);
  });
  const up = new Vector3(0, 1, 0);
  return centers.flatMap((a, index) =>
    centers.slice(index + 1).flatMap((b) => {
      if (a.distanceTo(b) > 1.01) return [];
      const along = b
        .clone()
        .sub(a)
        .cross(up)
        .multiplyScalar(Math.tan(Math.PI / sideCount) / 2);
      const middle = a.clone().lerp(b, 0.5);
      return {
        ends: [middle.clone().sub(along), middle.add(along)],
        normals: [up, up],
        centers: [a, b],
      };
    }),
  );
}

function listSurfaceSeams({ sideCount, faceCount, corners, positions, normals }, scale) {
  const getPosition = (vertex) =>
    new Vector3().fromArray(positions, 3 * vertex).multiplyScalar(scale);
  const seams = new Map();
  for (let face = 0; face < faceCount; face++) {
    const vertices = [...corners.subarray(face * sideCount, (face + 1) * sideCount)];
    const center = vertices
      .map(getPosition)
      .reduce((sum, it) => sum.add(it))
      .divideScalar(sideCount);
    vertices.forEach((vertex, index) => {
      const pair = [vertex, vertices[(index + 1) % sideCount]].sort((a, b) => a - b);
      const seam = {
        ends: pair.map(getPosition),
        normals: pair.map((end) => new Vector3().fromArray(normals, 3 * end)),
        centers: [],
      };
      seams.getOrInsert(String(pair), seam).centers.push(center);
    });
  }
  return [...seams.values()].filter(({ centers }) => centers.length === 2);
}

/** The height and color of the first front face below a point a little above the ground. */
function sampleGround(scene, point, normal, width) {
  const origin = point.clone().addScaledVector(normal, 0.03 * width);
  const [hit] = new Raycaster(origin, normal.clone().negate(), 0, 0.2 * width).intersectObject(
    scene,
  );
  if (!hit) return undefined;
  const { geometry, material } = hit.object;
  const color = material.color.clone();
  if (geometry.attributes.color) {
    const { a, b, c } = hit.face;
    const value = Triangle.getInterpolatedAttribute(
      geometry.attributes.color,
      a,
      b,
      c,
      hit.barycoord,
      new Vector3(),
    );
    color.multiply(new Color(value.x, value.y, value.z));
  }
  return { height: hit.distance / width, color: color.getHexString() };
}

/** Returns the colors that occur on the seams, and a description of each mismatch. */
function compareSeams(scene, seams, width = 1) {
  const [colors, mismatches] = [new Set(), []];
  for (const { ends, normals, centers } of seams) {
    for (const fraction of FRACTIONS) {
      const point = ends[0].clone().lerp(ends[1], fraction);
      const normal = normals[0].clone().lerp(normals[1], fraction).normalize();
      const [a, b] = centers.map((center) =>
        sampleGround(scene, point.clone().lerp(center, INSET), normal, width),
      );
      colors.add(a?.color);
      if (a && b && a.color === b.color && Math.abs(a.height - b.height) < 0.005) continue;
      mismatches.push(`${point.toArray()}: ${JSON.stringify([a, b])}`);
    }
  }
  return { colors, mismatches };
}

it.each([
  ['the town kit', () => readExampleKit('town'), 4, false],
  ['the country kit', () => readExampleKit('country'), 6, false],
  ['flat hexagons', () => encodeKit(createRoadKit(6, 30)), 6, true],
  ['origins at a corner', () => encodeKit(createRoadKit(), { origin: [0.5, 0, -0.5] }), 4, false],
  ['nodes of one file', () => encodeKit(createRoadKit(6), { isSingleFile: true }), 6, false],
])('every seam of a grid of %s is continuous', async (_, getKit, sideCount, isFlat) => {
  const { data } = await generateFile(await getKit(), { size: 12 });
  await expectValidGlb(data);
  const { colors, mismatches } = compareSeams(
    await loadThreeScene(data),
    listGridSeams(12, sideCount, isFlat),
  );
  expect(mismatches).toEqual([]);
  expect(colors.size).toBeGreaterThan(1);
});

const encodeTorus = () =>
  encodeKit(
    { torus: [{ color: '#ffffff', geometry: new TorusGeometry(9, 4, 10, 20) }] },
    { getDirectory: () => '.' },
  );

/** Triangles that point in all four directions, and whose origins are off center. */
function encodeMixedTriangles() {
  const entries = Object.keys(createRoadKit(3)).map((name, index) => [
    name,
    createRoadKit(3, 30 + 90 * index)[name],
  ]);
  return encodeKit(Object.fromEntries(entries), { origin: [0.4, 0, 0.7] });
}

it.each([
  ['irregular', 10, () => readExampleKit('town')],
  ['sphere', 5, () => readExampleKit('town')],
  ['triangle', 10, () => encodeKit(createRoadKit(3, 30))],
  ['triangle', 9, encodeMixedTriangles],
  ['torus.glb', 1, async () => ({ ...readExampleKit('town'), ...(await encodeTorus()) })],
])('every seam on the topology %s is continuous', async (topology, size, getKit) => {
  const { data, inputs } = await generateFile(await getKit(), { topology, size });
  await expectValidGlb(data);
  const { surface } = inputs.topology;
  const width = topology.endsWith('.glb') ? surface.cellWidth : 1;
  const seams = listSurfaceSeams(surface, width / surface.cellWidth);
  const { colors, mismatches } = compareSeams(await loadThreeScene(data), seams, width);
  expect(mismatches).toEqual([]);
  expect(colors.size).toBeGreaterThan(1);
});

it('the seam check finds a road that is turned out of line', async () => {
  const scene = await loadThreeScene((await generateFile(await encodeKit(createRoadKit()))).data);
  const road = scene.children.find(({ name }) => name.startsWith('road-straight'));
  road.rotateY(Math.PI / 2).updateMatrixWorld();
  expect(compareSeams(scene, listGridSeams(8, 4)).mismatches).not.toEqual([]);
});
