import { LimitError } from '../core/errors.ts';

/** Far above the depth of real documents, and far below what overflows a recursive traversal. */
const MAX_DEPTH = 256;

/** Throws a `LimitError` if `depth`, a document's nesting depth, is too large to traverse. */
export function checkDepth(depth: number): void {
  if (depth > MAX_DEPTH) throw createDepthError();
}

export function createDepthError(cause?: unknown): LimitError {
  return new LimitError(
    `The nesting depth exceeds the limit of ${MAX_DEPTH} levels. Flatten the document.`,
    { cause },
  );
}
