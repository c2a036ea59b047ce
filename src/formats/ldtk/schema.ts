import * as z from 'zod';
import { InputError } from '../../core/errors.ts';
import { type InputFile, readJson } from '../file.ts';

/* The keys of an LDtk 1.x project that Tilewave reads. Other keys are copied unchanged. */

const number = z.number();
const numberArray = z.array(number);
const positiveInteger = z.int().positive();

const TILE_SCHEMA = z.object({
  /** The pixel position in the layer. */
  px: numberArray,
  /** The pixel position in the tile sheet. */
  src: numberArray,
  /** Flip bits: 1 for x and 2 for y. */
  f: number,
  /** The tile id. */
  t: z.int(),
  /** `[cellIndex]` in a tile layer, and `[ruleUid, cellIndex]` in an auto-layer. */
  d: numberArray,
  /** Opacity, from 0 to 1. */
  a: number.optional(),
});

const RULE_SCHEMA = z.object({
  uid: number,
  active: z.boolean(),
  size: positiveInteger,
  pattern: numberArray,
  /** Alternatives, each one tile or a stamp of several. Replaces `tileIds` from LDtk 1.5. */
  tileRectsIds: z.array(z.array(z.int())).optional(),
  tileIds: z.array(z.int()).nullish(),
  tileMode: z.string(),
  alpha: number.optional(),
  chance: number,
  breakOnMatch: z.boolean(),
  flipX: z.boolean(),
  flipY: z.boolean(),
  checker: z.string(),
  xModulo: positiveInteger,
  yModulo: positiveInteger,
  xOffset: number.optional(),
  yOffset: number.optional(),
  pivotX: number,
  pivotY: number,
  tileXOffset: number.optional(),
  tileYOffset: number.optional(),
  tileRandomXMin: number.optional(),
  tileRandomXMax: number.optional(),
  tileRandomYMin: number.optional(),
  tileRandomYMax: number.optional(),
  outOfBoundsValue: number.nullish(),
  perlinActive: z.boolean(),
  perlinScale: number,
  perlinSeed: number,
});

const RULE_GROUP_SCHEMA = z.object({
  uid: number,
  active: z.boolean(),
  isOptional: z.boolean(),
  requiredBiomeValues: z.array(z.string()).optional(),
  biomeRequirementMode: number.optional(),
  rules: z.array(RULE_SCHEMA),
});

const LAYER_DEFINITION_SCHEMA = z.object({
  uid: number,
  intGridValues: z.array(
    z.object({
      value: number,
      identifier: z.string().nullish(),
      color: z.string(),
      groupUid: number.optional(),
    }),
  ),
  autoRuleGroups: z.array(RULE_GROUP_SCHEMA),
  autoSourceLayerDefUid: number.nullish(),
  autoTilesKilledByOtherLayerUid: number.nullish(),
  biomeFieldUid: number.nullish(),
  tilePivotX: number,
  tilePivotY: number,
});

const TILESET_SCHEMA = z.object({
  uid: number,
  identifier: z.string(),
  relPath: z.string().nullish(),
  __cWid: z.int(),
  tileGridSize: positiveInteger,
  spacing: z.int(),
  padding: z.int(),
  enumTags: z.array(z.object({ enumValueId: z.string(), tileIds: numberArray })),
  cachedPixelData: z.object({ opaqueTiles: z.string().optional() }).nullish(),
});

const LAYER_SCHEMA = z.object({
  __identifier: z.string(),
  __type: z.string(),
  __cWid: positiveInteger,
  __cHei: positiveInteger,
  __gridSize: positiveInteger,
  __opacity: number,
  __pxTotalOffsetX: number,
  __pxTotalOffsetY: number,
  __tilesetDefUid: number.nullish(),
  /** The instance's part of the total offset. The remainder belongs to the layer's definition. */
  pxOffsetX: z.int().optional(),
  pxOffsetY: z.int().optional(),
  layerDefUid: number,
  visible: z.boolean(),
  seed: number,
  optionalRules: numberArray,
  intGridCsv: numberArray,
  gridTiles: z.array(TILE_SCHEMA),
  /** Most of a file's size. The items are only copied, so they are not validated. */
  autoLayerTiles: z.custom<Tile[]>(Array.isArray),
  entityInstances: z.array(z.unknown()),
});

export const LEVEL_SCHEMA = z.object({
  identifier: z.string(),
  uid: number,
  worldX: number,
  worldY: number,
  pxWid: positiveInteger,
  pxHei: positiveInteger,
  __bgColor: z.string(),
  bgRelPath: z.string().nullish(),
  externalRelPath: z.string().nullish(),
  fieldInstances: z.array(z.object({ defUid: number, __type: z.string(), __value: z.unknown() })),
  layerInstances: z.array(LAYER_SCHEMA).nullish(),
});

const WORLD_SCHEMA = z.object({
  worldLayout: z.string().nullish(),
  worldGridWidth: number.nullish(),
  worldGridHeight: number.nullish(),
  levels: z.array(LEVEL_SCHEMA),
});

export const PROJECT_SCHEMA = WORLD_SCHEMA.extend({
  iid: z.string().optional(),
  nextUid: number,
  externalLevels: z.boolean(),
  defs: z.object({ layers: z.array(LAYER_DEFINITION_SCHEMA), tilesets: z.array(TILESET_SCHEMA) }),
  worlds: z.array(WORLD_SCHEMA).optional(),
});

export type Tile = z.infer<typeof TILE_SCHEMA>;
export type Rule = z.infer<typeof RULE_SCHEMA>;
export type RuleGroup = z.infer<typeof RULE_GROUP_SCHEMA>;
export type LayerDefinition = z.infer<typeof LAYER_DEFINITION_SCHEMA>;
export type Tileset = z.infer<typeof TILESET_SCHEMA>;
export type Layer = z.infer<typeof LAYER_SCHEMA>;
export type Level = z.infer<typeof LEVEL_SCHEMA>;
export type World = z.infer<typeof WORLD_SCHEMA>;
export type Project = z.infer<typeof PROJECT_SCHEMA>;

/** Validates the JSON in `file` and returns it unmodified, with unknown keys and key order intact. */
export function readValidatedJson<T>(file: InputFile, schema: z.ZodType<T>): T {
  const json = readJson(file);
  const { error } = schema.safeParse(json);
  if (!error) return json as T;
  const [{ path, message }] = error.issues;
  throw new InputError(
    `The JSON does not match the format of LDtk 1.0 or later (at "${path.join('.')}": ${message}). ` +
      'If the file is from an older version, open and save it in LDtk.',
    { code: 'malformed-file', path: file.path, cause: error },
  );
}
