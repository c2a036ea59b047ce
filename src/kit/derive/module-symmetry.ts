import {
  type CellShape,
  FULL_ANGLE,
  getUnitVector,
  isReadCounterclockwise,
} from '../../grid/cell-shape.ts';
import type { TileSymmetry } from '../../model/author/tile-symmetry.ts';
import { listOrientations, type Orientation, toTurns, transformSide } from '../../model/variant.ts';
import { encodeSrgb } from '../../render/srgb.ts';
import { createColorSampler } from '../base-color.ts';
import type { KitCell } from '../cell-frame.ts';
import { DEFAULT_COLOR_TOLERANCE, getColorDistance } from './profile-matching.ts';
import type { Sample } from './side-profile.ts';
import type { Socket } from './socket-classes.ts';
import type { KitTile } from './terrains.ts';

/** The side of the boxes into which vertices are hashed, in cell widths, and so the tolerance. */
const BOX_SIZE = 1 / 256;

interface Vertex extends Sample {
  readonly x: number;
  readonly z: number;
}

/**
 * The `symmetry` of each tile. Every tile rotates. It is mirrored only if that gives an arrangement
 * of sockets that the kit lacks, because a reflection also reverses lettering and traffic.
 */
export function deriveSymmetries(tiles: readonly KitTile[], cell: KitCell): TileSymmetry[] {
  const { shape } = cell;
  const ids = new Map<Socket, number>();
  const describeSockets = (tile: KitTile, orientation: Orientation) =>
    String(transformFaces(tile, orientation, shape, (socket) => ids.getOrInsert(socket, ids.size)));
  const isSingle = ({ span }: KitTile) => span[0] * span[1] === 1;
  const rotations = listOrientations('rotate', shape);
  const arrangements = new Set(
    tiles
      .filter(isSingle)
      .flatMap((tile) => rotations.map((turns) => describeSockets(tile, turns))),
  );
  return tiles.map((tile) => {
    if (!isSingle(tile)) return 'rotate';
    const isInvariant = createInvarianceTest(tile, cell);
    const stabilizers = listOrientations('all', shape)
      .slice(1)
      .filter((other) => describeSockets(tile, other) === describeSockets(tile, 0))
      .filter(isInvariant)
      .map((orientation) => toTurns(orientation, shape));
    const [rotation, reflection] = [false, true].map((isMirrored) =>
      stabilizers.find(({ mirrored }) => mirrored === isMirrored),
    );
    if (!reflection && arrangements.has(describeSockets(tile, rotations.length))) return 'rotate';
    return [...(rotation ? [rotation.turns] : []), ...(reflection ? [`${reflection.turns}m`] : [])];
  });
}

/** A key for the face in each direction, after `orientation` is applied to a tile of one cell. */
function transformFaces(
  { faces }: KitTile,
  orientation: Orientation,
  shape: CellShape,
  getId: (socket: Socket) => number,
): string[] {
  const { mirrored } = toTurns(orientation, shape);
  const keys: string[] = [];
  faces.forEach(([{ socket, isReversed }], direction) => {
    const isClockwise =
      (isReversed === isReadCounterclockwise(shape.angles[direction])) !== mirrored;
    keys[transformSide(shape.sides[direction], orientation, shape)] =
      `${getId(socket)}${socket.kind === 'boundary' && isClockwise ? 'r' : ''}`;
  });
  return keys;
}

/** The result tests whether an orientation maps each vertex onto a vertex of the same color. */
function createInvarianceTest(tile: KitTile, cell: KitCell): (orientation: Orientation) => boolean {
  const vertices = listVertices(tile, cell.width * BOX_SIZE);
  const getKey = (x: number, y: number, z: number) =>
    (Math.floor(x) & 1023) | ((Math.floor(y) & 1023) << 10) | ((Math.floor(z) & 1023) << 20);
  const boxes = Map.groupBy(vertices, ({ x, height, z }) => getKey(x, height, z));
  const hasVertex = (x: number, z: number, vertex: Vertex) => {
    for (let corner = 0; corner < 8; corner++) {
      const key = getKey(
        x + (corner & 1) - 0.5,
        vertex.height + ((corner >> 1) & 1) - 0.5,
        z + (corner >> 2) - 0.5,
      );
      const isSameColor = (other: Vertex) =>
        getColorDistance(vertex, other) <= DEFAULT_COLOR_TOLERANCE;
      if (boxes.get(key)?.some(isSameColor)) return true;
    }
    return false;
  };
  return (orientation) => {
    const { turns, mirrored } = toTurns(orientation, cell.shape);
    const [eastX, eastZ] = getUnitVector((turns * FULL_ANGLE) / cell.shape.sides.length);
    return vertices.every((vertex) => {
      const x = vertex.x * eastX - vertex.z * eastZ;
      return hasVertex(mirrored ? -x : x, vertex.x * eastZ + vertex.z * eastX, vertex);
    });
  };
}

/** Each vertex, relative to the center of the cell and in multiples of `unit`. */
function listVertices({ module, center }: KitTile, unit: number): Vertex[] {
  const color = new Float64Array(4);
  return module.primitives.flatMap((primitive) => {
    const positions = primitive.attributes.POSITION;
    const sampleColor = createColorSampler(primitive);
    const vertices: Vertex[] = [];
    primitive.indices.forEach((index, corner) => {
      if (vertices[index]) return;
      const position = corner % 3;
      sampleColor(corner - position, Number(position === 1), Number(position === 2), color);
      vertices[index] = {
        x: (positions[3 * index] - center[0]) / unit,
        height: positions[3 * index + 1] / unit,
        z: (positions[3 * index + 2] - center[1]) / unit,
        color: [encodeSrgb(color[0]), encodeSrgb(color[1]), encodeSrgb(color[2])],
      };
    });
    return vertices.filter(Boolean);
  });
}
