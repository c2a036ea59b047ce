import type { Warn } from '../../src/core/diagnostic.ts';
import { type Art, channelsOf, isometric, TRANSPARENT, toRgba } from '../../src/formats/index.ts';
import { Palette } from '../../src/grid/palette.ts';
import { resampleNearest } from '../../src/grid/resample.ts';
import { createVector, getVolume, toIndex, toPosition } from '../../src/grid/vector.ts';
import { Grid, stitch, type Vector } from '../../src/index.ts';
import { flattenCells } from '../../src/job/encode-output.ts';
import type { LoadedInputs } from '../../src/job/inputs.ts';
import { buildMesh, type Mesh } from '../../src/render/mesh.ts';
import { toImageData } from './image-data.ts';
import type { Renderable } from './renderable.ts';
import { createSourceRenderer, type SourceRenderer } from './source-renderer.ts';

/** Sprites are downscaled so that a view has at most this many pixels or voxels. */
const MAX_VIEW_VOLUME = 2 ** 21;

/** Renders grids of a model's values by copying sprites, each of which is rendered once. */
export class CellRenderer {
  readonly renderSource: SourceRenderer;
  readonly is3D: boolean;
  /** Whether cells lie in aligned rows and columns. A map's cells may overlap or be staggered. */
  readonly isOrthogonal: boolean;
  /** The size of one rendered cell, in pixels or voxels. */
  readonly cellSize: Vector;
  readonly #palette: Palette<unknown>;
  /** By palette index: the art at full resolution. */
  readonly #sprites: Art[];
  /** By palette index: the top view at `cellSize`, as RGBA bytes. */
  readonly #spritePixels: Uint8Array[];
  /** By palette index: the voxels at `cellSize`, as indices into `#colors`. */
  readonly #spriteVoxels: number[][];
  readonly #colors = new Palette([TRANSPARENT]);

  private constructor(
    inputs: LoadedInputs,
    renderSource: SourceRenderer,
    sprites: Art[],
    maxCellCount: number,
    isOrthogonal: boolean,
  ) {
    const { size } = sprites[0];
    this.renderSource = renderSource;
    this.isOrthogonal = isOrthogonal;
    this.is3D = !inputs.is2D || size[2] > 1;
    const volumeRatio = (maxCellCount * getVolume(size)) / MAX_VIEW_VOLUME;
    const divisor = Math.max(1, size[2] > 1 ? Math.cbrt(volumeRatio) : Math.sqrt(volumeRatio));
    this.cellSize = createVector((axis) => Math.max(1, Math.floor(size[axis] / divisor)));
    this.#palette = inputs.model.palette;
    this.#sprites = sprites;
    const resampled = sprites.map((sprite) => resampleNearest(sprite, this.cellSize));
    this.#spritePixels = resampled.map((sprite) => toRgba(projectTopView(sprite)));
    this.#spriteVoxels = resampled.map(({ values }) =>
      values.map((color) => this.#colors.add(color)),
    );
  }

  /** @param maxCellCount The number of cells in the largest view to be rendered. */
  static async create(
    inputs: LoadedInputs,
    warn: Warn,
    maxCellCount: number,
  ): Promise<CellRenderer> {
    const { values } = inputs.model.palette;
    const renderSource = await createSourceRenderer(inputs, warn);
    const renderCells = (cells: Grid<unknown>) => renderSource(flattenCells(inputs, cells));
    const sprites: Art[] = [];
    for (const value of values) sprites.push(await renderCells(new Grid(1, [value])));
    const probe = await renderCells(Grid.from([3, 2], () => values[0]));
    const isOrthogonal =
      probe.width === 3 * sprites[0].width && probe.height === 2 * sprites[0].height;
    return new CellRenderer(inputs, renderSource, sprites, maxCellCount, isOrthogonal);
  }

  /** The top view of a cell that holds `value`, as RGBA bytes. */
  getPixels(value: unknown): Uint8Array {
    return this.#spritePixels[this.#palette.indexOf(value)];
  }

  /** Renders a small grid at full resolution; in 3D, as an isometric projection. */
  renderThumbnail(cells: Grid<unknown>): ImageData {
    const { size } = this.#sprites[0];
    const art = stitch(
      cells.map((value) => resampleNearest(this.#sprites[this.#palette.indexOf(value)], size)),
    );
    return toImageData(this.is3D ? isometric(art) : art);
  }

  /** Cells whose value is not in the palette are transparent. */
  renderCells(cells: Grid<unknown>): Renderable {
    return this.is3D ? { mesh: this.#buildMesh(cells) } : { image: this.renderLayer(cells) };
  }

  /** Renders one layer. `getUnassignedPixels` supplies the cells that hold `undefined`. */
  renderLayer(
    { values, width, height }: Grid<unknown>,
    getUnassignedPixels?: (index: number) => ArrayLike<number> | undefined,
  ): ImageData {
    const [cellWidth, cellHeight] = this.cellSize;
    const image = new ImageData(width * cellWidth, height * cellHeight);
    const { data } = image;
    const rowBytes = 4 * cellWidth;
    values.forEach((value, index) => {
      const pixels = value === undefined ? getUnassignedPixels?.(index) : this.getPixels(value);
      if (!pixels) return;
      let target = rowBytes * ((index % width) + width * cellHeight * Math.floor(index / width));
      for (let row = 0, source = 0; row < cellHeight; row++, target += width * rowBytes) {
        for (let byte = 0; byte < rowBytes; byte++) data[target + byte] = pixels[source++];
      }
    });
    return image;
  }

  #buildMesh(cells: Grid<unknown>): Mesh {
    const [width, height, depth] = this.cellSize;
    const size = createVector((axis) => cells.size[axis] * this.cellSize[axis]);
    const colorIndices = new Int32Array(getVolume(size));
    cells.values.forEach((value, index) => {
      const voxels = this.#spriteVoxels[this.#palette.indexOf(value)];
      if (!voxels) return;
      const [column, row, layer] = toPosition(cells.size, index);
      for (let z = 0, source = 0; z < depth; z++) {
        for (let y = 0; y < height; y++) {
          const target = toIndex(size, column * width, row * height + y, layer * depth + z);
          for (let x = 0; x < width; x++) colorIndices[target + x] = voxels[source++];
        }
      }
    });
    return buildMesh({ size, ids: colorIndices, colors: this.#colors.values.map(channelsOf) });
  }
}

/** The color of the highest non-empty voxel in each column. */
function projectTopView(art: Art): Art {
  return Grid.from([art.width, art.height], (x, y) => {
    const column = art.crop([x, y], [1, 1, art.depth]).values;
    return column.findLast((color) => color !== TRANSPARENT) ?? TRANSPARENT;
  });
}
