// Writes the meadow's tile set and map. Usage: node examples/meadow/draw.ts
import { Grid } from '../../src/index.ts';
import { saveTiledMap } from '../save-tiled-map.ts';

const TILE_SIZE = 16;
const COLUMN_COUNT = 8;

/** The terrain at each corner of the map. A letter is a prop in the tile to its southeast. */
const CORNERS = Grid.fromRows([
  '.............................',
  '.TT...f.............TT...f...',
  '.TTT.......~~~~.....TTT......',
  '..T..##...~~~~~~~....T...##..',
  '.....##...~~~~~~~~.......##..',
  '..f..##....~~~~~~~...H...##..',
  '.....##.H....~~~~........##..',
  '..H..##..................##..',
  '.....#########....f..######..',
  '.....#########.......######..',
  '.T..........##..TT...##......',
  '.TT..~~~....##..TT...##..T...',
  '....~~~~~...##.......##..TT..',
  '....~~~~~...###########......',
  '.f...~~~....###########..f...',
  '.........f......##...........',
  '..TT.........H..##.H...~~~...',
  '..TTT...T.......##.....~~~...',
  '...T....TT...................',
  '.............................',
]);

/** The colors of each terrain on grass, from its boundary inward. */
const TERRAINS: Record<string, { name: string; colors: string[] }> = {
  '#': { name: 'Road', colors: ['#5c9444', '#b89a62', '#d9bf86'] },
  '~': { name: 'Water', colors: ['#e3d6a0', '#6db4de', '#3f8ccb'] },
};
const [GRASS, BLADE] = ['#79b356', '#6ba64c'];

/** For each prop, its color at a pixel, or `undefined` where the grass shows. */
const PROPS: Record<string, (x: number, y: number) => string | undefined> = {
  T(x, y) {
    if (Math.hypot(x - 6, y - 5) < 3) return '#4c9a4a';
    if (Math.hypot(x - 7.5, y - 6.5) < 6) return '#2e7340';
    return y > 10 && y < 15 && (x === 7 || x === 8) ? '#6b4a2b' : undefined;
  },
  H(x, y) {
    if (y > 0 && y < 8) return Math.abs(x - 7.5) < y + 1 ? '#b8493a' : undefined;
    if (y < 8 || y > 14 || x < 2 || x > 13) return undefined;
    return y > 9 && (x === 7 || x === 8) ? '#6b4a2b' : '#f1e6cf';
  },
  f: (x, y) => (x % 5 === 2 && (y + x) % 6 === 3 ? '#fff2a8' : undefined),
};

const getGrassColor = (x: number, y: number) => ((5 * x + 11 * y) % 37 < 2 ? BLADE : GRASS);

/** `tile` is a prop's letter, or its corners: northwest, northeast, southwest, southeast. */
function drawTile(tile: string) {
  if (PROPS[tile]) return Grid.from(TILE_SIZE, (x, y) => PROPS[tile](x, y) ?? getGrassColor(x, y));
  const colors = TERRAINS[tile.match(/[#~]/)?.[0] ?? '']?.colors ?? [];
  const [a, b, c, d] = [...tile].map((corner) => Number(corner !== '.'));
  return Grid.from(TILE_SIZE, (x, y) => {
    const [u, v] = [x, y].map((pixel) => (pixel + 0.5) / TILE_SIZE);
    const coverage = (a * (1 - u) + b * u) * (1 - v) + (c * (1 - u) + d * u) * v;
    return (
      colors[[0.45, 0.55, 0.7].findLastIndex((threshold) => coverage > threshold)] ??
      getGrassColor(x, y)
    );
  });
}

const cornerTiles = Object.keys(TERRAINS).flatMap((symbol) =>
  Array.from({ length: 16 }, (_, bits) =>
    [1, 2, 4, 8].map((bit) => (bits & bit ? symbol : '.')).join(''),
  ),
);
const tiles = [...new Set(cornerTiles), ...Object.keys(PROPS)];

const map = Grid.from([CORNERS.width - 1, CORNERS.height - 1], (x, y) => {
  const corners = CORNERS.crop([x, y], 2).values.join('');
  return tiles.indexOf(PROPS[corners[0]] ? corners[0] : corners.replace(/\w/g, '.'));
});

await saveTiledMap(import.meta.dirname, {
  tiles: tiles.map(drawTile),
  columnCount: COLUMN_COUNT,
  paddingTile: drawTile('....'),
  classesById: new Map([
    [tiles.indexOf('T'), 'Tree'],
    [tiles.indexOf('H'), 'House'],
  ]),
  wangSet: {
    name: 'Land',
    colors: [
      { name: 'Grass', color: GRASS },
      ...Object.values(TERRAINS).map(({ name, colors }) => ({ name, color: colors[2] })),
    ],
    cornersById: new Map(
      [...new Set(cornerTiles)].map((tile, id) => [id, [...tile].map((it) => '.#~'.indexOf(it))]),
    ),
  },
  layers: { Ground: map },
});
