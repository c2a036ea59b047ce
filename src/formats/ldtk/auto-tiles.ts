import { Random } from '../../core/random.ts';
import { memoize } from '../map/memoize.ts';
import {
  findTileset,
  getLayerDefinition,
  getTileGridPosition,
  getTilePixelPosition,
} from './project.ts';
import type {
  Layer,
  LayerDefinition,
  Level,
  Project,
  Rule,
  RuleGroup,
  Tile,
  Tileset,
} from './schema.ts';

/** The pattern entry that matches any nonzero value. A negative entry negates its absolute value. */
const ANY_VALUE = 1_000_001;
/** The pattern entry `(uid + 1) * GROUP_MULTIPLIER` matches any value in the group with that uid. */
const GROUP_MULTIPLIER = 1000;
/** The bits of a tile's `f`. */
const [FLIP_X_BIT, FLIP_Y_BIT] = [1, 2];

/**
 * Evaluates the auto-layer rules of `layer`, and returns its tiles from bottom to top. Games load
 * the tiles and not the rules, so a generated level must contain them. Chance and noise use
 * Tilewave's random number generator, which differs from LDtk's.
 */
export function computeAutoTiles(project: Project, level: Level, layer: Layer): Tile[] {
  const definition = getLayerDefinition(project, layer);
  const findLayer = (uid: unknown) =>
    level.layerInstances?.find((other) => other.layerDefUid === uid);
  const sourceLayer =
    layer.__type === 'IntGrid' ? layer : findLayer(definition.autoSourceLayerDefUid);
  const tileset = findTileset(project, layer);
  if (!sourceLayer || !tileset) return [];

  // 1 for each cell that the remaining rules, whose tiles are lower in the stack, must skip.
  const isCovered = new Uint8Array(layer.__cWid * layer.__cHei);
  const maskLayer = findLayer(definition.autoTilesKilledByOtherLayerUid);
  // LDtk pairs the cells of the two layers by column and row, even if their grid sizes differ.
  for (const { px } of maskLayer?.gridTiles ?? []) {
    const [x, y] = px.map((pixel) => Math.floor(pixel / (maskLayer ?? layer).__gridSize));
    if (x < layer.__cWid) isCovered[x + y * layer.__cWid] = 1;
  }
  const rules = definition.autoRuleGroups
    .filter((group) => isGroupEnabled(group, definition, level, layer))
    .flatMap((group) =>
      group.rules.filter((rule) => rule.active && listTileChoices(rule).length > 0),
    );
  const random = new Random(layer.seed);
  const tilesByRule = rules.map((rule) => {
    const tiles: Tile[] = [];
    const matchesPattern = createPatternMatcher(
      rule,
      sourceLayer,
      getLayerDefinition(project, sourceLayer),
    );
    const isEligible = createCellFilter(rule, layer.seed, random);
    const createTiles = createTileFactory(rule, layer, definition, tileset, random);
    const allowedFlips = [0, 1, 2, 3].filter(
      (flips) => (rule.flipX || !(flips & FLIP_X_BIT)) && (rule.flipY || !(flips & FLIP_Y_BIT)),
    );
    const isOccluding = (tile: Tile) =>
      isAlignedAndOpaque(rule) && tileset.cachedPixelData?.opaqueTiles?.[tile.t] === '1';
    for (let cell = 0; cell < isCovered.length; cell++) {
      const [x, y] = [cell % layer.__cWid, Math.floor(cell / layer.__cWid)];
      if (isCovered[cell] || !isEligible(x, y)) continue;
      for (const flips of allowedFlips) {
        if (!matchesPattern(x, y, flips)) continue;
        const cellTiles = createTiles(x, y, flips);
        tiles.push(...cellTiles);
        if (rule.breakOnMatch || cellTiles.some(isOccluding)) isCovered[cell] = 1;
        if (rule.breakOnMatch) break;
      }
    }
    return tiles;
  });
  return tilesByRule.reverse().flat();
}

function isGroupEnabled(
  group: RuleGroup,
  definition: LayerDefinition,
  level: Level,
  layer: Layer,
): boolean {
  const { active, isOptional, requiredBiomeValues: biomes = [], biomeRequirementMode } = group;
  const biomeField = level.fieldInstances.find(({ defUid }) => defUid === definition.biomeFieldUid);
  if (!active || !biomeField || biomes.length === 0) {
    return (active && !isOptional) || layer.optionalRules.includes(group.uid);
  }
  const hasBiome = (biome: string) => [biomeField.__value].flat().includes(biome);
  return biomeRequirementMode === 1 ? biomes.every(hasBiome) : biomes.some(hasBiome);
}

/** The alternatives that a rule selects from at random, each a list of tile ids. */
function listTileChoices({ tileRectsIds, tileIds, tileMode }: Rule): number[][] {
  if (tileRectsIds) return tileRectsIds;
  return tileMode === 'Stamp' && tileIds ? [tileIds] : (tileIds ?? []).map((id) => [id]);
}

/** Whether a rule's tiles have no pixel offset and full opacity. */
function isAlignedAndOpaque(rule: Rule): boolean {
  const hasOffset =
    rule.tileXOffset ||
    rule.tileYOffset ||
    rule.tileRandomXMin ||
    rule.tileRandomXMax ||
    rule.tileRandomYMin ||
    rule.tileRandomYMax;
  return !hasOffset && (rule.alpha ?? 1) >= 1;
}

/** Creates the predicate that tests a cell against a rule's modulo, noise and chance settings. */
function createCellFilter(
  rule: Rule,
  seed: number,
  random: Random,
): (x: number, y: number) => boolean {
  const { checker, xModulo, yModulo, xOffset = 0, yOffset = 0, chance, perlinScale } = rule;
  const sampleNoise = rule.perlinActive && createValueNoise(`${seed} ${rule.perlinSeed}`);
  return (x, y) => {
    const column = checker === 'Horizontal' ? x + (Math.floor(y / yModulo) % 2) : x - xOffset;
    const row = checker === 'Vertical' ? y + (Math.floor(x / xModulo) % 2) : y - yOffset;
    if (column % xModulo !== 0 || row % yModulo !== 0) return false;
    if (sampleNoise && sampleNoise(x * perlinScale, y * perlinScale) < 0.5) return false;
    return chance >= 1 || random.next() < chance;
  };
}

/** Creates 2D value noise from 0 to 1, interpolated bilinearly on the integer lattice. */
function createValueNoise(seed: string): (x: number, y: number) => number {
  const getLatticeRow = memoize((y: number) =>
    memoize((x: number) => new Random(`${seed} ${x} ${y}`).next()),
  );
  const interpolateAxis = (coordinate: number, getValue: (latticeIndex: number) => number) => {
    const floor = Math.floor(coordinate);
    return getValue(floor) + (getValue(floor + 1) - getValue(floor)) * (coordinate - floor);
  };
  return (x, y) => interpolateAxis(y, (row) => interpolateAxis(x, getLatticeRow(row)));
}

/** Creates the predicate that tests a rule's flipped pattern against the IntGrid around a cell. */
function createPatternMatcher(rule: Rule, sourceLayer: Layer, { intGridValues }: LayerDefinition) {
  const { __cWid: width, __cHei: height, intGridCsv } = sourceLayer;
  const groupUids = new Map(intGridValues.map(({ value, groupUid = 0 }) => [value, groupUid]));
  const radius = rule.size >> 1;
  const conditions = rule.pattern
    .map((entry, index) => ({
      entry,
      dx: (index % rule.size) - radius,
      dy: Math.floor(index / rule.size) - radius,
    }))
    .filter(({ entry }) => entry !== 0);
  const matchesEntry = (value: number, entry: number) => {
    if (entry === ANY_VALUE) return value !== 0;
    if (entry < GROUP_MULTIPLIER) return value === entry;
    return groupUids.get(value) === Math.floor(entry / GROUP_MULTIPLIER) - 1;
  };
  return (x: number, y: number, flips: number) =>
    conditions.every(({ entry, dx, dy }) => {
      const column = flips & FLIP_X_BIT ? x - dx : x + dx;
      const row = flips & FLIP_Y_BIT ? y - dy : y + dy;
      const isInBounds = column >= 0 && column < width && row >= 0 && row < height;
      const value = isInBounds ? intGridCsv[column + row * width] : rule.outOfBoundsValue;
      return typeof value === 'number' && matchesEntry(value, Math.abs(entry)) === entry > 0;
    });
}

/** Creates the function that selects one of a rule's tiles or stamps and positions it at a cell. */
function createTileFactory(
  rule: Rule,
  layer: Layer,
  definition: LayerDefinition,
  tileset: Tileset,
  random: Random,
) {
  const rulePivot = [rule.pivotX, rule.pivotY];
  const layerPivot = [definition.tilePivotX, definition.tilePivotY];
  const choices = listTileChoices(rule).map((ids) =>
    ids.map((id) => {
      const offset = getTileGridPosition(tileset, id).map((coordinate, axis) => {
        if (rule.tileMode !== 'Stamp') return 0;
        const coordinates = ids.map((otherId) => getTileGridPosition(tileset, otherId)[axis]);
        const [min, max] = [Math.min(...coordinates), Math.max(...coordinates)];
        const cellOffset = coordinate - min - rulePivot[axis] * (max - min) + layerPivot[axis];
        return Math.trunc(cellOffset * layer.__gridSize);
      });
      return { id, offset, src: getTilePixelPosition(tileset, id) };
    }),
  );
  const sampleOffset = (base = 0, min = 0, max = 0) => base + min + random.nextInt(max - min + 1);
  return (x: number, y: number, flips: number): Tile[] => {
    const offsetX = sampleOffset(rule.tileXOffset, rule.tileRandomXMin, rule.tileRandomXMax);
    const offsetY = sampleOffset(rule.tileYOffset, rule.tileRandomYMin, rule.tileRandomYMax);
    return choices[random.nextInt(choices.length)].map(({ id, offset, src }) => ({
      px: [
        x * layer.__gridSize + (flips & FLIP_X_BIT ? -1 : 1) * (offset[0] + offsetX),
        y * layer.__gridSize + (flips & FLIP_Y_BIT ? -1 : 1) * (offset[1] + offsetY),
      ],
      src,
      f: flips,
      t: id,
      d: [rule.uid, x + y * layer.__cWid],
      a: rule.alpha ?? 1,
    }));
  };
}
