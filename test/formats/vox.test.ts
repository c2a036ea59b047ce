import { Box3 } from 'three';
import { VOXLoader } from 'three/examples/jsm/loaders/VOXLoader.js';
import { describe, expect, it, vi } from 'vitest';
import { memoryFiles } from '../../src/formats/file-system.ts';
import { writeChunks } from '../../src/formats/vox/chunks.ts';
import { decodeVox, readVox } from '../../src/formats/vox/decode.ts';
import { writeVox } from '../../src/formats/vox/encode.ts';
import { Grid, InputError } from '../../src/index.ts';
import { colorOf } from '../../src/render/color.ts';
import { catchDiagnostic, matchDiagnostic } from './diagnostics.ts';
import { createRandomVolume, createVolume, measureFaceAreas } from './volumes.ts';

const loadWithThree = (bytes) => new VOXLoader().parse(bytes.buffer);

const openVox = (data) => memoryFiles({ 'a.vox': data }).open('a.vox');

const createModel = (size, ...voxels) => [
  ['SIZE', ...size],
  ['XYZI', voxels.length, Uint8Array.from(voxels.flat())],
];
const createTransform = (id, child, frame = {}, { layer = -1, ...attributes } = {}) => [
  'nTRN',
  id,
  attributes,
  child,
  -1,
  layer,
  1,
  frame,
];
const createGroup = (id, ...children) => ['nGRP', id, {}, children.length, ...children];
const createShape = (id, index) => ['nSHP', id, {}, 1, index, {}];

/** Color indices in the default palette. */
const [RED, GREEN] = [36, 186];
const SINGLE_VOXEL = createModel([1, 1, 1], [0, 0, 0, RED]);

describe('writeVox', () => {
  it.each([[[1, 1, 1]], [[5, 4, 3]], [[257, 2, 3]], [[3, 515, 2]], [[259, 257, 1]], [[2, 3, 300]]])(
    'round-trips a volume of size %j',
    (size) => {
      const volume = createRandomVolume(size, '..rgkw');
      const { values, size: decodedSize } = readVox(writeVox(volume));
      expect([decodedSize, values.join()]).toEqual([size, volume.values.join()]);
    },
  );

  it('preserves the size of an empty volume', () => {
    expect(readVox(writeVox(createVolume('../..', '../..')))).toEqual(
      createVolume('../..', '../..'),
    );
  });

  it('preserves position and handedness, as read by three.js', () => {
    const { scene } = loadWithThree(writeVox(createVolume('../..', '.r/..')));
    const { min, max } = new Box3().setFromObject(scene);
    expect([...min.toArray(), ...max.toArray()].join()).toBe('0,1,-1,1,2,0');
    expect(measureFaceAreas(scene)['#ff0000 facing 0,1,0 at 2']).toBe(1);
  });

  it('splits a long volume into adjacent models, as read by three.js', () => {
    const { chunks, scene } = loadWithThree(writeVox(createRandomVolume([600, 2, 2], 'r')));
    expect(chunks.map(({ size }) => size.x)).toEqual([256, 256, 88]);
    const boxes = scene.children.map((child) => new Box3().setFromObject(child));
    expect(boxes.flatMap(({ min, max }) => [min.x, max.x])).toEqual([
      -300, -44, -44, 212, 212, 300,
    ]);
  });

  it('accepts 255 colors and rejects 256', async () => {
    const createRamp = (count) => Grid.from([count, 1], (x) => colorOf(x, 0, 0));
    expect(readVox(writeVox(createRamp(255)))).toEqual(createRamp(255));
    const diagnostic = await catchDiagnostic(() => writeVox(createRamp(256)));
    expect(diagnostic).toEqual(matchDiagnostic('limit-exceeded', /255.*256/));
    expect(diagnostic.suggestion).toEqual({ option: 'colors', value: 255 });
  });
});

describe('readVox', () => {
  it('uses the same default palette as three.js', () => {
    const voxels = Array.from({ length: 255 }, (_, x) => [x, 0, 0, x + 1]);
    const bytes = writeChunks(createModel([255, 1, 1], ...voxels));
    const expected = loadWithThree(bytes)
      .chunks[0].palette.slice(1)
      .map((abgr) => colorOf(abgr & 255, (abgr >> 8) & 255, (abgr >> 16) & 255));
    expect(readVox(bytes).values).toEqual(expected);
  });

  it('rotates and translates nested models as three.js does', () => {
    const chiralModel = createModel([4, 2, 2], [0, 0, 0, RED], [1, 0, 0, RED], [3, 1, 1, GREEN]);
    // Only proper rotations: a reflection reverses the winding order of the three.js mesh.
    const rotations = [4, 17, 33, 52, 84, 100, 40, 24, 2, 9, 65, 113];
    for (const [index, _r] of rotations.entries()) {
      const bytes = writeChunks([
        ...chiralModel,
        createTransform(0, 1),
        createGroup(1, 2, 6),
        createTransform(2, 3, { _r: `${rotations.at(index - 1)}`, _t: '9 -4 3' }),
        createGroup(3, 4),
        createTransform(4, 5, { _r: `${_r}`, _t: '1 2 -3' }),
        createShape(5, 0),
        createTransform(6, 5),
      ]);
      const [expected, actual] = [bytes, writeVox(readVox(bytes))].map((file) => {
        const { scene } = loadWithThree(file);
        scene.position.sub(new Box3().setFromObject(scene).min);
        return measureFaceAreas(scene);
      });
      expect(actual).toEqual(expected);
    }
  });

  it('mirrors a model of odd size about the pivot floor(size / 2)', () => {
    const bytes = writeChunks([
      ...createModel([3, 1, 1], [0, 0, 0, RED], [2, 0, 0, GREEN]),
      createTransform(0, 1),
      createGroup(1, 2, 4),
      createTransform(2, 3),
      createShape(3, 0),
      createTransform(4, 3, { _r: '20', _t: '0 -1 0' }),
    ]);
    expect(readVox(bytes)).toEqual(createVolume('.r.g/g.r.'));
  });

  it('omits hidden nodes and layers, and passes a string to warn', () => {
    const warn = vi.fn();
    const bytes = writeChunks([
      ...SINGLE_VOXEL,
      ...SINGLE_VOXEL,
      createTransform(0, 1),
      createGroup(1, 2, 4, 6),
      createTransform(2, 3),
      createShape(3, 0),
      createTransform(4, 5, { _t: '5 0 0' }, { _hidden: '1' }),
      createShape(5, 1),
      createTransform(6, 5, { _t: '0 5 0' }, { layer: 2 }),
      ['LAYR', 2, { _hidden: '1' }, -1],
    ]);
    expect(readVox(bytes, warn)).toEqual(createVolume('r'));
    expect(warn).toHaveBeenCalledWith(expect.stringContaining('1 of 2'));
  });

  it('reads the first frame, skips unknown chunks and warns about omitted content', () => {
    const warn = vi.fn();
    const bytes = writeChunks([
      ['PACK', 2],
      ...SINGLE_VOXEL,
      ...createModel([1, 1, 1], [0, 0, 0, GREEN]),
      ['news', 1, 2, 3],
      ['MATL', RED, { _type: '_glass' }],
    ]);
    expect(readVox(bytes, warn)).toEqual(createVolume('r'));
    expect(warn.mock.calls).toEqual([[expect.any(String)], [expect.any(String)]]);

    const diagnostics = [];
    decodeVox(openVox(bytes), (diagnostic) => diagnostics.push(diagnostic));
    expect(diagnostics).toEqual([
      matchDiagnostic('content-omitted', '1 of 2', 'a.vox'),
      matchDiagnostic('content-omitted', 'Glass', 'a.vox'),
    ]);
  });

  it('rejects a file truncated at any length', async () => {
    const bytes = writeVox(createVolume('rg'));
    for (let length = 4; length < bytes.length; length++) {
      const diagnostic = await catchDiagnostic(() => readVox(bytes.slice(0, length)));
      expect(diagnostic).toEqual(matchDiagnostic('malformed-file', /offset \d+/));
    }
  });

  it('throws nothing but InputError if any one byte is corrupted', () => {
    const bytes = writeVox(createVolume('rg'));
    for (let offset = 0; offset < bytes.length - 1024; offset++) {
      try {
        readVox(bytes.with(offset, bytes[offset] ^ 0x83));
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
      }
    }
  });

  it.each([
    ['\x89PNG', 'malformed-file', '"VOX "'],
    ['', 'malformed-file', '"VOX "'],
    [writeChunks([]), 'malformed-file', 'model 1'],
    [writeChunks(createModel([1, 1, 1], [1, 0, 0, RED])), 'malformed-file', /1,0,0.*1x1/],
    [
      writeChunks([...SINGLE_VOXEL, createTransform(0, 1), createGroup(1, 0)]),
      'malformed-file',
      'node 0',
    ],
    [
      writeChunks([...SINGLE_VOXEL, createTransform(0, 1, { _r: '0' })]),
      'malformed-file',
      /_r.*"0"/,
    ],
    [
      writeChunks([...SINGLE_VOXEL, createTransform(0, 1, {}, { _hidden: '1' })]),
      'invalid-sample',
      'hidden',
    ],
    [writeChunks(createModel([999, 999, 999])), 'limit-exceeded', '999x999x999'],
  ])('reports the path and the invalid value (%#)', async (data, code, value) => {
    const diagnostic = await catchDiagnostic(() => decodeVox(openVox(data), vi.fn()));
    expect(diagnostic).toEqual(matchDiagnostic(code, value, 'a.vox'));
  });
});

it('readVox reads the keyframe with the lowest number, in any listing order', () => {
  const frames = ['nSHP', 1, {}, 2, 1, { _f: '5' }, 0, { _f: '0' }];
  const laterModel = createModel([1, 1, 1], [0, 0, 0, GREEN]);
  const file = writeChunks([...SINGLE_VOXEL, ...laterModel, createTransform(0, 1), frames]);
  expect(readVox(file).values).toEqual(['#ff0000']);
});
