import { getVertexCount } from '../../kit/mesh-module.ts';
import { type InputFile, wrapDecodeErrors } from '../file.ts';
import { readGltfDocument } from './document.ts';
import { listRootNodes, listSubtrees, readNodeGeometry } from './geometry.ts';

/** Every triangle of a glTF scene, in world coordinates. Vertices are not welded. */
export async function readGltfTriangles(
  file: InputFile,
): Promise<{ positions: Float32Array; indices: Uint32Array }> {
  const document = await readGltfDocument(file);
  const geometry = wrapDecodeErrors(file, 'glTF', () => readNodeGeometry(document));
  const primitives = listSubtrees(listRootNodes(document)).flatMap(
    (node) => geometry.get(node) ?? [],
  );
  const positions = new Float32Array(3 * primitives.reduce((sum, p) => sum + getVertexCount(p), 0));
  const indices = new Uint32Array(primitives.reduce((sum, p) => sum + p.indices.length, 0));
  let [firstVertex, indexCount] = [0, 0];
  for (const primitive of primitives) {
    positions.set(primitive.attributes.POSITION, 3 * firstVertex);
    for (const index of primitive.indices) indices[indexCount++] = firstVertex + index;
    firstVertex += getVertexCount(primitive);
  }
  return { positions, indices };
}
