import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { executablePath, launchBrowser } from '../../scripts/browser.ts';
import { saveModel, world } from '../../src/index.ts';
import { createColoringModel } from '../search/models.ts';

test.skipIf(!executablePath && !process.env.CI)(
  'web workers give the same values as Node',
  async () => {
    const browser = await launchBrowser();
    try {
      const context = await browser.newContext();
      // The built library is served unmodified, with no bundler and no server.
      await context.route('**/*', (route) => {
        const { pathname } = new URL(route.request().url());
        if (!pathname.startsWith('/dist/'))
          return route.fulfill({ contentType: 'text/html', body: '' });
        return route.fulfill({
          contentType: 'text/javascript',
          body: readFileSync(`.${pathname}`),
        });
      });
      const page = await context.newPage();
      await page.goto('http://localhost/');
      // A string, so that the test runner does not transform the import.
      const values = await page.evaluate(`import('/dist/index.js').then(async (tilewave) => {
      const model = tilewave.loadModel(${JSON.stringify(saveModel(createColoringModel(4)))});
      const remoteWorld = await tilewave.asyncWorld(model, { seed: 7, workers: 2 });
      return (await remoteWorld.read([-1e9, 40], [70, 30])).values;
    })`);
      expect(values).toEqual(
        world(createColoringModel(4), { seed: 7 }).read([-1e9, 40], [70, 30]).values,
      );
    } finally {
      await browser.close();
    }
  },
  60_000,
);
