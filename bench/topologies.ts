// Usage: node bench/topologies.ts [CELL_COUNT...]
// Compares the time per cell on each topology with that of a square grid with as many tiles.
import { Random } from '../src/core/random.ts';
import {
  type CellGraph,
  createGraphTopology,
  createIrregularTopology,
  createMeshTopology,
  createSphereTopology,
  createTriangleTopology,
  type GraphEdge,
  generate,
  type Model,
  type SocketTile,
  type SolverOptions,
  sockets,
} from '../src/index.ts';
import { getMedian } from './statistics.ts';
import { formatNumber, printRow } from './table.ts';
import { listSeeds, measureTime } from './timing.ts';

/** The number of variants in a set, and the number of socket labels. */
const TILE_SETS = [
  [24, 2],
  [120, 3],
  [600, 5],
] as const;
/** Each measurement solves about this many cells, in at least `MIN_RUN_COUNT` runs. */
const MEASURED_CELL_COUNT = 100_000;
const MIN_RUN_COUNT = 3;

/** Each creates about `side * side` cells. */
const TOPOLOGY_FACTORIES: Record<string, (side: number) => CellGraph> = {
  triangle: (side) => createTriangleTopology({ size: side }),
  irregular: (side) => createIrregularTopology({ size: side }),
  sphere: (side) => createSphereTopology({ size: Math.round(side / Math.sqrt(6)) }),
  mesh: createTerrainMesh,
  graph: createGridGraph,
};

const cellCounts = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [1e3, 1e4, 1e5];
printRow('topology', 'cells', 'tiles', 'build ms', 'ns/cell', 'vs square', 'conflicts');
for (const side of cellCounts.map((cellCount) => Math.round(Math.sqrt(cellCount)))) {
  const topologies = Object.values(TOPOLOGY_FACTORIES).map((create) =>
    measureTime(() => create(side)),
  );
  for (const [tileCount, labelCount] of TILE_SETS) {
    const squareModel = createModel('square', tileCount, labelCount);
    const square = measureSolves(squareModel, { size: side }, side * side);
    printRow(
      'square',
      side * side,
      tileCount,
      '-',
      ...[square.ns, 1, square.conflicts].map(formatNumber),
    );
    for (const { result: topology, ms } of topologies) {
      const { name, cellCount } = topology;
      const model = name === 'triangle' ? createModel(name, tileCount, labelCount) : squareModel;
      const { ns, conflicts } = measureSolves(model, { topology }, cellCount);
      printRow(
        name,
        cellCount,
        tileCount,
        ...[ms, ns, ns / square.ns, conflicts].map(formatNumber),
      );
    }
  }
}

/** The median time of `generate` for each cell, after one run that is not measured. */
function measureSolves<T>(model: Model<T>, options: SolverOptions<T>, cellCount: number) {
  const runCount = Math.max(MIN_RUN_COUNT, Math.round(MEASURED_CELL_COUNT / cellCount));
  const [, ...runs] = listSeeds(runCount + 1).map((seed) =>
    measureTime(() => {
      const outcome = generate(model, { ...options, seed });
      if (outcome.state !== 'solved') throw new Error(outcome.reason);
      return outcome.stats.conflicts;
    }),
  );
  return {
    ns: (1e6 * getMedian(runs.map(({ ms }) => ms))) / cellCount,
    conflicts: getMedian(runs.map(({ result }) => result)),
  };
}

/** Tiles with random labels, in all rotations. Some combinations of labels have no tile. */
function createModel(cell: 'square' | 'triangle', tileCount: number, labelCount: number) {
  const random = new Random(tileCount);
  const sides =
    cell === 'square' ? ['north', 'east', 'south', 'west'] : ['northeast', 'northwest', 'south'];
  const createTile = (): SocketTile =>
    Object.fromEntries(sides.map((side) => [side, random.nextInt(labelCount)]));
  const entries = Array.from({ length: tileCount / sides.length }, (_, index) => [
    index,
    createTile(),
  ]);
  return sockets({ cell, symmetry: 'rotate', tiles: Object.fromEntries(entries) });
}

/** An irregular grid with hills, as the triangles of a glTF file. */
function createTerrainMesh(side: number): CellGraph {
  const { surface } = createIrregularTopology({ size: side, seed: 2 });
  const { positions = [], corners = [] } = surface ?? {};
  return createMeshTopology({
    positions: Array.from(positions, (value, index) =>
      index % 3 === 1 ? Math.sin(positions[index - 1] / 4) : value,
    ),
    triangles: Array.from(
      { length: 1.5 * corners.length },
      (_, index) => corners[4 * Math.floor(index / 6) + [0, 1, 2, 0, 2, 3][index % 6]],
    ),
  });
}

/** A square grid in which one edge in 10 is removed. */
function createGridGraph(side: number): CellGraph {
  const random = new Random(side);
  const edges: GraphEdge[] = [];
  for (let cell = 0; cell < side * side; cell++) {
    if ((cell + 1) % side > 0 && random.next() < 0.9) edges.push([cell, cell + 1, 'east']);
    if (cell + side < side * side && random.next() < 0.9) edges.push([cell, cell + side, 'south']);
  }
  return createGraphTopology({ cellCount: side * side, edges });
}
