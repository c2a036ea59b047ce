import type { Topology } from '../topology/topology.ts';
import { getBorderFlags, getBoundaryDomain } from './borders.ts';
import {
  MAX_ROOT_LOOKAHEAD,
  MAX_ROOT_WORK_PER_CELL,
  MIN_ROOT_LOOKAHEAD,
  MIN_ROOT_SHRINKAGE,
  MIN_SWEEP_FRACTION,
} from './parameters.ts';
import { EMPTY_DOMAIN } from './propagation/domain-pool.ts';
import { propagateFully } from './propagation/propagate.ts';
import { NONE } from './propagation/trail.ts';
import { Wave } from './propagation/wave.ts';

/**
 * Applies the border rules to a new `wave`, prunes the tiles that have no compatible tile across an
 * edge or self-loop, and propagates to arc consistency. Returns a conflict cell, or `NONE`.
 */
export function applyUnaryRules(wave: Wave, topology: Topology): number {
  const { rules } = wave;
  const borderFlags = rules.borders ? getBorderFlags(rules.borders) : 0;
  for (const reduction of topology.listReductions?.(borderFlags) ?? []) {
    const reduced = new Wave(rules, reduction.topology.neighbors);
    if (applyToEachCell(reduced, reduction.topology) !== NONE) break;
    wave.sharePool(reduced);
    const { domains } = reduced;
    if (!reduction.isExact((first, second) => domains[first] === domains[second])) continue;
    reduction.forEachCell((cell, representative) => wave.setDomain(cell, domains[representative]));
    return NONE;
  }
  return applyToEachCell(wave, topology);
}

function applyToEachCell(wave: Wave, topology: Topology): number {
  const { cellCount } = wave;
  const isChanged = new Uint8Array(cellCount).fill(1);
  let conflictCell = restrictCells(wave, topology);
  // A queue would narrow a cell once for each step of its distance from a border, each time to a
  // new domain. A sweep crosses the output at once, and repeats the same few cached revisions.
  let isForward = true;
  while (conflictCell === NONE && countChanged(isChanged) > MIN_SWEEP_FRACTION * cellCount) {
    conflictCell = sweepCells(wave, isChanged, isForward);
    isForward = !isForward;
  }
  if (conflictCell !== NONE) return conflictCell;
  for (let cell = 0; cell < cellCount; cell++) if (isChanged[cell]) wave.enqueueCell(cell);
  return propagateFully(wave, getLookahead(wave));
}

/** Some rules need a sweep for each row of the output, and those give up pruning large domains. */
function getLookahead({ work, cellCount }: Wave): number {
  return work < MAX_ROOT_WORK_PER_CELL * cellCount ? MAX_ROOT_LOOKAHEAD : MIN_ROOT_LOOKAHEAD;
}

function countChanged(isChanged: Uint8Array): number {
  let count = 0;
  for (let cell = 0; cell < isChanged.length; cell++) count += isChanged[cell];
  return count;
}

/** Applies the border rules and the self-loops, without propagating. */
function restrictCells(wave: Wave, topology: Topology): number {
  const { neighbors, domains, rules } = wave;
  const { pool } = wave.reviser;
  const { directionCount, borders, allTiles } = rules;
  const { isMasked, hasSelfLoops } = topology;
  const domainsByFlags: number[] = [];
  for (let cell = 0; cell < domains.length; cell++) {
    let domain = pool.fullDomain;
    if (borders && !isMasked?.(cell)) {
      const flags = topology.getBoundaryFlags(cell);
      domainsByFlags[flags] ??= pool.intersect(domain, getBoundaryDomain(borders, flags, allTiles));
      domain = domainsByFlags[flags];
    }
    for (let direction = 0; hasSelfLoops && direction < directionCount; direction++) {
      if (neighbors[cell * directionCount + direction] !== cell || domain === EMPTY_DOMAIN)
        continue;
      domain = pool.intersect(domain, rules.getSelfCompatibleTiles(direction));
    }
    if (domain === EMPTY_DOMAIN) return cell;
    wave.setDomain(cell, domain);
  }
  return NONE;
}

/** Revises the neighbors of each changed cell, in ascending or descending order of cell. */
function sweepCells(wave: Wave, isChanged: Uint8Array, isForward: boolean): number {
  const { neighbors, domains, cellCount } = wave;
  const { directionCount } = wave.rules;
  for (let index = 0; index < cellCount; index++) {
    const cell = isForward ? index : cellCount - 1 - index;
    if (!isChanged[cell]) continue;
    isChanged[cell] = 0;
    wave.compactPool();
    for (let direction = 0; direction < directionCount; direction++) {
      const neighbor = neighbors[cell * directionCount + direction];
      if (neighbor < 0) continue;
      const domain = wave.reviser.revise(domains[cell], direction, domains[neighbor]);
      if (domain === domains[neighbor]) continue;
      if (domain === EMPTY_DOMAIN) return neighbor;
      // A large domain that loses a few tiles prunes little, and costs the most to propagate.
      const size = wave.reviser.pool.getSize(domain);
      if (
        size <= getLookahead(wave) ||
        size < (1 - MIN_ROOT_SHRINKAGE) * wave.getDomainSize(neighbor)
      ) {
        isChanged[neighbor] = 1;
      }
      wave.setDomain(neighbor, domain);
      wave.work += size;
    }
  }
  return NONE;
}
