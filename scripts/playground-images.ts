// Captures the playground's thumbnails, and the screenshots of the playground and of a report in
// docs/images. Requires `npm run build`.
import { writeFileSync } from 'node:fs';
import { GifAnimationEncoder } from '../src/formats/gif/encode.ts';
import { memoryFiles, readPicture } from '../src/formats/index.ts';
import { overlapping, Solver } from '../src/index.ts';
import { toHTML } from '../src/inspect/index.ts';
import { load } from '../src/node/index.ts';
import { servePlayground } from '../src/node/playground-server.ts';
import { clickButton, dragPointer, launchBrowser, waitForState } from './browser.ts';
import { resolveProjectPath } from './project-path.ts';

/** For each example whose input is not one image, the fraction of the output's height to keep. */
const CROP_FRACTIONS = { Pipes: 0.25, Rooms: 0.4, Islands: 0.4, Castle: 0.35, Buildings: 0.45 };
const THUMBNAIL_SIZE = 104;
const SOLVING_FRAME_COUNT = 24;
const REPORT_DECIDED_FRACTION = 0.55;

const { server, url } = await servePlayground(null, 0);
const browser = await launchBrowser();
const page = await browser.newPage({ viewport: { width: 1360, height: 860 }, colorScheme: 'dark' });
const output = page.getByLabel('Output', { exact: true });
await page.goto(url);
await clickButton(page, 'Max');

async function openExample(name: string): Promise<void> {
  await clickButton(page, name);
  await page.getByRole('button', { name, pressed: true }).waitFor();
  await waitForState(page);
}

/** Runs in the page, which has a WebP encoder. Both images are in base64. */
async function encodeThumbnail(options: { png: string; cropFraction: number; size: number }) {
  const { png, cropFraction, size } = options;
  const image = await createImageBitmap(new Blob([Uint8Array.fromBase64(png)]));
  const cropSize = cropFraction * image.height;
  const [left, top] = [(image.width - cropSize) / 2, (image.height - cropSize) / 2];
  const context = new OffscreenCanvas(size, size).getContext('2d');
  if (!context) throw new Error('OffscreenCanvas has no 2D context.');
  context.imageSmoothingQuality = 'high';
  context.drawImage(image, left, top, cropSize, cropSize, 0, 0, size, size);
  const blob = await context.canvas.convertToBlob({ type: 'image/webp', quality: 0.8 });
  return (await blob.bytes()).toBase64();
}

/** Resumes playback until `fraction` of the cells are assigned, and then pauses. */
function playUntil(fraction: number): Promise<void> {
  return page.evaluate(async (fraction) => {
    const progress = document.querySelector('progress') as HTMLProgressElement;
    const getToggle = () => document.querySelector('.playback-controls .primary') as HTMLElement;
    if (progress.position < fraction) getToggle().click();
    while (progress.position < fraction) await new Promise(requestAnimationFrame);
    if (getToggle().title === 'Pause') getToggle().click();
  }, fraction);
}

async function captureStage() {
  const png = await page.locator('.stage').screenshot();
  return readPicture(memoryFiles({ 'frame.png': png }).open('frame.png'));
}

for (const [name, cropFraction] of Object.entries(CROP_FRACTIONS)) {
  await openExample(name);
  const png = (await output.screenshot()).toBase64();
  const webp = await page.evaluate(encodeThumbnail, { png, cropFraction, size: THUMBNAIL_SIZE });
  const path = resolveProjectPath(`playground/thumbnails/${name.toLowerCase()}.webp`);
  writeFileSync(path, Uint8Array.fromBase64(webp));
}

await openExample('Castle');
await clickButton(page, '1×');
await clickButton(page, 'Restart');
await waitForState(page, 'running');
await playUntil(0.72);
await page.screenshot({ path: resolveProjectPath('docs/images/playground.png') });

// The animation solves a coast, and then paints a strait across it. Delays are in centiseconds.
await openExample('Coast');
await page.setViewportSize({ width: 1000, height: 600 });
await clickButton(page, 'Restart');
await waitForState(page, 'running');
const recorder = new GifAnimationEncoder((await captureStage()).size);
const captureFrame = async (delay: number) => recorder.addFrame(await captureStage(), delay);
for (let frame = 1; frame <= SOLVING_FRAME_COUNT; frame++) {
  await playUntil(frame / SOLVING_FRAME_COUNT);
  await captureFrame(frame < SOLVING_FRAME_COUNT ? 12 : 80);
}
await clickButton(page, 'Paint');
await page.locator('.tool-options .thumbnail').nth(1).click();
await dragPointer(output, [0.2, 0.45], [0.7, 0.55], () => captureFrame(70));
await page.locator('.pins[d^="M"]').waitFor({ state: 'attached' });
await waitForState(page);
await captureFrame(220);
writeFileSync(resolveProjectPath('docs/images/playground.gif'), recorder.finish());

const coast = overlapping([await load(resolveProjectPath('examples/coast.png'))]);
const solver = new Solver(coast, { size: 64, order: 'entropy', lookahead: 'full' });
while (solver.decided < REPORT_DECIDED_FRACTION * solver.cellCount) solver.step();
const reportPage = await browser.newPage({ viewport: { width: 1120, height: 640 } });
await reportPage.setContent(toHTML(solver));
await reportPage.screenshot({ path: resolveProjectPath('docs/images/report.png') });

await browser.close();
server.close();
