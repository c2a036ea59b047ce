import { execFileSync } from 'node:child_process';
import { mkdtempDisposableSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { Grid, overlapping, Solver } from '../../src/index.ts';
import { toHTML } from '../../src/inspect/index.ts';
import { describeInBrowser } from '../playground/describe-in-browser.ts';
import { downloadExport, openExample } from '../playground/page-actions.ts';

const MARKUP = '</script><script>document.title = "run"</script>';

/** Returns the standard output of Node, run in the repository's root. */
const runNode = (...args) => execFileSync(process.execPath, args, { encoding: 'utf8' });

/** Renders a report in a child process, with the library's modules from `directory`. */
function renderWithLibrary(directory, extension) {
  const script = `
    import { Grid, overlapping, Solver } from './${directory}/index.${extension}';
    import { toHTML } from './${directory}/inspect/index.${extension}';
    const model = overlapping([Grid.from([60, 1], (x) => x)], { window: 1, widen: true });
    process.stdout.write(toHTML(new Solver(model, { size: 4 })));`;
  return runNode('--input-type=module', '--eval', script);
}

function renderWithCommand() {
  using directory = mkdtempDisposableSync(join(tmpdir(), 'tilewave-report-'));
  const [input, output, report] = ['in.txt', 'out.txt', 'report.html'].map((name) =>
    join(directory.path, name),
  );
  writeFileSync(input, 'AB\nBA');
  runNode('dist/bin/tilewave.cjs', 'generate', input, '-o', output, '--report', report);
  return readFileSync(report, 'utf8');
}

/** Operates the controls of a report. `inBrowser` fails the test if one throws. */
async function exerciseControls(page) {
  const tiles = page.locator('#catalog .tile');
  await page.locator('#catalog .selected').waitFor();
  await tiles.last().click();
  expect(await page.locator('#selected-name').textContent()).toBe(
    await tiles.last().getAttribute('title'),
  );
  await page.locator('#neighbors .tile').first().click();
  await page.locator('#direction').selectOption('south');
  const overview = page.locator('#overview-canvas');
  if (await overview.isVisible()) await overview.click();
  await page.locator('#matrix').hover();
  expect(await page.locator('#pair').textContent()).toMatch(' south of ');
  await page.locator('#layer').dispatchEvent('input');
  await page.locator('#maps canvas').last().hover();
  expect(await page.locator('#cell').textContent()).toMatch(/^At \d+,\d+: /);
  await page.locator('#filter').fill('no such name');
  expect(await page.locator('#catalog .tile:visible').count()).toBe(0);
}

describeInBrowser('toHTML', (visit) => {
  function openReport(body) {
    const serveReport = (route) => route.fulfill({ contentType: 'text/html', body });
    return visit({ prepare: (page) => page.route('**/*', serveReport) });
  }

  it('filters 3,000 tiles, shows a name as text, and describes pairs and cells', async () => {
    const sample = Grid.from([3000, 1], (x) => (x === 2000 ? MARKUP : `tile ${x}`));
    const solver = new Solver(overlapping([sample], { window: 1, widen: true }), { size: 2 });
    const page = await openReport(toHTML(solver));

    await page.locator('#catalog .selected').waitFor();
    await page.locator('#filter').fill('<script>');
    await page.locator('#catalog .tile:visible').click();
    expect(await page.locator('#selected-name').textContent()).toBe(MARKUP);
    expect(await page.locator('#neighbors tr').first().textContent()).toMatch('tile 2001');
    await page.locator('#matrix').hover({ position: { x: 385, y: 385 } });
    expect(await page.locator('#pair').textContent()).toBe(
      `tile 2001 is allowed east of ${MARKUP}`,
    );
    await page.locator('#maps canvas').first().hover();
    expect(await page.locator('#cell').textContent()).toMatch('3000 candidates');
    expect(await page.title()).toBe('Tilewave report');
  });

  // The script is serialized with `toString`, so each toolchain emits different source text.
  it.each([
    ['source with type stripping', () => renderWithLibrary('src', 'ts')],
    ['the built package', () => renderWithLibrary('dist', 'js')],
    ['the bundled command', renderWithCommand],
  ])('emits a working script from %s', async (_, renderReport) => {
    await exerciseControls(await openReport(renderReport()));
  });

  it('emits a working script from the minified playground', async () => {
    const playground = await visit();
    await openExample(playground, 'Pipes');
    await exerciseControls(await openReport(await downloadExport(playground, 'Report')));
  });
});

it('toHTML shows the fidelity of a solver only once it is solved', () => {
  const solver = new Solver(overlapping([Grid.fromRows(['ab', 'ba'])], { window: 2 }), { size: 6 });
  expect(toHTML(solver)).not.toContain('<h2>Fidelity');
  solver.run();
  expect(toHTML(solver)).toContain('<h2>Fidelity');
});
