import { useState } from 'preact/hooks';
import { formatRemedy } from '../../src/inspect/finding.ts';
import type { ProjectSummary } from '../engine/session.ts';
import type { NeighborList, Thumbnail } from '../engine/tile-catalog.ts';
import { CONTROL_FORMATTER } from '../state/control-formatter.ts';
import { player } from '../state/store.ts';
import { Section } from './controls.tsx';
import { DiagnosticText } from './diagnostic-text.tsx';
import { formatCount } from './format-count.ts';
import { ImageCanvas } from './image-canvas.tsx';
import { Thumbnails } from './thumbnails.tsx';
import { useAsyncResult } from './use-async-result.ts';

const PAGE_SIZE = 160;
const MAX_THUMBNAIL_COUNT = 11;
/** These sides have fixed grid areas, and precede the others in the tab order. */
const CARDINAL_SIDES = ['north', 'west', 'east', 'south'];

/** The model's tiles, adjacency rules and inspection findings. */
export function RulesTab({ summary }: { summary: ProjectSummary }) {
  const { tileCount, window } = summary;
  const [listedCount, setListedCount] = useState(PAGE_SIZE);
  // A tile index is valid only for the model that it was selected in.
  const [selection, setSelection] = useState<{ tile: number; summary: ProjectSummary }>();
  const selectedTile = selection?.summary === summary ? selection.tile : undefined;
  const tileList = useAsyncResult(
    () => player.callWorker((session) => session.listTiles(listedCount)),
    [summary, listedCount],
  );
  const adjacency = useAsyncResult(
    () =>
      player.callWorker((session) => session.getTileNeighbors(selectedTile, MAX_THUMBNAIL_COUNT)),
    [summary, selectedTile],
  );
  const matrices = useAsyncResult(
    () => player.callWorker((session) => session.renderAdjacencyMatrices()),
    [summary],
  );
  const inspection = useAsyncResult(
    () => player.callWorker((session) => session.inspectModel(MAX_THUMBNAIL_COUNT)),
    [summary],
  );
  const noun = window[0] > 1 ? 'pattern' : 'tile';
  const onSelect = ({ id }: Thumbnail) => setSelection({ tile: id, summary });
  const isCardinal = ({ side }: NeighborList) => CARDINAL_SIDES.includes(side);
  const renderNeighborList = (list: NeighborList) => (
    <figure key={list.side} class={list.side} aria-label={list.side}>
      <figcaption>
        {list.side} <span class="muted">{list.totalCount || 'none'}</span>
      </figcaption>
      <Thumbnails list={list} onSelect={onSelect} />
    </figure>
  );

  return (
    <div class="page rules">
      <Section title="Catalog" subtitle={`${formatCount(tileCount, noun)}, most frequent first`}>
        {tileList && (
          <Thumbnails
            list={tileList}
            selectedNames={adjacency && [adjacency.thumbnail.name]}
            onSelect={onSelect}
          />
        )}
        {listedCount < tileCount && (
          <button
            type="button"
            class="button"
            onClick={() => setListedCount(listedCount + PAGE_SIZE)}
          >
            Show more
          </button>
        )}
      </Section>
      <Section title="Neighbors" subtitle={`The ${noun}s allowed on each side`}>
        {adjacency && (
          <div class="tile-neighbors">
            <figure class="center">
              <ImageCanvas image={adjacency.thumbnail.image} />
              <figcaption>
                {adjacency.thumbnail.name}{' '}
                <span class="muted">{(100 * adjacency.frequency).toPrecision(2)}%</span>
              </figcaption>
            </figure>
            {adjacency.neighbors.filter(isCardinal).map(renderNeighborList)}
            {adjacency.neighbors.filter((list) => !isCardinal(list)).map(renderNeighborList)}
          </div>
        )}
      </Section>
      <Section title="Findings" subtitle={inspection?.findings.length === 0 && 'No problems found'}>
        {inspection?.findings.map(({ finding, tileList }) => (
          <div key={finding.message} class="finding">
            <DiagnosticText diagnostic={{ code: finding.kind, message: finding.message }} />
            <p class="muted">{formatRemedy(finding, CONTROL_FORMATTER)}</p>
            <Thumbnails list={tileList} onSelect={onSelect} />
          </div>
        ))}
        <dl>
          {inspection?.summaryRows.map(([heading, text]) => (
            <div key={heading}>
              <dt>{heading}</dt>
              <dd>{text}</dd>
            </div>
          ))}
        </dl>
      </Section>
      <Section
        title="Matrices"
        subtitle={`Set where the column's ${noun} is allowed adjacent to the row's`}
      >
        <div class="matrices">
          {matrices?.map(({ side, image, pairCount }) => (
            <figure key={side}>
              <ImageCanvas image={image} />
              <figcaption>
                {side} <span class="muted">{formatCount(pairCount, 'pair')}</span>
              </figcaption>
            </figure>
          ))}
        </div>
      </Section>
    </div>
  );
}
