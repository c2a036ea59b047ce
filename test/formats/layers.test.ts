import { expect, it } from 'vitest';
import { memoryFiles } from '../../src/formats/file-system.ts';
import { decodeLayers } from '../../src/formats/layers/codec.ts';
import { createOutputCodec } from '../../src/formats/outputs.ts';
import { encodePng } from '../../src/formats/png/codec.ts';
import { COLOR_ADAPTER } from '../../src/formats/value-adapters.ts';
import { catchDiagnostic, matchDiagnostic } from './diagnostics.ts';
import { createRandomVolume, createVolume } from './volumes.ts';

const readLayers = (contents) => decodeLayers(memoryFiles(contents).open('v'));
const createPng = (rows) => encodePng(createVolume(rows));

it('decodeLayers round-trips a volume written to a directory', async () => {
  const volume = createRandomVolume([3, 2, 12], '.rkw');
  const codec = await createOutputCodec(COLOR_ADAPTER, 'v/', { values: [], is2D: false });
  const files = await codec.write(volume, { path: 'v/' });
  expect(files[11].path).toBe('v/011.png');
  const contents = Object.fromEntries(files.map(({ path, data }) => [path, data]));
  expect(await readLayers(contents)).toEqual(volume);
});

it('decodeLayers uses natural order, keeps black solid and ignores other files', async () => {
  const contents = {
    'v/z10.png': createPng('g'),
    'v/z2.PNG': createPng('r'),
    'v/z1.png': createPng('k'),
    'v/a.txt': '',
  };
  expect(await readLayers(contents)).toEqual(createVolume('k', 'r', 'g'));
});

it.each([
  [{ 'v/a.txt': '' }, matchDiagnostic('invalid-sample', 'images', 'v')],
  [
    { 'v/1.png': createPng('r'), 'v/2.png': createPng('rr') },
    matchDiagnostic('size-mismatch', /1x1.*v\/1.png.*2x1/, 'v/2.png'),
  ],
  [
    { 'v/1.png': createPng('r'), 'v/2.png': createPng('r').slice(0, 40) },
    matchDiagnostic('malformed-file', 'PNG', 'v/2.png'),
  ],
])('decodeLayers reports the path of the invalid entry (%#)', async (contents, expected) => {
  expect(await catchDiagnostic(() => readLayers(contents))).toEqual(expected);
});
