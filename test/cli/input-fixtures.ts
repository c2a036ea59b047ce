import { createLevel, createProject, createRule } from '../formats/ldtk/fixtures.ts';
import { createSheet } from '../formats/tiled/fixtures.ts';
import { createPng } from './workspace.ts';

const createTileset = (name) =>
  `<tileset name="${name}" tilewidth="2" tileheight="2" tilecount="2" columns="2">
     <image source="${name}.png" width="4" height="2"/></tileset>`;
const createLayer = (name, gids) =>
  `<layer name="${name}" width="3" height="3"><data encoding="csv">${gids}</data></layer>`;

/** A map that names files in every way that Tiled can. `attributes` are those of its `<map>`. */
export const createTiledFiles = (attributes = 'orientation="orthogonal"') => ({
  'map/level.tmx': `<map ${attributes} width="3" height="3" tilewidth="2" tileheight="2">
    <properties><property name="preview" type="file" value="preview.png"/></properties>
    <tileset firstgid="1" source="../art/ground.tsx"/><tileset firstgid="3" source="../art/props.tsx"/>
    ${createLayer('Ground', '1,1,2,1,1,2,2,2,2')}${createLayer('Props', '3,0,0,0,0,0,0,0,0')}
    <imagelayer name="Sky" visible="0"><image source="sky.png"/></imagelayer>
    <objectgroup name="Items"><object template="../art/chest.tx"/><object template="../art/key.json"/>
    <object template="missing.tx"/></objectgroup></map>`,
  'map/preview.png': createPng('K'),
  'map/sky.png': createPng('.'),
  'art/chest.tx':
    '<template><tileset firstgid="1" source="chests.tsx"/><object gid="1"/></template>',
  'art/key.json':
    '{ "type": "template", "tileset": { "source": "keys.tsx" }, "object": { "gid": 1 } }',
  ...Object.fromEntries(
    ['ground', 'props', 'chests', 'keys'].flatMap((name) => [
      [`art/${name}.tsx`, createTileset(name)],
      [`art/${name}.png`, createPng(name === 'ground' ? 'T.#K/.T##' : 'K   /    ')],
    ]),
  ),
});

/** A project with an external level, a background image, and an auto-layer rule that reads a neighbor. */
export function createLdtkFiles() {
  const rows = ['111111', '100001', '100001', '100001', '111111'];
  const level = { ...createLevel('A', rows), bgRelPath: 'background.png' };
  const stub = { ...level, layerInstances: null, externalRelPath: 'game/A.ldtkl' };
  const rules = [createRule(6, [0, -1, 0, 0, 1, 0, 0, 0, 0], [[3]]), createRule(7, [1], [[1]])];
  return {
    'ldtk/game.ldtk': JSON.stringify(createProject([stub], rules, { externalLevels: true })),
    'ldtk/game/A.ldtkl': JSON.stringify(level),
    'ldtk/land.png': createSheet(32, 32),
    'ldtk/background.png': createPng('.'),
  };
}

/** A tile set whose subset `Plain` omits the tile `b`. */
export const createXmlFiles = (isUnique = false) => ({
  'Set.xml': `<set unique="${isUnique}"><tiles><tile name="a"/><tile name="b" symmetry="I"/></tiles>
    <neighbors><neighbor left="a" right="a"/><neighbor left="a" right="b"/></neighbors>
    <subsets><subset name="Plain"><tile name="a"/></subset></subsets></set>`,
  ...Object.fromEntries(
    (isUnique ? ['a 0', 'b 0', 'b 1'] : ['a', 'b']).map((name) => [
      `Set/${name}.png`,
      createPng('T./T.'),
    ]),
  ),
});
