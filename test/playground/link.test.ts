import { describe, expect, it } from 'vitest';
import { formatCommandLine } from '../../playground/state/command-line.ts';
import { readLink, writeLink } from '../../playground/state/link.ts';
import { Random } from '../../src/core/random.ts';

const PROJECT = {
  recipe: {
    version: 1,
    inputs: ['é.txt'],
    learning: { window: 2 },
    output: { size: [8, 6], seed: 'x' },
  },
  files: { 'é.txt': new TextEncoder().encode('ab\nba\n') },
  strokes: [
    { pin: 'a', at: [[1, 2]] },
    { erase: [0, 0], size: [3, 2] },
  ],
};
/** Written by release 0.1.0. Users hold such links, so this fixture must never change. */
const VERSION_1_LINK =
  '#v1.eJw9jkEKwjAQRfc9xl8P0lYoMlcJWUQ7SrAkIUltMeRAnsOLSRTcft57_IIoFxsEXPCQmKx34IFgXVhzAiu8X4e8Z2jCIiY6626N3ayb_QYeK8GvOay5rck-BaxONGlCEpnB2FErIeXo79KCBcE6MAwIJoOVGmjUulKBRJOa31Pf_F_sSKOumnC1y9f_P6JJ69qZc3c23QfoaUBg';

describe('readLink and writeLink', () => {
  it('round-trip a project', async () => {
    expect(await readLink(await writeLink(PROJECT))).toEqual(PROJECT);
  });

  it('read a link of version 1', async () => {
    expect(await readLink(VERSION_1_LINK)).toEqual(PROJECT);
  });

  it('reject a link that is truncated at any length, or of a later version', async () => {
    for (let length = 1; length < VERSION_1_LINK.length; length++) {
      await expect(readLink(VERSION_1_LINK.slice(0, length))).rejects.toMatchObject({
        code: 'malformed-link',
      });
    }
    await expect(readLink('#v2.abc')).rejects.toMatchObject({ code: 'unsupported-version' });
  });

  it('reject a file path outside the project directory', async () => {
    const link = await writeLink({ ...PROJECT, files: { 'a/../../b.txt': new Uint8Array(1) } });
    await expect(readLink(link)).rejects.toMatchObject({ code: 'malformed-link' });
  });

  it('reject files that exceed the length limit', async () => {
    const random = new Random(1);
    const files = { 'noise.png': Uint8Array.from({ length: 50_000 }, () => random.nextInt(256)) };
    await expect(writeLink({ ...PROJECT, files })).rejects.toMatchObject({
      code: 'limit-exceeded',
    });
  });
});

describe('commandLine', () => {
  it('emits a flag for each option, and quotes shell metacharacters', () => {
    const learning = { wrapSample: 'none', ground: false, borders: ['north', 'south'] };
    const output = { size: [8, 6], pins: [{ at: [1, 2], value: '#ff0000' }] };
    expect(
      formatCommandLine({ version: 1, inputs: ["it's $HOME.png"], learning, output }, 'a.png'),
    ).toBe(
      "tilewave generate 'it'\\''s $HOME.png' --wrap-sample none --no-ground --borders north,south " +
        "--size 8x6 --pin '1,2=#ff0000' -o a.png",
    );
  });

  it('names the recipe file when an option has no flag form', () => {
    const recipe = {
      version: 1,
      inputs: ['a.png'],
      learning: {
        neighbors: [
          [1, 1],
          [-1, -1],
        ],
      },
    };
    expect(formatCommandLine(recipe, 'b.png')).toBe('tilewave generate tilewave.yaml -o b.png');
  });
});
