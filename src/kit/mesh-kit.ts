import { InputError } from '../core/errors.ts';
import { type CellShape, listCorners, type PlanePoint, SQUARE } from '../grid/cell-shape.ts';
import { ORIGIN, type Vector } from '../grid/vector.ts';
import { compareCells } from '../model/author/footprint.ts';
import type { Model } from '../model/model.ts';
import { isVariant, type Variant } from '../model/variant.ts';
import { findCellShape } from '../topology/cell-neighborhood.ts';
import type { Stagger } from '../topology/neighborhood.ts';
import {
  alignModule,
  createCenterFinder,
  detectCell,
  findMode,
  roundLength,
} from './cell-frame.ts';
import { createPrism } from './create-prism.ts';
import { getBounds, getHorizontalExtent, type MeshModule } from './mesh-module.ts';
import { createRotationWarp, evaluateWarp } from './warp.ts';

/** The mesh of a tile, and where its cells lie in it. */
export interface MeshArt {
  readonly module: MeshModule;
  /** The center of the floor of its anchor cell, in the coordinates of the module. */
  readonly anchor: Vector;
  /** The rotation that aligns the module with its cell, in steps of 30°. */
  readonly angle: number;
  /** Its cells, as offsets from the anchor. */
  readonly cells: readonly Vector[];
}

/** What turns the tiles of a model into a scene. Lengths are in the units of the modules. */
export interface MeshKit {
  readonly model: Model<unknown>;
  readonly shape: CellShape;
  readonly stagger: Stagger | undefined;
  /** The distance between the centers of adjacent cells. */
  readonly cellWidth: number;
  /** The distance between layers. */
  readonly cellHeight: number;
  /** By tile name. A tile without an entry is empty. */
  readonly artByName: ReadonlyMap<string, MeshArt>;
}

/** The width of a cell, or its width and the height of a layer. */
export type CellSize = number | readonly [width: number, height: number];

/** The thickness of a tile whose art is a color, in a set that has no layers. In cell widths. */
const SLAB_THICKNESS = 0.05;

/** A value of a tile set as a variant. The tiles of `rules` are plain names. */
export function toVariant(value: unknown): Variant<unknown> {
  return isVariant(value) ? value : { name: String(value ?? ''), turns: 0, mirrored: false };
}

/** The cells of each tile, as offsets from its anchor, in the order of its lists of labels. */
export function listCellsByName({ palette }: Model<unknown>): Map<string, Vector[]> {
  const groups = Map.groupBy(palette.values.map(toVariant), ({ name }) => name);
  return new Map(
    groups.entries().map(([name, variants]) => {
      const parts = new Map(variants.map(({ part = ORIGIN }) => [String(part), part]));
      return [name, [...parts.values()].sort(compareCells)];
    }),
  );
}

/** The position of the cell at `offset` relative to the anchor, in x and z. In cell widths. */
export function locatePart([x, y]: Vector, { staggerAxis }: CellShape): PlanePoint {
  const lineSpacing = Math.sqrt(3) / 2;
  if (!staggerAxis) return [x, y];
  return staggerAxis === 'y' ? [x + y / 2, y * lineSpacing] : [x * lineSpacing, y + x / 2];
}

/**
 * Fits modules to the cells of `model`.
 *
 * @param artByName For each tile, a module or a color, which fills the cell.
 * @param cellSize Measured from the modules by default.
 */
export function createMeshKit(
  model: Model<unknown>,
  artByName: ReadonlyMap<string, MeshModule | string>,
  cellSize?: CellSize,
): MeshKit {
  const { neighborhood } = model;
  const shape = findCellShape(neighborhood) ?? SQUARE;
  const modules = [...new Set(artByName.values())].filter((art) => typeof art !== 'string');
  const [cellWidth = measureCellWidth(modules, shape), statedHeight] = [cellSize ?? []].flat();
  if (
    !(cellWidth > 0 && cellWidth <= 1e9 && (statedHeight ?? 1) > 0 && (statedHeight ?? 1) <= 1e9)
  ) {
    throw new InputError(
      `"cellSize" must be above 0 and at most 1e9; received ${cellSize ?? cellWidth}.`,
      { code: 'invalid-option' },
    );
  }
  const cellHeight = statedHeight ?? measureLayerHeight(model, artByName, cellWidth);
  const cell = { shape, width: cellWidth };
  const alignments = modules.map((module) => alignModule(module, cell));
  const findCenter = createCenterFinder(
    alignments.map(({ module }) => module),
    cell,
  );
  const cellsByName = listCellsByName(model);
  const fitArt = (name: string, art: MeshModule | string): MeshArt => {
    const cells = cellsByName.get(name) ?? [ORIGIN];
    const offsets = cells.map((part) => locatePart(part, shape));
    if (typeof art === 'string') {
      const is2D = neighborhood.dimensions === 2;
      const primitives = cells.map(([, , layer], index) => {
        const outline = listCorners(shape).map(
          ([x, z]): PlanePoint => [
            (x + offsets[index][0]) * cellWidth,
            (z + offsets[index][1]) * cellWidth,
          ],
        );
        const bottom = is2D ? -SLAB_THICKNESS * cellWidth : layer * cellHeight;
        return createPrism(outline, bottom, is2D ? 0 : bottom + cellHeight, art);
      });
      return {
        module: { name, path: art, primitives, pivot: ORIGIN },
        anchor: ORIGIN,
        angle: 0,
        cells,
      };
    }
    const [rangeX, rangeZ] = [0, 1].map((axis) =>
      [Math.min, Math.max].map((select) => select(...offsets.map((offset) => offset[axis]))),
    );
    const { module: aligned, angle } = alignments[modules.indexOf(art)];
    const [x, z] = findCenter(aligned, [1 + rangeX[1] - rangeX[0], 1 + rangeZ[1] - rangeZ[0]]);
    const getMiddle = ([min, max]: number[]) => (cellWidth * (min + max)) / 2;
    const anchor: Vector = [x - getMiddle(rangeX), 0, z - getMiddle(rangeZ)];
    return {
      module: art,
      anchor: evaluateWarp(createRotationWarp(-angle), anchor)[3],
      angle,
      cells,
    };
  };
  return {
    model,
    shape,
    stagger: neighborhood.stagger,
    cellWidth,
    cellHeight,
    artByName: new Map([...artByName].map(([name, art]) => [name, fitArt(name, art)])),
  };
}

/** The width of the cell that the modules fill, or else the most frequent of the wider extents. */
function measureCellWidth(modules: readonly MeshModule[], shape: CellShape): number {
  const cell = detectCell(modules, shape);
  const extents = modules.map(({ primitives }) => getHorizontalExtent(getBounds(primitives)));
  const maxExtent = Math.max(0, ...extents);
  const common =
    findMode(
      extents.filter((extent) => extent > maxExtent / 2),
      maxExtent / 100,
    ) ?? 0;
  // Posts and chimneys have square footprints too, among walls that span the real cell.
  const isProp =
    cell && extents.filter((extent) => extent > 1.5 * cell.width).length > modules.length / 2;
  return cell && !isProp ? cell.width : roundLength(common);
}

/** The most frequent distance that puts a module on top of one that the rules allow below it. */
function measureLayerHeight(
  model: Model<unknown>,
  artByName: ReadonlyMap<string, MeshModule | string>,
  cellWidth: number,
): number {
  const up = model.neighborhood.offsets.findIndex((offset) => String(offset) === '0,0,1');
  const boundsByName = new Map(
    [...artByName].flatMap(([name, art]) =>
      typeof art === 'string' ? [] : [[name, getBounds(art.primitives)] as const],
    ),
  );
  const distances = new Map<string, number>();
  model.allowed[up]?.forEach((tilesAbove, tile) => {
    const lower = toVariant(model.valueAt(tile));
    for (const tileAbove of tilesAbove) {
      const upper = toVariant(model.valueAt(tileAbove));
      const [top, bottom] = [boundsByName.get(lower.name)?.max, boundsByName.get(upper.name)?.min];
      const layerCount = 1 + (lower.part?.[2] ?? 0) - (upper.part?.[2] ?? 0);
      if (!top || !bottom || layerCount < 1 || !(top[1] > bottom[1])) continue;
      distances.set(JSON.stringify([lower.name, upper.name]), (top[1] - bottom[1]) / layerCount);
    }
  });
  // A floor that is thinner than this is not what separates layers.
  const heights = [...distances.values()].filter((distance) => distance > cellWidth / 5);
  return roundLength(findMode(heights, cellWidth / 100) ?? cellWidth);
}
