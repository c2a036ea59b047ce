import { toBitset } from '../core/bitset.ts';
import type { Model } from '../model/model.ts';
import { NONE } from '../search/propagation/trail.ts';
import { RootState } from '../search/root-state.ts';
import type { Topology } from '../topology/topology.ts';

/** The root state of `model` on `topology`, in which no edge or mask can cut a multi-cell module. */
export function createRootState({ rules, data }: Model<unknown>, topology: Topology): RootState {
  const root = new RootState(rules, topology);
  for (const { tiles, directions } of data.joints ?? []) {
    const { neighbors, directionCount, cellCount, isMasked } = topology;
    const otherTiles = toBitset(tiles, rules.wordCount).map((word) => ~word);
    root.requireRestriction((wave) => {
      for (let cell = 0; cell < cellCount; cell++) {
        const isOpen = directions.every((it) => neighbors[cell * directionCount + it] < 0);
        if (isOpen && !isMasked?.(cell) && !wave.intersectDomain(cell, otherTiles)) return cell;
      }
      return NONE;
    });
  }
  return root;
}
