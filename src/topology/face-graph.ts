import type { PackedLists } from '../core/packed-lists.ts';

/** The cells of one layer of a graph, called faces, and breadth-first traversals of them. */
export class FaceGraph {
  readonly faceCount: number;
  readonly layerCount: number;
  /** The neighbors of each face. A traversal would mispredict the gaps of a neighbor table. */
  readonly #adjacency: PackedLists;
  /** A flag for each face, for the use of one traversal. All are 0 between traversals. */
  readonly #flags: Uint8Array;
  /** One longer than the number of faces, because a neighbor is written before it is tested. */
  readonly #queue: Int32Array;
  #order: { originFace: number; faces: Int32Array; ranks?: Int32Array } | undefined;

  /** @param neighbors A neighbor table whose first `faceCount` cells are the bottom layer. */
  constructor(neighbors: Int32Array, directionCount: number, faceCount: number) {
    const starts = new Int32Array(faceCount + 1);
    const items: number[] = [];
    for (let face = 0, index = 0; face < faceCount; starts[++face] = items.length) {
      for (const end = index + directionCount; index < end; index++) {
        if (neighbors[index] >= 0 && neighbors[index] < faceCount) items.push(neighbors[index]);
      }
    }
    this.faceCount = faceCount;
    this.layerCount = neighbors.length / directionCount / faceCount;
    this.#adjacency = { starts, items: new Int32Array(items) };
    this.#flags = new Uint8Array(faceCount);
    this.#queue = new Int32Array(faceCount + 1);
  }

  /** Every face, in breadth-first order from `originFace`. The caller must not modify it. */
  getOrder(originFace: number): Int32Array {
    return this.#getCachedOrder(originFace).faces;
  }

  /** A copy of `faces` in the order of `getOrder`. */
  sortFaces(faces: Int32Array, originFace: number): Int32Array {
    const order = this.#getCachedOrder(originFace);
    if (!order.ranks) {
      order.ranks = new Int32Array(this.faceCount);
      for (let rank = 0; rank < this.faceCount; rank++) order.ranks[order.faces[rank]] = rank;
    }
    const { ranks } = order;
    return faces
      .map((face) => ranks[face])
      .sort()
      .map((rank) => order.faces[rank]);
  }

  /**
   * `seeds`, their neighbors, and further faces in breadth-first order, to a total of about
   * `targetCount`. It continues into other components, so a growing region becomes the whole graph.
   */
  growFaces(seeds: Int32Array, targetCount: number): Int32Array {
    const isVisited = this.#flags;
    const queue = this.#queue;
    const faceLimit = Math.min(targetCount, this.faceCount);
    let tail = seeds.length;
    let nextRoot = seeds[0];
    queue.set(seeds);
    for (const face of seeds) isVisited[face] = 1;
    for (let head = 0; head < seeds.length || tail < faceLimit; head++) {
      if (head === tail) {
        while (isVisited[nextRoot]) nextRoot = (nextRoot + 1) % this.faceCount;
        isVisited[nextRoot] = 1;
        queue[tail++] = nextRoot;
      }
      tail = this.#enqueueNeighbors(queue[head], tail, 1);
    }
    for (let index = 0; index < tail; index++) isVisited[queue[index]] = 0;
    return queue.slice(0, tail);
  }

  /**
   * Splits `faces` into groups of at most `maxCount`. Each grows breadth-first from the first face
   * that is in no earlier group, so it borders on those groups.
   */
  groupFaces(faces: Int32Array, maxCount: number): PackedLists {
    const isPending = this.#flags;
    const queue = this.#queue;
    const starts = [0];
    let tail = 0;
    for (let index = 0; index < faces.length; index++) isPending[faces[index]] = 1;
    for (let index = 0; index < faces.length; index++) {
      if (!isPending[faces[index]]) continue;
      const end = tail + maxCount;
      isPending[faces[index]] = 0;
      queue[tail++] = faces[index];
      for (let head = tail - 1; head < tail && tail < end; head++) {
        tail = this.#enqueueNeighbors(queue[head], tail, 0);
      }
      while (tail > end) isPending[queue[--tail]] = 1;
      starts.push(tail);
    }
    return { starts: new Int32Array(starts), items: queue.slice(0, tail) };
  }

  #getCachedOrder(originFace: number) {
    if (this.#order?.originFace !== originFace) {
      this.#order = {
        originFace,
        faces: this.growFaces(Int32Array.of(originFace), this.faceCount),
      };
    }
    return this.#order;
  }

  /** Queues each neighbor of `face` whose flag is not yet `flag`, and sets it. Returns the new tail. */
  #enqueueNeighbors(face: number, tail: number, flag: number): number {
    const { starts, items } = this.#adjacency;
    const flags = this.#flags;
    const queue = this.#queue;
    let end = tail;
    for (let index = starts[face]; index < starts[face + 1]; index++) {
      const neighbor = items[index];
      queue[end] = neighbor;
      end += flags[neighbor] ^ flag;
      flags[neighbor] = flag;
    }
    return end;
  }
}
