import type { Point } from '../../src/index.ts';
import type { Player } from '../state/player.ts';
import { formatCount } from './format-count.ts';
import { Thumbnails } from './thumbnails.tsx';
import { useAsyncResult } from './use-async-result.ts';

const MAX_CANDIDATE_COUNT = 24;

/** The domain and entropy of the cell at `position`. */
export function CandidateTooltip({ player, position }: { player: Player; position: Point }) {
  const candidates = useAsyncResult(
    () =>
      player.isLoading.value
        ? undefined
        : player.callWorker((session) => session.listCandidates(position, MAX_CANDIDATE_COUNT)),
    [String(position), player.frame.value],
  );
  if (!candidates) return null;
  return (
    <div role="tooltip">
      <p>
        <b>{formatCount(candidates.totalCount, 'candidate')}</b>
        <span class="muted">
          {position.join(', ')} · {candidates.entropy.toFixed(1)} bits
        </span>
      </p>
      <Thumbnails list={candidates} />
    </div>
  );
}
