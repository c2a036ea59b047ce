import { InputError } from '../core/errors.ts';
import type { CellShape } from '../grid/cell-shape.ts';
import type { Grid } from '../grid/grid.ts';
import { findSideAtOffset, toBoundaryFlags } from '../grid/side.ts';
import {
  areVectorsEqual,
  type Extent,
  getVolume,
  parseSize,
  toPosition,
  UNIT,
  type Vector,
  type Wrap,
} from '../grid/vector.ts';
import { Model } from '../model/model.ts';
import { findCellShape } from '../topology/cell-neighborhood.ts';
import { GraphTopology } from '../topology/graph-topology.ts';
import { Neighborhood } from '../topology/neighborhood.ts';
import type { Surface } from '../topology/surface.ts';
import { CellMapping } from './cell-mapping.ts';
import { getPlaceholderOffset } from './edge-labels.ts';
import { type EdgeDirection, type EdgeTable, stackLayers } from './edge-table.ts';
import { getImageCoordinates } from './image-coordinates.ts';
import { checkModel } from './model-checks.ts';
import { deriveAdjacency } from './rotated-rules.ts';

export type CellGraphName = 'graph' | 'triangle' | 'irregular' | 'sphere' | 'mesh';

/** The boundary flags of east, west, south and north. */
export const LATERAL_FLAGS = 0b1111;

interface CellGraphData {
  readonly name: CellGraphName;
  readonly size: Vector;
  readonly extent?: Vector;
  readonly wrap?: Wrap;
  /** Absent if the cells have no geometry. They then have no layers either. */
  readonly cells?: { readonly surface: Surface; readonly shape: CellShape };
  /** For each cell of one layer, the sides of the output that it lies on. */
  readonly boundaryFlags: Uint8Array;
  /** The edges within one layer. */
  labelEdges(model: Model<unknown>): EdgeTable;
}

/** A graph whose edges are labeled for one model. */
export interface LabeledGraph<T> {
  readonly name: CellGraphName;
  /** The same tiles as the original model, with the directions of `topology`. */
  readonly model: Model<T>;
  /** It has no mask. */
  readonly topology: GraphTopology;
  /** For each direction, the name of the original model's direction by which it leaves a cell. */
  readonly sides: readonly string[];
  readonly originalNeighborhood: Neighborhood;
}

/** The options of a solver that concern its cells. */
interface LayoutOptions {
  readonly size?: Extent | undefined;
  readonly wrap?: Wrap | undefined;
  readonly coherence?: number | undefined;
  readonly refine?: number | undefined;
  readonly mask?: ((position: Vector) => boolean) | undefined;
}

/**
 * Cells that are not a square or hexagonal grid: the value of the option `topology`. Its outputs are
 * grids of `size`. The value at flat index `i` is that of face `i % faceCount`, in layer
 * `Math.floor(i / faceCount)`.
 */
export class CellGraph {
  readonly name: CellGraphName;
  /** `[faceCount, 1, layerCount]`, or for triangles `[width, height, layerCount]`. */
  readonly size: Vector;
  /** The `size` in a recipe that gives these cells. */
  readonly extent: Vector;
  readonly wrap: Wrap;
  /** The corners and normals of the faces. A graph from a list of edges has none. */
  readonly surface: Surface | undefined;
  readonly #data: CellGraphData;
  readonly #labeledGraphs = new WeakMap<object, LabeledGraph<unknown>>();

  constructor(data: CellGraphData) {
    this.name = data.name;
    this.size = data.size;
    this.extent = data.extent ?? data.size;
    this.wrap = data.wrap ?? 'none';
    this.surface = data.cells?.surface;
    this.#data = data;
  }

  /** The number of cells in one layer. */
  get faceCount(): number {
    return this.size[0] * this.size[1];
  }

  get cellCount(): number {
    return getVolume(this.size);
  }

  /** Reads `image` by position, at the center of each face. It is stretched to cover the surface. */
  createSampler<T>(image: Grid<T>): (position: Vector) => T {
    const { name, size, surface } = this;
    if (!surface) {
      throw new InputError('The cells of a graph have no coordinates in an image.', {
        code: 'inapplicable-option',
      });
    }
    const coordinates = getImageCoordinates(surface, name === 'sphere');
    const toPixel = (fraction: number, axis: number) =>
      Math.min(Math.floor(fraction * image.size[axis]), image.size[axis] - 1);
    return ([x, y, z]) => {
      const start = 2 * (x + y * size[0]);
      return image.get(
        toPixel(coordinates[start], 0),
        toPixel(coordinates[start + 1], 1),
        toPixel((z + 0.5) / size[2], 2),
      );
    };
  }

  /** The graph with the directions and rules of `model`. Throws if the model does not fit it. */
  labelFor<T>(model: Model<T>): LabeledGraph<T> {
    const graph = this.#labeledGraphs.getOrInsertComputed(model, () => this.#createLabeled(model));
    return graph as LabeledGraph<T>;
  }

  /**
   * What a solver searches. It is a method so that a program with only grids does not bundle it.
   * Throws if one of `options` has no meaning on this graph.
   */
  createLayout<T>(original: Model<T>, options: LayoutOptions) {
    this.#checkOptions(options);
    const { size, wrap } = this;
    const { mask } = options;
    const graph = this.labelFor(original);
    const maskedPositions =
      mask &&
      new Uint8Array(this.cellCount).map((_, cell) => Number(!mask(toPosition(size, cell))));
    return {
      model: graph.model,
      mapping: new CellMapping(size, UNIT, wrap),
      topology: maskedPositions
        ? graph.topology.withMask((cell) => maskedPositions[cell] === 1)
        : graph.topology,
      maskedPositions,
      links: [],
      synthesis: undefined,
      graph,
    };
  }

  #checkOptions({ size = this.size, wrap = this.wrap, coherence, refine }: LayoutOptions): void {
    const [option, reason] =
      [
        ['size', 'has its own size', !areVectorsEqual(parseSize(size), this.size)],
        ['wrap', 'has its own edges', wrap !== this.wrap],
        ['coherence', 'has no windows to match with the samples', coherence],
        ['refine', 'has no windows to match with the samples', refine],
      ].find(([, , isGiven]) => isGiven) ?? [];
    if (typeof option !== 'string') return;
    throw new InputError(
      `\`${option}\` does not apply to \`topology\` ${this.name}, which ${reason}.`,
      { code: 'inapplicable-option', suggestion: { option, value: null } },
    );
  }

  #createLabeled(model: Model<unknown>): LabeledGraph<unknown> {
    const { name, size, faceCount } = this;
    const { cells, labelEdges } = this.#data;
    const { neighborhood, data } = model;
    const boundaryFlags = new Uint8Array(this.cellCount);
    for (let cell = 0; cell < boundaryFlags.length; cell += faceCount) {
      boundaryFlags.set(this.#data.boundaryFlags, cell);
    }
    if (cells) {
      const [up, down] = [toBoundaryFlags(['up']), toBoundaryFlags(['down'])];
      for (let face = 0; face < faceCount; face++) {
        boundaryFlags[face] |= down;
        boundaryFlags[boundaryFlags.length - 1 - face] |= up;
      }
    }
    checkModel(model, { name, layerCount: size[2], shape: cells?.shape, boundaryFlags });

    const dimensions = cells ? neighborhood.dimensions : 2;
    const layer = labelEdges(model);
    const { directions, neighbors } =
      cells && dimensions === 3 ? stackLayers(layer, cells.shape.sides.length, size[2]) : layer;
    const opposites = directions.map(({ opposite }) => opposite);
    const listColumns = (sides: readonly number[]) =>
      [...directions.keys()].filter((column) => sides.includes(directions[column].side));
    return {
      name,
      model: new Model({
        values: data.values,
        weights: data.weights,
        patterns: data.patterns,
        borders: data.borders,
        joints: data.joints?.map((joint) => ({
          ...joint,
          directions: listColumns(joint.directions),
        })),
        neighborhood: createNeighborhood(neighborhood, directions),
        observed: deriveAdjacency(model, directions, name),
      }),
      topology: new GraphTopology({ size, dimensions, opposites, neighbors, boundaryFlags }),
      sides: directions.map(({ side }) => neighborhood.describeDirection(side)),
      originalNeighborhood: neighborhood,
    };
  }
}

/** A neighborhood with a direction for each column. Only the first with each side has its offset. */
function createNeighborhood(
  original: Neighborhood,
  directions: readonly EdgeDirection[],
): Neighborhood {
  const offsets = directions.map(({ side }, column) => {
    const offset = original.offsets[side];
    const isFirst = directions.findIndex((other) => other.side === side) === column;
    return isFirst && findSideAtOffset(offset) ? offset : getPlaceholderOffset(column);
  });
  // Messages have the form "No rule allows A NAME of B".
  const isSide = (side: number) =>
    findCellShape(original) || findSideAtOffset(original.offsets[side]);
  const names = directions.map(({ side, opposite, turns }) => {
    const isUnlabeled = !turns && directions[opposite].side !== original.opposites[side];
    if (isUnlabeled) return 'across an edge';
    const name = original.describeDirection(side);
    return isSide(side) ? name : `across the "${name}" edge`;
  });
  const opposites = directions.map(({ opposite }) => opposite);
  return new Neighborhood(offsets, undefined, { names, opposites });
}
