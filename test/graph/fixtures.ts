import {
  authored,
  createIrregularTopology,
  createSphereTopology,
  createTriangleTopology,
  sockets,
} from '../../src/index.ts';

export const SPHERE = createSphereTopology({ size: 6 });
export const IRREGULAR = createIrregularTopology({ size: 16 });
export const TRIANGLES = createTriangleTopology({ size: [20, 12] });

/** Roads on grass. */
export const ROAD_EXITS = {
  grass: [],
  end: ['south'],
  turn: ['south', 'east'],
  line: ['south', 'north'],
  fork: ['south', 'east', 'west'],
};
export const TRIANGLE_EXITS = {
  grass: [],
  end: ['south'],
  turn: ['south', 'northeast'],
  fork: ['south', 'northeast', 'northwest'],
};

export function createRoadModel(exits, cell = 'square') {
  const tiles = Object.entries(exits).map(([name, sides]) => [
    name,
    {
      sides: 'grass',
      weight: name === 'grass' ? 4 : 1,
      ...Object.fromEntries(sides.map((side) => [side, 'road'])),
    },
  ]);
  return sockets({ cell, symmetry: 'rotate', tiles: Object.fromEntries(tiles) });
}

export const ROADS = createRoadModel(ROAD_EXITS);
export const COLORS = authored({
  tiles: ['a', 'b', 'c'],
  rules: [
    ['a', 'any', ['b', 'c']],
    ['b', 'any', 'c'],
  ],
});
export const isRoad = ({ name }) => name !== 'grass';
export const isGrass = (value) => !isRoad(value);
