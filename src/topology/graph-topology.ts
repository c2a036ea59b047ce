import { LruCache } from '../core/lru-cache.ts';
import type { Box } from '../grid/box.ts';
import { formatPoint, getVolume, toIndex, toPosition, UNIT, type Vector } from '../grid/vector.ts';
import { FaceGraph } from './face-graph.ts';
import { GraphRegion } from './graph-region.ts';
import { OUTSIDE } from './neighbor-table.ts';
import type { Mask, Region, Topology } from './topology.ts';

/** The data of a `GraphTopology`. */
export interface GraphData extends Pick<Topology, 'dimensions' | 'opposites' | 'neighbors'> {
  /** The size of the grid that stores a value for each cell. Its layers have equal edges. */
  readonly size: Vector;
  /** For each cell, the result of `getBoundaryFlags`. */
  readonly boundaryFlags: Uint8Array;
}

/** The total length of the distance tables that are cached. */
const MAX_CACHED_DISTANCES = 2 ** 22;

/** Cells whose adjacency is given by a table. */
export class GraphTopology implements Topology {
  readonly cellCount: number;
  readonly directionCount: number;
  readonly dimensions: 2 | 3;
  readonly opposites: readonly number[];
  readonly neighbors: Int32Array;
  readonly hasSelfLoops: boolean;
  readonly isMasked: Mask | undefined;
  readonly #data: GraphData;
  /** Regions ignore the mask, as they do on a grid. */
  readonly #faceGraph: FaceGraph;
  readonly #distanceTables = new LruCache<Int32Array>(MAX_CACHED_DISTANCES, ({ length }) => length);

  constructor(data: GraphData, isMasked?: Mask, faceGraph?: FaceGraph) {
    const { size, opposites, neighbors } = data;
    const directionCount = opposites.length;
    this.cellCount = getVolume(size);
    this.directionCount = directionCount;
    this.dimensions = data.dimensions;
    this.opposites = opposites;
    this.neighbors = isMasked
      ? neighbors.map((neighbor, index) =>
          neighbor === OUTSIDE || isMasked(neighbor) || isMasked(Math.floor(index / directionCount))
            ? OUTSIDE
            : neighbor,
        )
      : neighbors;
    this.hasSelfLoops = hasSelfLoops(this.neighbors, directionCount);
    this.isMasked = isMasked;
    this.#data = data;
    this.#faceGraph = faceGraph ?? new FaceGraph(neighbors, directionCount, size[0] * size[1]);
  }

  /** The same cells, without the edges of those that `isMasked`. */
  withMask(isMasked: Mask): GraphTopology {
    return new GraphTopology(this.#data, isMasked, this.#faceGraph);
  }

  getBoundaryFlags(cell: number): number {
    return this.#data.boundaryFlags[cell];
  }

  /**
   * The number of edges on a shortest path, or `cellCount` if there is no path. It is fast for
   * repeated calls with the same `to`.
   */
  getDistance(from: number, to: number): number {
    const tables = this.#distanceTables;
    return tables.getOrInsertComputed(String(to), () => {
      tables.trim();
      return this.#computeDistances(to);
    })[from];
  }

  describeCell(cell: number): string {
    return formatPoint(toPosition(this.#data.size, cell));
  }

  getWholeRegion(originCell: number): Region {
    const graph = this.#faceGraph;
    const faces = graph.getOrder(originCell % graph.faceCount);
    return new GraphRegion(graph, originCell, faces, [0, graph.layerCount]);
  }

  getRegionAround(cell: number, radius: number, originCell: number): Region {
    const box = { from: toPosition(this.#data.size, cell), size: UNIT };
    return this.getBoxRegion(box, originCell).expand(radius);
  }

  /** The region of the cells whose positions are in `box`, ordered from `originCell`. */
  getBoxRegion({ from, size }: Box, originCell: number): Region {
    const faces = new Int32Array(size[0] * size[1]).map((_, index) => {
      const [x, y] = toPosition(size, index);
      return toIndex(this.#data.size, from[0] + x, from[1] + y, 0);
    });
    return GraphRegion.create(this.#faceGraph, originCell, faces, [from[2], from[2] + size[2]]);
  }

  #computeDistances(source: number): Int32Array {
    const { cellCount, directionCount, neighbors } = this;
    const distances = new Int32Array(cellCount).fill(cellCount);
    const queue = [source];
    distances[source] = 0;
    for (const cell of queue) {
      for (let direction = 0; direction < directionCount; direction++) {
        const neighbor = neighbors[cell * directionCount + direction];
        if (neighbor === OUTSIDE || distances[neighbor] < cellCount) continue;
        distances[neighbor] = distances[cell] + 1;
        queue.push(neighbor);
      }
    }
    return distances;
  }
}

function hasSelfLoops(neighbors: Int32Array, directionCount: number): boolean {
  for (let cell = 0, index = 0; index < neighbors.length; cell++) {
    for (const end = index + directionCount; index < end; index++) {
      if (neighbors[index] === cell) return true;
    }
  }
  return false;
}
