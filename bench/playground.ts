// Measures the playground in Chromium: time to first image, download size and long tasks.
// Requires `npm run build`.
import { gzipSync } from 'node:zlib';
import type { Page } from 'playwright-core';
import {
  clickButton,
  dragPointer,
  enterText,
  launchBrowser,
  waitForState,
} from '../scripts/browser.ts';
import { servePlayground } from '../src/node/playground-server.ts';
import { getMedian, getSum } from './statistics.ts';

declare global {
  interface Window {
    /** `scripts` is present on long animation frames, and absent on long tasks. */
    longEntries: (PerformanceEntry & { scripts?: PerformanceEntry[] })[];
    /** Resolves to the time of the first frame in which `selector` matches. */
    waitForElement(selector: string): Promise<number>;
    firstImageMs: Promise<number>;
  }
}

const RUN_COUNT = 5;
/** For each tab, an element that appears once the tab has loaded. */
const TAB_SELECTORS = {
  Rules: 'dl div',
  Endless: '[data-chunks]',
  'How it works': '.solver-demo',
  Generate: '.tool-options',
};

const { server, url } = await servePlayground(null, 0);
const browser = await launchBrowser();

function printMeasurement(label: string, amount: number, unit: string): void {
  console.log(`${label.padEnd(52)}${Math.round(amount)} ${unit}`);
}

/** Runs in the page, before the app. */
function installObservers(): void {
  window.longEntries = [];
  const observer = new PerformanceObserver((list) => window.longEntries.push(...list.getEntries()));
  for (const type of ['longtask', 'long-animation-frame']) observer.observe({ type });
  window.waitForElement = async (selector) => {
    while (!document.querySelector(selector)) await new Promise(requestAnimationFrame);
    return performance.now();
  };
  window.firstImageMs = window.waitForElement('.viewport canvas');
}

async function openPlayground() {
  const page = await browser.newPage({ viewport: { width: 1360, height: 860 } });
  const requestedUrls = new Set<string>();
  page.context().on('request', (request) => requestedUrls.add(request.url()));
  await page.addInitScript(installObservers);
  await page.goto(url);
  return { page, requestedUrls, firstImageMs: await page.evaluate(() => window.firstImageMs) };
}

async function getGzippedKilobytes(urls: Iterable<string>): Promise<number> {
  const servedUrls = [...urls].filter((requestedUrl) => requestedUrl.startsWith(url));
  const bodies = await Promise.all(servedUrls.map(async (href) => (await fetch(href)).bytes()));
  return getSum(bodies.map((body) => gzipSync(body).length)) / 1000;
}

async function countLongTasks(page: Page, label: string, action: () => Promise<void>) {
  await page.evaluate(() => window.longEntries.splice(0).length);
  await action();
  // Without a GPU, a task includes software rendering, so long scripts are counted separately.
  const [taskCount, scriptCount] = await page.evaluate(() => [
    window.longEntries.filter(({ scripts }) => !scripts).length,
    window.longEntries
      .flatMap(({ scripts }) => scripts ?? [])
      .filter(({ duration }) => duration > 50).length,
  ]);
  printMeasurement(`Tasks over 50 ms, ${label}`, taskCount, `(${scriptCount} in scripts)`);
}

const startupTimes: number[] = [];
for (let run = 0; run < RUN_COUNT; run++) {
  const { page, firstImageMs } = await openPlayground();
  startupTimes.push(firstImageMs);
  await page.close();
}
printMeasurement('First image, with an empty cache', getMedian(startupTimes), 'ms');

const { page, requestedUrls } = await openPlayground();
printMeasurement('Loaded by then, gzipped', await getGzippedKilobytes(requestedUrls), 'kB');
for (const [tab, selector] of Object.entries(TAB_SELECTORS)) {
  await clickButton(page, tab);
  await page.locator(selector).first().waitFor();
}
printMeasurement('Loaded after visiting every tab', await getGzippedKilobytes(requestedUrls), 'kB');

await clickButton(page, 'Max');
await page.getByText('More settings').click();
for (const label of ['Next cell', 'Lookahead']) {
  await page.getByLabel(label).selectOption('Automatic');
}
await countLongTasks(page, 'solving 512x512', async () => {
  await enterText(page, 'Size', '512');
  await waitForState(page);
});

const responseTimes: number[] = [];
for (let run = 0; run < RUN_COUNT; run++) {
  await enterText(page, 'Size', '513');
  await waitForState(page, 'running');
  const startMs = performance.now();
  await enterText(page, 'Size', '64');
  await page.evaluate(() => window.waitForElement('.viewport canvas[width="64"]'));
  responseTimes.push(performance.now() - startMs);
}
printMeasurement('From a change during a large run to a new image', getMedian(responseTimes), 'ms');

await clickButton(page, 'Islands');
await page.getByRole('slider').waitFor();
await enterText(page, 'Size', '64x64x32');
await waitForState(page);
await countLongTasks(page, 'orbiting 64x64x32', async () => {
  const output = page.getByLabel('Output', { exact: true });
  for (let run = 0; run < RUN_COUNT; run++) await dragPointer(output, [0.3, 0.5], [0.6, 0.5]);
});

await browser.close();
server.close();
