import { cpSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { unzipSync } from 'fflate';
import { expect, it } from 'vitest';
import { collectPlaygroundInput } from '../../src/cli/play.ts';
import { writeVox } from '../../src/formats/index.ts';
import { load } from '../../src/node/index.ts';
import { createGate } from '../assembly/scenes.ts';
import { createPng, ROOMS, runCli, useTemporaryDirectory, writeFiles } from '../cli/workspace.ts';
import { createRoadKit, encodeKit, readGlbJson } from '../kit/fixtures.ts';
import { describeInBrowser } from './describe-in-browser.ts';
import {
  captureImage,
  clickButton,
  downloadExport,
  dragPointer,
  enterText,
  getByLabel,
  getGridView,
  openExample,
  openFiles,
  readExportField,
  waitForAlert,
  waitForState,
  waitUntil,
} from './page-actions.ts';

const EXAMPLES_DIRECTORY = fileURLToPath(new URL('../../examples', import.meta.url));
const MAP_XML = `<map orientation="orthogonal" width="3" height="2" tilewidth="2" tileheight="2">
  <tileset firstgid="1" name="rooms" tilewidth="2" tileheight="2" tilecount="9" columns="3">
    <image source="../art/rooms.png" width="6" height="6"/>
  </tileset>
  <layer name="Floor" width="3" height="2"><data encoding="csv">1,1,2,1,1,1</data></layer>
</map>`;

async function dropDirectory(page, path) {
  const devtools = await page.context().newCDPSession(page);
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await devtools.send('Input.dispatchDragEvent', { type, x: 600, y: 300, data });
  }
}

useTemporaryDirectory();

describeInBrowser('playground files and links', (openPage) => {
  it('exports the same output as its command line and its recipe produce in Node', async () => {
    cpSync(EXAMPLES_DIRECTORY, '.', { recursive: true });
    const page = await openPage();
    await enterText(page, 'Size', '40x30');
    await enterText(page, 'Seed', 'harbour');
    await getByLabel(page, 'Symmetry').selectOption('Mirrored');
    await waitForState(page);
    writeFiles({ 'browser.png': await downloadExport(page, 'PNG') });
    await runCli((await readExportField(page, 'Command')).replace('tilewave ', ''));
    expect(await load('browser.png')).toEqual(await load('out.png'));
    expect(String((await downloadExport(page, 'Animation')).subarray(0, 6))).toBe('GIF89a');
    expect(String(await downloadExport(page, 'Report'))).toMatch(/^<!doctype html>/i);

    await openExample(page, 'Buildings');
    const entries = Object.entries(unzipSync(await downloadExport(page, 'Recipe with its inputs')));
    writeFiles(Object.fromEntries(entries.map(([path, data]) => [`unzipped/${path}`, data])));
    await runCli('generate unzipped/tilewave.yaml -o out.vox');
    expect((await downloadExport(page, 'VOX')).equals(readFileSync('out.vox'))).toBe(true);
  });

  it('assembles a tall voxel model as the command line does', async () => {
    const page = await openPage();
    await waitForState(page);
    writeFiles({ 'gate.vox': writeVox(createGate()) });
    await page.setInputFiles('input[type=file]', 'gate.vox');
    await page.getByText('The output is assembled').waitFor({ state: 'attached' });
    await runCli('generate gate.vox -o out.vox');
    expect((await downloadExport(page, 'VOX')).equals(readFileSync('out.vox'))).toBe(true);
  });

  it('opens a map dropped with its tile set, and exports a map', async () => {
    const page = await openPage();
    await waitForState(page);
    const dataTransfer = await page.evaluateHandle(
      (files) => {
        const transfer = new DataTransfer();
        for (const [name, bytes] of files)
          transfer.items.add(new File([new Uint8Array(bytes)], name));
        return transfer;
      },
      [
        ['level.tmx', [...Buffer.from(MAP_XML)]],
        ['rooms.png', [...createPng(ROOMS)]],
      ],
    );
    await page.dispatchEvent('main', 'drop', { dataTransfer });
    await page.getByText('2 tiles').waitFor();
    expect(String(await downloadExport(page, 'TMX'))).toContain('source="../art/rooms.png"');
  });

  it('opens glTF modules as a mesh kit, and exports a scene', async () => {
    const page = await openPage();
    await waitForState(page);
    const contents = await encodeKit(createRoadKit(), { coloring: 'atlas', isSingleFile: true });
    await openFiles(page, { 'all.glb': contents['kit/all.glb'] });
    await page.getByRole('region', { name: 'Tiles' }).getByText('19 tiles').waitFor();
    await enterText(page, 'Size', '8x8');
    await waitForState(page);
    expect(readGlbJson(await downloadExport(page, 'GLB')).nodes).toHaveLength(64);
  });

  it.each([
    ['kits/country', /^\d{2,} tiles$/, 'GLB'],
    ['hexagons', /^61 tiles$/, 'PNG'],
  ])('opens the dropped directory %s, whose cells are hexagons', async (path, count, format) => {
    const page = await openPage();
    await waitForState(page);
    await dropDirectory(page, `${EXAMPLES_DIRECTORY}/${path}`);
    await page.getByRole('region', { name: 'Tiles' }).getByText(count).waitFor();
    await enterText(page, 'Size', '8x8');
    await waitForState(page);
    expect(String((await downloadExport(page, format)).subarray(0, 4))).toMatch(/glTF|PNG/);
  });

  it('opens a dropped directory of images as a tile set', async () => {
    const page = await openPage();
    await waitForState(page);
    await dropDirectory(page, `${EXAMPLES_DIRECTORY}/pipes`);
    await page.getByRole('region', { name: 'Tiles' }).getByText('16 tiles').waitFor();
    expect(await readExportField(page, 'Command')).toBe(
      'tilewave generate pipes --match edges -o out.png',
    );
  });

  it('opens the input of tilewave play', async () => {
    writeFiles({ 'maps/level.tmx': MAP_XML, 'art/rooms.png': createPng(ROOMS) });
    const page = await openPage({
      input: await collectPlaygroundInput(['maps/level.tmx'], { size: 9 }, { out() {}, err() {} }),
    });
    await waitForState(page);
    await runCli('generate maps/level.tmx --size 9 -o out.json');
    expect(String(await downloadExport(page, 'JSON'))).toBe(readFileSync('out.json', 'utf8'));
  });

  it('shares a link that restores the sample, the settings and the strokes', async () => {
    const page = await openPage();
    await waitForState(page);
    await openFiles(page, { 'rooms.png': createPng(ROOMS) });
    await waitUntil(() => getByLabel(page, 'Size').inputValue()).toBe('64x64');
    await clickButton(page, 'New seed');
    await waitForState(page);
    await clickButton(page, 'Paint');
    await dragPointer(getGridView(page), [0.2, 0.2], [0.22, 0.2]);
    await clickButton(page, 'Erase');
    await dragPointer(getGridView(page), [0.5, 0.5], [0.9, 0.9]);
    await waitForState(page);
    const otherPage = await openPage({ path: new URL(await readExportField(page, 'Link')).hash });
    await waitForState(otherPage);
    expect(await captureImage(otherPage)).toBe(await captureImage(page));
  });

  it('keeps the project when a file is invalid or a link is corrupt', async () => {
    const page = await openPage({ path: '#v1.AAAA' });
    await waitForState(page);
    await waitForAlert(page, 'malformed-link');
    await enterText(page, 'Size', '24');
    await waitForState(page);
    const expectedImage = await captureImage(page);
    await openFiles(page, { 'broken.png': 'not an image' });
    expect(await waitForAlert(page, 'malformed-file')).toMatch(/^broken\.png: .*PNG/);
    await openFiles(page, { 'typo.yaml': 'version: 1\ninptus: [a.png]' });
    expect(await waitForAlert(page, 'invalid-recipe')).toContain('typo.yaml:2');
    await page.goto((await readExportField(page, 'Link')).slice(0, -9));
    await waitForAlert(page, 'malformed-link');
    await waitForState(page);
    expect(await captureImage(page)).toBe(expectedImage);
  });

  it('runs from any directory of a site, and requests nothing outside it', async () => {
    const externalUrls = [];
    const prepare = (page, url) =>
      page.context().route(/^http/, async (route) => {
        const [externalUrl, path] = route.request().url().split(`${url}some/directory/`);
        if (externalUrl) return externalUrls.push(externalUrl) && route.abort();
        await route.fulfill({ response: await route.fetch({ url: url + path }) });
      });
    const page = await openPage({ path: 'some/directory/', prepare });
    await waitForState(page);
    await openExample(page, 'Rooms');
    await page.context().unrouteAll({ behavior: 'ignoreErrors' });
    expect(externalUrls).toEqual([]);
  });
});
