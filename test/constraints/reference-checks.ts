// Each constraint as a predicate on a finished grid. None shares code with the library.

const range = (length) => Array.from({ length }, (_, index) => index);
const SIDES = ['east', 'west', 'south', 'north', 'up', 'down'];
const SIDE_OFFSETS = [
  [1, 0, 0],
  [-1, 0, 0],
  [0, 1, 0],
  [0, -1, 0],
  [0, 0, 1],
  [0, 0, -1],
];
const POSITIVE_SIDES = [0, 2, 4];
/** One of each pair of opposite offsets in the 3D Moore neighborhood. */
const HALF_MOORE_OFFSETS = range(27)
  .map((index) => [(index % 3) - 1, (Math.floor(index / 3) % 3) - 1, Math.floor(index / 9) - 1])
  .slice(14);

export const toPosition = ({ size }, index) => [
  index % size[0],
  Math.floor(index / size[0]) % size[1],
  Math.floor(index / size[0] / size[1]),
];

function findNeighbor(grid, wrap, index, offset) {
  const position = toPosition(grid, index).map((coordinate, axis) =>
    wrap.includes('xyz'[axis])
      ? (coordinate + offset[axis] + grid.size[axis]) % grid.size[axis]
      : coordinate + offset[axis],
  );
  if (position.some((coordinate, axis) => coordinate < 0 || coordinate >= grid.size[axis]))
    return undefined;
  return position[0] + grid.size[0] * (position[1] + grid.size[1] * position[2]);
}

export const findIndices = (grid, isSelected) =>
  range(grid.values.length).filter((index) => isSelected(grid.values[index]));

/** Each edge once, as the indices of its ends. */
function listEdges(grid, wrap, isSelected, getExits = () => SIDES) {
  return findIndices(grid, isSelected).flatMap((from) =>
    POSITIVE_SIDES.flatMap((side) => {
      const to = findNeighbor(grid, wrap, from, SIDE_OFFSETS[side]);
      if (to === undefined || to === from || !isSelected(grid.values[to])) return [];
      const haveFacingExits =
        getExits(grid.values[from]).includes(SIDES[side]) &&
        getExits(grid.values[to]).includes(SIDES[side + 1]);
      return haveFacingExits ? [[from, to]] : [];
    }),
  );
}

function findReachable(starts, edges) {
  const neighbors = new Map();
  for (const [from, to] of edges) {
    neighbors.getOrInsert(from, []).push(to);
    neighbors.getOrInsert(to, []).push(from);
  }
  const reached = new Set(starts);
  for (const node of reached)
    for (const neighbor of neighbors.get(node) ?? []) reached.add(neighbor);
  return reached;
}

export function isConnected(grid, wrap, isSelected, { points, exits, loops } = {}) {
  const edges = listEdges(grid, wrap, isSelected, exits);
  const terminals =
    points?.map(([x, y, z = 0]) => x + grid.size[0] * (y + grid.size[1] * z)) ??
    findIndices(grid, isSelected);
  const reached = findReachable(terminals.slice(0, 1), edges);
  if (!terminals.every((index) => isSelected(grid.values[index]) && reached.has(index)))
    return false;
  const isOnCycle = ([from, to], index) => findReachable([from], edges.toSpliced(index, 1)).has(to);
  return loops === 'none'
    ? !edges.some(isOnCycle)
    : loops !== 'everywhere' || edges.every(isOnCycle);
}

export function isSupported(grid, wrap, isSelected, is2D) {
  const nodes = findIndices(grid, isSelected);
  const edges = nodes.flatMap((from) =>
    HALF_MOORE_OFFSETS.flatMap((offset) => {
      const to = findNeighbor(grid, wrap, from, offset);
      return to !== undefined && isSelected(grid.values[to]) ? [[from, to]] : [];
    }),
  );
  const isOnBottom = (index) =>
    is2D ? toPosition(grid, index)[1] === grid.size[1] - 1 : toPosition(grid, index)[2] === 0;
  return findReachable(nodes.filter(isOnBottom), edges).size === nodes.length;
}

export function hasShortRuns(grid, wrap, isSelected, maxLength) {
  return findIndices(grid, isSelected).every((start) =>
    POSITIVE_SIDES.every((side) => {
      let index = start;
      for (const _ of range(maxLength)) {
        index = findNeighbor(grid, wrap, index, SIDE_OFFSETS[side]);
        if (index === undefined || !isSelected(grid.values[index])) return true;
      }
      return false;
    }),
  );
}

export function isApart(grid, wrap, isSelected, minDistance, isTarget = isSelected) {
  const getDistance = (from, to) =>
    Math.hypot(
      ...toPosition(grid, from).map((coordinate, axis) => {
        const delta = Math.abs(coordinate - toPosition(grid, to)[axis]);
        return wrap.includes('xyz'[axis]) ? Math.min(delta, grid.size[axis] - delta) : delta;
      }),
    );
  const targets = findIndices(grid, isTarget);
  return findIndices(grid, isSelected).every((from) =>
    targets.every((to) => from === to || getDistance(from, to) >= minDistance),
  );
}

export function isMirrored(grid, axis) {
  return range(grid.depth).every((z) => {
    const rows = grid.rows(z);
    const reflected = axis === 'x' ? rows.map((row) => row.toReversed()) : rows.toReversed();
    return String(reflected) === String(rows);
  });
}
