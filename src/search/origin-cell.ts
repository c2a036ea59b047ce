import { countBits } from '../core/bitset.ts';
import type { Random } from '../core/random.ts';
import { RANDOM_ORIGIN_INTERVAL } from './parameters.ts';
import type { RootState } from './root-state.ts';

/**
 * The cell from which an attempt grows. From a random cell the front moves in every direction. Some
 * rules are easy in only one, such as downward for things that hang, so under border rules most
 * restarts try the corners in turn.
 */
export function selectOriginCell(
  { rules, topology }: RootState,
  random: Random,
  attemptIndex: number,
): number {
  const randomCell = random.nextInt(topology.cellCount);
  if (!rules.borders || attemptIndex % RANDOM_ORIGIN_INTERVAL === 0) return randomCell;
  let corners: number[] = [];
  let maxSideCount = 0;
  for (let cell = 0; cell < topology.cellCount; cell++) {
    if (topology.isMasked?.(cell)) continue;
    const sideCount = countBits(topology.getBoundaryFlags(cell));
    if (sideCount > maxSideCount) [corners, maxSideCount] = [[], sideCount];
    if (sideCount === maxSideCount && sideCount > 0) corners.push(cell);
  }
  return (
    corners[(attemptIndex - Math.ceil(attemptIndex / RANDOM_ORIGIN_INTERVAL)) % corners.length] ??
    randomCell
  );
}
