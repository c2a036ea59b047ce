import { rolldown } from 'rolldown';
import { expect, test } from 'vitest';

/** The ids of the modules that contribute code to a bundle of one export of the library. */
async function listBundledModules(exportName) {
  const source = `export { ${exportName} } from './src/index.ts';`;
  const entryPlugin = {
    resolveId: (id) => (id === 'entry' ? `${process.cwd()}/entry.js` : undefined),
    load: (id) => (id.endsWith('/entry.js') ? source : undefined),
  };
  await using bundle = await rolldown({ input: 'entry', plugins: [entryPlugin] });
  const [{ modules }] = (await bundle.generate({})).output;
  return Object.keys(modules).map((id) => id.replaceAll('\\', '/'));
}

test.each([
  ['apart', ['apart']],
  ['ban', ['region']],
  ['connected', ['connected', 'connectivity']],
  ['count', ['count']],
  ['keep', ['keep']],
  ['longestRun', ['longest-run']],
  ['mirrored', ['mirrored']],
  ['supported', ['connectivity', 'supported']],
  ['generate', []],
])('importing %s bundles only the constraint directories %j', async (exportName, expected) => {
  const ids = await listBundledModules(exportName);
  const directories = ids.flatMap((id) => /src\/constraints\/([^/]+)\//.exec(id)?.[1] ?? []);
  expect(new Set(directories)).toEqual(new Set(expected));
  expect(ids.filter((id) => /constraints\/.*(check|definition)\.ts$/.test(id))).toEqual([]);
});
