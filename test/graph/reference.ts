import { sockets } from '../../src/index.ts';

/*
 * An oracle that knows only a surface's corners and each tile's declaration. A tile is a list of
 * colors counterclockwise around its outline from the southwest corner, two for each side.
 */

/** The sides in that order, and whether their labels are read clockwise. */
const SIDES_BY_COUNT = {
  3: [
    ['south', false],
    ['northeast', true],
    ['northwest', true],
  ],
  4: [
    ['south', false],
    ['east', true],
    ['north', true],
    ['west', false],
  ],
};

/** The model of the tiles `outlines`, which are named by their indices. */
export function createOutlineModel(outlines, symmetry, extraKeys = {}, extraLabels = {}) {
  const sideCount = outlines[0].length / 2;
  const createTile = (outline) =>
    Object.fromEntries(
      SIDES_BY_COUNT[sideCount].map(([side, isClockwise], edge) => {
        const segments = outline.slice(2 * edge, 2 * edge + 2);
        return [side, (isClockwise ? segments.reverse() : segments).join('/')];
      }),
    );
  return sockets({
    cell: sideCount === 3 ? 'triangle' : 'square',
    symmetry,
    tiles: { ...outlines.map((outline) => ({ ...createTile(outline), ...extraLabels })) },
    ...extraKeys,
  });
}

/** `items`, which run around a tile from its southwest corner, after the transform of `variant`. */
export function orientItems(items, sideCount, { turns, mirrored }) {
  const { length } = items;
  const stride = length / sideCount;
  const rotated = items.map((_, index) => items[(index - stride * turns + length) % length]);
  return mirrored
    ? rotated.map((_, index) => rotated[(stride - 1 - index + length) % length])
    : rotated;
}

/** Each pair of faces that share an edge, as `[face, edge, otherFace, otherEdge]`. */
export function listSeams({ corners, sideCount }) {
  const halfEdges = new Map();
  const seams = [];
  corners.forEach((start, index) => {
    const [face, edge] = [Math.floor(index / sideCount), index % sideCount];
    const end = corners[face * sideCount + ((edge + 1) % sideCount)];
    const twin = halfEdges.get(`${end} ${start}`);
    if (twin) seams.push([...twin, face, edge]);
    halfEdges.set(`${start} ${end}`, [face, edge]);
  });
  return seams;
}

/** Whether the colors of two variants agree along the given edges. */
export function isSeamValid(outlines, first, edge, second, otherEdge) {
  const [a, b] = [first, second].map((variant) => {
    const outline = outlines[variant.name];
    return orientItems(outline, outline.length / 2, variant);
  });
  return a[2 * edge] === b[2 * otherEdge + 1] && a[2 * edge + 1] === b[2 * otherEdge];
}

/** The cells that `pairs` connect to `start`, each with its number of steps. */
export function findStepCounts(pairs, start) {
  const stepCounts = new Map([[start, 0]]);
  for (const [cell, stepCount] of stepCounts) {
    for (const pair of pairs) {
      if (pair.includes(cell)) stepCounts.getOrInsert(pair[0] + pair[1] - cell, stepCount + 1);
    }
  }
  return stepCounts;
}

/** Every assignment of `values` to `cellCount` cells in which each prefix `isConsistent`. */
export function* listAssignments(values, cellCount, isConsistent, prefix = []) {
  if (prefix.length === cellCount) return yield prefix;
  for (const value of values) {
    const extended = [...prefix, value];
    if (isConsistent(extended)) yield* listAssignments(values, cellCount, isConsistent, extended);
  }
}

/** A `columnCount` by `rowCount` grid of quads, whose vertex u, v is at `getPosition(u, v)`. */
export function createGridMesh(columnCount, rowCount, getPosition) {
  const positions = [];
  const quads = [];
  for (let v = 0; v <= rowCount; v++) {
    for (let u = 0; u <= columnCount; u++) {
      const vertex = positions.push(...getPosition(u, v)) / 3 - 1;
      if (u > 0 && v > 0)
        quads.push(vertex - 1, vertex, vertex - columnCount - 1, vertex - columnCount - 2);
    }
  }
  return { positions, quads };
}

/** `valence` quads around one vertex. */
export function createFanMesh(valence) {
  const positions = [0, 0, 0];
  const quads = [];
  for (let step = 0; step < 2 * valence; step++) {
    const [angle, radius] = [(Math.PI * step) / valence, step % 2 ? 1.4 : 1];
    positions.push(radius * Math.cos(angle), 0, -radius * Math.sin(angle));
    if (step % 2 === 0) quads.push(0, step + 1, step + 2, ((step + 2) % (2 * valence)) + 1);
  }
  return { positions, quads };
}
