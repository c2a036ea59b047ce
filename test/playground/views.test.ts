import { expect, it } from 'vitest';
import { describeInBrowser } from './describe-in-browser.ts';
import {
  clickButton,
  downloadExport,
  dragPointer,
  enterText,
  getByLabel,
  getGridView,
  openExample,
  openFiles,
  waitForState,
  waitUntil,
} from './page-actions.ts';

const getRegion = (page, name) => page.getByRole('region', { name, exact: true });
const createTriangleCounter = (canvas) => () => canvas.getAttribute('data-triangles').then(Number);
const getCameraPosition = (page) => page.locator('[data-chunks] b').textContent();
const SMALL_PAGE = { viewport: { width: 870, height: 420 } };

describeInBrowser('playground rules, 3D views, worlds and tutorial', (openPage) => {
  it('shows the catalog, the neighbors of a tile, the matrices and the findings', async () => {
    const page = await openPage();
    await openExample(page, 'Pipes');
    await clickButton(page, 'Rules');
    await getRegion(page, 'Catalog').getByRole('button', { name: 'ne', exact: true }).click();
    await page.locator('.center').getByText(/^ne /).waitFor();
    const eastNames = await getByLabel(page, 'east')
      .getByRole('button')
      .evaluateAll((buttons) => buttons.map((button) => button.title));
    expect(eastNames.sort()).toEqual(['esw', 'ew', 'nesw', 'new', 'nsw', 'nw', 'sw', 'w']);
    await getRegion(page, 'Matrices').getByText('south 128 pairs').waitFor();

    await openFiles(page, {
      'ends.yaml': '{ version: 1, rules: { tiles: [a, b], rules: [[a, any, a], [a, east, b]] } }',
    });
    await page.locator('.finding').getByText('"b"').first().waitFor();
  });

  it('loads three.js only for 3D, renders the output and the sample, orbits, and hides layers', async () => {
    const urls = [];
    const page = await openPage({
      ...SMALL_PAGE,
      prepare: (page) => page.on('request', (request) => urls.push(request.url())),
    });
    await waitForState(page);
    expect(urls.join()).not.toContain('scene');
    await openExample(page, 'Islands');
    const [output, sample] = ['Output', 'Sample'].map((name) =>
      page.locator(`canvas[aria-label=${name}]`),
    );
    await waitUntil(createTriangleCounter(sample)).toBeGreaterThan(1000);
    await waitUntil(createTriangleCounter(output)).toBeGreaterThan(1000);
    expect(urls.join()).toContain('scene');

    const before = await output.screenshot();
    await dragPointer(output, [0.3, 0.5], [0.4, 0.5]);
    await waitUntil(async () => before.equals(await output.screenshot())).toBe(false);
    const fullTriangleCount = await createTriangleCounter(output)();
    await page.getByRole('slider').fill('1');
    await waitUntil(createTriangleCounter(output)).toBeLessThan(fullTriangleCount / 2);
  });

  it('paints on one layer of a volume', async () => {
    const page = await openPage();
    await openExample(page, 'Buildings');
    await clickButton(page, 'Paint');
    await clickButton(page, 'water');
    await dragPointer(getGridView(page), [0.1, 0.53], [0.2, 0.53]);
    await waitForState(page);
    const [ground] = JSON.parse(await downloadExport(page, 'JSON')).layers;
    expect(ground[7].slice(1, 3).map(({ name }) => name)).toEqual(['water', 'water']);
  });

  it('streams a 2D world as it is panned and zoomed', async () => {
    const page = await openPage(SMALL_PAGE);
    await openExample(page, 'Pipes');
    await clickButton(page, 'Endless');
    await waitForState(page, 'loaded');
    const getChunkCount = () =>
      page.locator('[data-chunks]').getAttribute('data-chunks').then(Number);
    const initialChunkCount = await getChunkCount();
    await clickButton(page, 'Zoom out');
    await clickButton(page, 'Zoom out');
    await waitUntil(getChunkCount).toBeGreaterThan(initialChunkCount);
    await dragPointer(getByLabel(page, 'World'), [0.2, 0.2], [0.8, 0.8]);
    await waitUntil(() => getCameraPosition(page)).toMatch(/^-\d+, -\d+$/);
    await waitForState(page, 'loaded');
  });

  it('moves the camera over a 3D world', async () => {
    const page = await openPage(SMALL_PAGE);
    const tiles =
      "{ air: { sides: a, up: a, down: a }, rock: { art: '#888888', sides: r, up: a } }";
    await waitForState(page);
    await openFiles(page, {
      'plain.yaml': `{ version: 1, sockets: { height: 2, ground: rock, empty: air, tiles: ${tiles} } }`,
    });
    await page.getByRole('slider').waitFor();
    await enterText(page, 'Size', '4');
    await clickButton(page, 'Endless');
    await waitUntil(createTriangleCounter(getByLabel(page, 'World'))).toBeGreaterThan(0);
    const start = await getCameraPosition(page);
    await clickButton(page, 'Move');
    await waitUntil(() => getCameraPosition(page)).not.toBe(start);
  });

  it('shows sixteen tiles, their neighbors and a solver demo in the tutorial', async () => {
    const page = await openPage();
    await clickButton(page, 'How it works');
    await clickButton(page, '1000');
    const bits = await page.locator('.tile-picker code').allTextContents();
    expect(bits).toEqual(
      Array.from({ length: 16 }, (_, index) => index.toString(2).padStart(4, '0')),
    );

    await page.locator('.carousel .east code').getByText('0').waitFor();
    const getNorthBits = () => page.locator('.carousel .north').getAttribute('data-bits');
    const northBits = new Set();
    for (let slide = 0; slide < 8; slide++) {
      northBits.add(await getNorthBits());
      await clickButton(page, 'Next neighbors');
    }
    expect([...northBits].sort()).toEqual(bits.filter((edges) => edges[2] === '1'));

    const getCandidateCounts = () =>
      getGridView(page, 'Demo output').locator('text').allTextContents();
    await waitUntil(getCandidateCounts).toHaveLength(53);
    expect(new Set(await getCandidateCounts())).toEqual(new Set(['8', '16']));
    await clickButton(page, 'Step');
    await waitUntil(getCandidateCounts).toHaveLength(52);
  });
});
