import {
  createVector,
  getStrides,
  getVolume,
  toIndex,
  toPosition,
  type Vector,
} from '../grid/vector.ts';
import type { Reduction, Topology } from './topology.ts';

/** The smallest reduced grid keeps this many neighborhood radii at each end of an axis. */
const INITIAL_MARGIN_RADII = 3;

/**
 * Reduced grids with at most half the cells of a grid of `size`, whose neighborhood must be
 * invariant under every translation.
 *
 * Along an axis with no border rule, only the domains near the ends can differ, so one middle line
 * represents all the others. The reduction is exact if the lines within `radius` of the middle
 * line have equal domains, because repeating that line then leaves every tile supported.
 *
 * @param radius The largest component of a neighbor offset.
 */
export function* listGridReductions(
  size: Vector,
  radius: number,
  borderFlags: number,
  createTopology: (size: Vector) => Topology,
): Generator<Reduction> {
  for (let margin = INITIAL_MARGIN_RADII * radius; ; margin *= 2) {
    const reducedSize = createVector((axis) =>
      (borderFlags >> (2 * axis)) & 3 ? size[axis] : Math.min(size[axis], 2 * margin + 1),
    );
    if (2 * getVolume(reducedSize) > getVolume(size)) return;
    yield {
      topology: createTopology(reducedSize),
      isExact: (haveEqualDomains) =>
        reducedSize.every(
          (length, axis) =>
            length === size[axis] ||
            isTranslationInvariant(reducedSize, axis, radius, haveEqualDomains),
        ),
      forEachCell(visit) {
        const [columns, rows, layers] = size.map((length, axis) =>
          Array.from({ length }, (_, coordinate) =>
            Math.max(Math.min(coordinate, margin), coordinate - (length - reducedSize[axis])),
          ),
        );
        let cell = 0;
        for (const z of layers) {
          for (const y of rows) {
            for (const x of columns) visit(cell++, toIndex(reducedSize, x, y, z));
          }
        }
      },
    };
  }
}

/** Whether the lines within `radius` of the middle of `axis` all have the same domains. */
function isTranslationInvariant(
  size: Vector,
  axis: number,
  radius: number,
  haveEqualDomains: (first: number, second: number) => boolean,
): boolean {
  const stride = getStrides(size)[axis];
  for (let cell = 0; cell < getVolume(size); cell++) {
    const offset = toPosition(size, cell)[axis] - (size[axis] >> 1);
    if (offset >= -radius && offset < radius && !haveEqualDomains(cell, cell + stride)) {
      return false;
    }
  }
  return true;
}
