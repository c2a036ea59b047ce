import type { Diagnostic } from '../../core/diagnostic.ts';
import { getVolume } from '../../grid/vector.ts';
import { describeValues } from '../../model/value-description.ts';
import { propagateFully } from '../../search/propagation/propagate.ts';
import { NONE } from '../../search/propagation/trail.ts';
import type { Wave } from '../../search/propagation/wave.ts';
import type { Restriction, RootState } from '../../search/root-state.ts';
import { createRootState } from '../create-root-state.ts';
import type { Problem } from '../problem.ts';

/** A pin or a constraint, with the restriction that it applies to the root state. */
export interface Assumption {
  /** A noun phrase, such as `the pin of "a" at 1,2`. */
  readonly name: string;
  readonly restriction: Restriction;
}

/** The most cells of an implication chain that a message lists. */
const MAX_CHAIN_LENGTH = 4;

/** A minimal subset of `items` for which `isUnsatisfiable` holds, found by deletion. */
export function minimizeUnsatCore<Item>(
  items: readonly Item[],
  isUnsatisfiable: (subset: Item[]) => boolean,
): Item[] {
  let core = [...items];
  // Large chunks are deleted first, so that many irrelevant pins cost few searches.
  let chunkSize = core.length;
  for (; chunkSize > 0; chunkSize = chunkSize === 1 ? 0 : Math.ceil(chunkSize / 2)) {
    for (let start = 0; start < core.length;) {
      const subset = core.toSpliced(start, chunkSize);
      if (isUnsatisfiable(subset)) core = subset;
      else start += chunkSize;
    }
  }
  return core;
}

/** Names the members of a non-empty core that a search has refuted. */
export function explainUnsatCore(core: readonly Assumption[]): Diagnostic {
  const [first, ...others] = core.map(({ name }) => name);
  const context = others.length > 0 ? `together with ${others.join(' and ')}` : 'under these rules';
  return { code: 'impossible', message: `${capitalizeText(first)} cannot hold ${context}.` };
}

/** Names the `accepted` assumptions that contradict `rejected` by propagation, and shows how. */
export function explainRootConflict<T>(
  problem: Problem<T>,
  accepted: readonly Assumption[],
  rejected: Assumption,
): Diagnostic {
  const { model, topology } = problem;
  const createRoot = () => createRootState(model, topology);
  const core = findUnsatCore(createRoot, accepted, rejected);
  const others = core.map(({ name }) => name).join(' and ') || 'the rules and borders';
  let chain = '';
  // All restrictions are applied before any is propagated, so the conflict lies between them.
  createRoot().tryRestriction((wave) => {
    for (const { restriction } of [...core, rejected]) {
      const conflictCell = restriction(wave);
      if (conflictCell !== NONE) return conflictCell;
    }
    const assumptionsEnd = wave.trail.tail;
    const conflictCell = propagateFully(wave, model.tileCount);
    if (conflictCell !== NONE) chain = describeChain(problem, wave, assumptionsEnd, conflictCell);
    return conflictCell;
  });
  const message = `${capitalizeText(rejected.name)} conflicts with ${others}.${chain}`;
  return { code: 'impossible', message };
}

function capitalizeText(text: string): string {
  return text[0].toUpperCase() + text.slice(1);
}

/**
 * A minimal subset of `accepted` that contradicts `rejected` by propagation, found by insertion.
 * Each pass applies the core so far, then adds the first assumption that causes a conflict.
 */
function findUnsatCore(
  createRoot: () => RootState,
  accepted: readonly Assumption[],
  rejected: Assumption,
): Assumption[] {
  const core: Assumption[] = [];
  for (;;) {
    const root = createRoot();
    const isConflicting = ({ restriction }: Assumption) =>
      root.tryRestriction(restriction) !== NONE;
    const next = [rejected, ...core].some(isConflicting) ? undefined : accepted.find(isConflicting);
    if (!next) return core.reverse();
    core.push(next);
  }
}

/**
 * Reads the implication chain of a failed propagation from the trail. The entries before
 * `assumptionsEnd` are those of the assumptions themselves.
 */
function describeChain<T>(
  { model, topology }: Problem<T>,
  wave: Wave,
  assumptionsEnd: number,
  conflictCell: number,
): string {
  const { entries, stride, head, tail } = wave.trail;
  const { neighbors, directionCount } = topology;
  const getNeighbors = (cell: number) =>
    neighbors.subarray(cell * directionCount, (cell + 1) * directionCount);
  const firstEntries = new Map<number, number>();
  for (let entry = 0; entry < tail; entry += stride)
    firstEntries.getOrInsert(entries[entry], entry);
  const getFirstEntry = (cell: number) => firstEntries.get(cell) ?? tail;

  // A cell was first narrowed by the neighbor that changed first.
  const lastCell = entries[head - stride];
  const chain: number[] = [];
  for (let cell = lastCell; getFirstEntry(cell) >= assumptionsEnd;) {
    chain.unshift(cell);
    cell = getNeighbors(cell).reduce((a, b) => (getFirstEntry(b) < getFirstEntry(a) ? b : a));
  }

  const describeDomain = (cell: number) => {
    const tiles = wave.listCandidates(cell);
    const domain =
      getVolume(model.window) === 1
        ? describeValues(tiles.map((tile) => model.valueAt(tile)))
        : `${tiles.length} of the patterns`;
    return `${domain} at ${topology.describeCell(cell)}`;
  };
  const steps = chain.slice(-MAX_CHAIN_LENGTH).map(describeDomain);
  const subject = chain.length > MAX_CHAIN_LENGTH ? 'Further propagation' : 'Propagation';
  const side = model.neighborhood.describeDirection(getNeighbors(lastCell).indexOf(conflictCell));
  return (
    (steps.length > 0 ? ` ${subject} leaves only ${steps.join(', then ')}.` : '') +
    ` No rule allows ${describeDomain(conflictCell)} ${side} of ${describeDomain(lastCell)}.`
  );
}
