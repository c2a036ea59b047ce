import { findClosestMatch } from '../core/closest-match.ts';
import {
  type CellShape,
  type CellSide,
  getOppositeDirection,
  listSides,
} from '../grid/cell-shape.ts';
import { Grid } from '../grid/grid.ts';
import { areVectorsEqual, ORIGIN, toPosition } from '../grid/vector.ts';
import {
  getSetShape,
  getSubsetTileNames,
  parseSocketTiles,
  type SocketSet,
  sockets,
} from '../model/author/sockets.ts';
import {
  listSymmetryLetters,
  parseTileSymmetry,
  type TileSymmetry,
} from '../model/author/tile-symmetry.ts';
import { findJoinedTiles } from '../model/joints.ts';
import type { Model } from '../model/model.ts';
import { listOrientations, transformArt } from '../model/variant.ts';
import { channelsOf, isColor } from '../render/color.ts';
import { type Finding, formatNameList } from './finding.ts';

// Problems that are visible in the declaration of a socket set, but not in the resulting model.

/** Each typo search scans every label, so this bounds the time for a set with many problems. */
const MAX_LABEL_FINDINGS = 50;
/** Texture and antialiasing change an 8-bit channel by up to this much without a visible seam. */
const CHANNEL_TOLERANCE = 64;

/** One face of a tile in its original orientation. */
interface Face {
  /** The name of the tile. */
  readonly name: string;
  readonly side: CellSide;
  readonly label: string;
  /** Whether any face matches it, including those of its own tile. */
  readonly hasMatch: boolean;
  readonly matchesOtherTile: boolean;
}

/** Labels that nothing matches, and probable typos that only their own tile matches. */
export function findLabelProblems(set: SocketSet<unknown>, model: Model<unknown>): Finding[] {
  const shape = getSetShape(set);
  const cellSides = listSides(shape, 3);
  const faces = listFaces(set, shape);
  const tileNamesBySegment = new Map<string, Set<string>>();
  for (const { label, name } of faces) {
    for (const segment of splitLabel(label)) {
      tileNamesBySegment.getOrInsert(segment, new Set()).add(name);
    }
  }
  /** The number of tiles that use the rarest segment of the face's label. */
  const countUses = ({ label }: Face) =>
    Math.min(...splitLabel(label).map((segment) => tileNamesBySegment.get(segment)?.size ?? 0));
  const hasSymmetry = Object.values(set.tiles).some(
    ({ symmetry = set.symmetry ?? 'none' }) => symmetry !== 'none',
  );
  /** The labels that can be opposite the face, with those of its own tile last. */
  const listOpposingLabels = ({ side, name }: Face) => {
    const canRotate = hasSymmetry && shape.sides.includes(side);
    const oppositeSide = cellSides[getOppositeDirection(shape, cellSides.indexOf(side))];
    return faces
      .filter((face) => (canRotate ? shape.sides.includes(face.side) : face.side === oppositeSide))
      .toSorted((a, b) => Number(a.name === name) - Number(b.name === name))
      .flatMap(({ label }) => (canRotate ? [label, reverseLabel(label)] : label));
  };

  const subsetNames = new Set(getSubsetTileNames(set));
  const unmatchedFaces = faces.filter(
    (face) => !face.matchesOtherTile && subsetNames.has(face.name) && !isBorderFace(set, face),
  );
  const facesByLabel = Map.groupBy(unmatchedFaces, ({ hasMatch, label }) => `${hasMatch} ${label}`);
  const groups = [...facesByLabel.values()].slice(0, MAX_LABEL_FINDINGS);
  // A typo also leaves the intended label unmatched. Only the rarer spelling is reported.
  groups.sort(([a], [b]) => countUses(a) - countUses(b));
  const intendedLabels = new Set<string | undefined>();
  return groups.flatMap((group): Finding[] => {
    const [{ label, hasMatch }] = group;
    const opposingLabels = new Set(listOpposingLabels(group[0]));
    const reversedLabel = reverseLabel(label);
    const isReversed = !hasMatch && reversedLabel !== label && opposingLabels.has(reversedLabel);
    const correction = isReversed ? reversedLabel : findClosestMatch(label, opposingLabels);
    if (intendedLabels.has(label) || (hasMatch && !correction)) return [];
    intendedLabels.add(correction);
    const names = group.map(({ name }) => name);
    const sides = [...new Set(group.map(({ side }) => side))].join(', ');
    const choices = [...opposingLabels].filter((other) => other !== label);
    const alternative = choices.length > 0 ? `, or use one of ${formatNameList(choices)}` : '';
    return [
      {
        kind: 'label',
        message:
          `${hasMatch ? 'No other tile' : 'Nothing'} matches the label "${label}" of ` +
          `${formatNameList(names)} (${sides}).`,
        remedy: correction
          ? `Did you mean "${correction}"? Faces match only when their labels are equal.`
          : `Add it to the opposite side of some tile${alternative}.`,
        tiles: findTilesByName(model, names),
      },
    ];
  });
}

/** Tiles whose art is not invariant under the transforms of their symmetry letter. */
export function findSymmetryProblems(set: SocketSet<unknown>, model: Model<unknown>): Finding[] {
  const shape = getSetShape(set);
  return getSubsetTileNames(set).flatMap((name): Finding[] => {
    const { art, size, cells, symmetry = set.symmetry ?? 'none' } = set.tiles[name];
    // The art of a module of hexagons does not fill one polygon, in which it could be rotated.
    if (!(art instanceof Grid) || (shape.name !== 'square' && (size ?? cells))) return [];
    const differenceCounts = listOrientations('all', shape).map((orientation) =>
      countBoundaryDifferences(art, transformArt(art, orientation, shape)),
    );
    const getMaxDifferences = (candidate: TileSymmetry) =>
      Math.max(
        ...parseTileSymmetry(candidate, name, shape).stabilizers.map((it) => differenceCounts[it]),
      );
    const differenceCount = getMaxDifferences(symmetry);
    if (differenceCount === 0) return [];
    const actualShape = listSymmetryLetters(shape).find((it) => getMaxDifferences(it) === 0);
    return [
      {
        kind: 'symmetry',
        message:
          `"${name}" has symmetry ${symmetry}, but its art does not: ${differenceCount} ` +
          `${art.depth > 1 ? 'voxels' : 'pixels'} of its edges differ, which may show as seams.`,
        remedy: `Orient it like the letter ${symmetry}, or give it symmetry ${actualShape}.`,
        tiles: findTilesByName(model, [name]),
      },
    ];
  });
}

/** Every labeled face. Art, exclusions and the subset are ignored, so that only labels matter. */
function listFaces(set: SocketSet<unknown>, shape: CellShape): Face[] {
  if (!Object.values(set.tiles).some((tile) => (tile.sides ?? tile[shape.sides[0]]) !== undefined))
    return [];
  const tiles = Object.fromEntries(
    Object.entries(set.tiles).map(([name, tile]) => [name, { ...tile, art: undefined }]),
  );
  const { palette, allowed, data } = sockets({ ...set, tiles, exclude: [], subset: undefined });
  const declarations = new Map(parseSocketTiles({ ...set, tiles }).map((it) => [it.name, it]));
  const joinedTiles = allowed.map((_, direction) => findJoinedTiles(data.joints, direction));
  return palette.values.flatMap(({ name, turns, mirrored, part = ORIGIN }, tile) => {
    const { cells, labeledCells } = declarations.get(name) ?? {};
    if (turns > 0 || mirrored || !cells || !labeledCells) return [];
    const { labels } = labeledCells[cells.findIndex((cell) => areVectorsEqual(cell, part))];
    return allowed.flatMap((rows, direction) => {
      const side = listSides(shape, 3)[direction];
      const isUnlabeled = side === 'down' && set.tiles[name].down === undefined;
      if (isUnlabeled || joinedTiles[direction].has(tile)) return [];
      const matchesOtherTile = rows[tile].some((other) => palette.values[other].name !== name);
      return {
        name,
        side,
        label: labels[direction],
        hasMatch: rows[tile].length > 0,
        matchesOtherTile,
      };
    });
  });
}

/** Whether the face is declared on the boundary of the output, where it needs no match. */
function isBorderFace(
  { ground, borders, height }: SocketSet<unknown>,
  { name, side }: Face,
): boolean {
  const borderTiles = Object.entries(borders ?? {}).flatMap(([border, names]) =>
    side.includes(border) ? names : [],
  );
  return [borderTiles, side === (height ? 'down' : 'south') && ground].flat().includes(name);
}

/** The segments of `label`, without any rotation index. */
function splitLabel(label: string): string[] {
  return label.replace(/@\dm?$/, '').split('/');
}

function reverseLabel(label: string): string {
  return label.split('/').reverse().join('/');
}

/** Counts the differing positions on the four lateral sides. The interior cannot cause a seam. */
function countBoundaryDifferences({ size, values }: Grid<unknown>, copy: Grid<unknown>): number {
  if (!areVectorsEqual(size, copy.size)) return values.length;
  const isOnBoundary = (coordinate: number, axis: number) =>
    axis < 2 && (coordinate === 0 || coordinate === size[axis] - 1);
  return values.filter(
    (value, index) =>
      toPosition(size, index).some(isOnBoundary) && !areWithinTolerance(value, copy.values[index]),
  ).length;
}

/** Compares colors channel by channel, and other values by identity. */
function areWithinTolerance(a: unknown, b: unknown): boolean {
  if (a === b || !isColor(a) || !isColor(b)) return a === b;
  const [channelsA, channelsB] = [a, b].map((color) => channelsOf(String(color)));
  return channelsA.every(
    (value, channel) => Math.abs(value - channelsB[channel]) <= CHANNEL_TOLERANCE,
  );
}

function findTilesByName(model: Model<unknown>, names: readonly string[]): number[] {
  return [...model.weights.keys()].filter((tile) =>
    names.includes(Object(model.valueAt(tile)).name),
  );
}
