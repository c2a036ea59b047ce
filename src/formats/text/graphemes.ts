/** Latin letters, punctuation and symbols, which are in NFC and form no cluster with each other. */
const SINGLE_UNIT_TEXT = /^[ -\u02ff\u2010-\u2027\u2190-\u2328\u232b-\u27bf]*$/;

/** Created on demand, because loading its data is slow. */
let segmenter: Intl.Segmenter | undefined;

/** The extended grapheme clusters of `text`, in NFC. */
export function splitGraphemes(text: string): string[] {
  if (SINGLE_UNIT_TEXT.test(text)) return text.split('');
  segmenter ??= new Intl.Segmenter('en');
  return Array.from(segmenter.segment(text.normalize()), ({ segment }) => segment);
}
