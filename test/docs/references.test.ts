import { globSync } from 'node:fs';
import { expect, test } from 'vitest';
import { runCli } from '../cli/workspace.ts';
import { readProjectFile } from './blocks.ts';

/** Every identifier in the inline code spans of `text`. */
const listCodeWords = (text) =>
  text.match(/`[^`\n]+`/g).flatMap((code) => code.match(/[\w-]+/g) ?? []);

const SUBPATHS = Object.entries(JSON.parse(readProjectFile('package.json')).exports)
  .filter(([, { types }]) => types)
  .map(([subpath, { types }]) => [`tilewave${subpath.slice(1)}`, types]);

test.each(SUBPATHS)('api.md lists every export of %s, in its own section', (name, file) => {
  const section = readProjectFile('docs/api.md')
    .split(/^## /m)
    .find((text) => text.startsWith(`${name}\n`));
  const statements = readProjectFile(file).match(/^export .*/gm);
  const exported = statements.flatMap((line) => {
    const [, list, single] = /^export (?:(?:type )?\{(.*?)\}|(?:declare )?\w+ (\w+))/.exec(line);
    return (
      single ??
      list
        .split(',')
        .filter((item) => item.trim())
        .map((item) => item.trim().split(' ').at(-1))
    );
  });
  const listed = listCodeWords(section);
  expect(exported.length).toBeGreaterThan(0);
  expect(exported.filter((exportName) => !listed.includes(exportName))).toEqual([]);
});

test.each([
  ['generate', 'command-line'],
  ['verify', 'command-line'],
  ['inspect', 'command-line'],
  ['world', 'worlds'],
  ['play', 'playground'],
])('the manual lists every flag of %s', async (command, page) => {
  const manual = readProjectFile('docs/command-line.md') + readProjectFile(`docs/${page}.md`);
  const flags = (await runCli(`${command} --help`)).out.match(/(?<=^ {2})--[\w-]+/gm);
  expect(flags.filter((flag) => !manual.match(/--[\w-]+/g).includes(flag))).toEqual([]);
});

test('the manual lists every diagnostic code', () => {
  const listed = ['api', 'command-line'].flatMap((page) =>
    listCodeWords(readProjectFile(`docs/${page}.md`)),
  );
  // `addIssue` takes the codes of the schema library.
  const codes = globSync('src/**/*.ts').flatMap(
    (path) => readProjectFile(path).match(/(?<=(?<!addIssue\(\{ )\bcode: ')[a-z-]+/g) ?? [],
  );
  expect(codes).toContain('inferred-ground');
  expect(codes.filter((code) => !listed.includes(code))).toEqual([]);
});

test('the manual lists every key of a recipe', () => {
  const keys = new Set();
  JSON.parse(readProjectFile('recipe.schema.json'), (key, value) => {
    if (key === 'properties') for (const name of Object.keys(value)) keys.add(name);
    return value;
  });
  const listed = ['recipes', 'tile-sets', 'directing'].flatMap((page) =>
    listCodeWords(readProjectFile(`docs/${page}.md`)),
  );
  expect([...keys].filter((key) => key !== '$schema' && !listed.includes(key))).toEqual([]);
});
