// Flat-shaded solids with vertex colors. x is east, y is up and z is south.
import { Document, NodeIO } from '@gltf-transform/core';
import { channelsOf } from '../../src/render/color.ts';
import { decodeSrgb } from '../../src/render/srgb.ts';

export type Point = readonly [x: number, y: number, z: number];

/** Part of a module, in a frame that has been moved, turned and scaled. */
export class MeshBuilder {
  readonly #triangles: { points: Point[]; color: string }[];
  readonly #transform: (point: Point) => Point;

  constructor(
    triangles = [] as { points: Point[]; color: string }[],
    transform = (point: Point) => point,
  ) {
    this.#triangles = triangles;
    this.#transform = transform;
  }

  /** @param degrees Counterclockwise from above. */
  createFrame([x, y, z]: Point, degrees = 0, scale = 1): MeshBuilder {
    const [cosine, sine] = [Math.cos, Math.sin].map(
      (get) => scale * get((degrees * Math.PI) / 180),
    );
    return new MeshBuilder(this.#triangles, (point) =>
      this.#transform([
        x + cosine * point[0] + sine * point[2],
        y + scale * point[1],
        z - sine * point[0] + cosine * point[2],
      ]),
    );
  }

  /** @param points A convex polygon, counterclockwise from outside. */
  addPolygon(points: readonly Point[], color: string): void {
    const [first, ...others] = points.map(this.#transform);
    for (let index = 1; index < others.length; index++) {
      this.#triangles.push({ points: [first, others[index - 1], others[index]], color });
    }
  }

  /** Joins each ring to the next, and closes the last. Rings are counterclockwise from above. */
  addRings(rings: readonly (readonly Point[])[], color: string): void {
    rings.slice(1).forEach((upper, level) => {
      const lower = rings[level];
      lower.forEach((point, index) => {
        const next = (index + 1) % lower.length;
        this.addPolygon([point, lower[next], upper[next], upper[index]], color);
      });
    });
    this.addPolygon(rings[rings.length - 1], color);
  }

  /** A box whose base is centered on the given point. */
  addBox([x, y, z]: Point, [width, height, depth]: Point, color: string): void {
    const createRing = (level: number) =>
      [
        [-1, 1],
        [1, 1],
        [1, -1],
        [-1, -1],
      ].map(([u, v]): Point => [x + (u * width) / 2, level, z + (v * depth) / 2]);
    this.addRings([createRing(y), createRing(y + height)], color);
  }

  /** A solid of revolution about the y axis, from pairs of a radius and a height. */
  addLathe(
    sideCount: number,
    profile: readonly (readonly [number, number])[],
    color: string,
  ): void {
    const rings = profile.map(([radius, y]) =>
      Array.from({ length: sideCount }, (_, index): Point => {
        const angle = (2 * Math.PI * (index + 0.5)) / sideCount;
        return [radius * Math.cos(angle), y, -radius * Math.sin(angle)];
      }),
    );
    this.addRings(rings, color);
  }

  encode(name: string): Promise<Uint8Array> {
    const indicesByKey = new Map<string, number>();
    const [positions, colors, indices]: number[][] = [[], [], []];
    for (const { points, color } of this.#triangles) {
      const rounded = points.map((point) =>
        point.map((value) => Math.round(value * 1e5) / 1e5 + 0),
      );
      if (new Set(rounded.map(String)).size < 3) continue;
      for (const point of rounded) {
        const index = indicesByKey.getOrInsertComputed(`${point} ${color}`, () => {
          positions.push(...point);
          colors.push(...channelsOf(color).map(decodeSrgb));
          return indicesByKey.size;
        });
        indices.push(index);
      }
    }
    const document = new Document();
    const buffer = document.createBuffer();
    const createAccessor = (type: 'SCALAR' | 'VEC3' | 'VEC4') =>
      document.createAccessor('', buffer).setType(type);
    const primitive = document
      .createPrimitive()
      .setAttribute('POSITION', createAccessor('VEC3').setArray(Float32Array.from(positions)))
      .setAttribute(
        'COLOR_0',
        createAccessor('VEC4').setArray(Uint16Array.from(colors)).setNormalized(true),
      )
      .setIndices(createAccessor('SCALAR').setArray(Uint16Array.from(indices)))
      .setMaterial(document.createMaterial('paint').setMetallicFactor(0));
    const node = document
      .createNode(name)
      .setMesh(document.createMesh(name).addPrimitive(primitive));
    document.getRoot().setDefaultScene(document.createScene().addChild(node));
    return new NodeIO().writeBinary(document);
  }
}
