// A game loop that streams an endless world around a moving camera, and renders it in the terminal.
// After `npm run build`: node examples/camera.js [FRAMES]
import { fileURLToPath } from 'node:url';
import { overlapping } from 'tilewave';
import { asyncWorld, load } from 'tilewave/node';

const CHUNK_SIZE = 32;
const [WIDTH, HEIGHT] = [78, 44];
/** Chunks within this many pixels of the viewport are requested. */
const PREFETCH_DISTANCE = 48;
const PLACEHOLDER_COLOR = '#202020';

const model = overlapping([await load(fileURLToPath(new URL('coast.png', import.meta.url)))]);
const world = await asyncWorld(model, { seed: 7 });

/** The chunks near the camera, by position. Each gets its `grid` when the worker has solved it. */
let chunks = new Map();
const toChunkCoordinate = (pixel) => Math.floor(pixel / CHUNK_SIZE);

/** Requests the chunks near the viewport and drops the others. Reading one again gives the same grid. */
function updateChunks(left, top) {
  const nearbyChunks = new Map();
  for (
    let row = toChunkCoordinate(top - PREFETCH_DISTANCE);
    row <= toChunkCoordinate(top + HEIGHT + PREFETCH_DISTANCE);
    row++
  ) {
    for (
      let column = toChunkCoordinate(left - PREFETCH_DISTANCE);
      column <= toChunkCoordinate(left + WIDTH + PREFETCH_DISTANCE);
      column++
    ) {
      nearbyChunks.set(
        `${column},${row}`,
        chunks.get(`${column},${row}`) ?? requestChunk(column, row),
      );
    }
  }
  chunks = nearbyChunks;
}

function requestChunk(column, row) {
  const chunk = {};
  chunk.loading = world.read([column * CHUNK_SIZE, row * CHUNK_SIZE], CHUNK_SIZE).then((grid) => {
    chunk.grid = grid;
  });
  return chunk;
}

function getAnsiColor(x, y) {
  const [column, row] = [toChunkCoordinate(x), toChunkCoordinate(y)];
  const color =
    chunks.get(`${column},${row}`).grid?.get(x - column * CHUNK_SIZE, y - row * CHUNK_SIZE) ??
    PLACEHOLDER_COLOR;
  return [1, 3, 5].map((index) => Number.parseInt(color.slice(index, index + 2), 16)).join(';');
}

/** Each character shows two pixels, one above the other. */
function drawFrame(left, top) {
  let screen = '\x1b[H';
  for (let y = top; y < top + HEIGHT; y += 2) {
    for (let x = left; x < left + WIDTH; x++) {
      screen += `\x1b[38;2;${getAnsiColor(x, y)};48;2;${getAnsiColor(x, y + 1)}m▀`;
    }
    screen += '\x1b[0m\n';
  }
  process.stdout.write(`${screen}Camera at ${left},${top}. Ctrl-C stops.\x1b[K\n`);
}

const waitForChunks = () => Promise.all([...chunks.values()].map(({ loading }) => loading));

updateChunks(0, 0);
await waitForChunks();
console.clear();
for (let frame = 0; frame < Number(process.argv[2] ?? 900); frame++) {
  const [left, top] = [frame, Math.round(60 * Math.sin(frame / 90))];
  // Neither call blocks on the workers.
  updateChunks(left, top);
  drawFrame(left, top);
  await new Promise((resolve) => setTimeout(resolve, 1000 / 30));
}
await waitForChunks();
world.close();
