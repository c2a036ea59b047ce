import { getVolume, toPosition, type Vector } from '../grid/vector.ts';
import type { Model } from '../model/model.ts';
import { OutputMapping } from '../model/output-mapping.ts';
import type { Selection } from '../model/selection.ts';
import { NONE } from '../search/propagation/trail.ts';
import type { Wave } from '../search/propagation/wave.ts';
import type { Search } from '../search/search.ts';
import { getContactNeighborhood } from '../topology/cell-neighborhood.ts';
import { buildNeighborTable } from '../topology/neighbor-table.ts';
import type { WorldGeometry } from './world-geometry.ts';

/** The entries of a spanning forest that are not parent indices. */
const [EMPTY, UNVISITED, ROOT] = [-3, -2, -1];
/** The most rounds of removing floating components and solving the gaps. */
const MAX_ROUNDS = 30;

/**
 * Enforces `supported` in blocks of one size, although a path to the ground may cross any number of
 * other blocks. The background has no floating component, and each block preserves that by two
 * local rules: solid boundary positions stay connected to each other and to the ground as before,
 * and every other solid position is connected to the boundary or the ground.
 */
export class BlockGrounding {
  readonly #model: Model<unknown>;
  readonly #solidValues: Selection<unknown>;
  /** For each position, the cell that determines it and the offset in that cell's pattern. */
  readonly #positions: { cell: number; offset: number; isBoundary: boolean }[];
  readonly #groundIndices: number[];
  readonly #boundaryIndices: number[];
  readonly #neighbors: Int32Array;

  /** @param isPeriodic True for a background, which wraps and has no boundary. */
  constructor(
    geometry: WorldGeometry,
    solidValues: Selection<unknown>,
    waveSize: Vector,
    isPeriodic: boolean,
  ) {
    const { model, haloWidth, endlessAxes, boundedAxis, column } = geometry;
    const size = geometry.createAxisVector((axis) => waveSize[axis], column.size);
    const isBoundary = (cell: number) =>
      !isPeriodic &&
      toPosition(waveSize, cell).some(
        (value, axis) => value < haloWidth[axis] || value >= waveSize[axis] - haloWidth[axis],
      );
    const neighborhood = getContactNeighborhood(model.neighborhood);
    this.#model = model;
    this.#solidValues = solidValues;
    this.#neighbors = buildNeighborTable(size, isPeriodic ? endlessAxes : 'none', neighborhood);
    this.#positions = new OutputMapping(size, model.window, endlessAxes).render((cell, offset) => ({
      cell,
      offset,
      isBoundary: isBoundary(cell),
    })).values;
    const indices = [...this.#positions.keys()];
    this.#groundIndices =
      boundedAxis === 2 ? indices.slice(0, size[0] * size[1]) : indices.slice(-size[0]);
    this.#boundaryIndices = indices.filter((index) => this.#positions[index].isBoundary);
  }

  /** Requires the paths that connected the boundary to stay solid. Returns a conflict cell. */
  preserveBoundaryPaths(rootWave: Wave, previousTiles: ArrayLike<number>): number {
    return this.#preservePaths(rootWave, previousTiles, this.#boundaryIndices);
  }

  /** Empties the floating components of a solved search and solves the gaps. True on success. */
  removeFloatingComponents(search: Search, previousTiles?: ArrayLike<number>): boolean {
    for (let round = 0; round < MAX_ROUNDS && search.state === 'solved'; round++) {
      const forest = this.#buildForest(search.wave.assignments);
      if (!forest.includes(UNVISITED)) return true;
      for (let start = 0; start < forest.length; start++) {
        if (forest[start] !== UNVISITED) continue;
        const component = this.#growTrees(forest, [start]);
        const { cell } = this.#positions[start];
        const removeComponent = (wave: Wave) => this.#restrictPositions(wave, component, false);
        if (search.addRestriction(removeComponent, cell) === NONE) continue;
        // The boundary or a pin forces the component, so its previous paths are restored.
        if (!previousTiles) return false;
        const restorePaths = (wave: Wave) => this.#preservePaths(wave, previousTiles, component);
        if (search.addRestriction(restorePaths, cell) !== NONE) return false;
      }
      search.run();
    }
    return false;
  }

  /** Requires the path from each of `startIndices` to its root in `previousTiles` to stay solid. */
  #preservePaths(
    rootWave: Wave,
    previousTiles: ArrayLike<number>,
    startIndices: readonly number[],
  ): number {
    const forest = this.#buildForest(previousTiles);
    const pathIndices = new Set(startIndices.filter((index) => forest[index] >= ROOT));
    for (const index of pathIndices) if (forest[index] !== ROOT) pathIndices.add(forest[index]);
    return this.#restrictPositions(rootWave, pathIndices, true);
  }

  #restrictPositions(rootWave: Wave, indices: Iterable<number>, isSolid: boolean): number {
    for (const index of indices) {
      const { cell, offset } = this.#positions[index];
      if (!rootWave.intersectDomain(cell, this.#solidValues.getTiles(offset, isSolid))) return cell;
    }
    return NONE;
  }

  /** For each solid position, its parent on a path to the ground, or else to the boundary. */
  #buildForest(tiles: ArrayLike<number>): Int32Array {
    const { patterns, window } = this.#model;
    const { isSelected } = this.#solidValues;
    const patternLength = getVolume(window);
    const forest = new Int32Array(this.#positions.length);
    this.#positions.forEach(({ cell, offset }, index) => {
      const isSolid = isSelected[patterns[tiles[cell] * patternLength + offset]];
      forest[index] = isSolid ? UNVISITED : EMPTY;
    });
    this.#growTrees(forest, this.#groundIndices);
    for (const index of this.#boundaryIndices) {
      if (forest[index] === UNVISITED) this.#growTrees(forest, [index]);
    }
    return forest;
  }

  /**
   * Grows trees from `roots`, and returns the interior positions visited. Boundary positions are
   * expanded first, because a path along the fixed boundary restricts nothing.
   */
  #growTrees(forest: Int32Array, roots: readonly number[]): number[] {
    const neighbors = this.#neighbors;
    const directionCount = neighbors.length / forest.length;
    const boundaryStack: number[] = [];
    const interiorQueue: number[] = [];
    const visitPosition = (index: number, parent: number) => {
      forest[index] = parent;
      (this.#positions[index].isBoundary ? boundaryStack : interiorQueue).push(index);
    };
    for (const root of roots) if (forest[root] === UNVISITED) visitPosition(root, ROOT);
    for (let head = 0; boundaryStack.length > 0 || head < interiorQueue.length;) {
      const index = boundaryStack.pop() ?? interiorQueue[head++];
      for (let edge = index * directionCount; edge < (index + 1) * directionCount; edge++) {
        const neighbor = neighbors[edge];
        if (neighbor >= 0 && forest[neighbor] === UNVISITED) visitPosition(neighbor, index);
      }
    }
    return interiorQueue;
  }
}
