import { expect, it } from 'vitest';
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
  waitForAlert,
  waitForState,
  waitUntil,
} from './page-actions.ts';

const getStepCount = (page) => page.locator('[data-steps]').getAttribute('data-steps').then(Number);
const exportRows = async (page) => JSON.parse(await downloadExport(page, 'JSON')).rows;

describeInBrowser('playground Generate tab', (openPage) => {
  it('reaches the same output after pausing and stepping in both directions', async () => {
    const page = await openPage({ reducedMotion: 'no-preference' });
    await clickButton(page, 'Max');
    await waitForState(page);
    const [solvedImage, totalStepCount] = [await captureImage(page), await getStepCount(page)];

    await clickButton(page, 'Restart');
    await waitUntil(() => getStepCount(page)).toBe(0);
    await clickButton(page, 'Step');
    await waitUntil(() => getStepCount(page)).toBe(1);
    const firstStepImage = await captureImage(page);
    await page.keyboard.press('.');
    await waitUntil(() => getStepCount(page)).toBe(2);
    await clickButton(page, 'Step back');
    await waitUntil(() => getStepCount(page)).toBe(1);
    expect(await captureImage(page)).toBe(firstStepImage);

    await clickButton(page, 'Slow');
    await clickButton(page, 'Play');
    await waitUntil(() => getStepCount(page)).toBeGreaterThan(1);
    await clickButton(page, 'Pause');
    await clickButton(page, 'Max');
    await clickButton(page, 'Play');
    await waitForState(page);
    expect([await captureImage(page), await getStepCount(page)]).toEqual([
      solvedImage,
      totalStepCount,
    ]);
  });

  it('lists the candidates of a cell, and shades unassigned cells by blend, count or entropy', async () => {
    const page = await openPage();
    await openExample(page, 'Pipes');
    await clickButton(page, 'Restart');
    await getGridView(page).hover();
    await page.getByRole('tooltip').getByText('16 candidates').waitFor();
    expect(await page.getByRole('tooltip').getByRole('img').count()).toBe(16);

    const blendImage = await captureImage(page);
    await clickButton(page, 'Count');
    await waitUntil(() => captureImage(page)).not.toBe(blendImage);
    expect(await page.locator('.legend').textContent()).toContain('16 candidates');
    await clickButton(page, 'Entropy');
    expect(await page.locator('.legend').textContent()).toContain('4.0 bits');
  });

  it('applies settings, and reverts one that is rejected', async () => {
    const page = await openPage();
    const settings = page.getByRole('region', { name: 'Settings' });
    const getPatternCount = async () =>
      Number.parseInt((await settings.locator('small').textContent()).replace(',', ''), 10);
    await enterText(page, 'Size', '20x12');
    await waitForState(page);
    const [initialCount, image] = [await getPatternCount(), await captureImage(page)];
    expect((await exportRows(page)).map((row) => row.length)).toEqual(Array(12).fill(20));

    await page.getByText('More settings').click();
    await enterText(page, 'Tile size', '7');
    expect(await waitForAlert(page, 'size-mismatch')).toContain('7x7');
    await waitForState(page);
    expect([await getByLabel(page, 'Tile size').inputValue(), await captureImage(page)]).toEqual([
      '',
      image,
    ]);

    await getByLabel(page, 'Window').selectOption('2 × 2');
    await waitUntil(getPatternCount).toBeLessThan(initialCount);
    const smallWindowCount = await getPatternCount();
    await getByLabel(page, 'Symmetry').selectOption('Both');
    await waitUntil(getPatternCount).toBeGreaterThan(smallWindowCount);
  });

  it('names its controls in warnings and errors', async () => {
    const page = await openPage();
    await openExample(page, 'Flowers');
    const warning = page.locator('[data-code="inferred-ground"]');
    expect(await warning.textContent()).toContain('“Ground” to “None”');
    await page.getByText('More settings').click();
    await getByLabel(page, 'Ground').selectOption('None');
    await warning.waitFor({ state: 'detached' });

    await enterText(page, 'Size', 'large');
    expect(await waitForAlert(page, 'invalid-option')).toMatch(/“Size”.*"large"/);
    // This error is thrown in the worker.
    await enterText(page, 'Size', '100000');
    expect(await waitForAlert(page, 'limit-exceeded')).toContain('“Size”');
  });

  it('adds a constraint, and removes it', async () => {
    const page = await openPage();
    await openExample(page, 'Pipes');
    const exportTileNames = async () => (await exportRows(page)).flat().map(({ name }) => name);
    await page.getByText('Constraints').click();
    await getByLabel(page, 'Constraint').selectOption('At least');
    await enterText(page, 'Percent', '50');
    await clickButton(page, 'none');
    await clickButton(page, 'Add');
    await waitForState(page);
    expect(
      (await exportTileNames()).filter((name) => name === 'none').length,
    ).toBeGreaterThanOrEqual(192);
    await clickButton(page, 'Remove');
    await waitForState(page);
    expect((await exportTileNames()).filter((name) => name === 'none').length).toBeLessThan(192);
  });

  it('cancels a long search when a setting changes', async () => {
    const page = await openPage();
    await enterText(page, 'Size', '700');
    await enterText(page, 'Size', '10');
    await waitForState(page);
    expect(await exportRows(page)).toHaveLength(10);
  });

  it('learns from an edited sample, and undoes the edit', async () => {
    const page = await openPage();
    await waitForState(page);
    const [sample, output] = [await captureImage(page, 'Sample'), await captureImage(page)];
    await getByLabel(page, 'Custom color').fill('#ff00ff');
    await dragPointer(getGridView(page, 'Sample'), [0.1, 0.1], [0.9, 0.6]);
    await clickButton(page, 'Paint');
    await page.locator('.tool-options').getByLabel('#ff00ff').waitFor();
    await waitUntil(() => captureImage(page)).not.toBe(output);

    await clickButton(page, 'Undo');
    await waitUntil(() => captureImage(page, 'Sample')).toBe(sample);
    await waitUntil(() => captureImage(page)).toBe(output);
  });

  it('pins painted cells, explains a rejected pin, and undoes strokes', async () => {
    const page = await openPage();
    await openExample(page, 'Pipes');
    const before = await captureImage(page);
    await clickButton(page, 'Paint');
    await clickButton(page, 'ew');
    await dragPointer(getGridView(page), [0.01, 0.01], [0.99, 0.01]);
    await waitForState(page);
    expect((await exportRows(page))[0].map(({ name }) => name)).toEqual(Array(24).fill('ew'));
    const painted = await captureImage(page);

    // Moves the cursor to the second row by keyboard, and paints one cell.
    await clickButton(page, 'ns');
    for (const key of ['Shift+ArrowUp', 'Shift+ArrowUp', 'ArrowDown', 'Enter', 'Enter']) {
      await getGridView(page).press(key);
    }
    expect(await waitForAlert(page, 'pin-rejected')).toMatch(/"ns".*"ew"/);
    expect(await page.getByRole('alert').textContent()).toMatch(/^1 pin /);
    expect(await captureImage(page)).toBe(painted);

    await clickButton(page, 'Undo');
    await page.keyboard.press('Control+z');
    await waitUntil(() => captureImage(page)).toBe(before);
  });

  it('regenerates an erased box, and keeps the other cells', async () => {
    const page = await openPage();
    await openExample(page, 'Pipes');
    const before = await exportRows(page);
    await clickButton(page, 'Erase');
    await dragPointer(getGridView(page), [0.01, 0.01], [0.49, 0.99]);
    await waitForState(page);
    const after = await exportRows(page);
    expect(after).not.toEqual(before);
    expect(after.map((row) => row.slice(12))).toEqual(before.map((row) => row.slice(12)));
  });

  it('marks conflicts, and reports why there is no output', async () => {
    const page = await openPage();
    // Three colors cannot fill a grid in which all eight neighbors of a cell must differ from it.
    const rules = '[[a, any, [b, c]], [b, any, c]]';
    const recipe = `{ version: 1, rules: { tiles: [a, b, c], neighbors: moore, rules: ${rules} }, output: { size: 3 } }`;
    await waitForState(page);
    await openFiles(page, { 'impossible.yaml': recipe });
    await waitForState(page, 'impossible');
    expect(await waitForAlert(page, 'impossible')).toMatch(/3x3/);
    expect(await getGridView(page).locator('circle').count()).toBeGreaterThan(0);
  });

  it('fits a narrow screen', async () => {
    const page = await openPage({ viewport: { width: 360, height: 700 }, colorScheme: 'dark' });
    await waitForState(page);
    for (const [tab, selector] of [
      ['Generate', '.grid-view'],
      ['Rules', '.tile-neighbors'],
      ['How it works', '.solver-demo'],
    ]) {
      await clickButton(page, tab);
      await page.locator(selector).first().waitFor();
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    }
  });
});
