import type { PolygonMesh } from './half-edges.ts';

const ITERATION_COUNT = 16;
/** Above 1, each step overshoots, which halves the number of iterations. */
const STEP_FACTOR = 1.5;

/**
 * Makes the quads that fill a `width` by `height` rectangle in y = 0 more nearly equal squares, in
 * place. Each iteration fits a square of the mean area to every quad, and moves each vertex toward
 * the mean of its squares' corners. A vertex on a side of the rectangle moves only along that side.
 */
export function relaxQuads(
  { positions, corners }: PolygonMesh,
  width: number,
  height: number,
): void {
  const circumradius = Math.sqrt((2 * width * height) / corners.length);
  const valences = new Uint8Array(positions.length / 3);
  for (let corner = 0; corner < corners.length; corner++) valences[corners[corner]]++;
  const factors = positions.map((coordinate, index) => {
    const isFixed = coordinate === 0 || coordinate === (index % 3 === 0 ? width : height);
    return isFixed ? 0 : STEP_FACTOR / valences[Math.floor(index / 3)];
  });
  const displacements = new Float64Array(positions.length);
  const addTarget = (start: number, x: number, z: number) => {
    displacements[start] += x - positions[start];
    displacements[start + 2] += z - positions[start + 2];
  };
  for (let iteration = 0; iteration < ITERATION_COUNT; iteration++) {
    for (let first = 0; first < corners.length; first += 4) {
      const a = 3 * corners[first];
      const b = 3 * corners[first + 1];
      const c = 3 * corners[first + 2];
      const d = 3 * corners[first + 3];
      const centerX = (positions[a] + positions[b] + positions[c] + positions[d]) / 4;
      const centerZ =
        (positions[a + 2] + positions[b + 2] + positions[c + 2] + positions[d + 2]) / 4;
      // The square's first diagonal is along the sum of the quad's, with the second rotated by 90°.
      let x = positions[a] - positions[c] - (positions[b + 2] - positions[d + 2]);
      let z = positions[a + 2] - positions[c + 2] + (positions[b] - positions[d]);
      const scale = circumradius / Math.sqrt(x * x + z * z);
      x *= scale;
      z *= scale;
      addTarget(a, centerX + x, centerZ + z);
      addTarget(b, centerX + z, centerZ - x);
      addTarget(c, centerX - x, centerZ - z);
      addTarget(d, centerX - z, centerZ + x);
    }
    for (let index = 0; index < positions.length; index++) {
      positions[index] += factors[index] * displacements[index];
      displacements[index] = 0;
    }
  }
}
