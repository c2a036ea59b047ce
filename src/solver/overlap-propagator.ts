import { toBitset } from '../core/bitset.ts';
import { getVolume } from '../grid/vector.ts';
import type { Model } from '../model/model.ts';
import type { GlobalPropagator } from '../search/hooks.ts';
import { NONE } from '../search/propagation/trail.ts';
import type { Wave } from '../search/propagation/wave.ts';

/** Two slots that must hold the same value. A slot is `cell * patternLength + offset`. */
export type Link = readonly [number, number];

/** Makes windows agree where they overlap, if a mask leaves no edges that already imply that. */
export class OverlapPropagator implements GlobalPropagator {
  readonly softConflictCell = NONE;
  readonly #model: Model<unknown>;
  readonly #links: readonly Link[];
  readonly #linksByCell = new Map<number, Link[]>();
  #pendingLinks = new Set<Link>();
  #wave!: Wave;

  constructor(model: Model<unknown>, links: readonly Link[]) {
    this.#model = model;
    this.#links = links;
    for (const link of links) {
      for (const slot of link) {
        this.#linksByCell.getOrInsert(Math.floor(slot / getVolume(model.window)), []).push(link);
      }
    }
  }

  onAttemptStart(wave: Wave): void {
    this.#wave = wave;
    this.#pendingLinks = new Set(this.#links);
  }

  onDomainsChanged(start: number, end: number): void {
    const { entries, stride } = this.#wave.trail;
    for (let entry = start; entry < end; entry += stride) {
      for (const link of this.#linksByCell.get(entries[entry]) ?? []) this.#pendingLinks.add(link);
    }
  }

  propagate(): number {
    for (const link of this.#pendingLinks) {
      for (const side of [0, 1]) {
        const cell = Math.floor(link[side] / getVolume(this.#model.window));
        const tiles = findMatchingTiles(this.#model, this.#wave, link[side], link[1 - side]);
        if (!this.#wave.intersectDomain(cell, tiles)) return cell;
      }
    }
    // Retained after a conflict, since the recovery may undo what the earlier links pruned.
    this.#pendingLinks.clear();
    return NONE;
  }

  expandRepairRegion(): void {}
}

/**
 * The candidates whose value at `slot` is a possible value of `otherSlot`, as a bitset.
 *
 * @param counterparts For each value id at `slot`, the id that `otherSlot` must hold instead.
 */
export function findMatchingTiles(
  { patterns, window, rules }: Model<unknown>,
  wave: Wave,
  slot: number,
  otherSlot: number,
  counterparts?: readonly number[],
): Int32Array {
  const length = getVolume(window);
  const tiles = wave.listCandidates(Math.floor(slot / length));
  const otherTiles = wave.listCandidates(Math.floor(otherSlot / length));
  const otherIds = new Set(
    otherTiles.map((tile) => patterns[tile * length + (otherSlot % length)]),
  );
  wave.work += 4 * (tiles.length + otherTiles.length) + 50;
  const matchingTiles = tiles.filter((tile) => {
    const id = patterns[tile * length + (slot % length)];
    return otherIds.has(counterparts?.[id] ?? id);
  });
  return toBitset(matchingTiles, rules.wordCount);
}
