import { FULL_ANGLE, getUnitVector } from '../grid/cell-shape.ts';
import { createVector, ORIGIN, type Vector } from '../grid/vector.ts';
import type { Variant } from '../model/variant.ts';
import type { CellLayout } from './cell-layout.ts';
import { locatePart, type MeshArt, type MeshKit } from './mesh-kit.ts';
import type { MeshModule, MeshPrimitive } from './mesh-module.ts';
import { splitIntoParts } from './module-parts.ts';
import { createRotation, getDotProduct, type Transform, toMatrix } from './transform.ts';
import { composeWarps, createAffineWarp, evaluateWarp, type Warp, warpPrimitive } from './warp.ts';

/** A variant in the cell at a flat index. */
export type Placement = readonly [index: number, variant: Variant<unknown>];

/** A cell that differs from the kit's by less than this many widths shares the module's mesh. */
const RIGID_TOLERANCE = 1e-4;
/** Opposite corners of a cell and a point above it, in cell widths. They determine its warp. */
const TEST_POINTS: readonly Vector[] = [
  [-0.5, 0, -0.5],
  [0.5, 0, -0.5],
  [0.5, 1, 0.5],
  [-0.5, 1, 0.5],
];

/** Computes the transform and the mesh of a module in a cell. */
export class ModulePlacer {
  readonly #kit: MeshKit;
  readonly #layout: CellLayout;
  readonly #sharedMeshes = new Map<MeshModule, readonly MeshPrimitive[]>();
  readonly #parts = new Map<MeshArt, Map<string, MeshPrimitive[]>>();

  constructor(kit: MeshKit, layout: CellLayout) {
    this.#kit = kit;
    this.#layout = layout;
  }

  /** The transform of the module's own origin. In a deformed cell it is the nearest rigid one. */
  getTransform(art: MeshArt, placement: Placement): Transform {
    const [, variant] = placement;
    const center = this.#getPartCenter(art, variant);
    const [east, up, , image] = evaluateWarp(this.#getWarp(art, placement), center);
    const factor = this.#layout.scale;
    const sign = variant.mirrored ? -1 : 1;
    const rotation = createRotation([sign * east[0], sign * east[1], sign * east[2]], up);
    const scale: Vector = [sign * factor, factor, factor];
    const offset = createVector((axis) => art.module.pivot[axis] - center[axis]);
    const warp = createAffineWarp(toMatrix({ position: image, rotation, scale }));
    return { position: evaluateWarp(warp, offset)[3], rotation, scale };
  }

  /** The mesh of a module that is not deformed, relative to its origin. Instances share it. */
  getSharedMesh({ module }: MeshArt): readonly MeshPrimitive[] {
    return this.#sharedMeshes.getOrInsertComputed(module, ({ pivot, primitives }) => {
      const warp = createAffineWarp([1, 0, 0, 0, 1, 0, 0, 0, 1, ...pivot.map((value) => -value)]);
      return primitives.map((primitive) => warpPrimitive(primitive, warp));
    });
  }

  /** Whether `transform` puts the shared mesh exactly into the cells of `placements`. */
  isRigid(art: MeshArt, placements: readonly Placement[], transform: Transform): boolean {
    const { cellWidth } = this.#kit;
    return placements.every((placement) => {
      const center = this.#getPartCenter(art, placement[1]);
      const warp = this.#getLocalWarp(art, placement, transform);
      return TEST_POINTS.every((offset) => {
        const point = createVector((axis) => center[axis] + offset[axis] * cellWidth);
        return evaluateWarp(warp, point)[3].every(
          (value, axis) =>
            Math.abs(value + art.module.pivot[axis] - point[axis]) <= RIGID_TOLERANCE * cellWidth,
        );
      });
    });
  }

  /** The mesh that fits the cells of `placements` once `transform` is applied to it. */
  deformMesh(
    art: MeshArt,
    placements: readonly Placement[],
    transform: Transform,
  ): MeshPrimitive[] {
    const parts = this.#parts.getOrInsertComputed(art, () =>
      splitIntoParts(art, this.#kit, this.#layout.isCurved),
    );
    return placements.flatMap((placement) => {
      const warp = this.#getLocalWarp(art, placement, transform);
      const primitives = parts.get(String(placement[1].part ?? ORIGIN)) ?? [];
      return primitives.map((primitive) => warpPrimitive(primitive, warp));
    });
  }

  #getPartCenter({ anchor }: MeshArt, { part = ORIGIN }: Variant<unknown>): Vector {
    const { shape, cellWidth, cellHeight } = this.#kit;
    const [x, z] = locatePart(part, shape);
    return [anchor[0] + x * cellWidth, anchor[1] + part[2] * cellHeight, anchor[2] + z * cellWidth];
  }

  /** From the coordinates of the module to those of the scene. */
  #getWarp(art: MeshArt, [index, variant]: Placement): Warp {
    const [cosine, sine] = getUnitVector(
      art.angle + (variant.turns * FULL_ANGLE) / this.#kit.shape.sides.length,
    );
    const sign = variant.mirrored ? -1 : 1;
    const [x, y, z] = this.#getPartCenter(art, variant);
    const axes = [sign * cosine, 0, sine, 0, 1, 0, -sign * sine, 0, cosine];
    const origin = [-x * axes[0] - z * axes[6], -y, -x * axes[2] - z * axes[8]];
    return composeWarps(createAffineWarp([...axes, ...origin]), this.#layout.getWarp(index));
  }

  /** From the coordinates of the module to those of the node that has `transform`. */
  #getLocalWarp(art: MeshArt, placement: Placement, transform: Transform): Warp {
    const matrix = toMatrix(transform);
    const scaleSquared = transform.scale[1] * transform.scale[1];
    // The axes are orthogonal and equally long, so the inverse is the scaled transpose.
    const rows = [0, 3, 6].map((start) =>
      matrix.slice(start, start + 3).map((v) => v / scaleSquared),
    );
    const inverse = [
      ...[0, 1, 2].flatMap((column) => rows.map((row) => row[column])),
      ...rows.map((row) => -getDotProduct(row, transform.position)),
    ];
    return composeWarps(this.#getWarp(art, placement), createAffineWarp(inverse));
  }
}
