import { EXTENT, NAME, NAMES, POINT } from '../constraints/field-types.ts';
import { CONSTRAINT_ENTRY } from '../constraints/registry.ts';
import {
  addDescription,
  defineEnum,
  defineList,
  defineObject,
  defineRecord,
  defineTuple,
  defineUnion,
  INPUT_PATH,
  type InferValue,
  NON_NEGATIVE_NUMBER,
  POSITIVE_INTEGER,
  STRING,
  type ValueType,
} from '../core/value-type.ts';
import { CELL_NAMES, CELL_SIDES } from '../grid/cell-shape.ts';
import { SIDES } from '../grid/side.ts';
import { TILE_SYMMETRIES } from '../model/author/tile-symmetry.ts';
import type { InferOptions, OptionTable } from './option-definition.ts';
import { LEARNING_OPTIONS, NEIGHBORS, OUTPUT_OPTIONS } from './options.ts';
import { COLOR_ART_PATTERN, RECIPE_VERSION, type Recipe } from './recipe.ts';

const WEIGHT = addDescription(
  NON_NEGATIVE_NUMBER,
  'The relative frequency of the tile. Default: 1.',
);
const COLOR: ValueType<string> = { kind: 'string', pattern: COLOR_ART_PATTERN };
const ART = addDescription(
  defineUnion('a color or a path', COLOR, INPUT_PATH),
  'A color, or the path of an image, a .vox file, a directory of layers, or a .glb or .gltf file with an optional #node.',
);
const CELL_SIZE = addDescription(
  defineUnion(
    'a width, or a width and a height',
    NON_NEGATIVE_NUMBER,
    defineTuple(NON_NEGATIVE_NUMBER, NON_NEGATIVE_NUMBER),
  ),
  'For meshes: the distance between adjacent cells, and optionally between layers. Default: measured.',
);
const GROUND = addDescription(NAMES, 'The tiles that form the bottom and occur nowhere else.');
const BORDERS_DESCRIPTION = 'For each side, the only tiles allowed on it.';

const RULE_SET = defineObject(
  {
    tiles: defineUnion(
      'a list of names, or for each name a weight or { weight, art }',
      defineList(NAME),
      defineRecord(
        defineUnion(
          'a weight, or { weight, art }',
          WEIGHT,
          defineObject({}, { weight: WEIGHT, art: ART }),
        ),
      ),
    ),
    rules: addDescription(
      defineList(
        defineTuple(
          NAMES,
          defineUnion('a side, any or an offset', defineEnum([...CELL_SIDES, 'any']), POINT),
          NAMES,
        ),
      ),
      '[tiles, side, neighbors]: the tiles may have those neighbors on that side.',
    ),
  },
  {
    neighbors: addDescription(NEIGHBORS, 'The offsets at which rules apply.'),
    dimensions: defineEnum([2, 3]),
    cellSize: CELL_SIZE,
    borders: addDescription(defineRecord(NAMES, SIDES), BORDERS_DESCRIPTION),
    ground: GROUND,
  },
);

const INVARIANTS = defineList(NAME);
const TILE_SYMMETRY = addDescription(
  defineUnion(
    `one of ${TILE_SYMMETRIES.join(', ')}, or a list of transforms`,
    defineEnum(TILE_SYMMETRIES),
    INVARIANTS,
  ),
  'The transformed copies to add, the letter that has the symmetry of the tile, or the transforms under which it is invariant.',
);
const LABEL = addDescription(
  defineUnion('a label, or a list with one for each outer face', NAME, defineList(NAME)),
  'Two faces match when their labels are equal.',
);
const SOCKET_TILE = defineObject(
  {},
  {
    art: ART,
    symmetry: TILE_SYMMETRY,
    weight: WEIGHT,
    size: addDescription(EXTENT, 'The size in cells of a module. Default: that of its art.'),
    cells: addDescription(defineList(POINT, 1), 'The cells of a module that is not a box.'),
    terrain: addDescription(
      NAMES,
      'The terrain of the tile, or those that it is a transition between. Each forms regions.',
    ),
    sides: LABEL,
    north: LABEL,
    east: LABEL,
    south: LABEL,
    west: LABEL,
    northeast: LABEL,
    northwest: LABEL,
    southeast: LABEL,
    southwest: LABEL,
    up: LABEL,
    down: LABEL,
  },
);

const SOCKET_SET = defineObject(
  { tiles: defineRecord(SOCKET_TILE) },
  {
    cell: addDescription(defineEnum(CELL_NAMES), 'The shape of a cell. Default: square.'),
    cellSize: CELL_SIZE,
    networks: addDescription(
      defineList(NAME),
      'The labels that form lines, such as roads and rivers. Each is laid out as routes.',
    ),
    shifted: addDescription(
      defineEnum(['odd', 'even']),
      'On hexagons, the rows or columns that are shifted by half a cell. Default: odd.',
    ),
    symmetry: TILE_SYMMETRY,
    labelSymmetries: addDescription(
      defineRecord(INVARIANTS),
      'For a label with a rotation index, the transforms under which that face is invariant.',
    ),
    exclude: addDescription(
      defineList(defineTuple(NAMES, defineEnum([...CELL_SIDES, 'sides', 'any']), NAMES)),
      '[tiles, side, neighbors]: the tiles never have those neighbors on that side.',
    ),
    subsets: defineRecord(defineList(NAME)),
    subset: NAME,
    borders: addDescription(defineRecord(NAMES, [...SIDES, 'sides']), BORDERS_DESCRIPTION),
    ground: GROUND,
    empty: addDescription(NAMES, 'In 3D, the tiles that form the top layer.'),
    height: addDescription(POSITIVE_INTEGER, 'In 3D, the number of layers of an output.'),
  },
);

const VERSION: ValueType<typeof RECIPE_VERSION> = {
  kind: 'enum',
  values: [RECIPE_VERSION],
  expected: `the unquoted number ${RECIPE_VERSION}, the version that this release reads`,
};

/** The type of a recipe file. */
export const RECIPE_TYPE = defineObject(
  { version: VERSION },
  {
    $schema: STRING,
    inputs: addDescription(
      defineList(INPUT_PATH, 1),
      'Samples or a tile set, by paths relative to this file.',
    ),
    rules: addDescription(RULE_SET, 'Named tiles and their adjacency rules.'),
    sockets: addDescription(
      SOCKET_SET,
      'Tiles that are adjacent where the labels of their faces match.',
    ),
    learning: defineSection(LEARNING_OPTIONS),
    output: defineSection({
      ...OUTPUT_OPTIONS,
      constraints: { ...OUTPUT_OPTIONS.constraints, type: defineList(CONSTRAINT_ENTRY) },
    }),
  },
) satisfies ValueType<Recipe>;

export type RecipeFileData = InferValue<typeof RECIPE_TYPE>;

function defineSection<Table extends OptionTable>(table: Table): ValueType<InferOptions<Table>> {
  const fields = Object.entries(table).map(([key, { type, description, default: fallback }]) => {
    const sentence = `${description[0].toUpperCase()}${description.slice(1)}.`;
    return [key, addDescription(type, fallback ? `${sentence} Default: ${fallback}.` : sentence)];
  });
  return { kind: 'object', required: {}, optional: Object.fromEntries(fields) };
}
