import { InputError } from '../core/errors.ts';
import type { CellGraph } from './cell-graph.ts';
import { checkCellCount } from './edge-table.ts';
import { createMeshError, unifyWinding } from './half-edges.ts';
import { createQuadTopology } from './quad-topology.ts';
import { recoverQuads } from './recover-quads.ts';
import { parseCount, subdivideQuads } from './subdivide-quads.ts';
import { weldVertices } from './weld-vertices.ts';

/** The options of `createMeshTopology`. It takes either `quads` or `triangles`. */
export interface MeshOptions {
  /** x, y and z of each vertex, with y up. Vertices at the same position are merged. */
  positions: ArrayLike<number>;
  /** 4 vertex indices for each face, counterclockwise as seen from outside. */
  quads?: ArrayLike<number>;
  /** 3 vertex indices for each half of a quad, in any order. */
  triangles?: ArrayLike<number>;
  /** Splits each quad into this many rows and columns of cells. Default 1. */
  subdivisions?: number;
  /** The number of layers, along the normals. Default 1. */
  layers?: number;
}

/**
 * The faces of a quad mesh, numbered in the order of `quads`, or of their first `triangles`.
 *
 * @example
 * const topology = createMeshTopology({ positions, triangles: indices, layers: 3 });
 */
export function createMeshTopology(options: MeshOptions): CellGraph {
  const { quads, triangles } = options;
  const indices = quads ?? triangles;
  if (!indices || (quads && triangles)) {
    throw createArrayError('A mesh must have either `quads` or `triangles`.');
  }
  const layerCount = parseCount('layers', options.layers);
  const count = parseCount('subdivisions', options.subdivisions);
  checkCellCount((indices.length / (quads ? 4 : 6)) * count * count * layerCount);
  const positions = Float64Array.from(options.positions ?? []);
  if (positions.length % 3 !== 0 || !positions.every(Number.isFinite)) {
    throw createArrayError('`positions` must have 3 finite numbers for each vertex.');
  }
  const sideCount = quads ? 4 : 3;
  const corners = parseFaces(indices, sideCount, positions);
  const mesh = { sideCount, positions, corners };
  unifyWinding(mesh);
  const cells = subdivideQuads(quads ? mesh : recoverQuads(mesh), count);
  return createQuadTopology('mesh', cells, [count, count, layerCount]);
}

/** The welded vertices of the faces. A triangle with a repeated vertex has no area and is dropped. */
function parseFaces(
  indices: ArrayLike<number>,
  sideCount: number,
  positions: Float64Array,
): Int32Array {
  const weldedVertices = weldVertices(positions);
  const corners: number[] = [];
  for (let first = 0; first < indices.length; first += sideCount) {
    const face: number[] = [];
    for (let index = first; index < first + sideCount; index++) {
      const vertex = weldedVertices[indices[index]];
      if (vertex === undefined) {
        throw createArrayError(
          `Each face must have ${sideCount} vertex indices from 0 to ${weldedVertices.length - 1}; ` +
            `received ${indices[index] ?? 'nothing'} at index ${index}.`,
        );
      }
      if (!face.includes(vertex)) face.push(vertex);
    }
    if (face.length === sideCount) corners.push(...face);
    else if (sideCount === 4) {
      const mesh = { sideCount, positions, corners: Int32Array.from(face) };
      throw createMeshError(mesh, face[0], 'two corners of a face coincide', 'Separate them.');
    }
  }
  if (corners.length === 0) throw createArrayError('The mesh of `topology` has no faces.');
  return new Int32Array(corners);
}

function createArrayError(message: string): InputError {
  return new InputError(message, { code: 'invalid-mesh' });
}
