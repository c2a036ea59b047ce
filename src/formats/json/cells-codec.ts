import { InputError } from '../../core/errors.ts';
import type { CellGraph } from '../../graph/cell-graph.ts';
import { Grid } from '../../grid/grid.ts';
import { formatSize, parseSize, type Vector, WRAPS, type Wrap } from '../../grid/vector.ts';
import type { Surface } from '../../topology/surface.ts';
import { type InputFile, readJson, withFileContext } from '../file.ts';
import type { LabelCodec } from '../registration.ts';
import { JSON_GRID_CODEC } from './codec.ts';

const FORMAT = 'tilewave-cells';
const VERSION = 1;
/** Coordinates are rounded to this many significant digits. */
const PRECISION = 7;

/** The options that select a topology, as an output stores them under the key `topology`. */
export interface TopologyHeader {
  readonly name: string;
  readonly size: Vector;
  readonly wrap?: Wrap;
}

export function createTopologyHeader({ name, extent, wrap }: CellGraph): TopologyHeader {
  return { name, size: extent, ...(wrap !== 'none' && { wrap }) };
}

/** The header in `root`, the top-level record of the output `file`, if it has one. */
export function parseTopologyHeader(root: unknown, file: InputFile): TopologyHeader | undefined {
  const { topology } = Object(root);
  if (topology === undefined) return undefined;
  const { name, size, wrap } = Object(topology);
  return withFileContext(file, () => {
    if (typeof name === 'string' && Array.isArray(size) && WRAPS.includes(wrap ?? 'none')) {
      return { name, size: parseSize([size[0], size[1], size[2]], 'size of the topology'), wrap };
    }
    throw new InputError('Its "topology" must have a "name" and a "size".', {
      code: 'malformed-file',
    });
  });
}

/** Stores the value of each cell of `topology`, with the geometry of the faces. */
export function createCellsCodec(topology: CellGraph): LabelCodec<unknown> {
  return {
    ...JSON_GRID_CODEC,
    encode: (grid) => encodeCells(grid, topology),
    decode(file, is2D) {
      const root = Object(readJson(file));
      return root.format === FORMAT
        ? decodeCells(root, topology)
        : JSON_GRID_CODEC.decode(file, is2D);
    },
  };
}

/** Writes one cell, vertex or face on each line. */
function encodeCells({ values }: Grid<string>, topology: CellGraph): string {
  const { faceCount, size } = topology;
  const { positions, normals, corners, sideCount } = topology.surface as Surface;
  const formatList = (length: number, formatItem: (index: number) => string) =>
    `[\n${Array.from({ length }, (_, index) => formatItem(index)).join(',\n')}\n]`;
  const roundNumber = (value: number) =>
    Math.abs(value) < 1e-12 ? 0 : +value.toPrecision(PRECISION);
  const formatVectors = (it: Float64Array) =>
    formatList(
      it.length / 3,
      (vertex) => `[${[0, 1, 2].map((axis) => roundNumber(it[3 * vertex + axis]))}]`,
    );
  const entries = {
    format: `"${FORMAT}"`,
    version: VERSION,
    topology: JSON.stringify(createTopologyHeader(topology)),
    layers: formatList(size[2], (layer) =>
      formatList(faceCount, (face) => values[layer * faceCount + face]),
    ),
    faces: formatList(
      faceCount,
      (face) => `[${corners.subarray(face * sideCount, (face + 1) * sideCount)}]`,
    ),
    vertices: formatVectors(positions),
    normals: formatVectors(normals),
  };
  return `{${Object.entries(entries)
    .map(([key, text]) => `"${key}": ${text}`)
    .join(', ')}}\n`;
}

function decodeCells(root: Record<string, unknown>, topology: CellGraph): Grid<unknown> {
  const { version, layers, faces } = root;
  const { size, faceCount, surface } = topology;
  if (version !== VERSION) {
    throw new InputError(`Its "version" must be ${VERSION}; received ${version}.`, {
      code: 'unsupported-version',
    });
  }
  const isLayer = (layer: unknown) => Array.isArray(layer) && layer.length === Object(faces).length;
  if (!Array.isArray(faces) || !Array.isArray(layers) || !layers.every(isLayer)) {
    throw new InputError('Each of its "layers" must have one value for each of its "faces".', {
      code: 'malformed-file',
    });
  }
  if (layers.length === size[2] && faces.flat().join() === surface?.corners.join()) {
    return new Grid(size, layers.flat());
  }
  throw new InputError(
    `Its ${layers.length * faces.length} cells are not the ${faceCount * size[2]} of ` +
      `\`topology\` ${topology.name} with \`size\` ${formatSize(topology.extent)}.`,
    { code: 'topology-mismatch' },
  );
}
