import { getVertexCount, type MeshPrimitive } from './mesh-module.ts';

/** A plane that is perpendicular to an axis. */
export type AxisPlane = readonly [axis: number, coordinate: number];

/** Splits every triangle that crosses one of `planes`. Adjacent triangles share the new vertices. */
export function slicePrimitive(
  primitive: MeshPrimitive,
  planes: readonly AxisPlane[],
  epsilon: number,
): MeshPrimitive {
  const originalCount = getVertexCount(primitive);
  const arrays = Object.entries(primitive.attributes).map(([semantic, values = []]) => ({
    semantic,
    size: values.length / originalCount,
    values: Array.from(values),
  }));
  const positions = arrays.find(({ semantic }) => semantic === 'POSITION')?.values ?? [];
  let indices = Array.from(primitive.indices);
  for (const [axis, coordinate] of planes) {
    const getDistance = (vertex: number) => positions[3 * vertex + axis] - coordinate;
    const getSide = (vertex: number) =>
      Math.abs(getDistance(vertex)) <= epsilon ? 0 : Math.sign(getDistance(vertex));
    const crossings = new Map<string, number>();
    const addCrossing = (first: number, second: number) => {
      const fraction = getDistance(first) / (getDistance(first) - getDistance(second));
      for (const { size, values } of arrays) {
        for (let component = 0; component < size; component++) {
          const start = values[size * first + component];
          values.push(start + fraction * (values[size * second + component] - start));
        }
      }
      return positions.length / 3 - 1;
    };
    const sliced: number[] = [];
    const addTriangle = (triangle: number[]): void => {
      const edge = [0, 1, 2].find((i) => getSide(triangle[i]) * getSide(triangle[(i + 1) % 3]) < 0);
      if (edge === undefined) return void sliced.push(...triangle);
      const [a, b, c] = [0, 1, 2].map((step) => triangle[(edge + step) % 3]);
      const middle = crossings.getOrInsertComputed(a < b ? `${a},${b}` : `${b},${a}`, () =>
        addCrossing(a, b),
      );
      addTriangle([a, middle, c]);
      addTriangle([middle, b, c]);
    };
    for (let corner = 0; corner < indices.length; corner += 3) {
      addTriangle(indices.slice(corner, corner + 3));
    }
    indices = sliced;
  }
  const entries = arrays.map(({ semantic, values }) => [semantic, Float32Array.from(values)]);
  return {
    ...primitive,
    attributes: Object.fromEntries(entries),
    indices: Uint32Array.from(indices),
  };
}

/** The triangles of `primitive` that start at `corners`, with only the vertices that they use. */
export function selectTriangles(
  primitive: MeshPrimitive,
  corners: readonly number[],
): MeshPrimitive {
  const newIndices = new Map<number, number>();
  const indices = Uint32Array.from(
    corners.flatMap((corner) => [...primitive.indices.subarray(corner, corner + 3)]),
    (vertex) => newIndices.getOrInsert(vertex, newIndices.size),
  );
  const entries = Object.entries(primitive.attributes).map(
    ([semantic, values = new Float32Array()]) => {
      const size = values.length / getVertexCount(primitive);
      const selected = new Float32Array(size * newIndices.size);
      for (const [vertex, index] of newIndices) {
        selected.set(values.subarray(size * vertex, size * (vertex + 1)), size * index);
      }
      return [semantic, selected];
    },
  );
  return { ...primitive, attributes: Object.fromEntries(entries), indices };
}
