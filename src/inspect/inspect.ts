import { sumValues } from '../core/sum.ts';
import type { CellGraph } from '../graph/cell-graph.ts';
import {
  type Extent,
  formatSize,
  getVolume,
  parseSize,
  type Vector,
  type Wrap,
} from '../grid/vector.ts';
import type { SocketSet } from '../model/author/sockets.ts';
import type { Model } from '../model/model.ts';
import { OutputMapping } from '../model/output-mapping.ts';
import { estimateBytesPerCell } from '../search/memory.ts';
import type { Finding } from './finding.ts';
import { findNoise } from './noise.ts';
import { findRuleProblems } from './rule-findings.ts';
import { type Looks, listTileNames } from './tile-display.ts';
import { findLabelProblems, findSymmetryProblems } from './tile-set-findings.ts';

/** The options of `inspect`. */
export interface InspectOptions<T> extends Looks<T> {
  /** The size of the planned output. Default 64x64, or 32x32x32. */
  size?: Extent;
  /** The periodic axes of the planned output. Default `none`. */
  wrap?: Wrap;
  /** The cells of the planned output, if they are not a grid. It replaces `size`. */
  topology?: CellGraph | undefined;
  /** The argument of `sockets`. Labels and symmetries are checked only if it is given. */
  tileSet?: SocketSet<unknown>;
  /** Whether the tiles were matched by their edges, which decides the remedy for stripes. */
  matchesEdges?: boolean;
}

/** The statistics and findings of a model, as plain data. */
export interface Inspection {
  /** The number of tiles. */
  readonly tiles: number;
  /** The number of distinct values. */
  readonly values: number;
  readonly window: Vector;
  /** The number of cells in a window of hexagons, which is not a box. `window` is then 1. */
  readonly windowCellCount?: number;
  /** Directed pairs: those learned or authored, and those that widening added. */
  readonly pairs: { readonly observed: number; readonly invented: number };
  /** For each direction, the minimum, mean and maximum number of neighbors of a tile. */
  readonly branching: readonly { side: string; least: number; mean: number; most: number }[];
  /** The estimated memory of a search at the planned size. */
  readonly memory: { readonly size: Vector; readonly bytes: number };
  readonly findings: readonly Finding[];
}

/**
 * Measures a model, and finds problems that are likely to degrade its outputs.
 *
 * @example
 * for (const { message, remedy } of inspect(model).findings) console.log(message, remedy);
 */
export function inspect<T>(model: Model<T>, options: InspectOptions<T> = {}): Inspection {
  const { tileSet, topology, wrap = 'none', matchesEdges = false } = options;
  const is2D = model.neighborhood.dimensions === 2;
  const extent = topology?.size ?? options.size ?? (is2D ? 64 : 32);
  const size = parseSize(extent, 'size', is2D ? 1 : (tileSet?.height ?? Number(extent)));
  const { waveSize } = new OutputMapping(size, model.window, wrap);
  return {
    tiles: model.tileCount,
    values: model.palette.values.length,
    window: model.window,
    ...(model.data.windows && { windowCellCount: model.data.windows.offsets.length }),
    pairs: model.pairCounts,
    branching: model.allowed.map((rows, direction) => {
      const counts = rows.map((row) => row.length);
      return {
        side: model.neighborhood.describeDirection(direction),
        least: Math.min(...counts),
        mean: sumValues(counts) / counts.length,
        most: Math.max(...counts),
      };
    }),
    memory: { size, bytes: getVolume(waveSize) * estimateBytesPerCell(model.rules) },
    findings: [
      ...(tileSet ? findLabelProblems(tileSet, model) : []),
      ...findNoise(model),
      ...findRuleProblems({
        model,
        names: listTileNames(model, options),
        size,
        wrap,
        topology,
        matchesEdges,
      }),
      ...(tileSet ? findSymmetryProblems(tileSet, model) : []),
    ],
  };
}

/** The statistics of an inspection, as a heading and a line of text for each. */
export function summarizeInspection(inspection: Inspection): [heading: string, text: string][] {
  const { tiles, values, window, windowCellCount, pairs, branching, memory } = inspection;
  const windowText = windowCellCount ? `${windowCellCount}-cell` : formatSize(window);
  return [
    ['Tiles', `${tiles}, of ${values} values, with a ${windowText} window`],
    ['Pairs', `${pairs.observed} observed, ${pairs.invented} invented`],
    ...branching.map(({ side, least, mean, most }): [string, string] => [
      side[0].toUpperCase() + side.slice(1),
      `${least} to ${most} neighbors per tile, ${mean.toFixed(1)} on average`,
    ]),
    ['Memory', `about ${Math.ceil(memory.bytes / 1e5) / 10} MB for ${formatSize(memory.size)}`],
  ];
}
