import { execFile, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  rmSync,
  symlinkSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { writeFiles } from '../cli/workspace.ts';
import { PAGES, readCodeBlocks, readProjectFile, splitNonEmptyLines } from './blocks.ts';
import { FIXTURE_FILES } from './fixture-files.ts';

// docs/architecture.md describes how each kind of code block is tested.

const { bin, scripts } = JSON.parse(readProjectFile('package.json'));
const CLI_PATH = resolve(bin.tilewave);
const hasParallel = /GNU/.test(spawnSync('parallel', ['--version']).stdout);

/** Creates a temporary project with the examples, the fixture files and Tilewave installed. */
function createWorkspace() {
  const directory = mkdtempSync(join(tmpdir(), 'tilewave-'));
  const files = {
    ...FIXTURE_FILES,
    'package.json': '{ "type": "module" }',
    'bin/tilewave': `#!/bin/sh\nexec node "${CLI_PATH}" "$@"\n`,
  };
  writeFiles(
    Object.fromEntries(Object.entries(files).map(([path, data]) => [join(directory, path), data])),
  );
  chmodSync(join(directory, 'bin/tilewave'), 0o755);
  cpSync('examples', join(directory, 'examples'), { recursive: true });
  mkdirSync(join(directory, 'node_modules'));
  symlinkSync(resolve('.'), join(directory, 'node_modules/tilewave'));
  return directory;
}

const getSpawnOptions = (cwd) => ({
  cwd,
  env: { ...process.env, PATH: join(cwd, 'bin') + delimiter + process.env.PATH },
});

function runShell(line, directory) {
  return new Promise((resolvePromise) =>
    execFile(
      'sh',
      ['-c', line],
      { ...getSpawnOptions(directory), maxBuffer: 2 ** 26 },
      (error, stdout, stderr) => resolvePromise({ hasFailed: !!error, output: stdout + stderr }),
    ),
  );
}

/** Uses an ephemeral port, because the default may be in use. */
async function expectServerStarts(line, directory) {
  const server = spawn('sh', ['-c', `exec ${line} --port 0`], getSpawnOptions(directory));
  const closed = once(server, 'close');
  let output = '';
  for (const stream of [server.stdout, server.stderr]) {
    stream.on('data', (text) => {
      output += text;
      if (output.includes('http://')) server.kill();
    });
  }
  await closed;
  expect(output, line).toContain('http://127.0.0.1:');
}

async function runCommand(line, directory) {
  const script = /^npm run (\S+)/.exec(line)?.[1];
  const file = /^node ((?:bench|scripts)\/\S+)/.exec(line)?.[1];
  if (script) expect(scripts, line).toHaveProperty(script);
  if (file) expect(existsSync(file), line).toBe(true);
  if (file || /^np[mx] /.test(line)) return;
  if (line.startsWith('parallel ') && !hasParallel && !process.env.CI) return;
  if (line.startsWith('tilewave play')) return expectServerStarts(line, directory);
  const { hasFailed, output } = await runShell(line, directory);
  expect(hasFailed, `${line}\n${output}`).toBe(false);
}

const BLOCK_RUNNERS = {
  async sh(code, { directory }) {
    const lines = splitNonEmptyLines(code.replaceAll('\\\n', '').replace(/(^| )# .*/gm, ''));
    for (const line of lines) await runCommand(line, directory);
  },
  async console(code, { directory }) {
    const [line, ...expectedLines] = splitNonEmptyLines(code);
    const { output } = await runShell(line.replace(/^\$ /, ''), directory);
    expect(splitNonEmptyLines(output)).toEqual(expect.arrayContaining(expectedLines));
  },
  yaml(code, { directory, page }) {
    const name = /^# (\S+\.yaml)\n/.exec(code)?.[1];
    expect(readProjectFile(page), `A command must run:\n${code}`).toMatch(
      new RegExp(`^(\\$ )?tilewave \\w+ ${name}`, 'm'),
    );
    writeFiles({ [join(directory, name)]: code });
  },
  js(code, { program }) {
    program.push(code.replace(/^(.*); \/\/ => (.*)$/gm, 'deepEqual($1, $2);'));
  },
  json: (code) => JSON.parse(code),
  text() {},
};

test.concurrent.for(PAGES)(
  'the code blocks of %s run and give the documented results',
  { timeout: 240_000 },
  async (page, { onTestFinished }) => {
    const directory = createWorkspace();
    onTestFinished(() => rmSync(directory, { recursive: true }));
    const program = [];
    for (const { language, code, source } of readCodeBlocks(page)) {
      expect(Object.keys(BLOCK_RUNNERS)).toContain(language);
      if (!source) await BLOCK_RUNNERS[language](code, { directory, page, program });
      else
        expect(splitNonEmptyLines(readProjectFile(source))).toEqual(
          expect.arrayContaining(splitNonEmptyLines(code).slice(1)),
        );
    }
    if (program.length === 0) return;
    const preamble = "import { deepEqual } from 'node:assert/strict';\n";
    writeFiles({ [join(directory, 'page.js')]: preamble + program.join('') });
    await runCommand('node page.js', directory);
  },
);

test.each(PAGES)('the links of %s resolve to existing files and headings', (page) => {
  const toAnchor = (heading) =>
    heading
      .toLowerCase()
      .replace(/^#+ |[^\w -]/g, '')
      .replaceAll(' ', '-');
  const brokenLinks = [
    ...readProjectFile(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g),
  ].filter(([, path, anchor]) => {
    const target = path ? join(dirname(page), path) : page;
    if (!existsSync(target)) return true;
    return (
      anchor &&
      !readProjectFile(target)
        .match(/^#+ .*/gm)
        .map(toAnchor)
        .includes(anchor)
    );
  });
  expect(brokenLinks.map(([link]) => link)).toEqual([]);
});
