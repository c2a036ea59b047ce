import { InputError } from '../../core/errors.ts';
import {
  type CellShape,
  getOppositeDirection,
  isReadCounterclockwise,
  listSides,
} from '../../grid/cell-shape.ts';
import {
  composeOrientations,
  listOrientations,
  type Orientation,
  transformSide,
} from '../variant.ts';
import {
  type Invariants,
  parseOrientation,
  parseTileSymmetry,
  type TileSymmetry,
} from './tile-symmetry.ts';

/** A tile and its face labels, in orientation 0. */
export interface LabeledTile {
  readonly name: string;
  /** As declared, for messages. */
  readonly symmetry: TileSymmetry;
  /** The orientations under which the tile is invariant. */
  readonly stabilizers: readonly Orientation[];
  /** In the order of the directions. */
  readonly labels: readonly string[];
}

/** A label with a rotation index, such as `stairs@1`. Captures the stem and the index. */
const ROTATED_LABEL = /^([^/@]+)@(.+)$/;

/** Assigns a key to each face of an oriented tile. Faces match as `getMatchingKey` says. */
export class SocketKeys {
  readonly #shape: CellShape;
  readonly #orientations: readonly Orientation[];
  /** For the stem of each rotated label, the equivalence class of each orientation. */
  readonly #orientationClasses = new Map<string, readonly number[]>();

  constructor(
    tiles: readonly LabeledTile[],
    shape: CellShape,
    labelSymmetries: Readonly<Record<string, Invariants>> = {},
  ) {
    this.#shape = shape;
    this.#orientations = listOrientations('all', shape);
    for (const [stem, symmetry] of Object.entries(labelSymmetries)) {
      const owner = `label "${stem}"`;
      const { stabilizers } = parseTileSymmetry(symmetry, owner, shape);
      this.#mergeOrientationClasses(`${stem}@0`, stabilizers, `${symmetry} of ${owner}`);
    }
    for (const { name, symmetry, stabilizers, labels } of tiles) {
      labels.forEach((label, face) => {
        this.#checkLabel(name, face, label);
        this.#mergeOrientationClasses(label, stabilizers, `${symmetry} of tile "${name}"`);
      });
    }
    for (const tile of tiles) this.#checkInvariance(tile);
  }

  /** The keys of a tile's faces in `orientation`, in the order of the directions. */
  getFaceKeys({ labels }: Pick<LabeledTile, 'labels'>, orientation: Orientation): string[] {
    const shape = this.#shape;
    const { angles } = shape;
    const sides = listSides(shape, 3);
    const keys: string[] = [];
    labels.forEach((label, face) => {
      const direction = transformSide(sides[face], orientation, shape);
      if (face >= angles.length) {
        keys[direction] = this.#getVerticalKey(label, orientation);
        return;
      }
      // A rotation keeps the order of the segments around the cell, and a reflection reverses it.
      const isReadAlike =
        isReadCounterclockwise(angles[face]) === isReadCounterclockwise(angles[direction]);
      const segments = label.split('/').map((segment) => segment.trim());
      const isMirrored = orientation >= angles.length;
      keys[direction] = (isReadAlike === isMirrored ? segments.reverse() : segments).join('/');
    });
    return keys;
  }

  /**
   * The key of the faces that match a face with `key` in `direction`. It is `key`, except that a
   * side that is its own opposite meets its neighbor's in reverse.
   */
  getMatchingKey(key: string, direction: number): string {
    if (getOppositeDirection(this.#shape, direction) !== direction) return key;
    return key.split('/').reverse().join('/');
  }

  #getVerticalKey(label: string, orientation: Orientation): string {
    const { stem, index } = this.#parseRotatedLabel(label) ?? {};
    if (stem === undefined || index === undefined) return label.trim();
    const classes = this.#orientationClasses.get(stem) ?? this.#orientations;
    return `${stem}@${classes[composeOrientations(index, orientation, this.#shape)]}`;
  }

  #parseRotatedLabel(label: string): { stem: string; index: Orientation } | undefined {
    const [, stem, suffix = ''] = ROTATED_LABEL.exec(label) ?? [];
    const index = parseOrientation(suffix, this.#shape);
    return index === undefined ? undefined : { stem, index };
  }

  /**
   * A rotated label inherits the symmetry of every tile that has it. For example, on an `I` tile
   * `beam@0` and `beam@2` are merged into one class.
   *
   * @param subject The symmetry and its owner, for the error message.
   */
  #mergeOrientationClasses(label: string, stabilizers: readonly Orientation[], subject: string) {
    const { stem, index } = this.#parseRotatedLabel(label) ?? {};
    if (stem === undefined || index === undefined) return;
    const shape = this.#shape;
    let classes = this.#orientationClasses.get(stem) ?? this.#orientations;
    const getClass = (orientation: Orientation) =>
      classes[composeOrientations(index, orientation, shape)];
    for (const stabilizer of stabilizers) {
      for (const orientation of this.#orientations) {
        const targetClass = getClass(orientation);
        const mergedClass = getClass(composeOrientations(stabilizer, orientation, shape));
        classes = classes.map((id) => (id === mergedClass ? targetClass : id));
      }
    }
    // A face that only a reflection changes, such as a pinwheel, still needs its index.
    if (classes.every((id) => id === classes[0])) {
      throw new InputError(
        `With the symmetry ${subject}, every rotation of "${stem}" is equivalent. ` +
          `Remove the ${label.slice(stem.length)}, or give faces of different shapes different labels.`,
        { code: 'invalid-rule' },
      );
    }
    this.#orientationClasses.set(stem, classes);
  }

  /** Throws unless the keys of `tile` are invariant under its stabilizers. */
  #checkInvariance(tile: LabeledTile): void {
    const originalKeys = this.getFaceKeys(tile, 0);
    for (const stabilizer of tile.stabilizers) {
      const keys = this.getFaceKeys(tile, stabilizer);
      const face = keys.findIndex((key, index) => key !== originalKeys[index]);
      if (face < 0) continue;
      const side = listSides(this.#shape, 3)[face];
      throw new InputError(
        `Tile "${tile.name}" does not have symmetry ${tile.symmetry}: its ${side} label must be ` +
          `"${keys[face]}"; received "${originalKeys[face]}". Correct the label, orient the tile ` +
          'like its letter, or use symmetry "all".',
        { code: 'invalid-rule' },
      );
    }
  }

  /** Only `up` and `down` may have a rotation index, and only the other faces may have segments. */
  #checkLabel(name: string, face: number, label: string): void {
    const { length } = this.#shape.sides;
    const isVertical = face >= length;
    if (isVertical ? this.#parseRotatedLabel(label) || !/[/@]/.test(label) : !label.includes('@')) {
      return;
    }
    const expectedForm = isVertical
      ? `a word with an optional rotation index from 0 to ${length - 1}, such as stairs@1`
      : 'a word, or words in order along the face, such as land/sea';
    const side = listSides(this.#shape, 3)[face];
    throw new InputError(
      `The ${side} label of tile "${name}" must be ${expectedForm}; received "${label}".`,
      { code: 'invalid-rule' },
    );
  }
}
