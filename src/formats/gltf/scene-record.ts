import { InputError } from '../../core/errors.ts';
import type { CellGraph } from '../../graph/cell-graph.ts';
import { Grid } from '../../grid/grid.ts';
import {
  areVectorsEqual,
  containsPosition,
  getVolume,
  parseSize,
  toIndex,
  type Vector,
} from '../../grid/vector.ts';
import { createCellLayout } from '../../kit/cell-layout.ts';
import { type MeshKit, toVariant } from '../../kit/mesh-kit.ts';
import { ModulePlacer } from '../../kit/module-placer.ts';
import { checkSceneSize, type Scene } from '../../kit/scene.ts';
import { toMatrix } from '../../kit/transform.ts';
import { isAnchor } from '../../model/variant.ts';
import { createTopologyHeader, type TopologyHeader } from '../json/cells-codec.ts';
import { formatVariantName } from '../tile-set/variant-source.ts';

/** What a scene file holds beside its instances, so that the grid of tiles can be read back. */
export interface SceneRecord {
  readonly format: typeof SCENE_FORMAT;
  readonly version: number;
  readonly size: Vector;
  readonly topology?: TopologyHeader | undefined;
  /** For each tile in cells that have no instance: the start and length of each run of flat indices. */
  readonly otherCells: Readonly<Record<string, readonly number[]>>;
}

/** An instance as a file states it. Nothing about it has been checked. */
export interface StoredInstance {
  readonly name: unknown;
  readonly cell: Vector;
  /** The images of the three axes and of the origin. */
  readonly matrix: readonly number[];
}

export const SCENE_FORMAT = 'tilewave-scene';
const SCENE_VERSION = 1;
/** How far a stored transform may be from the exact one, in cell widths. */
const TRANSFORM_TOLERANCE = 1e-3;

function formatValue(value: unknown): string {
  return formatVariantName(toVariant(value));
}

export function createSceneRecord(
  grid: Grid<unknown>,
  { instances }: Scene,
  graph?: CellGraph,
): SceneRecord {
  const hasInstance = new Uint8Array(grid.values.length);
  for (const { cell } of instances) hasInstance[toIndex(grid.size, ...cell)] = 1;
  const runsByLabel = new Map<string, number[]>();
  grid.values.forEach((value, index) => {
    if (hasInstance[index]) return;
    const runs = runsByLabel.getOrInsert(formatValue(value), []);
    if (runs[runs.length - 2] + runs[runs.length - 1] === index) runs[runs.length - 1]++;
    else runs.push(index, 1);
  });
  const otherCells = Object.fromEntries(runsByLabel);
  const topology = graph && createTopologyHeader(graph);
  return { format: SCENE_FORMAT, version: SCENE_VERSION, size: grid.size, topology, otherCells };
}

/**
 * The tiles of a scene, recovered from the name and the transform of each instance. A cell whose
 * instance is missing, repeated or displaced gets a description as its value, which no model has.
 */
export function restoreGrid(
  record: SceneRecord | undefined,
  instances: readonly StoredInstance[],
  kit: MeshKit,
  values: readonly unknown[],
  topology: CellGraph | undefined,
): Grid<unknown> {
  if (record?.format !== SCENE_FORMAT) {
    throw new InputError('The file is not a scene that was generated from meshes.', {
      code: 'unsupported-format',
    });
  }
  if (record.version !== SCENE_VERSION) {
    throw new InputError(`The scene's "version" must be 1; received ${record.version}.`, {
      code: 'unsupported-version',
    });
  }
  const size = parseSize(record.size, 'size of the scene');
  checkSceneSize(size);
  if (topology && !areVectorsEqual(size, topology.size)) {
    throw new InputError(
      `Its ${getVolume(size)} cells are not the ${topology.cellCount} of the ${topology.name} \`topology\`.`,
      { code: 'topology-mismatch' },
    );
  }
  const missing = 'no instance';
  const cells: unknown[] = Array(getVolume(size)).fill(missing);
  const valuesByLabel = new Map(values.map((value) => [formatValue(value), value]));
  for (const [label, runs] of Object.entries(record.otherCells)) {
    for (let run = 0; run < runs.length; run += 2) {
      cells.fill(valuesByLabel.get(label) ?? label, runs[run], runs[run] + runs[run + 1]);
    }
  }
  const layout = createCellLayout(kit, size, topology);
  const placer = new ModulePlacer(kit, layout);
  const valuesByName = Map.groupBy(
    values.filter((value) => isAnchor(toVariant(value))),
    (value) => toVariant(value).name,
  );
  for (const { name, cell, matrix } of instances) {
    if (!(cell.every(Number.isInteger) && containsPosition(size, cell))) {
      throw new Error(`the cell ${cell} of "${name}" is outside of the scene`);
    }
    const index = toIndex(size, ...cell);
    const art = kit.artByName.get(String(name));
    const isPlacedAs = (value: unknown) =>
      art &&
      toMatrix(placer.getTransform(art, [index, toVariant(value)])).every(
        (expected, entry) =>
          Math.abs(expected - matrix[entry]) <=
          TRANSFORM_TOLERANCE * layout.scale * (entry < 9 ? 1 : kit.cellWidth),
      );
    cells[index] =
      cells[index] === missing
        ? (valuesByName.get(String(name))?.find(isPlacedAs) ?? `${name}, displaced or unknown`)
        : 'several instances';
  }
  return new Grid(size, cells);
}
