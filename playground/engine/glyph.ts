import { type Art, fromRgba } from '../../src/formats/index.ts';
import { InputError } from '../../src/index.ts';
import { getSwatchColor } from '../../src/render/false-color.ts';

const GLYPH_WIDTH = 12;
const GLYPH_HEIGHT = 20;
const BOX_DRAWING_CHARACTER = /[\u2500-\u257f]/;

/** Renders `character` as a terminal cell, in a hue derived from the character. */
export function renderGlyph(character: string): Art {
  const context = new OffscreenCanvas(GLYPH_WIDTH, GLYPH_HEIGHT).getContext('2d');
  if (!context) {
    throw new InputError('Text samples need a browser that has a 2D canvas in workers.', {
      code: 'unsupported-feature',
    });
  }
  context.fillStyle = '#14161f';
  context.fillRect(0, 0, GLYPH_WIDTH, GLYPH_HEIGHT);
  // Box-drawing characters share one color, so that a line reads as continuous.
  context.fillStyle = BOX_DRAWING_CHARACTER.test(character)
    ? '#d9dcea'
    : `oklch(from ${getSwatchColor(character)} 0.8 0.13 h)`;
  context.font = `${GLYPH_HEIGHT}px monospace`;
  context.textAlign = 'center';
  context.fillText(character, GLYPH_WIDTH / 2, 0.8 * GLYPH_HEIGHT);
  const { data } = context.getImageData(0, 0, GLYPH_WIDTH, GLYPH_HEIGHT);
  return fromRgba([GLYPH_WIDTH, GLYPH_HEIGHT], data);
}
