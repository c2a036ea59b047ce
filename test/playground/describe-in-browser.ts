import type { Browser } from 'playwright-core';
import { afterAll, afterEach, beforeAll, describe, expect, it, vi } from 'vitest';
import { executablePath, launchBrowser } from '../../scripts/browser.ts';
import { servePlayground } from '../../src/node/playground-server.ts';
import { ACTION_TIMEOUT_MS } from './page-actions.ts';

const TEST_TIMEOUT_MS = 2 * ACTION_TIMEOUT_MS;

/**
 * Defines a suite that drives the built playground and fails on any console error. `defineTests`
 * receives `openPage`. Pages default to reduced motion, so outputs are solved at maximum speed.
 */
export function describeInBrowser(name, defineTests) {
  if (!executablePath && !process.env.CI) {
    process.stderr.write(
      `Skipping "${name}": Chromium was not found. Install it, or set CHROMIUM.\n`,
    );
    return it.skip(name, () => {});
  }
  vi.setConfig({ testTimeout: TEST_TIMEOUT_MS, hookTimeout: TEST_TIMEOUT_MS });
  describe(name, () => {
    let browser: Browser;
    const [cleanups, errors] = [[], []];
    beforeAll(async () => {
      browser = await launchBrowser();
    });
    afterAll(() => browser?.close());
    afterEach(async () => {
      for (const cleanUp of cleanups.splice(0)) await cleanUp();
      expect(errors.splice(0)).toEqual([]);
    });
    defineTests(async ({ input = null, path = '', prepare, ...options } = {}) => {
      const { server, url } = await servePlayground(input, 0);
      const viewport = { width: 1000, height: 640 };
      const page = await browser.newPage({ viewport, reducedMotion: 'reduce', ...options });
      cleanups.push(() => page.close().then(() => server.close()));
      page.setDefaultTimeout(ACTION_TIMEOUT_MS);
      page.on('pageerror', (error) => errors.push(error.message));
      page.on('console', (entry) => entry.type() === 'error' && errors.push(entry.text()));
      await prepare?.(page, url);
      await page.goto(url + path);
      return page;
    });
  });
}
