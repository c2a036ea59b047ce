import {
  getUnitVector,
  isReadCounterclockwise,
  listCorners,
  type PlanePoint,
} from '../../grid/cell-shape.ts';
import type { KitCell } from '../cell-frame.ts';
import type { MeshModule } from '../mesh-module.ts';
import { castVerticalRays, type Hit } from './vertical-rays.ts';

/** The surface at one point of a side. `height` is in cell widths, and `NO_SURFACE` at a hole. */
export type Sample = Pick<Hit, 'height' | 'color'>;

/** The samples of a side, in the order in which its label is read. */
export type Profile = readonly Sample[];

export interface SideProfiles {
  /** The lowest surface, with whatever lies flat on it. */
  readonly ground: Profile;
  /** The same, but with what is cut off by the side, such as a wall or a bridge. */
  readonly section: Profile;
}

export const SAMPLE_COUNT = 48;
export const NO_SURFACE = -1e3;
/** Corners can be rounded, so this fraction of a side is sampled. */
const SAMPLED_FRACTION = 0.94;
/** Distances from the side, in cell widths. A later one is used where a kit leaves a gap. */
const INSETS = [0.003, 0.012, 0.035];
/** A surface that is at most this far above the ground, in cell widths, is part of the ground. */
const MAX_STEP = 0.04;
/** Surfaces that are this close, in cell widths, are the two windings of one face. */
const COINCIDENCE = 1e-4;
/** How far inside and outside of the side a raised surface is probed, and how level it must be. */
const [PROBE_DISTANCE, MAX_PROBE_RISE] = [0.012, 0.016];

/** Samples the side of the cell at `center` whose outward normal has `angle`. */
export function sampleSide(
  module: MeshModule,
  { shape, width }: KitCell,
  center: PlanePoint,
  angle: number,
): SideProfiles {
  const [first, second] = listCorners(shape);
  const [deltaX, deltaZ] = [second[0] - first[0], second[1] - first[1]];
  const halfLength = (SAMPLED_FRACTION * Math.sqrt(deltaX * deltaX + deltaZ * deltaZ)) / 2;
  const normal = getUnitVector(angle);
  const tangent = getUnitVector(angle + (isReadCounterclockwise(angle) ? 3 : -3));
  const castRays = (inset: number): Hit[][] => {
    const getEnd = (along: number): PlanePoint => {
      const [x, z] = [0, 1].map(
        (axis) => center[axis] + width * ((0.5 - inset) * normal[axis] + along * tangent[axis]),
      );
      return [x, z];
    };
    const rays = castVerticalRays(module, getEnd(-halfLength), getEnd(halfLength), SAMPLE_COUNT);
    return removeUnderside(rays, COINCIDENCE * width).map((hits) => {
      const upwardHits = hits.filter(({ isFacingUp }) => isFacingUp);
      // A double-sided sheet may face down.
      return (upwardHits.length > 0 ? upwardHits : hits.slice(-1)).map((hit) => ({
        ...hit,
        height: hit.height / width,
      }));
    });
  };
  let [rays, usedInset]: [Hit[][], number] = [[], 0];
  for (usedInset of INSETS) {
    rays = castRays(usedInset);
    if (rays.filter((hits) => hits.some((hit) => hit.isFacingUp)).length > SAMPLE_COUNT / 2) break;
  }
  const ground = rays.map(findGround);
  if (rays.every((hits, ray) => hits.length === 0 || hits.at(-1) === ground[ray])) {
    return { ground, section: ground };
  }
  const [inner, outer] = [usedInset + PROBE_DISTANCE, -PROBE_DISTANCE].map(castRays);
  const section = rays.map((hits, ray) => {
    const hasHitNear = (probe: Hit[][], { height }: Sample, distance: number) =>
      probe[ray].some((hit) => Math.abs(hit.height - height) <= distance);
    // A tree or an awning slopes, or continues past the side.
    const isCutOff = (hit: Hit) =>
      hit.height > ground[ray].height &&
      hasHitNear(inner, hit, MAX_PROBE_RISE) &&
      !hasHitNear(outer, hit, 2 * MAX_STEP);
    return hits.findLast(isCutOff) ?? ground[ray];
  });
  return { ground, section };
}

/**
 * Some exporters write each face in both windings, so the underside of a slab also faces up. It is
 * told from a sheet of ground by the surface that covers it along the whole side.
 */
function removeUnderside(rays: Hit[][], tolerance: number): Hit[][] {
  const upperRays = rays.map((hits) =>
    hits.filter(({ height }) => height > hits[0].height + tolerance),
  );
  const isUnderside = rays.every((hits, ray) => {
    const lowest = hits.slice(0, hits.length - upperRays[ray].length);
    const isTwoSided = new Set(lowest.map(({ isFacingUp }) => isFacingUp)).size === 2;
    return hits.length === 0 || (isTwoSided && upperRays[ray].length > 0);
  });
  return isUnderside ? upperRays : rays;
}

function findGround(hits: readonly Hit[]): Sample {
  let ground: Sample = hits[0] ?? { height: NO_SURFACE, color: [0, 0, 0] };
  for (const hit of hits) if (hit.height - ground.height <= MAX_STEP) ground = hit;
  return ground;
}
