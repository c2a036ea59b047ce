import { expect, test } from 'vitest';
import {
  createPng,
  listDirectory,
  ROOMS,
  readTextFile,
  runCli,
  useTemporaryDirectory,
  writeFiles,
} from './workspace.ts';

useTemporaryDirectory();

const RECIPE_WITH_TYPO = `version: 1
sockets:
  tiles:
    grass: { sides: grass }
    tree: { sides: grass, north: gras }
`;

test('inspect reports a label typo once, and generate reports it as a note', async () => {
  writeFiles({ 'set.yaml': RECIPE_WITH_TYPO });
  const inspected = await runCli('inspect set.yaml');
  expect(inspected).toMatchObject({ status: 0, err: '' });
  expect(inspected.out).toMatch(/"gras".*"tree".*north.*\n.*"grass"/);
  expect((await runCli('generate set.yaml -o out.json')).diagnostics).toMatchObject([
    { code: 'label', message: expect.stringContaining('"grass"') },
    { code: 'nearly-empty' },
  ]);
});

test('inspect prints JSON and writes a report, but never the output of a recipe', async () => {
  writeFiles({
    'a.png': createPng(ROOMS),
    'job.yaml': 'version: 1\ninputs: [a.png]\noutput: {file: b.png}',
  });
  const { out } = await runCli('inspect job.yaml --json -o page.html');
  expect(JSON.parse(out)).toMatchObject({ values: 2, window: [3, 3, 1] });
  expect(listDirectory()).toEqual(['a.png', 'job.yaml', 'page.html']);
  expect(await runCli('inspect a.png -o page.png')).toMatchObject({
    status: 2,
    diagnostics: [{ path: 'page.png', message: expect.stringContaining('.html') }],
  });
});

test('generate writes a report even when there is no output', async () => {
  writeFiles({ 'chess.txt': 'AB\nBA' });
  const commandLine = 'generate chess.txt -o out.txt --size 5 --wrap xy --report report.html';
  expect((await runCli(commandLine)).status).toBe(1);
  expect(listDirectory()).toEqual(['chess.txt', 'report.html']);
  expect(readTextFile('report.html')).toMatch('"state":"impossible"');
});
