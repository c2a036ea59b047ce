import type { Random } from '../../core/random.ts';
import { createVector, type Vector } from '../../grid/vector.ts';
import { getDotProduct, normalizeVector } from '../transform.ts';
import type { FaceGraph } from './face-graph.ts';

/**
 * The networks that leave a tile or a face: 4 bits for each side, which hold 0 for none, or the
 * number of a network from 1.
 */
export type Arms = number;

export const MAX_NETWORK_COUNT = 15;

export function getArm(arms: Arms, side: number): number {
  return (arms >> (4 * side)) & MAX_NETWORK_COUNT;
}

export function addArm(arms: Arms, side: number, network: number): Arms {
  return arms | (network << (4 * side));
}

export interface NetworkOptions {
  /** From 1. */
  readonly network: number;
  /** The number of faces to cover. */
  readonly faceCount: number;
  /** 1 for the faces whose terrain the network cannot cross. */
  readonly isBlocked: Uint8Array;
  /** Whether a tile joins it to a shore, so that it can end at a blocked face. */
  readonly hasMouth: boolean;
}

/** A way to complete the arms of a face: with one more, on `side`, or with none if that is -1. */
interface Continuation {
  readonly side: number;
  readonly weight: number;
}

/** The routes that are tried for each one that is kept, and the rounds without one that end a network. */
const [CANDIDATE_COUNT, MAX_FAILURE_COUNT] = [24, 8];
/** A face that is this many steps from a network is in the open. */
const MAX_CLEARANCE = 4;
/** The clearance that a route loses where it runs beside another, and beside the border. */
const [CONTACT_PENALTY, BORDER_PENALTY] = [6, 3];
/** Added to the length of a route when its clearance is averaged, which discourages stubs. */
const LENGTH_OFFSET = 3;
/** Multiplies the score of a route that does not join its network, and is the lowest score kept. */
const [DETACHED_FACTOR, MIN_SCORE] = [0.35, 0.4];
/** A route may join itself only after this many steps. */
const MIN_LOOP_LENGTH = 9;
/** How much of its heading a route keeps at each step, and the factor for a step that leaves it. */
const [HEADING_INERTIA, DEVIATION_FACTOR] = [0.9, 0.15];

/**
 * Lays out roads and rivers by best-candidate sampling of random walks. Each step is one that some
 * tile can make, in proportion to its weight, so the tiles can follow the result exactly.
 */
export class NetworkRouter {
  /** By face. */
  readonly arms: Int32Array;
  readonly #graph: FaceGraph;
  readonly #weightsByArms: ReadonlyMap<Arms, number>;
  readonly #random: Random;
  /** For each face, the steps to the nearest one of the current network, up to `MAX_CLEARANCE`. */
  readonly #clearances: Uint8Array;
  readonly #continuations = new Map<number, Continuation[]>();

  /** @param weightsByArms The total weight of the tiles that have each arrangement. */
  constructor(graph: FaceGraph, weightsByArms: ReadonlyMap<Arms, number>, random: Random) {
    this.arms = new Int32Array(graph.centers.length);
    this.#graph = graph;
    this.#weightsByArms = weightsByArms;
    this.#random = random;
    this.#clearances = new Uint8Array(this.arms.length);
  }

  /** Adds routes until they cover about `faceCount` faces, or there is no room for more. */
  addNetwork(options: NetworkOptions): void {
    this.#clearances.fill(MAX_CLEARANCE);
    let [coveredCount, failureCount, lastLength] = [0, 0, 0];
    while (coveredCount + lastLength / 2 < options.faceCount && failureCount < MAX_FAILURE_COUNT) {
      let [best, bestScore]: [Map<number, Arms> | undefined, number] = [undefined, MIN_SCORE];
      for (let candidate = 0; candidate < CANDIDATE_COUNT; candidate++) {
        const route = this.#createRoute(options);
        const score = route ? this.#scoreRoute(route, coveredCount > 0) : 0;
        if (score > bestScore) [best, bestScore] = [route, score];
      }
      failureCount = best ? 0 : failureCount + 1;
      if (!best) continue;
      lastLength = [...best.keys()].filter((face) => !this.arms[face]).length;
      coveredCount += lastLength;
      for (const [face, arms] of best) {
        this.arms[face] = arms;
        this.#updateClearance(face, 0);
      }
    }
  }

  /** The new arms of the faces on a walk in both directions from a random face. */
  #createRoute(options: NetworkOptions): Map<number, Arms> | undefined {
    const { network, isBlocked } = options;
    const start = this.#random.nextInt(this.arms.length);
    if (isBlocked[start] || this.arms[start]) return undefined;
    const firstSide = this.#random.nextInt(this.#graph.sideCount);
    const arms = addArm(0, firstSide, network);
    const second = this.#pickContinuation(this.#listContinuations(arms, network), () => 1);
    if (!second) return undefined;
    const route = new Map([[start, second.side < 0 ? arms : addArm(arms, second.side, network)]]);
    const isComplete = [firstSide, second.side].every((side) =>
      this.#walk(route, start, side, options),
    );
    return isComplete ? route : undefined;
  }

  /** Extends `route` from a side of a face to a junction, an end or the border, if it can. */
  #walk(
    route: Map<number, Arms>,
    start: number,
    startSide: number,
    options: NetworkOptions,
  ): boolean {
    const { network, isBlocked, hasMouth } = options;
    const { sideCount, neighbors, entrySides, centers } = this.#graph;
    const getStep = (from: number, to: number) =>
      normalizeVector(createVector((axis) => centers[to][axis] - centers[from][axis]));
    let heading: Vector | undefined;
    const path = [...route.keys()].reverse();
    for (let [face, side] = [start, startSide]; side >= 0;) {
      const [next, entrySide] = [
        neighbors[face * sideCount + side],
        entrySides[face * sideCount + side],
      ];
      if (next < 0) return true;
      const oldArms = route.get(next) ?? this.arms[next];
      const arms = addArm(oldArms, entrySide, network);
      if (getArm(oldArms, entrySide) || path.slice(-MIN_LOOP_LENGTH).includes(next)) return false;
      path.push(next);
      route.set(next, arms);
      if (isBlocked[next]) return hasMouth && !oldArms;
      const [step, previous = step] = [getStep(face, next), heading];
      const newHeading = normalizeVector(
        createVector(
          (axis) => HEADING_INERTIA * previous[axis] + (1 - HEADING_INERTIA) * step[axis],
        ),
      );
      const continuation = this.#pickContinuation(
        this.#listContinuations(arms, network),
        (exit) => {
          const target = exit < 0 ? -1 : neighbors[next * sideCount + exit];
          if (target < 0) return 1;
          if (isBlocked[target] && !hasMouth) return 0;
          // A route that keeps turning one way would run into itself.
          return getDotProduct(getStep(next, target), newHeading) < -0.1 ? DEVIATION_FACTOR : 1;
        },
      );
      if (!continuation) return false;
      [face, side, heading] = [next, continuation.side, newHeading];
      if (side >= 0) route.set(face, addArm(arms, side, network));
    }
    return true;
  }

  #listContinuations(arms: Arms, network: number): Continuation[] {
    return this.#continuations.getOrInsertComputed(arms * (MAX_NETWORK_COUNT + 1) + network, () =>
      Array.from({ length: this.#graph.sideCount + 1 }, (_, index) => index - 1)
        .filter((side) => side < 0 || !getArm(arms, side))
        .map((side) => ({
          side,
          weight: this.#weightsByArms.get(side < 0 ? arms : addArm(arms, side, network)) ?? 0,
        }))
        .filter(({ weight }) => weight > 0),
    );
  }

  #pickContinuation(options: readonly Continuation[], getFactor: (side: number) => number) {
    const weights = options.map(({ side, weight }) => weight * getFactor(side));
    let remainder = this.#random.next() * weights.reduce((sum, weight) => sum + weight, 0);
    return options.find((_, index) => {
      remainder -= weights[index];
      return remainder < 0;
    });
  }

  /** The mean clearance of the route, so that networks spread evenly and leave blocks between. */
  #scoreRoute(route: ReadonlyMap<number, Arms>, shouldJoin: boolean): number {
    const { sideCount, neighbors } = this.#graph;
    let [clearance, isJoined] = [0, false];
    for (const [face, arms] of route) {
      isJoined ||= this.#clearances[face] === 0;
      clearance += this.#clearances[face];
      for (let side = 0; side < sideCount; side++) {
        const neighbor = neighbors[face * sideCount + side];
        if (this.arms[face] || getArm(arms, side)) continue;
        if (neighbor < 0) clearance -= BORDER_PENALTY;
        else if (route.get(neighbor) ?? this.arms[neighbor]) {
          // Hexagons touch beside every junction.
          clearance -= sideCount > 4 ? CONTACT_PENALTY / 4 : CONTACT_PENALTY;
        }
      }
    }
    return (
      ((shouldJoin && !isJoined ? DETACHED_FACTOR : 1) * clearance) / (route.size + LENGTH_OFFSET)
    );
  }

  #updateClearance(face: number, clearance: number): void {
    if (face < 0 || this.#clearances[face] <= clearance) return;
    this.#clearances[face] = clearance;
    const { sideCount, neighbors } = this.#graph;
    for (let side = 0; side < sideCount; side++) {
      this.#updateClearance(neighbors[face * sideCount + side], clearance + 1);
    }
  }
}
