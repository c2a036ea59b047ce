import { writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Grid, stitch } from '../src/index.ts';
import { save } from '../src/node/index.ts';

/** An orthogonal map with one tile set, which has one corner set. */
export interface TiledExample {
  /** The images of the tiles, by id. */
  readonly tiles: readonly Grid<string>[];
  readonly columnCount: number;
  /** Fills the last row of the sheet. */
  readonly paddingTile: Grid<string>;
  readonly classesById: ReadonlyMap<number, string>;
  readonly wangSet: {
    readonly name: string;
    readonly colors: readonly { readonly name: string; readonly color: string }[];
    /** Indices into `colors`: northwest, northeast, southwest, southeast. */
    readonly cornersById: ReadonlyMap<number, readonly number[]>;
  };
  /** Tile ids by layer name, from the bottom up. -1 is no tile. */
  readonly layers: Readonly<Record<string, Grid<number>>>;
}

/** Writes `tiles.png`, `tiles.tsx` and a map named after `directory`. */
export async function saveTiledMap(directory: string, example: TiledExample): Promise<void> {
  const { tiles, columnCount, paddingTile, classesById, wangSet } = example;
  const name = basename(directory);
  const rowCount = Math.ceil(tiles.length / columnCount);
  const sheet = stitch(
    Grid.from([columnCount, rowCount], (x, y) => tiles[x + columnCount * y] ?? paddingTile),
  );
  await save(join(directory, 'tiles.png'), sheet);

  const writeXml = (fileName: string, lines: readonly string[]) =>
    writeFileSync(
      join(directory, fileName),
      `<?xml version="1.0" encoding="UTF-8"?>\n${lines.join('\n')}\n`,
    );
  const tileSize = `tilewidth="${paddingTile.width}" tileheight="${paddingTile.height}"`;
  writeXml('tiles.tsx', [
    `<tileset version="1.8" name="${name}" ${tileSize} tilecount="${columnCount * rowCount}" columns="${columnCount}">`,
    ` <image source="tiles.png" width="${sheet.width}" height="${sheet.height}"/>`,
    ...classesById.entries().map(([id, type]) => ` <tile id="${id}" type="${type}"/>`),
    ' <wangsets>',
    `  <wangset name="${wangSet.name}" type="corner" tile="-1">`,
    ...wangSet.colors.map(
      ({ name, color }) =>
        `   <wangcolor name="${name}" color="${color}" tile="-1" probability="1"/>`,
    ),
    ...wangSet.cornersById.entries().map(([id, corners]) => {
      const wangId = [1, 3, 2, 0].map((corner) => `0,${1 + corners[corner]}`);
      return `   <wangtile tileid="${id}" wangid="${wangId}"/>`;
    }),
    '  </wangset>',
    ' </wangsets>',
    '</tileset>',
  ]);

  const layers = Object.entries(example.layers);
  const mapSize = `width="${layers[0][1].width}" height="${layers[0][1].height}"`;
  writeXml(`${name}.tmx`, [
    `<map version="1.8" orientation="orthogonal" renderorder="right-down" ${mapSize} ${tileSize} infinite="0" nextlayerid="${layers.length + 1}" nextobjectid="1">`,
    ' <tileset firstgid="1" source="tiles.tsx"/>',
    ...layers.flatMap(([layerName, ids], index) => [
      ` <layer id="${index + 1}" name="${layerName}" ${mapSize}>`,
      '  <data encoding="csv">',
      ids
        .map((id) => id + 1)
        .rows()
        .join(',\n'),
      '</data>',
      ' </layer>',
    ]),
    '</map>',
  ]);
}
