import { getTextLabel } from '../../src/formats/source.ts';
import { getVolume } from '../../src/grid/vector.ts';
import { Grid, type Model, type Vector } from '../../src/index.ts';
import type { LoadedInputs } from '../../src/job/inputs.ts';
import type { CellRenderer } from './cell-renderer.ts';

/** A rendered value or tile. */
export interface Thumbnail {
  /** The palette index of a value, or the index of a tile. */
  readonly id: number;
  readonly name: string;
  readonly image: ImageData;
}

/** A possibly truncated list, with its length before truncation. */
export interface ThumbnailList {
  readonly thumbnails: readonly Thumbnail[];
  readonly totalCount: number;
}

/** The tiles that are allowed adjacent to one tile in one direction. */
export interface NeighborList extends ThumbnailList {
  readonly side: string;
  readonly offset: Vector;
}

/** In pixels. With more tiles than this, several tiles map to each row and column. */
const MAX_MATRIX_SIDE = 256;
const MATRIX_ENTRY_RGBA = [124, 108, 255, 255];

/** Renders the values, tiles and adjacency rules of a model. */
export class TileCatalog {
  /** By palette index: the text that names the value in a recipe. */
  readonly valueNames: string[];
  readonly #model: Model<unknown>;
  readonly #renderer: CellRenderer;
  readonly #tileThumbnails = new Map<number, Thumbnail>();

  constructor({ model, source }: LoadedInputs, renderer: CellRenderer) {
    const sampleValues = model.samples[0]?.values.map((tile) => model.valueAt(tile)) ?? [];
    this.valueNames = model.palette.values.map((value, id) => {
      if (!(value instanceof Grid)) return getTextLabel(source, value);
      return sampleValues.includes(value) ? `tile:${sampleValues.indexOf(value)}` : `copy:${id}`;
    });
    this.#model = model;
    this.#renderer = renderer;
  }

  listValues(maxCount: number): Thumbnail[] {
    return this.#model.palette.values.slice(0, maxCount).map((value, id) => ({
      id,
      name: this.valueNames[id],
      image: this.#renderer.renderThumbnail(new Grid(1, [value])),
    }));
  }

  /** At most `maxCount` of `tiles`, in descending order of weight. */
  listTiles(tiles: readonly number[], maxCount: number): ThumbnailList {
    const { weights } = this.#model;
    const listed = tiles.toSorted((a, b) => weights[b] - weights[a]).slice(0, maxCount);
    return { thumbnails: listed.map((tile) => this.#getThumbnail(tile)), totalCount: tiles.length };
  }

  /** A tile, its fraction of the total weight, and its compatible tiles in each direction. */
  getTileNeighbors(tile: number, maxCount: number) {
    const { neighborhood, weights } = this.#model;
    const neighbors: NeighborList[] = neighborhood.offsets.map((offset, direction) => ({
      side: neighborhood.describeDirection(direction),
      offset,
      ...this.listTiles(this.#model.neighborsOf(tile, offset), maxCount),
    }));
    const frequency = weights[tile] / weights.reduce((sum, weight) => sum + weight);
    return { thumbnail: this.#getThumbnail(tile), frequency, neighbors };
  }

  /**
   * One adjacency matrix for each pair of opposite directions. An entry is set where the column's
   * tile is allowed adjacent to the row's.
   */
  renderAdjacencyMatrices() {
    const { allowed, neighborhood, tileCount } = this.#model;
    const sideLength = Math.min(tileCount, MAX_MATRIX_SIDE);
    const toPixel = (tile: number) => Math.floor((tile * sideLength) / tileCount);
    return allowed.flatMap((rows, direction) => {
      if (neighborhood.opposites[direction] < direction) return [];
      const image = new ImageData(sideLength, sideLength);
      rows.forEach((row, tile) => {
        for (const neighbor of row) {
          image.data.set(MATRIX_ENTRY_RGBA, 4 * (toPixel(neighbor) + sideLength * toPixel(tile)));
        }
      });
      const pairCount = rows.reduce((sum, row) => sum + row.length, 0);
      return [{ side: neighborhood.describeDirection(direction), image, pairCount }];
    });
  }

  #getThumbnail(tile: number): Thumbnail {
    const model = this.#model;
    return this.#tileThumbnails.getOrInsertComputed(tile, () => ({
      id: tile,
      name:
        getVolume(model.window) > 1
          ? model.describeTile(tile)
          : this.valueNames[model.palette.indexOf(model.valueAt(tile))],
      image: this.#renderer.renderThumbnail(model.tile(tile)),
    }));
  }
}
