const MAX_LINEAR = 0xffff;

/** The 16-bit linear value of an 8-bit sRGB channel. Rounding makes it equal on every engine. */
export function decodeSrgb(byte: number): number {
  const encoded = byte / 255;
  const linear = encoded <= 0.04045 ? encoded / 12.92 : ((encoded + 0.055) / 1.055) ** 2.4;
  return Math.round(MAX_LINEAR * linear);
}

/** The linear value, from 0 to 1, of each 8-bit sRGB value. */
export const LINEAR_BY_SRGB = /* @__PURE__ */ Float32Array.from(
  { length: 256 },
  (_, byte) => decodeSrgb(byte) / MAX_LINEAR,
);

let srgbByLinear: Uint8Array | undefined;

/** The nearest 8-bit sRGB value to `linear`, which is clamped to the range from 0 to 1. */
export function encodeSrgb(linear: number): number {
  srgbByLinear ??= createEncodingTable();
  return srgbByLinear[linear >= 1 ? MAX_LINEAR : linear > 0 ? (linear * MAX_LINEAR) | 0 : 0];
}

function createEncodingTable(): Uint8Array {
  const table = new Uint8Array(MAX_LINEAR + 1);
  for (let byte = 1; byte < 256; byte++) {
    const start = (decodeSrgb(byte - 1) + decodeSrgb(byte)) >> 1;
    table.fill(byte, start, decodeSrgb(byte + 1));
  }
  return table;
}
