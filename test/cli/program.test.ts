import { readFileSync, symlinkSync } from 'node:fs';
import { GifReader } from 'omggif';
import { beforeEach, describe, expect, it } from 'vitest';
import { load, save } from '../../src/node/index.ts';
import { fromRgba } from '../../src/render/color.ts';
import {
  createImage,
  createPng,
  generateAndVerify,
  HILL,
  listDirectory,
  ROOMS,
  readTextFile,
  runCli,
  useTemporaryDirectory,
  writeFiles,
} from './workspace.ts';

const containsText = (text) => expect.stringContaining(text);

useTemporaryDirectory();
beforeEach(() => writeFiles({ 'rooms.png': createPng(ROOMS), 'chess.txt': 'AB\nBA\n' }));

describe('generate', () => {
  it.each(['png', 'gif', 'json', 'csv', 'tsv', 'vox'])('writes a valid .%s', async (extension) => {
    expect(await generateAndVerify('rooms.png', `out/a.${extension}`, '--size 13x7')).toContain(
      '13x7',
    );
  });

  it.each([
    '--symmetry all --wrap xy',
    '--window 2 --borders all --order scanline --lookahead full',
    '--window 1 --neighbors moore --widen',
    '--tile 2 --wrap-sample xy --scale 3 --pin 0,0=tile:4',
    '--tile 2 --stride 1',
    '--tile 2 --match edges --symmetry rotate',
  ])('applies %s', async (flags) => {
    expect(await generateAndVerify('rooms.png', 'a.png', `--size 12 ${flags}`)).toContain(
      'Wrote a.png',
    );
  });

  it('applies pins with any spelling of a color', async () => {
    await generateAndVerify('rooms.png', 'a.png', '--size 12 --pin 11,11=#531 --pin 0,0=AADDFF');
    const output = await load('a.png');
    expect([output.get(0, 0), output.get(11, 11)]).toEqual(['#aaddff', '#553311']);
  });

  it('numbers variations, and each is reproduced by its own seed', async () => {
    await runCli('generate rooms.png -o a.png --size 16 --count 2 --seed 7');
    await runCli('generate rooms.png -o b.png --size 16 --seed 8');
    expect(await load('a-2.png')).toEqual(await load('b.png'));
    expect(await load('a-1.png')).not.toEqual(await load('b.png'));
  });

  it('reports a random seed as JSON, and that seed replays', async () => {
    const { out } = await runCli('generate rooms.png -o a.png --size 16 --seed random --json');
    const { state, outputs } = JSON.parse(out);
    await runCli(`generate rooms.png -o b.png --size 16 --seed ${outputs[0].seed}`);
    expect(state).toBe('solved');
    expect(await load('a.png')).toEqual(await load('b.png'));
  });

  it('records an animation whose last frame is the output, and does not alter it', async () => {
    await runCli('generate rooms.png -o a.png --size 24 --animate animation.gif');
    await runCli('generate rooms.png -o b.png --size 24');
    const animation = new GifReader(readFileSync('animation.gif'));
    const last = new Uint8Array(24 * 24 * 4);
    animation.decodeAndBlitFrameRGBA(animation.numFrames() - 1, last);
    expect(animation.numFrames()).toBeGreaterThan(5);
    expect(fromRgba(24, last)).toEqual(await load('b.png'));
    expect(await load('a.png')).toEqual(await load('b.png'));
  });

  it('names the tiles of a directory after their files', async () => {
    writeFiles({
      'tiles/blank.png': createPng('.../.../...'),
      'tiles/end.png': createPng('.#./.#./...'),
    });
    const flags = '--match edges --symmetry rotate --size 6 --pin 2,2=end@1';
    await generateAndVerify('tiles', 'a.png', flags);
    await generateAndVerify('tiles', 'a.json', flags);
    expect(JSON.parse(readTextFile('a.json')).rows[2][2]).toEqual({
      name: 'end',
      turns: 1,
      mirrored: false,
    });
  });

  it('generates the same output from a saved model as from its sample', async () => {
    writeFiles({ 'hill.png': createPng(HILL) });
    await runCli('generate hill.png -o a.png --size 16 --save-model hill.json');
    await generateAndVerify('hill.json', 'b.png', '--size 16');
    expect(await load('b.png')).toEqual(await load('a.png'));
  });

  it('exits with 1 and keeps the existing file when there is no output', async () => {
    writeFiles({ 'a.txt': 'old' });
    const { status, err, codes } = await runCli('generate chess.txt -o a.txt --size 5 --wrap xy');
    expect([status, readTextFile('a.txt')]).toEqual([1, 'old']);
    expect(codes).toEqual(['impossible']);
    expect(err).toContain('5x5');
  });

  // biome-ignore format: a table
  it.each([
    ['missing.png -o a.png', { code: 'file-not-found', path: 'missing.png' }],
    ['rooms.png', { code: 'missing-option', suggestion: { option: 'file' } }],
    ['rooms.png -o a.jpg', { code: 'unsupported-format', message: containsText('.png') }],
    ['rooms.png -o a.txt', { code: 'unsupported-format', message: containsText('#aaddff') }],
    ['rooms.png -o a.json --scale 2', { code: 'inapplicable-option', suggestion: { option: 'scale' } }],
    ['rooms.png chess.txt -o a.png', { code: 'invalid-sample', path: 'chess.txt' }],
    ['rooms.png -o a.png --size 2.5x3', { code: 'invalid-option', message: containsText('2.5x3') }],
    ['rooms.png -o a.png --size 65536', { code: 'limit-exceeded' }],
    ['rooms.png -o a.png --scale 9999', { code: 'limit-exceeded' }],
    ['rooms.png -o a.png --pin 1,1=#123456', { code: 'unknown-value', message: containsText('#123456') }],
    ['rooms.png -o a.png --tile 2 --wrap-sample xy --pin 1,1=tile:99', { code: 'unknown-tile' }],
    ['rooms.png -o a.png --layers Ground', { code: 'inapplicable-option', suggestion: { option: 'layers' } }],
    ['rooms.png -o a.png --match edges', { suggestion: { option: 'tile' } }],
    ['rooms.png -o a.png --stride 1', { code: 'missing-option', suggestion: { option: 'tile' } }],
    ['rooms.png -o a.png --seam 2', { code: 'missing-option', message: containsText('`seam`') }],
    ['rooms.png -o a.png --fill rooms.png --extend rooms.png', { code: 'conflicting-options' }],
    ['rooms.png -o a.png --animate a.apng', { code: 'invalid-option', path: 'a.apng' }],
    ['rooms.png -o a.png --sise 8', { code: 'invalid-usage', message: containsText('--sise') }],
    ['rooms.png -o rooms.png', { code: 'protected-file', path: 'rooms.png' }],
    ['rooms.png -o chess.txt/a.png', { code: 'file-system', path: 'chess.txt/a.png' }],
  ])('rejects %s, and writes nothing', async (args, diagnostic) => {
    const { status, diagnostics } = await runCli(`generate ${args}`);
    expect(diagnostics).toMatchObject([diagnostic]);
    expect([status, listDirectory()]).toEqual([2, ['chess.txt', 'rooms.png']]);
  });

  it('never overwrites an input through a link or a numbered variation', async () => {
    symlinkSync('rooms.png', 'link.png');
    writeFiles({ 'a-1.png': createPng(ROOMS) });
    expect(await runCli('generate rooms.png -o link.png')).toMatchObject({
      status: 2,
      codes: ['protected-file'],
    });
    expect(await runCli('generate a-1.png -o a.png --count 2 --size 8')).toMatchObject({
      status: 2,
      codes: ['protected-file'],
    });
    expect([await load('rooms.png'), await load('a-1.png')]).toEqual([
      createImage(ROOMS),
      createImage(ROOMS),
    ]);
  });
});

describe('verify', () => {
  it('exits with 1 and reports the position of a violation', async () => {
    writeFiles({ 'a.txt': 'ABA\nBAB\nABB\n' });
    const { status, out, err } = await runCli('verify a.txt --against chess.txt --window 2 --json');
    expect([status, JSON.parse(out).violations[0].at]).toEqual([1, [1, 1, 0]]);
    expect(err).toContain('at 1,1');
  });

  it('finds one wrong pixel in an upscaled output', async () => {
    await generateAndVerify('rooms.png', 'a.png', '--size 8 --scale 2');
    const output = await load('a.png');
    output.set(15, 15, 0, '#ff0000');
    await save('a.png', output);
    expect((await runCli('verify a.png --against rooms.png --scale 2')).status).toBe(1);
  });
});

it('generate --help shows examples', async () => {
  const { status, out } = await runCli('generate --help');
  expect([status, out.includes('tilewave generate cave.png')]).toEqual([0, true]);
});
