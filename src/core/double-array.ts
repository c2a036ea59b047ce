/** A copy of `array` with twice the length. */
export function doubleArray(array: Int32Array): Int32Array<ArrayBuffer> {
  const doubled = new Int32Array(2 * array.length);
  doubled.set(array);
  return doubled;
}
