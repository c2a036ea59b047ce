import { LimitError } from '../core/errors.ts';

/** V8 reports a failed allocation as a `RangeError` that only its message identifies. */
const ALLOCATION_MESSAGE =
  /allocation failed|out of memory|maximum size exceeded|invalid (string|array( buffer)?) length|invalid typed array length: \d/i;
const ALLOCATION_CODES = [
  'ENOMEM',
  'ERR_BUFFER_TOO_LARGE',
  'ERR_MEMORY_ALLOCATION_FAILED',
  'ERR_STRING_TOO_LONG',
  'ERR_WORKER_INIT_FAILED',
  'ERR_WORKER_OUT_OF_MEMORY',
];

/** Whether `error` or its cause is a failed allocation. Decoders wrap one as a malformed file. */
export function isAllocationFailure(error: unknown): boolean {
  return [error, Object(error).cause].some((candidate) => {
    if (!(candidate instanceof Error)) return false;
    const { name, message, code = '' } = candidate as NodeJS.ErrnoException;
    // In a decoder, an invalid length comes from a corrupt header.
    const isCorruption = candidate !== error && /^invalid .*array/i.test(message);
    return (
      ALLOCATION_CODES.includes(code) ||
      (name === 'RangeError' && ALLOCATION_MESSAGE.test(message) && !isCorruption)
    );
  });
}

export function createOutOfMemoryError(cause?: unknown): LimitError {
  return new LimitError(
    'There is not enough memory. Reduce `size`, `scale` or `workers`; or, for a smaller model, ' +
      '`window`, `symmetry`, `colors` or the size of the input.',
    { cause },
  );
}
