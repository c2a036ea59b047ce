import { writeFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import type { Art } from '../src/render/art.ts';
import { toRgba } from '../src/render/color.ts';

/** The side of the square that each image is scaled to fit, in pixels. */
const PANEL_SIZE = 480;
const GAP = 12;
/** A longer sheet would be downscaled by an image viewer. */
const ROWS_PER_PAGE = 3;
const BACKGROUND_LEVEL = 0x60;

/** An image, scaled for the sheet and composited onto its background. */
type Panel = PNG;

/** Rows of a sample and its outputs, written as one PNG file per page. */
export class ContactSheet {
  readonly #rows: { name: string; panels: Panel[] }[] = [];

  /** The sample has the scale of the outputs, unless it must be smaller to fit. */
  addRow(name: string, sample: Art, outputs: readonly Art[]): void {
    const scale = Math.min(...outputs.map(getFittingScale));
    const panels = [sample, ...outputs].map((image) =>
      createPanel(image, Math.min(scale, getFittingScale(image))),
    );
    this.#rows.push({ name, panels });
  }

  /** Writes `path`, or `path` with page numbers. Returns the names of the rows in each file. */
  write(path: string): Map<string, string[]> {
    const pages = Map.groupBy(this.#rows, (_, index) => 1 + Math.floor(index / ROWS_PER_PAGE));
    const namesByPath = new Map<string, string[]>();
    for (const [pageNumber, rows] of pages) {
      const pagePath = pages.size > 1 ? path.replace(/(\.png)?$/i, `-${pageNumber}.png`) : path;
      writeFileSync(pagePath, PNG.sync.write(renderPage(rows.map(({ panels }) => panels))));
      namesByPath.set(
        pagePath,
        rows.map(({ name }) => name),
      );
    }
    return namesByPath;
  }
}

/** The largest scale at which `image` fits a panel. Magnification is by an integer. */
function getFittingScale({ width, height }: Art): number {
  const scale = PANEL_SIZE / Math.max(width, height);
  return Math.floor(scale) || scale;
}

/** Scales `image` with a box filter. */
function createPanel(image: Art, scale: number): Panel {
  const rgba = toRgba(image);
  const [width, height] = image.size.map((length) => Math.max(1, Math.floor(length * scale)));
  const panel = new PNG({ width, height });
  const getSourceRange = (coordinate: number) => {
    const start = Math.floor(coordinate / scale);
    return [start, Math.max(start + 1, Math.floor((coordinate + 1) / scale))];
  };
  for (let index = 0; index < width * height; index++) {
    const [left, right] = getSourceRange(index % width);
    const [top, bottom] = getSourceRange(Math.floor(index / width));
    for (let channel = 0; channel < 3; channel++) {
      let sum = 0;
      for (let y = top; y < bottom; y++) {
        for (let x = left; x < right; x++) {
          const offset = 4 * (x + y * image.width);
          sum += ((rgba[offset + channel] - BACKGROUND_LEVEL) * rgba[offset + 3]) / 255;
        }
      }
      panel.data[4 * index + channel] = BACKGROUND_LEVEL + sum / ((right - left) * (bottom - top));
    }
    panel.data[4 * index + 3] = 255;
  }
  return panel;
}

function renderPage(rows: readonly (readonly Panel[])[]): PNG {
  const rowHeights = rows.map((panels) => GAP + Math.max(...panels.map(({ height }) => height)));
  const page = new PNG({
    width: GAP + (PANEL_SIZE + GAP) * Math.max(...rows.map(({ length }) => length)),
    height: rowHeights.reduce((sum, height) => sum + height, GAP),
  });
  page.data.fill(255);
  let top = GAP;
  for (const [row, panels] of rows.entries()) {
    for (const [column, panel] of panels.entries()) {
      PNG.bitblt(
        panel,
        page,
        0,
        0,
        panel.width,
        panel.height,
        GAP + (PANEL_SIZE + GAP) * column,
        top,
      );
    }
    top += rowHeights[row];
  }
  return page;
}
