import { useEffect, useMemo, useState } from 'preact/hooks';
import type { Thumbnail } from '../engine/tile-catalog.ts';
import { loadExample, PIPES_EXAMPLE } from '../state/examples.ts';
import { Player } from '../state/player.ts';
import { prefersReducedMotion, showError } from '../state/store.ts';
import { CandidateTooltip } from './candidate-tooltip.tsx';
import { ConflictMarkers } from './conflict-markers.tsx';
import { buildCellPath, GridView } from './grid-view.tsx';
import { ImageCanvas } from './image-canvas.tsx';
import { Legend } from './legend.tsx';
import { PlaybackControls } from './playback-controls.tsx';
import { useAsyncResult } from './use-async-result.ts';

const SIDES = ['north', 'east', 'south', 'west'];
const TILE_COUNT = 16;
const DEMO_OUTPUT = { size: [9, 6], order: 'fewest', lookahead: 'full', seed: 4 } as const;
const CAROUSEL_INTERVAL_MS = 900;

/** One bit per side. A tile's name lists the initials of the sides that have a pipe, as in `ne`. */
function formatEdgeBits({ name }: Thumbnail): string {
  return SIDES.map((side) => Number(name !== 'none' && name.includes(side[0]))).join('');
}

/** An interactive explanation of the algorithm. It has its own player and worker. */
export function TutorialTab() {
  const player = useMemo(() => new Player(showError), []);
  const [clickedTile, setClickedTile] = useState<Thumbnail>();
  useEffect(() => {
    player.speed.value = 0.2;
    player.viewOptions.value = { shading: 'count', layerCount: 1 };
    loadExample({ ...PIPES_EXAMPLE, output: DEMO_OUTPUT }).then(
      (project) => player.openProject(project).then(() => player.stepForward()),
      showError,
    );
    return () => player.dispose();
  }, []);
  const tiles = player.summary.value?.values.toSorted((a, b) =>
    formatEdgeBits(a).localeCompare(formatEdgeBits(b)),
  );
  const selectedTile = clickedTile ?? tiles?.find(({ name }) => name === 'nes');
  if (!tiles || !selectedTile) return <div class="page" />;

  return (
    <div class="page tutorial">
      <header>
        <h1>How it works</h1>
        <p>Wave Function Collapse fills a grid by constraint propagation, like a sudoku solver.</p>
      </header>
      <section aria-label="Tiles">
        <div>
          <h2>Start with tiles</h2>
          <p>
            Each edge of a tile either has a pipe, 1, or has none, 0. Four edges make four bits,
            read north, east, south, west, so there are sixteen tiles.
          </p>
          <p class="muted">Select one to see its neighbors below.</p>
        </div>
        <div class="tile-picker">
          {tiles.map((tile) => (
            <button
              key={tile.id}
              type="button"
              aria-pressed={tile === selectedTile}
              onClick={() => setClickedTile(tile)}
            >
              <ImageCanvas image={tile.image} />
              <code>{formatEdgeBits(tile)}</code>
            </button>
          ))}
        </div>
      </section>
      <section aria-label="Rules">
        <div>
          <h2>Edges must match</h2>
          <p>
            Two tiles may be adjacent only if their bits are equal on the shared edge. So on each
            side of <code>{formatEdgeBits(selectedTile)}</code>, eight of the sixteen are
            compatible. That is the only rule.
          </p>
          <p class="muted">
            When the sample is an image, the tiles are its 3 × 3 patterns, and two are compatible if
            they agree where they overlap.
          </p>
        </div>
        <NeighborCarousel player={player} tile={selectedTile} />
      </section>
      <section aria-label="Collapse">
        <div>
          <h2>Decide, then propagate</h2>
          <p>
            At first every tile is a candidate for every cell. Take a cell with the fewest
            candidates and assign one at random. Its neighbors lose their incompatible candidates,
            which may affect their neighbors in turn. Repeat until every cell is assigned.
          </p>
          <p class="muted">Step through it, and point at a cell to list its candidates.</p>
        </div>
        <SolverDemo player={player} />
      </section>
    </div>
  );
}

/** Cycles through the compatible tiles on each side of `tile`. */
function NeighborCarousel({ player, tile }: { player: Player; tile: Thumbnail }) {
  const adjacency = useAsyncResult(
    () => player.callWorker((session) => session.getTileNeighbors(tile.id, TILE_COUNT)),
    [tile],
  );
  const [slideIndex, setSlideIndex] = useState(0);
  const advanceSlide = () => setSlideIndex((previous) => previous + 1);
  useEffect(() => {
    if (prefersReducedMotion) return;
    const timer = setInterval(advanceSlide, CAROUSEL_INTERVAL_MS);
    return () => clearInterval(timer);
  }, []);
  return (
    <button type="button" class="carousel" aria-label="Next neighbors" onClick={advanceSlide}>
      <figure class="center">
        <ImageCanvas image={tile.image} />
      </figure>
      {adjacency?.neighbors.map(({ side, thumbnails }, direction) => {
        const neighbor = thumbnails[(slideIndex + 3 * direction) % thumbnails.length];
        return (
          <figure key={side} class={side} data-bits={formatEdgeBits(neighbor)}>
            <ImageCanvas image={neighbor.image} />
            <code>{formatEdgeBits(adjacency.thumbnail)[SIDES.indexOf(side)]}</code>
          </figure>
        );
      })}
    </button>
  );
}

/** A small output that labels each unassigned cell with its candidate count. */
function SolverDemo({ player }: { player: Player }) {
  const frame = player.frame.value;
  if (!frame?.renderable.image) return null;
  const { size, candidateCounts, lastDecisionPosition } = frame;
  return (
    <div class="solver-demo">
      <GridView
        label="Demo output"
        image={frame.renderable.image}
        size={size}
        renderTooltip={(position) => <CandidateTooltip player={player} position={position} />}
      >
        {candidateCounts.map((count, index) => {
          const [x, y] = [index % size[0], Math.floor(index / size[0])];
          return (
            count > 1 && (
              <g key={index} class={count > 4 ? 'large-domain' : undefined}>
                <path d={buildCellPath([[x, y]])} />
                <text x={x + 0.5} y={y + 0.61}>
                  {count}
                </text>
              </g>
            )
          );
        })}
        {lastDecisionPosition && !frame.isFinished && (
          <path class="cursor" d={buildCellPath([lastDecisionPosition])} />
        )}
        <ConflictMarkers frame={frame} />
      </GridView>
      <Legend minLabel="1" maxLabel={`${TILE_COUNT} candidates`} />
      <PlaybackControls player={player} />
    </div>
  );
}
