import { readdirSync, readFileSync } from 'node:fs';

export const PAGES = [
  'README.md',
  'examples/README.md',
  ...readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

export const readProjectFile = (path) => readFileSync(path, 'utf8').replaceAll('\r', '');

/** The fenced blocks of a page, in order. `source` is the path in a leading `From PATH` comment. */
export function readCodeBlocks(page) {
  return [...readProjectFile(page).matchAll(/^ *```(\w*)\n(.*?)^ *```/gms)].map(
    ([, language, code]) => ({
      language,
      code,
      source: /^(?:#|\/\/) From (\S+)\n/.exec(code)?.[1],
    }),
  );
}

export const splitNonEmptyLines = (text) =>
  text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
