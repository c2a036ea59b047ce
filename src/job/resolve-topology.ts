import type { Warn } from '../core/diagnostic.ts';
import { InputError } from '../core/errors.ts';
import { withFileContext } from '../formats/file.ts';
import type { Files } from '../formats/file-system.ts';
import { addSurfaceRendering } from '../formats/tile-set/surface-adapter.ts';
import type { CellGraph } from '../graph/cell-graph.ts';
import { createIrregularTopology } from '../graph/irregular.ts';
import { createMeshTopology } from '../graph/mesh.ts';
import { checkCellShape } from '../graph/model-checks.ts';
import { requiresTopology } from '../graph/requires-topology.ts';
import { createSphereTopology } from '../graph/sphere.ts';
import { createTriangleTopology } from '../graph/triangles.ts';
import { CELL_SHAPES, isHexagonName } from '../grid/cell-shape.ts';
import { type Extent, formatSize, parseSize, type Vector } from '../grid/vector.ts';
import type { OutputRecipe } from '../recipe/recipe.ts';
import { findCellShape } from '../topology/cell-neighborhood.ts';
import type { LoadedModel } from './inputs.ts';

/** The default `size` of each built-in topology. That of a mesh is 1. */
const DEFAULT_SIZES: Readonly<Record<string, Extent>> = {
  triangle: [56, 32],
  irregular: 24,
  sphere: 16,
};

/** The options that place a grid in a larger one. */
const GRID_OPTIONS = ['extend', 'at', 'seam'] as const;

/**
 * `loadedModel` on the cells that `output.topology` names, or on triangles if it names none. Throws
 * if the model or another option does not fit them.
 *
 * @param impliedSize Replaces the default size of a planar topology.
 */
export async function applyTopology<L extends LoadedModel>(
  loadedModel: L,
  output: OutputRecipe,
  files: Files,
  warn: Warn,
  impliedSize?: Extent,
): Promise<L> {
  const { model, source, sourceValues } = loadedModel;
  const { topology: name = 'triangle' } = output;
  if (name === 'square' || isHexagonName(name)) {
    const { neighborhood } = model;
    // A square grid may have any `neighbors`.
    const isMatch =
      name === 'square'
        ? !neighborhood.stagger && !requiresTopology(neighborhood)
        : findCellShape(neighborhood)?.name === name;
    if (!isMatch) checkCellShape(model, CELL_SHAPES[name], name);
    return loadedModel;
  }
  if (source.kind !== 'tile-set') {
    throw createOptionError(
      'topology',
      `${name} requires a tile set or a mesh kit. A sample is a grid of squares or hexagons.`,
    );
  }
  const option = GRID_OPTIONS.find((key) => output[key] !== undefined);
  if (option)
    throw createOptionError(
      option,
      `requires a grid, so it does not apply to \`topology\` ${name}.`,
    );
  const isPlanar = name === 'triangle' || name === 'irregular';
  const extent = output.size ?? (isPlanar ? impliedSize : undefined) ?? DEFAULT_SIZES[name] ?? 1;
  const size = resolveExtent(extent, loadedModel);
  if (source.createSceneCodec) {
    // Building millions of cells takes seconds, so their approximate number is checked first.
    const { checkSceneSize } = await import('../kit/scene.ts');
    checkSceneSize([size[0] * (name === 'sphere' ? 6 : 1), size[1], size[2]]);
  }
  const topology = await createTopology(name, size, output, files);
  // Rejects the model and the options before any file is written.
  topology.createLayout(model, { wrap: output.wrap });
  return {
    ...loadedModel,
    topology,
    source: source.createSceneCodec
      ? source
      : await addSurfaceRendering(source, sourceValues[0], topology, warn),
  };
}

/** A 3D tile set has its own number of layers, unless `extent` has three dimensions. */
function resolveExtent(extent: Extent, { source, is2D }: LoadedModel): Vector {
  const [width, height] = parseSize(extent);
  const layerCount = (typeof extent === 'object' && extent[2]) || (is2D ? 1 : source.depth);
  if (layerCount) return [width, height, layerCount];
  throw new InputError('This 3D tile set has no height, so `size` must have three dimensions.', {
    code: 'missing-option',
    suggestion: { option: 'size', value: [width, height, 6] },
  });
}

async function createTopology(
  name: string,
  size: Vector,
  { wrap }: OutputRecipe,
  files: Files,
): Promise<CellGraph> {
  if (name === 'triangle') return createTriangleTopology({ size, wrap });
  if (name === 'irregular') return createIrregularTopology({ size });
  const [count, height, layers] = size;
  if (count !== height) {
    throw new InputError(
      `\`size\` splits each face of \`topology\` ${name} into N by N cells, so it must be N, ` +
        `or NxNxLAYERS; received ${formatSize(size)}.`,
      { code: 'size-mismatch', suggestion: { option: 'size', value: count } },
    );
  }
  if (name === 'sphere') return createSphereTopology({ size: count, layers });
  const file = files.open(name);
  const { readGltfTriangles } = await import('../formats/gltf/triangles.ts');
  const { positions, indices } = await readGltfTriangles(file);
  return withFileContext(file, () =>
    createMeshTopology({ positions, triangles: indices, subdivisions: count, layers }),
  );
}

function createOptionError(option: string, predicate: string): InputError {
  return new InputError(`\`${option}\` ${predicate}`, {
    code: 'inapplicable-option',
    suggestion: { option, value: null },
  });
}
