import { LimitError } from '../core/errors.ts';
import type { CellGraph } from '../graph/cell-graph.ts';
import type { Grid } from '../grid/grid.ts';
import { getVolume, toPosition, type Vector } from '../grid/vector.ts';
import { ModuleParts } from '../model/module-parts.ts';
import { isAnchor } from '../model/variant.ts';
import { createCellLayout } from './cell-layout.ts';
import { type MeshKit, toVariant } from './mesh-kit.ts';
import { getVertexCount, type MeshPrimitive } from './mesh-module.ts';
import { ModulePlacer, type Placement } from './module-placer.ts';
import type { Transform } from './transform.ts';

/** One placed module. Its transform applies to the module as it is in its file, or to its node. */
export interface Instance extends Transform {
  /** The name of its tile. */
  readonly name: string;
  /** The position of its anchor in the output grid. */
  readonly cell: Vector;
  /** Whether its mesh is bent to fit its cells, and so is not shared. */
  readonly isDeformed: boolean;
  /** The mesh to which the transform applies. A deformed one is computed by each call. */
  getMesh(): readonly MeshPrimitive[];
}

/** The modules of an output, in the axes of glTF: x is east, y is up and z is south. */
export interface Scene {
  /** The typical distance between the centers of adjacent cells. */
  readonly cellWidth: number;
  readonly instances: readonly Instance[];
}

const MAX_CELL_COUNT = 2 ** 20;
/** A deformed vertex takes about 100 bytes while a scene is encoded. */
const MAX_DEFORMED_VERTEX_COUNT = 2 ** 24;

/** Throws a `LimitError` if an output of `size` has too many cells for a scene. */
export function checkSceneSize(size: Vector): void {
  checkCount(getVolume(size), MAX_CELL_COUNT, 'cells');
}

function checkCount(count: number, maxCount: number, kind: string): void {
  if (count <= maxCount) return;
  throw new LimitError(
    `A scene may have at most ${maxCount.toLocaleString('en')} ${kind}; received ` +
      `${count.toLocaleString('en')}. Reduce \`size\`.`,
  );
}

/**
 * Places the module of each tile of an output.
 *
 * @param topology The one that `grid` was generated on, if any.
 */
export function createScene(grid: Grid<unknown>, kit: MeshKit, topology?: CellGraph): Scene {
  checkSceneSize(grid.size);
  const layout = createCellLayout(kit, grid.size, topology);
  const placer = new ModulePlacer(kit, layout);
  const variants = grid.values.map(toVariant);
  const parts = ModuleParts.of(kit.model.palette.values, kit.model.neighborhood);
  const graph = parts && topology?.labelFor(kit.model);
  // On a grid, the anchor alone determines the transform of a module.
  const listCells = (anchor: number) =>
    parts && graph
      ? [
          ...parts.listInstanceCells(
            anchor,
            graph.topology.neighbors,
            graph.sides,
            (it) => variants[it],
          ),
        ]
      : [anchor];
  const instances: Instance[] = [];
  variants.forEach((variant, index) => {
    const { name } = variant;
    const art = kit.artByName.get(name);
    // A report draws each tile alone, and so needs the module of any part.
    if (!art?.module.primitives.length || (!isAnchor(variant) && variants.length > 1)) return;
    const placements = listCells(index).map((cell): Placement => [cell, variants[cell]]);
    const transform = placer.getTransform(art, placements[0]);
    const isDeformed = layout.isSurface && !placer.isRigid(art, placements, transform);
    instances.push({
      name,
      cell: toPosition(grid.size, index),
      ...transform,
      isDeformed,
      getMesh: () =>
        isDeformed ? placer.deformMesh(art, placements, transform) : placer.getSharedMesh(art),
    });
  });
  return { cellWidth: kit.cellWidth * layout.scale, instances };
}

/** The mesh of each instance. Throws a `LimitError` if the deformed ones are too large to hold. */
export function listMeshes({ instances }: Scene): (readonly MeshPrimitive[])[] {
  let vertexCount = 0;
  for (const group of Map.groupBy(
    instances.filter((it) => it.isDeformed),
    (it) => it.name,
  ).values()) {
    for (const primitive of group[0].getMesh())
      vertexCount += group.length * getVertexCount(primitive);
  }
  checkCount(vertexCount, MAX_DEFORMED_VERTEX_COUNT, 'deformed vertices');
  return instances.map((instance) => instance.getMesh());
}
