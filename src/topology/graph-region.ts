import { clamp } from '../core/clamp.ts';
import type { FaceGraph } from './face-graph.ts';
import type { Region } from './topology.ts';

/** The layers from `start` up to, and excluding, `end`. */
type LayerRange = readonly [start: number, end: number];

/**
 * Some faces of a graph, in a range of layers. Its size is measured as that of a square with as
 * many faces, so the search's radii and block sizes cover as many cells as they do on a grid,
 * whatever the degree of the graph.
 */
export class GraphRegion implements Region {
  readonly #graph: FaceGraph;
  readonly #originCell: number;
  readonly #faces: Int32Array;
  readonly #layers: LayerRange;

  /** @param faces Distinct faces, the nearest to the origin first. */
  constructor(graph: FaceGraph, originCell: number, faces: Int32Array, layers: LayerRange) {
    this.#graph = graph;
    this.#originCell = originCell;
    this.#faces = faces;
    this.#layers = layers;
  }

  /** The region of `faces`, which may be in any order. */
  static create(
    graph: FaceGraph,
    originCell: number,
    faces: Int32Array,
    layers: LayerRange,
  ): GraphRegion {
    const sortedFaces = graph.sortFaces(faces, originCell % graph.faceCount);
    return new GraphRegion(graph, originCell, sortedFaces, layers);
  }

  get cellCount(): number {
    return this.#faces.length * (this.#layers[1] - this.#layers[0]);
  }

  get diameter(): number {
    return Math.max(Math.ceil(Math.sqrt(this.#faces.length)), this.#layers[1] - this.#layers[0]);
  }

  /** Lists whole columns. Blocks of them would make the front ragged, which causes conflicts. */
  listCells(): number[] {
    const faces = this.#faces;
    const layerStarts = this.#splitLayers(1).map(([layer]) => layer * this.#graph.faceCount);
    const cells = new Array<number>(this.cellCount);
    for (let rank = 0; rank < layerStarts.length; rank++) {
      for (let index = 0; index < faces.length; index++) {
        cells[index * layerStarts.length + rank] = layerStarts[rank] + faces[index];
      }
    }
    return cells;
  }

  expand(margin: number): GraphRegion {
    if (margin === 0) return this;
    const graph = this.#graph;
    const width = Math.sqrt(this.#faces.length) + 2 * margin;
    const [start, end] = this.#layers;
    return GraphRegion.create(
      graph,
      this.#originCell,
      graph.growFaces(this.#faces, Math.ceil(width * width)),
      [Math.max(0, start - margin), Math.min(graph.layerCount, end + margin)],
    );
  }

  partition(blockSize: number): GraphRegion[] {
    const graph = this.#graph;
    const ranges = this.#splitLayers(blockSize);
    const { starts, items } = graph.groupFaces(this.#faces, blockSize * blockSize);
    return Array.from(starts.subarray(1), (end, group) => items.subarray(starts[group], end))
      .flatMap((faces) =>
        ranges.map((layers) => new GraphRegion(graph, this.#originCell, faces, layers)),
      )
      .reverse();
  }

  /** Ranges of at most `length` layers: upward from the one nearest to the origin, then downward. */
  #splitLayers(length: number): LayerRange[] {
    const [start, end] = this.#layers;
    const originLayer = Math.floor(this.#originCell / this.#graph.faceCount);
    const first = clamp(originLayer - (length >> 1), start, Math.max(start, end - length));
    const ranges: LayerRange[] = [];
    for (let layer = first; layer < end; layer += length) {
      ranges.push([layer, Math.min(end, layer + length)]);
    }
    for (let layer = first; layer > start; layer -= length) {
      ranges.push([Math.max(start, layer - length), layer]);
    }
    return ranges;
  }
}
