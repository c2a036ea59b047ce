import { InputError } from '../../core/errors.ts';
import { type CellShape, listSides } from '../../grid/cell-shape.ts';
import type { Grid } from '../../grid/grid.ts';
import { Palette } from '../../grid/palette.ts';
import type { Vector } from '../../grid/vector.ts';
import { type Adjacency, checkTileCount } from '../../search/propagation/compiled-rules.ts';
import type { Neighborhood } from '../../topology/neighborhood.ts';
import type { ModelData } from '../model.ts';
import {
  checkArtSizes,
  composeOrientations,
  createVariant,
  getCanonicalOrientation,
  listOrientations,
  type Orientation,
  toTurns,
  transformArt,
  transformCellOffset,
  type Variant,
} from '../variant.ts';
import { addVectors, compareCells, isWide, subtractVectors } from './footprint.ts';

/** A tile of one or more cells, in its original orientation. */
export interface Module<T> {
  readonly name: string;
  /** The result of `listModuleCells`. */
  readonly cells: readonly Vector[];
  /** The art of each of `cells`. */
  readonly art?: readonly Grid<T>[] | undefined;
  /** The orientations in which it is used. */
  readonly orientations: readonly Orientation[];
  /** The orientations under which it is declared to be invariant. */
  readonly stabilizers: readonly Orientation[];
  /** Divided among the orientations. */
  readonly weight: number;
  /**
   * The keys of the faces of `cells[cellIndex]`, by direction. A module without them is defined by
   * its art alone, and is merged with any other that has the same.
   */
  getFaceKeys?(cellIndex: number, orientation: Orientation): readonly string[];
}

/** One cell of a module in some orientation. */
interface Part {
  readonly cellIndex: number;
  /** Relative to the first cell of the oriented module. */
  readonly position: Vector;
  readonly faceKeys: readonly string[];
}

/** Expands modules into tiles: one for each cell of each distinct orientation. */
export class VariantTable<T> {
  readonly values: Variant<T>[] = [];
  readonly faceKeys: (readonly string[])[] = [];
  readonly #shape: CellShape;
  readonly #neighborhood: Neighborhood;
  readonly #weights: number[] = [];
  /** `[direction][tile]` is the part of the same module that is adjacent there, if any. */
  readonly #joinedTiles: (number | undefined)[][];
  /** `[orientation][tile]` is the transformed tile, if the set has it. */
  readonly #transforms: (number | undefined)[][];
  readonly #fixedTiles: number[] = [];
  readonly #signatures = new Palette();
  /** For each signature, the tile of its first part. The others follow it. */
  readonly #firstTiles: number[] = [];

  constructor(modules: Iterable<Module<T>>, shape: CellShape, neighborhood: Neighborhood) {
    this.#shape = shape;
    this.#neighborhood = neighborhood;
    this.#joinedTiles = neighborhood.offsets.map(() => []);
    this.#transforms = listOrientations('all', shape).map(() => []);
    for (const module of modules) this.#addModule(module);
    checkArtSizes(this.values);
  }

  /** The model's data, given the pairs whose faces match. Inner faces match only each other. */
  toModelData(matches: Adjacency): ModelData<Variant<T>> {
    const tiles = [...this.values.keys()];
    const joints = this.#joinedTiles
      .map((joined, direction) => ({
        tiles: tiles.filter((tile) => joined[tile] !== undefined),
        directions: [direction],
      }))
      .filter((joint) => joint.tiles.length > 0);
    const hasVariants = this.#transforms.slice(1).some((row) => row.length > 0);
    return {
      values: this.values,
      weights: this.#weights,
      neighborhood: this.#neighborhood,
      observed: joints.length > 0 ? this.#joinParts(matches) : matches,
      ...(joints.length > 0 && { joints }),
      ...(this.#fixedTiles.length > 0 && { fixedTiles: this.#fixedTiles }),
      ...(hasVariants && {
        transforms: this.#transforms.map((row) => tiles.map((tile) => row[tile] ?? -1)),
      }),
    };
  }

  #addModule(declared: Module<T>): void {
    this.#checkInvariance(declared);
    const module = isWide(declared.cells)
      ? { ...declared, stabilizers: this.#findReflection(declared) }
      : declared;
    const tilesByOrientation = new Map(
      module.orientations.map((it) => [it, this.#addOrientation(module, it)]),
    );
    const { getFaceKeys, orientations, cells } = module;
    const changesWithTurn = (_: Vector, index: number) =>
      `${getFaceKeys?.(index, 0)}` !== `${getFaceKeys?.(index, 1)}`;
    if (!orientations.includes(1) && (isWide(module.cells) || cells.some(changesWithTurn))) {
      this.#fixedTiles.push(...(tilesByOrientation.get(0) ?? []));
    }
    for (const [orientation, tiles] of tilesByOrientation) {
      this.#transforms.forEach((row, transform) => {
        const composed = composeOrientations(orientation, transform, this.#shape);
        tilesByOrientation.get(composed)?.forEach((tile, cellIndex) => {
          row[tiles[cellIndex]] = tile;
        });
      });
    }
  }

  /**
   * The stabilizers by which a wide module is merged: at most one reflection. Its rotations stay
   * distinct even if they look alike, because on a mesh each cell has its own frame, and one part
   * could then stand for any other.
   */
  #findReflection(module: Module<T>): Orientation[] {
    const appearances = new Palette([this.#getAppearance(module, 0)]);
    const reflection = module.orientations.find(
      (it) =>
        toTurns(it, this.#shape).mirrored &&
        (module.stabilizers.includes(it) ||
          appearances.indexOf(this.#getAppearance(module, it)) === 0),
    );
    return reflection === undefined ? [0] : [0, reflection];
  }

  /** Equal for orientations with equal keys and art. Without art, every orientation is distinct. */
  #getAppearance(module: Module<T>, orientation: Orientation): unknown {
    return this.#listParts(module, orientation).map(({ position, faceKeys, cellIndex }) => [
      position,
      faceKeys,
      module.art ? transformArt(module.art[cellIndex], orientation, this.#shape) : orientation,
    ]);
  }

  /** Returns the tile of each of the module's cells. */
  #addOrientation(module: Module<T>, orientation: Orientation): number[] {
    const { name, cells, art, stabilizers, weight, orientations } = module;
    const canonical = getCanonicalOrientation(stabilizers, orientation, this.#shape);
    const parts = this.#listParts(module, canonical);
    const variants = parts.map(({ cellIndex }) => ({
      ...createVariant(name, canonical, art?.[cellIndex], this.#shape),
      ...(cells.length > 1 && { part: cells[cellIndex] }),
    }));
    const signature = this.#signatures.add(
      isWide(module.cells)
        ? [name, canonical]
        : [module.getFaceKeys && name, this.#getAppearance(module, canonical)],
    );
    const isNew = signature === this.#firstTiles.length;
    if (isNew) this.#firstTiles.push(this.values.length);
    const firstTile = this.#firstTiles[signature];
    if (isNew) this.#addJoints(parts, firstTile);
    checkTileCount(firstTile + parts.length);
    parts.forEach(({ faceKeys }, rank) => {
      const tile = firstTile + rank;
      // An untransformed module takes precedence over an identical variant of another.
      if (isNew || orientation === 0) this.values[tile] = variants[rank];
      this.faceKeys[tile] = faceKeys;
      this.#weights[tile] = (this.#weights[tile] ?? 0) + weight / orientations.length;
    });
    const tiles: number[] = [];
    this.#listParts(module, orientation).forEach(({ cellIndex }, rank) => {
      tiles[cellIndex] = firstTile + rank;
    });
    return tiles;
  }

  /** The parts in the order of their positions, so that equal variants have equal lists. */
  #listParts({ cells, getFaceKeys }: Module<T>, orientation: Orientation): Part[] {
    const parts = cells
      .map((cell, cellIndex) => ({
        cellIndex,
        position: transformCellOffset(cell, orientation, this.#shape),
        faceKeys: getFaceKeys?.(cellIndex, orientation) ?? [],
      }))
      .sort((a, b) => compareCells(a.position, b.position));
    return parts.map((it) => ({
      ...it,
      position: subtractVectors(it.position, parts[0].position),
    }));
  }

  #addJoints(parts: readonly Part[], firstTile: number): void {
    const tiles = new Map(parts.map(({ position }, rank) => [String(position), firstTile + rank]));
    this.#neighborhood.offsets.forEach((offset, direction) => {
      parts.forEach(({ position }, rank) => {
        const neighbor = tiles.get(String(addVectors(position, offset)));
        this.#joinedTiles[direction][firstTile + rank] = neighbor;
      });
    });
  }

  /** Tiles that share a row of `matches` still share one. */
  #joinParts(matches: Adjacency): Adjacency {
    return matches.map((rows, direction) => {
      const joined = this.#joinedTiles[direction];
      const joinedBack = this.#joinedTiles[this.#neighborhood.opposites[direction]];
      const outerRows = new Map<readonly number[], number[]>();
      const listOuter = (row: readonly number[]) =>
        row.filter((neighbor) => joinedBack[neighbor] === undefined);
      return rows.map((row, tile) =>
        joined[tile] === undefined ? outerRows.getOrInsertComputed(row, listOuter) : [joined[tile]],
      );
    });
  }

  /** Throws unless the footprint and the keys of `module` are invariant under its stabilizers. */
  #checkInvariance(module: Module<T>): void {
    const original = this.#listParts(module, 0);
    for (const stabilizer of module.stabilizers) {
      const parts = this.#listParts(module, stabilizer);
      const face = parts
        .map(({ faceKeys }, rank) =>
          faceKeys.findIndex((key, it) => key !== original[rank].faceKeys[it]),
        )
        .find((direction) => direction >= 0);
      const isMoved = parts.some((it, rank) => compareCells(it.position, original[rank].position));
      if (!isMoved && face === undefined) continue;
      const difference = isMoved
        ? 'its footprint'
        : `its ${listSides(this.#shape, 3)[face ?? 0]} labels`;
      const { turns, mirrored } = toTurns(stabilizer, this.#shape);
      throw new InputError(
        `Tile "${module.name}" does not have its declared symmetry: the transform ${turns}` +
          `${mirrored ? 'm' : ''} changes ${difference}. Correct the symmetry, or use "all".`,
        { code: 'invalid-rule' },
      );
    }
  }
}
