import { describe, expect, it } from 'vitest';
import { encodePng, writeVox } from '../../src/formats/index.ts';
import { Grid, overlapping, tiled } from '../../src/index.ts';
import { Job, memoryFiles, run } from '../../src/job/index.ts';
import { estimateOutputBytes } from '../../src/job/output-bytes.ts';
import { colorOf } from '../../src/render/color.ts';
import { catchDiagnostic, matchDiagnostic } from '../formats/diagnostics.ts';
import { createLayer, createMap, LAND_FILES } from '../formats/tiled/fixtures.ts';

const LONG_NAME = 'shallow water'.repeat(4);
const MAP_ROWS = [
  [11, 11, 12],
  [12, 11, 11],
  [12, 12, 11],
];
const FILES = memoryFiles({
  ...LAND_FILES,
  'a.tmx': createMap({}, ...['A', 'B', 'C', 'D'].map((name) => createLayer(name, MAP_ROWS))),
  'a.csv': `${LONG_NAME},${LONG_NAME}\n${LONG_NAME},${LONG_NAME}`,
  'a.png': encodePng(Grid.from(4, (x, y) => colorOf(255 * ((x + y) % 2), 0, 0))),
  'gradient.png': encodePng(Grid.from(160, (x, y) => colorOf(x, y, 0))),
  'a.vox': writeVox(Grid.from([3, 3, 3], () => '#ff0000')),
});

const loadJob = (input, output, learning) =>
  Job.load({ version: 1, inputs: [input], learning, output }, FILES);

describe('run', () => {
  it.each([
    ['a.csv', { file: 'b.json', size: 3600 }, '`size`'],
    ['a.csv', { file: 'b.csv', size: 3600 }, '`size`'],
    ['a.tmx', { file: 'b.tmx', size: 5000 }, '`size`'],
    ['a.tmx', { file: 'b.tmj', size: 5000 }, '`size`'],
    ['a.png', { file: 'b.gif', size: [70_000, 2] }, '65535'],
    ['a.png', { file: 'b.png', scale: 2000 }, '`scale`'],
    ['a.vox', { file: 'b.png', size: [32, 32, 4], scale: 8 }, '`scale`'],
    ['a.vox', { file: 'b.png', size: [5000, 4, 4] }, 'preview'],
  ])('rejects %s with %j before the search', async (input, output, subject) => {
    const job = await loadJob(input, output);
    // An aborted search would yield a result, and encode nothing.
    const results = run(job, { signal: AbortSignal.abort() });
    expect(await catchDiagnostic(() => results.next())).toEqual(
      matchDiagnostic('limit-exceeded', subject),
    );
  });
});

it.each(['b.json', 'b.csv', 'b.tmx', 'b.tmj'])(
  'estimateOutputBytes is within 5% of the size of %s',
  async (file) => {
    const job = await loadJob('a.tmx', { file, size: 256, refine: 0 });
    const { bytes } = await estimateOutputBytes(job.inputs, file, [256, 256, 1]);
    const [{ files }] = await Array.fromAsync(run(job));
    expect(bytes / files[0].data.length).toBeCloseTo(1, 1);
  },
);

describe('learning', () => {
  const sample = Grid.fromRows(['ab', 'ba']);

  it.each([
    ['a window far larger than the sample', () => overlapping([sample], { window: 5000 })],
    [
      'a sliding tile of that size',
      () => tiled([sample], { tile: 5000, stride: 1, wrapSample: 'xy' }),
    ],
    ['too many large windows', () => overlapping([Grid.from(400, () => 0)], { window: 200 })],
    ['too many `colors`', () => loadJob('gradient.png', {}, { colors: 20_000, window: 1 })],
  ])('rejects %s', async (_, learn) => {
    expect((await catchDiagnostic(learn)).code).toBe('limit-exceeded');
  });

  it('accepts a small window that wraps around the sample more than once', () => {
    expect(overlapping([sample], { window: 30 }).tileCount).toBe(2);
  });
});
