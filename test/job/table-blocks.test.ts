import { describe, expect, it, vi } from 'vitest';
import { readTable } from '../../src/formats/inputs.ts';
import { Job, memoryFiles, run } from '../../src/job/index.ts';
import { catchDiagnostic } from '../formats/diagnostics.ts';

describe.each([
  ['a.csv', (text) => text.replace(/(\S)(?=\S)/g, '$1,')],
  ['a.txt', (text) => text],
])('blank rows in %s', (path, format) => {
  const createFiles = (text) => memoryFiles({ [path]: format(text) });
  const read = (text, blocks, warn = vi.fn()) =>
    readTable(createFiles(text).open(path), { blocks, warn });
  const THREE_BLOCKS = 'aa\naa\n\nab\nbb\n\nbb\nbb\n';

  it.each(['\naa\nab\nbb\nba\n\n', 'aa\n\nab\nbb\nba', 'aa\n\nab\n\nbb\n\nba\n'])(
    'are ignored without a warning in %j',
    async (text) => {
      const warn = vi.fn();
      expect(await read(text, undefined, warn)).toEqual(await read('aa\nab\nbb\nba'));
      expect(warn).not.toHaveBeenCalled();
    },
  );

  it('between two equal blocks are ignored, and the alternative is announced', async () => {
    const warn = vi.fn();
    expect((await read('aa\nab\n\nbb\nba', undefined, warn)).size).toEqual([2, 4, 1]);
    expect(warn.mock.calls).toMatchObject([
      [{ code: 'inferred-blocks', suggestion: { option: 'blocks', value: 'layers' } }],
    ]);
  });

  it('between three equal blocks require `blocks`', async () => {
    expect(await catchDiagnostic(() => read(THREE_BLOCKS))).toMatchObject({
      code: 'ambiguous-blocks',
      path,
    });
    expect((await read(THREE_BLOCKS, 'rows')).size).toEqual([2, 6, 1]);
    const volume = await read(THREE_BLOCKS, 'layers');
    expect([volume.size, volume.values.join('')]).toEqual([[2, 2, 3], 'aaaaabbbbbbb']);
  });

  it('must separate layers of equal height', async () => {
    const diagnostic = await catchDiagnostic(() => read('aa\naa\n\nbb', 'layers'));
    expect(diagnostic.code).toBe('size-mismatch');
  });

  it('separate the layers of a 3D output, which verifies and extends', async () => {
    const contents = { [path]: format(THREE_BLOCKS) };
    const learning = { blocks: 'layers', window: 1 };
    const loadJob = (output) =>
      Job.load({ version: 1, inputs: [path], learning, output }, memoryFiles(contents));
    const file = `out-${path}`;
    const [{ files }] = await Array.fromAsync(run(await loadJob({ file, size: [4, 4, 3] })));
    contents[file] = files[0].data;
    expect(await (await loadJob({ size: [4, 4, 3] })).verify(file)).toEqual([]);
    expect(await Array.fromAsync(run(await loadJob({ extend: file })))).toMatchObject([
      { state: 'solved', size: [8, 8, 3] },
    ]);
  });
});

it('readTable keeps the empty rows at either end of a CSV layer', async () => {
  const file = memoryFiles({ 'a.csv': ',\n1,1\n\n1,\n,\n' }).open('a.csv');
  const { size, values } = await readTable(file, { blocks: 'layers', warn() {} });
  expect([size, values]).toEqual([
    [2, 2, 2],
    ['', '', 1, 1, 1, '', '', ''],
  ]);
});

it('an unknown value is reported with the known ones quoted', async () => {
  const files = memoryFiles({ 'a.csv': 'deep sea,sand\nsand,deep sea' });
  const output = { pins: [{ at: [0, 0], value: 'lava' }] };
  const job = await Job.load({ version: 1, inputs: ['a.csv'], output }, files);
  expect(await catchDiagnostic(() => run(job).next())).toMatchObject({
    code: 'unknown-value',
    message: expect.stringContaining('"deep sea", "sand"'),
  });
});
