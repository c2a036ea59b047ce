import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { clickButton, waitForState } from '../../scripts/browser.ts';

export { clickButton, dragPointer, enterText, waitForState } from '../../scripts/browser.ts';

/** Long enough that only a defect exceeds it. */
export const ACTION_TIMEOUT_MS = 30_000;

/** Like `expect`, but calls `readValue` until the assertion passes. */
export const waitUntil = (readValue) => expect.poll(readValue, { timeout: ACTION_TIMEOUT_MS });
export const getByLabel = (page, label) => page.getByLabel(label, { exact: true });
export const getGridView = (page, name = 'Output') => page.getByRole('application', { name });

/** Waits for a diagnostic with `code` in an alert, and returns its text. */
export function waitForAlert(page, code) {
  const selector = `[data-code="${code}"]`;
  return page.locator(`[role=alert]${selector}, [role=alert] ${selector}`).textContent();
}

/** The pixels of a grid view, as a data URL. */
export function captureImage(page, name = 'Output') {
  return getGridView(page, name)
    .locator('> canvas')
    .evaluate((canvas) => canvas.toDataURL());
}

export async function openExample(page, name) {
  await clickButton(page, name);
  await page.getByRole('button', { name, pressed: true }).waitFor();
  await waitForState(page);
}

/** Opens `files`, a record of contents by name, through the file picker. */
export function openFiles(page, files) {
  const payloads = Object.entries(files).map(([name, data]) => ({
    name,
    mimeType: '',
    buffer: Buffer.from(data),
  }));
  return page.locator('[type=file]').setInputFiles(payloads);
}

/** Runs `action` while the export dialog is open. */
async function runInExportDialog(page, action) {
  await clickButton(page, 'Share');
  const result = await action();
  await clickButton(page, 'Close');
  await page.locator('dialog').waitFor({ state: 'detached' });
  return result;
}

/** The contents of the file that the export button `caption` downloads. */
export function downloadExport(page, caption) {
  return runInExportDialog(page, async () => {
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      clickButton(page, caption),
    ]);
    return readFileSync(await download.path());
  });
}

/** The text of the export dialog's `Link` or `Command` field. */
export function readExportField(page, label) {
  return runInExportDialog(page, async () => {
    const field = page.getByRole('textbox', { name: label });
    await waitUntil(() => field.inputValue()).not.toBe('');
    return field.inputValue();
  });
}
