import { InputError } from '../../core/errors.ts';
import { Grid } from '../../grid/grid.ts';
import { type InputFile, readJson, withFileContext } from '../file.ts';
import type { LabelCodec } from '../registration.ts';
import { formatRows } from '../row-blocks.ts';

export const JSON_GRID_CODEC: LabelCodec<unknown> = {
  decodeSample: decodeJsonGrid,
  decode: decodeJsonGrid,
  encodeLabel: (label) => JSON.stringify(label) ?? 'null',
  encode: encodeJsonGrid,
};

/** Reads an array of rows, or an object with `rows`, or with `layers` of rows, bottom first. */
function decodeJsonGrid(file: InputFile): Grid<unknown> {
  const root = readJson(file);
  const {
    version = 1,
    rows,
    layers = [rows],
  } = Array.isArray(root) ? { rows: root } : Object(root);
  return withFileContext(file, () => {
    if (Number(version) > 1) {
      throw new InputError(`The grid's "version" must be 1; received ${version}.`, {
        code: 'unsupported-version',
      });
    }
    const isRowArray = (layer: unknown) => Array.isArray(layer) && layer.every(Array.isArray);
    if (Array.isArray(layers) && layers.every(isRowArray)) return Grid.fromLayers(layers);
    throw new InputError('A JSON grid must be an array of rows, such as [[1, 2], [3, 4]].', {
      code: 'malformed-file',
    });
  });
}

/** Writes one row per line, which keeps the file readable and its diffs small. */
function encodeJsonGrid(grid: Grid<string>): string {
  const layers = formatRows(grid, ',').map((rows) => `[\n[${rows.join('],\n[')}]\n]`);
  const size = JSON.stringify(grid.depth > 1 ? grid.size : [grid.width, grid.height]);
  const cells = grid.depth > 1 ? `"layers": [\n${layers.join(',\n')}\n]` : `"rows": ${layers[0]}`;
  return `{"format": "tilewave-grid", "version": 1, "size": ${size}, ${cells}}\n`;
}
