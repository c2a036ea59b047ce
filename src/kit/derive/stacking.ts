import { type CellShape, listCorners, type PlanePoint } from '../../grid/cell-shape.ts';
import type { KitCell } from '../cell-frame.ts';
import type { MeshModule } from '../mesh-module.ts';
import type { Derivation, DerivedSockets, DerivedTile } from './derivation.ts';
import { listMatchingTurns, measureStoreys, type Outline, type Storey } from './storeys.ts';

/** The modules of a kit that stand on others. */
export interface Stacking {
  readonly layerHeight: number;
  readonly storeys: ReadonlyMap<MeshModule, Storey>;
  /** Those that appear above the ground layer. */
  readonly upperModules: readonly MeshModule[];
}

const AIR = 'air';
const DEFAULT_LAYER_COUNT = 6;
/** How far the ends of matching openings may differ, in cell widths. */
const OPENING_TOLERANCE = 0.11;
/** Weights, where that of the whole ground layer is 100. Each opening multiplies by the factor. */
const [AIR_WEIGHT, STOREY_WEIGHT, OPENING_FACTOR] = [100, 20, 0.6];

/** A block that fills its cell can be ground or a storey, and only its name tells which. */
export function isNamedAsUpper({ name }: Pick<MeshModule, 'name'>): boolean {
  return /roof|wall|stor(e)?y|upper/i.test(name);
}

/**
 * Finds the modules whose bottom fits the top of another, at a common layer height.
 *
 * @param tileModules Those that fill their cell.
 * @param isRequested Whether the output has layers. If not, a few props that happen to fit are ignored.
 */
export function findStacking(
  modules: readonly MeshModule[],
  tileModules: readonly MeshModule[],
  cell: KitCell,
  isRequested: boolean,
): Stacking | undefined {
  const others = modules.filter((module) => !tileModules.includes(module));
  const hasRoofs = modules.some(({ name }) => /roof/i.test(name));
  if (!isRequested && !hasRoofs && others.length === 0) return undefined;
  const measured = measureStoreys(modules, cell);
  if (!measured) return undefined;
  const { height, storeys } = measured;
  const isSupported = (module: MeshModule) => {
    const reference = storeys.get(module)?.bottom?.reference;
    return reference && storeys.values().some(({ top }) => top?.reference === reference);
  };
  // A house on its own block of terrain is a tile, whatever its name.
  const canBeUpper = (module: MeshModule) =>
    others.includes(module) ||
    (!storeys.get(module)?.isTall && (hasRoofs ? isNamedAsUpper(module) : isRequested));
  const upperModules = modules.filter((module) => isSupported(module) && canBeUpper(module));
  const hasCap = upperModules.some((module) => !storeys.get(module)?.top);
  const hasGroundFloor = tileModules.some(
    (module) => storeys.get(module)?.top && !upperModules.includes(module),
  );
  const isStacked = isRequested
    ? upperModules.length > 0
    : hasCap && hasGroundFloor && upperModules.length > others.length / 2;
  return isStacked ? { layerHeight: height, storeys, upperModules } : undefined;
}

/** Adds the upper modules, air and the vertical labels to the sockets of the ground layer. */
export function addUpperLayers(
  ground: DerivedSockets,
  { layerHeight, storeys, upperModules }: Stacking,
  { shape, width }: KitCell,
): Derivation {
  const air = [...storeys.keys()].some(({ name }) => name === AIR) ? `${AIR}~` : AIR;
  const carried = new Set(upperModules.map((module) => storeys.get(module)?.bottom?.reference));
  const { labelOutline, labelSymmetries } = createOutlineLabeler(shape);
  const labelOpening = createOpeningLabeler(shape);
  const tiles: Record<string, DerivedTile> = { ...ground.tiles };
  const [groundNames, upperNames]: string[][] = [Object.keys(ground.tiles), []];
  const [blocks, walls]: string[][] = [[], []];
  for (const [module, { top, bottom, openings }] of storeys) {
    const isCarrying = top && carried.has(top.reference);
    const up = isCarrying ? labelOutline(top) : AIR;
    const labelSides = (getBase: (direction: number) => unknown) =>
      Object.fromEntries(
        shape.sides.flatMap((side, direction) => {
          const [label, base] = [labelOpening(openings[direction]), getBase(direction)];
          return label && typeof base === 'string' && !base.includes('/')
            ? [
                [
                  side,
                  label.replace(/[^/]+/g, (segment) =>
                    base === AIR ? segment : `${base}-${segment}`,
                  ),
                ],
              ]
            : [];
        }),
      );
    const tile = Object.hasOwn(ground.tiles, module.name) ? ground.tiles[module.name] : undefined;
    if (tile && isCarrying) {
      const sides = labelSides((direction) => tile[shape.sides[direction]] ?? tile.sides);
      tiles[module.name] = { ...tile, ...sides, symmetry: 'rotate', up };
    } else if (tile) tiles[module.name] = { ...tile, up: AIR };
    if (tile && top && !tile.size) blocks.push(module.name);
    if (!bottom || !upperModules.includes(module)) continue;
    // A tile is either in the ground layer or above it, so a module that can be both becomes two.
    const name = tile ? `${module.name}~upper` : module.name;
    const sides = labelSides(() => AIR);
    const weight = Object.keys(sides).reduce((product) => product * OPENING_FACTOR, STOREY_WEIGHT);
    const down = labelOutline(bottom);
    tiles[name] = {
      art: module.path,
      symmetry: 'rotate',
      sides: AIR,
      ...sides,
      up,
      down,
      weight: Number(weight.toPrecision(2)),
    };
    upperNames.push(name);
    if (isCarrying) walls.push(name);
  }
  tiles[air] = { symmetry: 'none', sides: AIR, up: AIR, down: AIR, weight: AIR_WEIGHT };

  const hasGroundFloor = groundNames.some((name) => tiles[name].up !== AIR);
  const capped = new Set(
    upperNames.flatMap((name) => (tiles[name].up === AIR ? getStem(tiles[name].down) : [])),
  );
  const isFullBlock = (name: string) => groundNames.includes(name) && isFull(storeys, name, shape);
  // Where there is no roof for a flat top, or it is the ground itself, it can be left open.
  const open = Object.keys(tiles).filter(
    (name) => tiles[name].up !== AIR && (!capped.has(getStem(tiles[name].up)) || isFullBlock(name)),
  );
  const allow = [
    ...(open.length > 0 ? [[open, 'up', air] as const] : []),
    // Without ground floors, walls stand on the blocks of the terrain.
    ...(!hasGroundFloor && blocks.length > 0 && walls.length > 0
      ? [[blocks, 'up', walls] as const]
      : []),
  ];
  const roofs = upperNames.filter((name) => tiles[name].up === AIR && isNamedAsUpper({ name }));
  const terrainBlocks = open.filter(isFullBlock);
  return {
    sockets: {
      ...ground,
      cellSize: [width, layerHeight],
      height: DEFAULT_LAYER_COUNT,
      ground: groundNames,
      empty: air,
      ...(Object.keys(labelSymmetries).length > 0 && { labelSymmetries }),
      tiles,
      ...(roofs.length > 0 &&
        terrainBlocks.length > 0 &&
        walls.length > 0 && { exclude: [[terrainBlocks, 'up', roofs]] }),
    },
    ...(allow.length > 0 && { allow }),
  };
}

function getStem(label: unknown): string {
  return String(label).replace(/@.*/, '');
}

function isFull(storeys: Stacking['storeys'], name: string, { angles }: CellShape): boolean {
  const top = storeys.entries().find(([module]) => module.name === name)?.[1].top;
  return (
    top !== undefined && angles.every((angle) => top.reference[angle] > 0.5 - OPENING_TOLERANCE / 4)
  );
}

function createOutlineLabeler(shape: CellShape) {
  const stems = new Map<Outline['reference'], string>();
  const labelSymmetries: Record<string, number[]> = {};
  const labelOutline = ({ reference, turns }: Outline) => {
    const stem = stems.getOrInsert(reference, `storey${stems.size + 1}`);
    const [, period] = listMatchingTurns(reference, reference, shape);
    if (period === 1) return stem;
    if (period) labelSymmetries[stem] = [period];
    return `${stem}@${turns}`;
  };
  return { labelOutline, labelSymmetries };
}

/** The result labels the opening of a wing. A wall along the whole side is a facade, and has none. */
function createOpeningLabeler(shape: CellShape) {
  const [first, second] = listCorners(shape);
  const [deltaX, deltaZ] = [second[0] - first[0], second[1] - first[1]];
  const sideLength = Math.sqrt(deltaX * deltaX + deltaZ * deltaZ);
  const references: PlanePoint[] = [];
  const isNear = (a: PlanePoint, b: PlanePoint) =>
    a.every((end, index) => Math.abs(end - b[index]) <= OPENING_TOLERANCE);
  return (opening: PlanePoint | undefined): string | undefined => {
    if (!opening || opening[1] - opening[0] >= 0.98 * sideLength) return undefined;
    const reversed: PlanePoint = [-opening[1], -opening[0]];
    let index = references.findIndex((other) => isNear(other, opening) || isNear(other, reversed));
    if (index < 0) index = references.push(opening) - 1;
    const [reference, stem] = [references[index], `wing${index + 1}`];
    if (isNear(reference, [-reference[1], -reference[0]])) return stem;
    return isNear(reference, opening) ? `${stem}-a/${stem}-b` : `${stem}-b/${stem}-a`;
  };
}
