// Drives the system's Chromium, for the browser tests, the benchmarks and the screenshots.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium, type Locator, type Page } from 'playwright-core';

const EXECUTABLE_NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

/** The value of `CHROMIUM`, or else the first Chromium executable on `PATH`. */
export const executablePath =
  process.env.CHROMIUM ??
  process.env.PATH?.split(delimiter)
    .flatMap((directory) => EXECUTABLE_NAMES.map((name) => join(directory, name)))
    .find(existsSync);

export function launchBrowser(): Promise<Browser> {
  if (!executablePath) {
    throw new Error('Chromium was not found on PATH. Install it, or set CHROMIUM to its path.');
  }
  // SwiftShader renders WebGL in software, so no GPU is required.
  return chromium.launch({
    executablePath,
    args: ['--disable-quic', '--enable-unsafe-swiftshader'],
  });
}

/** Waits until the playground's solver is in `state`. */
export function waitForState(page: Page, state = 'solved'): Promise<void> {
  return page.locator(`[data-state="${state}"]`).waitFor();
}

export function clickButton(page: Page, name: string): Promise<void> {
  return page.getByRole('button', { name, exact: true }).click();
}

/** Replaces the text of the input labeled `label`, and presses Enter. */
export async function enterText(page: Page, label: string, text: string): Promise<void> {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press('Enter');
}

/** A position in an element, as fractions of its width and height. */
type RelativePosition = readonly [x: number, y: number];

/** Drags the pointer across `element`. `beforeRelease` runs while the button is still down. */
export async function dragPointer(
  element: Locator,
  from: RelativePosition,
  to: RelativePosition,
  beforeRelease?: () => unknown,
): Promise<void> {
  await element.scrollIntoViewIfNeeded();
  const bounds = await element.boundingBox();
  if (!bounds) throw new Error(`Cannot drag across ${element}: it is not visible.`);
  const { x, y, width, height } = bounds;
  const { mouse } = element.page();
  await mouse.move(x + from[0] * width, y + from[1] * height);
  await mouse.down();
  await mouse.move(x + to[0] * width, y + to[1] * height, { steps: 4 });
  await beforeRelease?.();
  await mouse.up();
}
