import { InputError, LimitError, parseEnum } from '../core/errors.ts';
import { SIDES, type Side, toBoundaryFlags } from '../grid/side.ts';
import type { Model } from '../model/model.ts';
import { OUTSIDE } from '../topology/neighbor-table.ts';
import { CellGraph } from './cell-graph.ts';
import {
  allocateNeighbors,
  checkCellCount,
  type EdgeDirection,
  type EdgeTable,
} from './edge-table.ts';

/**
 * `to` is in the direction `label` of `from`. The reverse edge is implied. An edge with no label
 * requires rules that are the same in every direction.
 */
export type GraphEdge = readonly [from: number, to: number, label?: string];

/** The options of `createGraphTopology`. */
export interface GraphOptions {
  /** Cells are numbered from 0. Cell `i` is at the position `[i, 0]`. */
  cellCount: number;
  edges: Iterable<GraphEdge>;
  /** The cells on each side, for border rules and for regions such as `'south'`. */
  sides?: Partial<Record<Side, readonly number[]>>;
}

/** Each direction has its own copy of the rules. */
const MAX_DIRECTION_COUNT = 1024;

/**
 * Any graph. A cell may have any number of edges with one label, and edges to itself.
 *
 * @example
 * const topology = createGraphTopology({ cellCount: 3, edges: [[0, 1, 'east'], [1, 2, 'south']] });
 */
export function createGraphTopology({ cellCount, edges, sides = {} }: GraphOptions): CellGraph {
  if (!Number.isInteger(cellCount) || cellCount < 1) {
    throw createGraphError(`\`cellCount\` must be a positive integer; received ${cellCount}.`);
  }
  checkCellCount(cellCount);
  const isCell = (cell: number) => Number.isInteger(cell) && cell >= 0 && cell < cellCount;
  const cellRange = `integers from 0 to ${cellCount - 1}`;
  if (typeof edges?.[Symbol.iterator] !== 'function') {
    throw createGraphError(`\`edges\` must be a list of [from, to, label]; received ${edges}.`);
  }
  const edgeList = Array.from(edges, (edge, index): GraphEdge => {
    if (Array.isArray(edge) && isCell(edge[0]) && isCell(edge[1]))
      return [edge[0], edge[1], edge[2]];
    throw createGraphError(
      `Entry ${index} of \`edges\` must be [from, to, label], whose cells are ${cellRange}; ` +
        `received ${JSON.stringify(edge)}.`,
    );
  });
  const boundaryFlags = new Uint8Array(cellCount);
  for (const [side, cells] of Object.entries(sides)) {
    const flag = toBoundaryFlags([parseEnum('Each key of `sides`', side, SIDES, 'invalid-graph')]);
    for (const cell of cells) {
      if (!isCell(cell)) {
        throw createGraphError(`The cells in \`sides\` must be ${cellRange}; received ${cell}.`);
      }
      boundaryFlags[cell] |= flag;
    }
  }
  return new CellGraph({
    name: 'graph',
    size: [cellCount, 1, 1],
    boundaryFlags,
    labelEdges: (model) => colorEdges(cellCount, edgeList, model),
  });
}

/**
 * The search allows one edge for each cell and direction, so each label gets as many directions as
 * a greedy edge coloring needs: fewer than twice the largest number of its edges at one cell.
 */
function colorEdges(cellCount: number, edges: GraphEdge[], model: Model<unknown>): EdgeTable {
  const directions: EdgeDirection[] = [];
  /** For each direction of the model, the columns that have its rules. */
  const columnsBySide = model.allowed.map((): number[] => []);
  /** For each cell, its edges as alternating columns and neighbors. */
  const rows = Array.from({ length: cellCount }, (): number[] => []);
  const findNeighbor = (cell: number, column: number) => {
    const row = rows[cell];
    for (let index = 0; index < row.length; index += 2) {
      if (row[index] === column) return row[index + 1];
    }
    return OUTSIDE;
  };
  const addColumns = (side: number, oppositeSide: number, cell: number) => {
    const column = directions.length;
    const opposite = side === oppositeSide ? column : column + 1;
    if (opposite >= MAX_DIRECTION_COUNT) {
      throw new LimitError(
        `The graph needs more than ${MAX_DIRECTION_COUNT} directions at cell ${cell}. Reduce the ` +
          'number of edges at one cell, or the number of labels.',
      );
    }
    directions[column] = { side, opposite };
    directions[opposite] = { side: oppositeSide, opposite: column };
    columnsBySide[side].push(column);
    if (opposite !== column) columnsBySide[oppositeSide].push(opposite);
    return column;
  };

  const sidesByLabel = new Map<string | undefined, readonly [number, number]>();
  edges.forEach(([from, to, label], index) => {
    const [side, oppositeSide] = sidesByLabel.getOrInsertComputed(label, () =>
      resolveLabel(model, label, index),
    );
    const isDuplicate = rows[from].some(
      (cell, offset, row) => offset & 1 && cell === to && directions[row[offset - 1]].side === side,
    );
    if (isDuplicate) return;
    const column =
      columnsBySide[side].find(
        (candidate) =>
          findNeighbor(from, candidate) === OUTSIDE &&
          findNeighbor(to, directions[candidate].opposite) === OUTSIDE,
      ) ?? addColumns(side, oppositeSide, from);
    rows[from].push(column, to);
    rows[to].push(directions[column].opposite, from);
  });
  // A model needs a direction, even if no edge has it.
  if (directions.length === 0) addColumns(0, model.neighborhood.opposites[0], 0);

  const neighbors = allocateNeighbors(cellCount, directions.length);
  rows.forEach((row, cell) => {
    for (let index = 0; index < row.length; index += 2) {
      neighbors[cell * directions.length + row[index]] = row[index + 1];
    }
  });
  return { directions, neighbors };
}

/** The model's directions for an edge with `label`, and for its reverse. */
function resolveLabel(
  { neighborhood, allowed }: Model<unknown>,
  label: string | undefined,
  edgeIndex: number,
): readonly [number, number] {
  const names = allowed.map((_, direction) => neighborhood.describeDirection(direction));
  const side = names.indexOf(label as string);
  if (side >= 0) return [side, neighborhood.opposites[side]];
  const isIsotropic = () =>
    allowed.every((rows) => rows.every((row, tile) => String(row) === String(allowed[0][tile])));
  if (label === undefined && isIsotropic()) return [0, 0];
  throw createGraphError(
    `The label of entry ${edgeIndex} of \`edges\` must be one of the model's directions: ` +
      `${names.join(', ')}; received ` +
      (label === undefined ? 'none, and the rules depend on the direction.' : `"${label}".`),
  );
}

function createGraphError(message: string): InputError {
  return new InputError(message, { code: 'invalid-graph' });
}
