import {
  CANDIDATE_WORK,
  PROPAGATION_SLICE_WORK,
  REVISION_WORK,
  VISIT_BATCH_SIZE,
  VISIT_WORK,
} from '../parameters.ts';
import { EMPTY_DOMAIN, SIZE_BITS, SIZE_MASK } from './domain-pool.ts';
import { findRevision, NOT_CACHED } from './reviser.ts';
import { ENTRY_LENGTH, NONE } from './trail.ts';
import type { Wave } from './wave.ts';

/**
 * Propagates queued changes to the neighbors, but only from cells with at most `lookahead`
 * candidates. A singleton always propagates, so a complete wave is valid at any lookahead.
 * Returns the cell whose domain would become empty, or `NONE`. Yields after
 * `PROPAGATION_SLICE_WORK`, possibly with the trail still pending.
 */
export function propagate(wave: Wave, lookahead: number): number {
  const { trail } = wave;
  const workLimit = wave.work + PROPAGATION_SLICE_WORK;
  let conflictCell = NONE;
  while (conflictCell === NONE && trail.isPending && wave.work < workLimit) {
    wave.compactPool();
    trail.reserve(VISIT_BATCH_SIZE * wave.rules.directionCount);
    conflictCell = visitCells(wave, lookahead);
  }
  return conflictCell;
}

/**
 * Dequeues up to `VISIT_BATCH_SIZE` cells and revises their neighbors. Returns a conflict cell.
 * Most search time is spent here. `| 0` lets the compiler omit an overflow check.
 */
function visitCells(wave: Wave, lookahead: number): number {
  const { trail, domains, assignments, tileUseCounts, neighbors, reviser } = wave;
  const { directionCount } = wave.rules;
  const { cache } = reviser;
  const { entries } = trail;
  let { head, tail } = trail;
  const batchEnd = head + VISIT_BATCH_SIZE * ENTRY_LENGTH;
  let conflictCell = NONE;
  let assignedCount = 0;
  let work = 0;
  for (
    ;
    head < tail && head < batchEnd && conflictCell === NONE;
    head = (head + ENTRY_LENGTH) | 0
  ) {
    const cell = entries[head];
    const domain = domains[cell];
    let size = domain & SIZE_MASK;
    if (size === 1) {
      assignments[cell] = domain >> SIZE_BITS;
      tileUseCounts[domain >> SIZE_BITS]++;
      assignedCount = (assignedCount + 1) | 0;
    } else {
      assignments[cell] = NONE;
      if (size === SIZE_MASK) size = reviser.pool.getSize(domain);
      if (size > lookahead) continue;
    }

    const firstEdge = Math.imul(cell, directionCount);
    const revisionCost = (REVISION_WORK + Math.imul(CANDIDATE_WORK, size - 1)) | 0;
    for (let direction = 0; direction < directionCount; direction++) {
      const neighbor = neighbors[(firstEdge + direction) | 0];
      if (neighbor < 0) continue;
      // An assigned neighbor has already narrowed this cell to tiles compatible with it.
      const state = assignments[neighbor];
      if (state >= 0) continue;
      const previous = domains[neighbor];
      let remaining = findRevision(cache, domain, direction, previous);
      work = (work + revisionCost) | 0;
      if (remaining <= EMPTY_DOMAIN) {
        if (remaining === NOT_CACHED)
          remaining = reviser.addRevision(domain, direction, previous) | 0;
        if (remaining === EMPTY_DOMAIN) {
          conflictCell = neighbor;
          break;
        }
      }
      // The entry is written unconditionally, which costs less than a mispredicted branch.
      // `NONE` is odd, and `QUEUED` is one less.
      const needsEntry = Number(remaining !== previous) & state;
      domains[neighbor] = remaining;
      assignments[neighbor] = state - needsEntry;
      entries[tail] = neighbor;
      entries[tail | 1] = previous;
      tail = (tail + (needsEntry << 1)) | 0;
    }
  }
  wave.work += work + (VISIT_WORK * (head - trail.head)) / ENTRY_LENGTH;
  wave.assignedCount += assignedCount;
  trail.head = head;
  trail.tail = tail;
  return conflictCell;
}

/** Like `propagate`, but runs to a fixed point or a conflict without yielding. */
export function propagateFully(wave: Wave, lookahead: number): number {
  let conflictCell = NONE;
  while (conflictCell === NONE && wave.trail.isPending) conflictCell = propagate(wave, lookahead);
  return conflictCell;
}
