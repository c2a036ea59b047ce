import type { Warn } from '../../core/diagnostic.ts';
import { InputError } from '../../core/errors.ts';
import { countOccurrences } from '../../core/occurrences.ts';
import { formatQuotedList } from '../../core/quoted-list.ts';
import type { CellShape } from '../../grid/cell-shape.ts';
import type { Symmetry } from '../../grid/symmetry.ts';
import { alignModule, detectCell, type KitCell } from '../cell-frame.ts';
import type { MeshModule } from '../mesh-module.ts';
import type { Derivation, DerivedSockets, DerivedTile } from './derivation.ts';
import { deriveSymmetries } from './module-symmetry.ts';
import { inferColorTolerance, ProfileMatcher } from './profile-matching.ts';
import { type SampledModule, sampleModules } from './sampled-modules.ts';
import { classifySides, type Face, listSockets, type Socket } from './socket-classes.ts';
import { nameSockets } from './socket-names.ts';
import { addUpperLayers, findStacking, isNamedAsUpper } from './stacking.ts';
import { findFillers, findIsolatedTiles, joinTerrains, type KitTile } from './terrains.ts';
import { deriveWeights } from './tile-weights.ts';
import { findUnfinishedTiles } from './unfinished-tiles.ts';

export interface DerivationOptions {
  /**
   * How far a color channel, from 0 to 255, may differ between matching sides. Default 18, or
   * more if the textures are grainy.
   */
  readonly edgeTolerance?: number | undefined;
  /** Whether to stack modules wherever they fit. By default, only if the kit has storeys and roofs. */
  readonly isStacked?: boolean | undefined;
  /** The rotated and mirrored copies of every module, in place of the derived symmetries. */
  readonly symmetry?: Symmetry | undefined;
}

const MAX_LISTED_NAMES = 6;

/** Derives the cell, the sockets, the symmetries and the weights of modules with distinct names. */
export function deriveSockets(
  modules: readonly MeshModule[],
  options: DerivationOptions,
  warn: Warn,
): Derivation {
  const derivation = deriveLayers(modules, options, warn);
  const { symmetry } = options;
  for (const tile of Object.values(derivation.sockets.tiles)) {
    if (symmetry && tile.art) tile.symmetry = symmetry;
  }
  return derivation;
}

function deriveLayers(
  sourceModules: readonly MeshModule[],
  { edgeTolerance, isStacked = false }: DerivationOptions,
  warn: Warn,
): Derivation {
  const cell = detectCell(sourceModules);
  if (!cell) {
    throw new InputError(
      'No module has a square, hexagonal or triangular base, seen from above with y up. ' +
        'Add such tiles, or state the sockets in a recipe that has the modules as "art".',
      { code: 'invalid-sample' },
    );
  }
  const modules = sourceModules.map((module) => alignModule(module, cell).module);
  const candidates = sampleModules(modules, cell);
  const profiles = candidates.flatMap(({ faces }) => faces.flat().map(({ ground }) => ground));
  const matcher = new ProfileMatcher(edgeTolerance ?? inferColorTolerance(profiles));
  const isolated = findIsolatedTiles(joinTerrains(classifySides(candidates, matcher)).tiles).map(
    ({ module }) => module,
  );
  const sampled = candidates.filter(({ module }) => !isolated.includes(module));
  const tileModules = sampled.map(({ module }) => module);
  const stacking = findStacking(modules, tileModules, cell, isStacked);
  const upperModules = stacking?.upperModules ?? [];
  const unused = modules.filter((module) => ![...tileModules, ...upperModules].includes(module));
  reportOmitted(
    unused.filter((module) => !isolated.includes(module)),
    'that do not fill a cell',
    warn,
  );
  reportOmitted(
    unused.filter((module) => isolated.includes(module)),
    'whose sides match none of the other tiles',
    warn,
  );
  if (!stacking) return { sockets: deriveGround(sampled, cell, matcher, warn) };
  // The walls of a ground floor are labeled together with those above them.
  const ground = sampled
    .filter(({ module }) => !(upperModules.includes(module) && isNamedAsUpper(module)))
    .map((tile) => {
      if (!stacking.storeys.get(tile.module)?.top) return tile;
      const faces = tile.faces.map((side) =>
        side.map((face) => ({ ...face, section: face.ground })),
      );
      return { ...tile, faces };
    });
  return addUpperLayers(deriveGround(ground, cell, matcher, warn), stacking, cell);
}

/** The sockets of the modules that cover the ground. */
function deriveGround(
  sampled: readonly SampledModule[],
  cell: KitCell,
  matcher: ProfileMatcher,
  warn: Warn,
): DerivedSockets {
  const { shape, width } = cell;
  const classified = classifySides(sampled, matcher);
  const fillers = findFillers(classified, width);
  const joined = joinTerrains(classified.filter((module) => !fillers.includes(module)));
  const names = nameSockets(joined.tiles);
  const symmetries = deriveSymmetries(joined.tiles, cell);
  const entries = new Map(
    joined.tiles.map((tile, index): [KitTile, DerivedTile] => [
      tile,
      {
        art: tile.module.path,
        ...(tile.span[0] * tile.span[1] > 1 && { size: tile.span }),
        symmetry: symmetries[index],
        ...labelSides(tile, shape, names),
      },
    ]),
  );
  const unfinished = findUnfinishedTiles(entries, shape);
  const tiles = joined.tiles.filter((tile) => !unfinished.includes(tile));
  reportOmitted(
    fillers.map(({ module }) => module),
    'that are fillers for lower layers',
    warn,
  );
  reportOmitted(
    unfinished.map(({ module }) => module),
    'that lead to a surface which no module completes',
    warn,
  );

  const weights = deriveWeights(tiles, joined.background, cell);
  const hasRegions = new Set(tiles.flatMap(({ terrains }) => terrains)).size > 1;
  const describeTile = (tile: KitTile, index: number): [string, DerivedTile] => {
    const terrains = hasRegions ? tile.terrains.map((socket) => `${names.get(socket)}`) : [];
    const terrain = terrains.length > 1 ? terrains : terrains[0];
    const entry = { ...entries.get(tile), weight: weights[index], ...(terrain && { terrain }) };
    return [tile.module.name, entry];
  };
  const uses = countOccurrences(tiles.flatMap(listSockets));
  // Routes are planned in this order, so a driveway comes after the road that it joins.
  const connectors = [...uses.keys()]
    .filter(({ kind }) => kind === 'connector')
    .sort((a, b) => Number(uses.get(b)) - Number(uses.get(a)));
  return {
    cell: shape.name,
    cellSize: width,
    ...(connectors.length > 0 && { networks: connectors.map((socket) => `${names.get(socket)}`) }),
    tiles: Object.fromEntries(tiles.map(describeTile)),
  };
}

/** The labels of a tile. The most frequent one, a plain one in a tie, is stated once, as `sides`. */
function labelSides({ faces }: KitTile, shape: CellShape, names: ReadonlyMap<Socket, string>) {
  const formatFace = ({ socket, isReversed }: Face) => {
    const name = `${names.get(socket)}`;
    if (socket.kind !== 'boundary') return name;
    return isReversed ? `${name}-b/${name}-a` : `${name}-a/${name}-b`;
  };
  const labels = faces.map((sideFaces) => {
    const texts = sideFaces.map(formatFace);
    return new Set(texts).size === 1 ? texts[0] : texts;
  });
  const countUses = (label: unknown) => labels.filter((other) => other === label).length;
  const getRank = (label: (typeof labels)[0]) =>
    countUses(label) + (faces[labels.indexOf(label)][0].socket.kind === 'plain' ? 0.5 : 0);
  const [common] = labels.toSorted((a, b) => getRank(b) - getRank(a));
  const sides = countUses(common) > 1 ? common : undefined;
  const entries = shape.sides.map((side, direction) => [side, labels[direction]] as const);
  return {
    ...(sides && { sides }),
    ...Object.fromEntries(entries.filter(([, label]) => label !== sides)),
  };
}

function reportOmitted(modules: readonly MeshModule[], clause: string, warn: Warn): void {
  if (modules.length === 0) return;
  const names = formatQuotedList(
    modules.map(({ name }) => name),
    MAX_LISTED_NAMES,
  );
  warn({
    code: 'content-omitted',
    message: `Modules ${clause} are not used: ${names}. A saved recipe can add them as tiles.`,
  });
}
