/// <reference path="./pngjs-modules.d.ts" />
import { Unzlib } from 'fflate';
import pngjs from 'pngjs/browser.js';
import { inflate } from '../inflate.ts';
import { getTotalLength } from '../join-bytes.ts';
import type { PixelReader } from './pixel-reader.ts';

const { PNG }: typeof import('pngjs') = pngjs;
const PIXEL = { width: 1, height: 1, data: new Uint8Array(4) } as InstanceType<typeof PNG>;
/** pngjs accepts only its own `Buffer` class, which its browser build does not export. */
const PngBuffer = PNG.sync.write(PIXEL).constructor as BufferConstructor;

/** The browser build of pngjs does not export its stages, so the length is measured separately. */
export const readPixels: PixelReader = (stream) => {
  stream.checkLength(getTotalLength(inflate(stream.compressed, Unzlib, stream.maxLength)));
  return PNG.sync.read(PngBuffer.from(stream.bytes), { skipRescale: stream.has16BitSamples }).data;
};
