import { expect, it } from 'vitest';
import { channelsOf, TRANSPARENT } from '../../src/render/color.ts';
import { isometric } from '../../src/render/isometric.ts';
import { createRandomVolume, createVolume } from '../formats/volumes.ts';

/** The channels of the pixel at normalized coordinates `x` and `y`. */
const sampleChannels = (image, x, y) =>
  channelsOf(image.get(Math.floor(x * image.width), Math.floor(y * image.height)));

it('isometric shades the top face brightest, then the south face, then the east face', () => {
  const image = isometric(createVolume('r'));
  const [top, south, east] = [
    sampleChannels(image, 0.5, 0.2),
    sampleChannels(image, 0.25, 0.6),
    sampleChannels(image, 0.75, 0.6),
  ];
  expect(top).toEqual([255, 0, 0, 255]);
  expect(south[0]).toBeLessThan(top[0]);
  expect(east[0]).toBeLessThan(south[0]);
  expect(image.get(0, 0)).toBe(TRANSPARENT);
});

it('isometric projects northeast to the right and southwest to the left', () => {
  const image = isometric(createVolume('.r/g.'));
  expect(sampleChannels(image, 0.8, 0.4)[1]).toBe(0);
  expect(sampleChannels(image, 0.8, 0.4)[0]).toBeGreaterThan(0);
  expect(sampleChannels(image, 0.2, 0.4)[1]).toBeGreaterThan(0);
});

it.each([[[3, 2, 2]], [[70, 50, 3]], [[400, 9, 2]]])(
  'isometric leaves no gaps in a solid box of size %j',
  (size) => {
    const rows = isometric(createRandomVolume(size, 'rg'))
      .map((color) => (color === TRANSPARENT ? ' ' : '#'))
      .rows();
    expect(rows.filter((row) => !/^ *#+ *$/.test(row.join('')))).toEqual([]);
  },
);

it('isometric renders an empty volume as transparent', () => {
  expect(new Set(isometric(createVolume('..', '..')).values)).toEqual(new Set([TRANSPARENT]));
});
