import type { CheckedOutput } from '../constraints/checked-output.ts';
import { getUnitVector } from '../grid/cell-shape.ts';
import type { Grid } from '../grid/grid.ts';
import { Palette } from '../grid/palette.ts';
import { getSideAxis, getSideOffset, SIDES, type Side } from '../grid/side.ts';
import { parseBlockSize } from '../grid/slice.ts';
import { listTurns } from '../grid/symmetry.ts';
import {
  createVector,
  formatPoint,
  isWrapped,
  toPosition,
  UNIT,
  type Vector,
  type Wrap,
} from '../grid/vector.ts';
import { listWindowOffsets } from '../model/learn/hexagon-windows.ts';
import { getCellTransform, getOrientation } from '../model/variant.ts';
import { countHexagonSteps } from '../topology/axial.ts';
import type { HexagonGrid } from '../topology/cell-neighborhood.ts';
import { buildNeighborTable, OUTSIDE } from '../topology/neighbor-table.ts';
import type { Neighborhood } from '../topology/neighborhood.ts';
import { listTouchedSides, type ReferenceRules, type SampleOptions } from './reference-rules.ts';
import { listBorderSides, matchesBorders } from './sample-rules.ts';

/*
 * A window is read by walking from its center through neighbors, and a transform permutes the
 * directions of the walk. Learning transforms coordinates, so the two share no geometry.
 */

/** Derives the reference rules from hexagonal samples, with the defaults of `learnHexagons`. */
export function deriveHexagonRules<T>(
  samples: readonly Grid<T>[],
  options: SampleOptions<T>,
  { shape, neighborhood }: HexagonGrid,
): ReferenceRules {
  const { symmetry = 'none', wrapSample = 'none', transformValue, widen } = options;
  const is2D = neighborhood.dimensions === 2;
  const offsets = listWindowOffsets(parseBlockSize(options.window ?? 3, 'window', is2D));
  const borderSides = listBorderSides(samples, options, is2D);
  const wrappedAxes = [...'xyz'].filter(
    (_, axis) => isWrapped(wrapSample, axis) && !borderSides.some((it) => getSideAxis(it) === axis),
  );
  const palette = new Palette<unknown>();
  /** For each value, the border sides that each of its occurrences touches. */
  const occurrences = new Map<string, Set<string>>();
  const marginIds = new Set<string>();
  const pairs = new Set<string>();
  const windows = new Map<string, number[]>();
  for (const turns of listTurns(symmetry, 6)) {
    const orientation = getOrientation(turns, shape);
    const transform = getCellTransform(orientation, shape);
    const transformAngle = (angle: number) =>
      (turns.mirrored ? 30 - angle - 2 * turns.turns : angle + 2 * turns.turns) % 12;
    // For each direction of the copy, the direction of the sample that becomes it.
    const directions = neighborhood.offsets.map((_, direction) =>
      direction < 6 ? shape.angles.map(transformAngle).indexOf(shape.angles[direction]) : direction,
    );
    const transformOutputSide = (side: Side) => {
      const angle = [0, 6, 9, 3][SIDES.indexOf(side)];
      if (angle === undefined) return [side];
      const normal = String(getUnitVector(transformAngle(angle)));
      return SIDES.slice(0, 4).filter((it) => String(getSideOffset(it).slice(0, 2)) === normal);
    };
    for (const sample of samples) {
      const ids = sample.values.map((value) =>
        palette.add(orientation > 0 && transformValue ? transformValue(value, transform) : value),
      );
      const table = buildNeighborTable(
        sample.size,
        (wrappedAxes.join('') || 'none') as Wrap,
        neighborhood,
      );
      const step = (cell: number, direction: number) =>
        table[cell * directions.length + directions[direction]];
      const readWindow = createWindowReader(offsets, neighborhood, step);
      ids.forEach((id, cell) => {
        const touchedSides = listTouchedSides(sample.size, cell);
        if (touchedSides.some((side) => getSideAxis(side) < 2)) marginIds.add(`${id}`);
        const sides = touchedSides
          .flatMap(transformOutputSide)
          .filter((it) => borderSides.includes(it));
        occurrences.getOrInsertComputed(`${id}`, () => new Set()).add(sides.join());
        directions.forEach((_, direction) => {
          const neighbor = step(cell, direction);
          if (neighbor !== OUTSIDE)
            pairs.add(`${id},${direction},${ids[neighbor]}`).add(`${id},${direction}`);
        });
        const pattern = readWindow(cell).map((other) => ids[other] ?? OUTSIDE);
        windows.set(String(pattern), pattern);
      });
    }
  }
  return {
    windowSize: UNIT,
    palette,
    neighborhood,
    keys: [...occurrences.keys()],
    hasWindow: (key) => occurrences.has(key),
    isAllowedOnSides: (key, touchedSides) =>
      matchesBorders([...(occurrences.get(key) ?? [])], touchedSides, borderSides) &&
      (options.borders !== 'margin' ||
        marginIds.has(key) ||
        touchedSides.every((side) => getSideAxis(side) === 2 || borderSides.includes(side))),
    isPairAllowed: (key, direction, neighborKey) =>
      pairs.has(`${key},${direction},${neighborKey}`) ||
      (Boolean(widen) &&
        !(
          pairs.has(`${key},${direction}`) &&
          pairs.has(`${neighborKey},${neighborhood.opposites[direction]}`)
        )),
    ...(offsets.length > 1 && {
      centeredWindows: { offsets, patterns: [...windows.values()].flat() },
    }),
  };
}

/** Reports each window that, as far as it is inside the output and its mask, is not a known one. */
export function* checkCenteredWindows(
  { size, values, wrap, neighborhood, isIncluded }: CheckedOutput,
  { centeredWindows, palette }: ReferenceRules,
) {
  if (!centeredWindows) return;
  const { offsets, patterns } = centeredWindows;
  // An unknown value must not equal the -1 of a position beyond a border.
  const ids = values.map((value) => palette.indexOf(value)).map((id) => (id < 0 ? -2 : id));
  const table = buildNeighborTable(size, wrap, neighborhood);
  const readWindow = createWindowReader(offsets, neighborhood, (cell, direction) => {
    const neighbor = table[cell * neighborhood.directionCount + direction];
    return isIncluded[neighbor] ? neighbor : OUTSIDE;
  });
  /** For each set of visible offsets, the known windows at those. */
  const knownKeysByShape = new Map<string, Set<string>>();
  for (const [center, id] of ids.entries()) {
    if (!isIncluded[center] || id < 0) continue;
    const cells = readWindow(center);
    const visible = [...cells.keys()].filter((index) => cells[index] !== OUTSIDE);
    const knownKeys = knownKeysByShape.getOrInsertComputed(String(visible), () => {
      const keys = Array.from({ length: patterns.length / offsets.length }, (_, tile) =>
        String(visible.map((index) => patterns[tile * offsets.length + index])),
      );
      return new Set(keys);
    });
    if (knownKeys.has(String(visible.map((index) => ids[cells[index]])))) continue;
    const at = toPosition(size, center);
    yield {
      kind: 'window',
      at,
      message: `The window around ${formatPoint(at)} is not in the input.`,
    } as const;
  }
}

/** Returns the cell at each of `offsets`, or `OUTSIDE` if no shortest walk from the center reaches it. */
function createWindowReader(
  offsets: readonly Vector[],
  neighborhood: Neighborhood,
  step: (cell: number, direction: number) => number,
): (center: number) => number[] {
  const keys = offsets.map(String);
  const moves = [...offsets.entries()]
    .sort(([, a], [, b]) => countHexagonSteps(a) - countHexagonSteps(b))
    .flatMap(([target, offset]) =>
      neighborhood.offsets.flatMap((stride, direction) => {
        const previous = createVector((axis) => offset[axis] - stride[axis]);
        const source = keys.indexOf(String(previous));
        const isOutward = countHexagonSteps(previous) < countHexagonSteps(offset);
        return source >= 0 && isOutward ? [{ source, direction, target }] : [];
      }),
    );
  return (center) => {
    const cells = offsets.map((_, index) => (index === 0 ? center : OUTSIDE));
    for (const { source, direction, target } of moves) {
      if (cells[target] === OUTSIDE && cells[source] !== OUTSIDE)
        cells[target] = step(cells[source], direction);
    }
    return cells;
  };
}
