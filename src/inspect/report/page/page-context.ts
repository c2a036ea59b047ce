import type { DomApi } from './dom-api.ts';
import type { PageData } from './page-data.ts';
import type { PairIndex } from './pair-index.ts';
import type { SpriteSheet } from './sprite-sheet.ts';

/** The dependencies of each section of the page, which it cannot import. */
export interface PageContext {
  readonly data: PageData;
  readonly dom: DomApi;
  readonly sprites: SpriteSheet;
  readonly pairs: PairIndex;
}
