import { LimitError } from '../core/errors.ts';

/** A parsed document takes many times the memory of its text, so elements are counted first. */
const MAX_ELEMENT_COUNTS = {
  /** Slightly more than the cells of the largest grid, to allow for line endings or a header. */
  characters: 34_000_000,
  values: 34_000_000,
  /** A parsed XML tag takes about 600 bytes. */
  tags: 1_000_000,
};

/** Throws a `LimitError` if a document has too many elements of one `kind` to be parsed. */
export function checkElementCount(count: number, kind: keyof typeof MAX_ELEMENT_COUNTS): void {
  const maxCount = MAX_ELEMENT_COUNTS[kind];
  if (count <= maxCount) return;
  throw new LimitError(
    `A file may contain at most ${maxCount.toLocaleString('en')} ${kind}; found ` +
      `${count.toLocaleString('en')}. Use a smaller file.`,
  );
}

/** The number of occurrences of `character`, a single UTF-16 code unit, in `text`. */
export function countCharacter(character: string, text: string): number {
  const firstIndex = text.indexOf(character);
  if (firstIndex < 0) return 0;
  const codeUnit = character.charCodeAt(0);
  let count = 0;
  for (let index = firstIndex; index < text.length; index++) {
    if (text.charCodeAt(index) === codeUnit) count++;
  }
  return count;
}
