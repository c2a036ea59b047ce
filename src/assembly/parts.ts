import { getBoundingBox } from '../grid/bounding-box.ts';
import type { Box } from '../grid/box.ts';
import { getStrides, toPosition, type Vector } from '../grid/vector.ts';
import type { AssemblyRules } from './assembly-rules.ts';
import { getBackgroundTile, type TileVolume } from './tile-volume.ts';

/** An object of a sample that can be placed alone, because the background fits all around it. */
export interface Part {
  /** Indices into the sample. */
  readonly cells: Int32Array;
  readonly box: Box;
}

/**
 * Splits the cells of `sample` that differ from the background into parts. An object in the air
 * belongs to the part below or nearest to it.
 *
 * @returns The parts, largest first, or `undefined` if the sample's edge cuts one.
 */
export function findParts(sample: TileVolume, rules: AssemblyRules): Part[] | undefined {
  const { size, tiles } = sample;
  const area = size[0] * size[1];
  const isVisited = new Uint8Array(tiles.length);
  const components: Part[] = [];
  for (let z = 0, cell = 0; z < size[2]; z++) {
    const backgroundTile = getBackgroundTile(rules.background, z);
    for (const end = cell + area; cell < end; cell++) {
      if (tiles[cell] === backgroundTile || isVisited[cell]) continue;
      const cells = collectComponent(sample, rules, cell, isVisited);
      if (!cells) return undefined;
      components.push(createPart(cells, size));
    }
  }
  const isStanding = ({ box }: Part) => box.from[2] < rules.background.length;
  const groups = new Map(components.filter(isStanding).map((part) => [part, [part]]));
  for (const part of components.filter((component) => !isStanding(component))) {
    groups.getOrInsert(findNearest(part, groups.keys()) ?? part, []).push(part);
  }
  const parts = [...groups.values()].map((group) =>
    group.length === 1
      ? group[0]
      : createPart(
          group.flatMap(({ cells }) => [...cells]),
          size,
        ),
  );
  return parts.sort((a, b) => b.cells.length - a.cells.length);
}

/** Whether a volume of `size` has room for `part` at its own height, below its top layer. */
export function canFit({ box }: Part, size: Vector): boolean {
  return box.size.every(
    (length, axis) => length + (axis === 2 ? box.from[2] + 1 : 0) <= size[axis],
  );
}

/** The cells that are joined to `root` by faces which do not fit the background, unless cut. */
function collectComponent(
  { size, tiles }: TileVolume,
  rules: AssemblyRules,
  root: number,
  isVisited: Uint8Array,
): number[] | undefined {
  const strides = getStrides(size);
  const cells = [root];
  isVisited[root] = 1;
  for (let index = 0; index < cells.length; index++) {
    const cell = cells[index];
    const position = toPosition(size, cell);
    for (let side = 0; side < 6; side++) {
      if (rules.fitsBackground(tiles[cell], side, position[2])) continue;
      const axis = side >> 1;
      const step = side & 1 ? -1 : 1;
      const neighbor = cell + step * strides[axis];
      if (position[axis] + step < 0 || position[axis] + step === size[axis]) {
        if (axis < 2 || step > 0) return undefined;
      } else if (!isVisited[neighbor]) {
        isVisited[neighbor] = 1;
        cells.push(neighbor);
      }
    }
  }
  return cells;
}

function createPart(cells: readonly number[], size: Vector): Part {
  return { cells: new Int32Array(cells).sort(), box: getBoundingBox(size, cells) };
}

/** The one of `others` whose footprint is nearest to that of `part`; among equals, the largest. */
function findNearest({ box }: Part, others: Iterable<Part>): Part | undefined {
  let [nearest, minCost]: [Part | undefined, number] = [undefined, Infinity];
  for (const other of others) {
    const getGap = (axis: number) => {
      const [start, otherStart] = [box.from[axis], other.box.from[axis]];
      return Math.max(
        0,
        start - otherStart - other.box.size[axis],
        otherStart - start - box.size[axis],
      );
    };
    const cost = getGap(0) + getGap(1) + 1 / other.cells.length;
    if (cost < minCost) [nearest, minCost] = [other, cost];
  }
  return nearest;
}
