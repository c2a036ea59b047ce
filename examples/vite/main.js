// Scrolls east across an endless world, which two web workers solve ahead of the camera.
import { asyncWorld, overlapping } from 'tilewave';
import { memoryFiles, readPicture, toRgba } from 'tilewave/formats';
import sampleUrl from '../coast.png';

/** The world is read in vertical strips of this many pixels. */
const STRIP_WIDTH = 128;
/** The number of strips requested beyond the viewport. */
const PREFETCH_COUNT = 2;
const PIXELS_PER_SECOND = 30;

const canvas = document.querySelector('canvas');
const context = canvas.getContext('2d');

const bytes = new Uint8Array(await (await fetch(sampleUrl)).arrayBuffer());
const sample = await readPicture(memoryFiles({ 'coast.png': bytes }).open('coast.png'));
const world = await asyncWorld(overlapping([sample]), { seed: 7, workers: 2 });

/** The strips near the camera, by index. Each gets its `image` when a worker has solved it. */
const strips = new Map();

function requestStrip(index) {
  const strip = {};
  world.read([index * STRIP_WIDTH, 0], [STRIP_WIDTH, canvas.height]).then((grid) => {
    strip.image = new ImageData(new Uint8ClampedArray(toRgba(grid)), STRIP_WIDTH);
  });
  return strip;
}

let left = 0;
let previousTime = performance.now();

/** Never blocks on the workers: a strip is blank until it is solved. */
function drawFrame(time) {
  left += (PIXELS_PER_SECOND * Math.min(100, Math.max(0, time - previousTime))) / 1000;
  previousTime = time;
  const firstIndex = Math.floor(left / STRIP_WIDTH);
  // A dropped strip can be read again, and gives the same grid.
  strips.delete(firstIndex - 1);
  context.clearRect(0, 0, canvas.width, canvas.height);
  for (
    let index = firstIndex;
    index <= firstIndex + canvas.width / STRIP_WIDTH + PREFETCH_COUNT;
    index++
  ) {
    if (!strips.has(index)) strips.set(index, requestStrip(index));
    const { image } = strips.get(index);
    if (image) context.putImageData(image, index * STRIP_WIDTH - Math.floor(left), 0);
  }
  requestAnimationFrame(drawFrame);
}
requestAnimationFrame(drawFrame);
