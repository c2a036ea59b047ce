import { createDomApi } from './page/dom-api.ts';
import { renderMatrixSection } from './page/matrix-section.ts';
import type { PageData } from './page/page-data.ts';
import { createPairIndex } from './page/pair-index.ts';
import { type PageFunctions, runPage } from './page/run-page.ts';
import { renderSolverSection } from './page/solver-section.ts';
import { createSpriteSheet } from './page/sprite-sheet.ts';
import { renderTileSection } from './page/tile-section.ts';

const PAGE_FUNCTIONS: PageFunctions = {
  createDomApi,
  createPairIndex,
  createSpriteSheet,
  renderMatrixSection,
  renderSolverSection,
  renderTileSection,
};

/**
 * The source text of a report's script.
 *
 * The functions of `page/` are serialized with `toString`, which needs no build step. Each must
 * therefore refer only to its parameters, its own declarations and browser globals: not to an
 * import or a module-level value. They are linked by object key, because bundlers rename functions.
 */
export function createPageScript(data: PageData): string {
  // Text from the input reaches the script only as JSON without `<`, which cannot end the element.
  const json = JSON.stringify(data).replaceAll('<', '\\u003c');
  const properties = Object.entries(PAGE_FUNCTIONS).map(([key, source]) => `${key}: ${source}`);
  return `const data = ${json};\n(${runPage})(data, {\n${properties.join(',\n')}\n});`;
}
