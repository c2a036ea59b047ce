import type { PlanePoint } from '../../grid/cell-shape.ts';
import { createCenterFinder, findFilledCells, findMode, type KitCell } from '../cell-frame.ts';
import { getBounds, type MeshModule } from '../mesh-module.ts';
import { getMedianSample, HEIGHT_TOLERANCE } from './profile-matching.ts';
import { NO_SURFACE, SAMPLE_COUNT, type SideProfiles, sampleSide } from './side-profile.ts';

/** A module that fills its cells. */
export interface SampledModule {
  readonly module: MeshModule;
  readonly center: PlanePoint;
  /** Its size in cells, along x and z. */
  readonly span: PlanePoint;
  /** For each direction, the outer faces in cell order. */
  readonly faces: readonly (readonly SideProfiles[])[];
}

/** A module without a regular footprint is a tile if it has a surface along this much of each side. */
const MIN_COVERAGE = 0.9;

/** Samples the sides of the modules that are tiles. The others are props. */
export function sampleModules(modules: readonly MeshModule[], cell: KitCell): SampledModule[] {
  const findCenter = createCenterFinder(modules, cell);
  const isCovered = ({ ground }: SideProfiles) =>
    ground.filter(({ height }) => height > NO_SURFACE).length >= MIN_COVERAGE * SAMPLE_COUNT;
  const tiles = modules.flatMap((module): SampledModule[] => {
    const filled = findFilledCells(module, cell);
    const span = filled?.span ?? [1, 1];
    const center = findCenter(module, span);
    const faces = cell.shape.angles.map((angle, direction) =>
      listOuterCenters(center, span, cell, direction).map((cellCenter) =>
        sampleSide(module, cell, cellCenter, angle),
      ),
    );
    return filled || faces.flat().every(isCovered) ? [{ module, center, span, faces }] : [];
  });
  // A building or a hill that is as wide as a cell can be meant to stand on a tile.
  const getBottom = ({ module }: SampledModule) => getBounds(module.primitives).min[1] / cell.width;
  const surfaceHeights = tiles.map(({ faces }) => getMedianSample(faces[0][0].ground).height);
  const surface = (findMode(surfaceHeights, HEIGHT_TOLERANCE) ?? 0) - HEIGHT_TOLERANCE;
  const usualBottom = findMode(tiles.map(getBottom), HEIGHT_TOLERANCE) ?? 0;
  const areTilesThick = usualBottom < surface - 2 * HEIGHT_TOLERANCE;
  // A kit can also have copies of its tiles without their water, for a shader to add.
  const isWhole = ({ faces }: SampledModule) => faces.flat().every(isCovered);
  const areTilesWhole = tiles.filter(isWhole).length > tiles.length / 2;
  return tiles.filter(
    (tile) => (!areTilesThick || getBottom(tile) < surface) && (!areTilesWhole || isWhole(tile)),
  );
}

/** The centers of the cells along one side of a module. Only squares can span several. */
function listOuterCenters(
  center: PlanePoint,
  span: PlanePoint,
  { shape, width }: KitCell,
  direction: number,
): PlanePoint[] {
  const offset = shape.offsets[direction];
  const count = offset[0] === 0 ? span[0] : span[1];
  return Array.from({ length: count }, (_, index) => {
    const [x, z] = [0, 1].map((axis) => {
      const reach = (span[axis] - 1) / 2;
      return center[axis] + width * (offset[axis] === 0 ? index - reach : offset[axis] * reach);
    });
    return [x, z];
  });
}
