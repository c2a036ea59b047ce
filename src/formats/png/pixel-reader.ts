/** A PNG file whose size is within the limits and whose chunks are complete. */
export interface PngStream {
  /** The file, up to the end of its IEND chunk. */
  readonly bytes: Uint8Array;
  /** The contents of the IDAT chunks. */
  readonly compressed: Uint8Array;
  readonly has16BitSamples: boolean;
  /** The inflated length without interlacing. */
  readonly minLength: number;
  /** The number of bytes past which `compressed` must not be inflated. */
  readonly maxLength: number;
  /**
   * Throws unless the image's size matches this inflated length. pngjs would pad short data with
   * uninitialized memory.
   */
  checkLength(length: number): void;
}

/** Returns four samples per pixel, in the order red, green, blue, alpha. */
export type PixelReader = (stream: PngStream) => ArrayLike<number>;
