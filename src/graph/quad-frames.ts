import { advanceHalfEdge, getEdgeExtent, NO_TWIN, type PolygonMesh } from './half-edges.ts';

/*
 * A frame says which edge of a quad is the south side of its tile. East, north and west follow
 * counterclockwise. An edge is *ordinary* if it joins opposite sides. The search needs a direction
 * for each pair of sides that meet anywhere, so the frames are chosen to minimize those pairs.
 */

const UNASSIGNED = -1;

/** For each face, the index from 0 to 3 of the edge that is its south side. */
export function assignFrames(mesh: PolygonMesh, twins: Int32Array): Int8Array {
  return assignParallelFrames(mesh, twins) ?? assignChordFrames(mesh, twins);
}

/** Frames in which every edge is ordinary. They exist on a distorted grid, a tube or a torus. */
function assignParallelFrames(mesh: PolygonMesh, twins: Int32Array): Int8Array | undefined {
  const frames = new Int8Array(twins.length / 4).fill(UNASSIGNED);
  for (let root = 0; root < frames.length; root++) {
    if (frames[root] !== UNASSIGNED) continue;
    // The south side runs east. On a wall it may not, and is then the lowest.
    const scores = [0, 1, 2, 3].map(
      (edge) =>
        getEdgeExtent(mesh, 4 * root + edge, 0) +
        getEdgeExtent(mesh, 4 * root + ((edge + 1) & 3), 1),
    );
    frames[root] = scores.indexOf(Math.max(...scores));
    const queue = [root];
    for (const face of queue) {
      for (let edge = 0; edge < 4; edge++) {
        const twin = twins[4 * face + edge];
        if (twin === NO_TWIN) continue;
        const frame = (twin - edge + frames[face] + 2) & 3;
        if (frames[twin >> 2] === UNASSIGNED) queue.push(twin >> 2);
        else if (frames[twin >> 2] !== frame) return undefined;
        frames[twin >> 2] = frame;
      }
    }
  }
  return frames;
}

/**
 * Frames in which south and east meet only north and west, which gives 8 directions and not 16.
 *
 * A *chord* is a strip of quads that crosses each from one edge to the opposite one. Two chords
 * cross in every quad. Once each chord has a direction of travel, they leave the quad through two
 * adjacent edges, which become its south and east sides, and they enter the next through its north
 * or west side. Each travels southeast on average, so frames point north where the mesh allows.
 */
function assignChordFrames(mesh: PolygonMesh, twins: Int32Array): Int8Array {
  /** For each half-edge, 1 if its chord leaves the face through it, and 0 if it enters. */
  const isExit = new Int8Array(twins.length).fill(UNASSIGNED);
  for (let first = 0; first < twins.length; first++) {
    if (isExit[first] !== UNASSIGNED) continue;
    const exits: number[] = [];
    // Opposite edges of a quad differ in bit 1. A closed chord ends the first loop at its start.
    for (let exit = first; isExit[exit] === UNASSIGNED; exit = twins[exit] ^ 2) {
      isExit[exit] = 1;
      exits.push(exit);
      if (twins[exit] === NO_TWIN) break;
    }
    for (let exit = twins[first ^ 2]; isExit[exit] === UNASSIGNED; exit = twins[exit ^ 2]) {
      isExit[exit] = 1;
      exits.push(exit);
    }
    // A south side runs toward +x, and an east side toward -z.
    let alignment = 0;
    for (const exit of exits)
      alignment += getEdgeExtent(mesh, exit, 0) - getEdgeExtent(mesh, exit, 2);
    for (const exit of exits) {
      isExit[exit] = Number(alignment >= 0);
      isExit[exit ^ 2] = Number(alignment < 0);
    }
  }
  const frames = new Int8Array(twins.length / 4);
  for (let halfEdge = 0; halfEdge < twins.length; halfEdge++) {
    if (isExit[halfEdge] && isExit[advanceHalfEdge(halfEdge, 4)]) {
      frames[halfEdge >> 2] = halfEdge & 3;
    }
  }
  return frames;
}
