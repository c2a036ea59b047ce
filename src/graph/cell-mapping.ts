import { InputError } from '../core/errors.ts';
import { containsPosition, formatPoint, type Point, toVector } from '../grid/vector.ts';
import { OutputMapping } from '../model/output-mapping.ts';

/** The mapping of a graph whose cells are in one row. Its error explains their positions. */
export class CellMapping extends OutputMapping {
  override indexOf(point: Point): number {
    const [faceCount, rowCount, layerCount] = this.size;
    if (rowCount > 1 || containsPosition(this.size, toVector(point))) return super.indexOf(point);
    const layers = layerCount > 1 ? `, or INDEX,0,LAYER with a layer below ${layerCount}` : '';
    throw new InputError(
      `A position on this \`topology\` must be INDEX,0 with an index below ${faceCount}${layers}; ` +
        `received ${formatPoint(point)}.`,
      { code: 'out-of-bounds' },
    );
  }
}
