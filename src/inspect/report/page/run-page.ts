import type { createDomApi } from './dom-api.ts';
import type { renderMatrixSection } from './matrix-section.ts';
import type { PageData } from './page-data.ts';
import type { createPairIndex } from './pair-index.ts';
import type { renderSolverSection } from './solver-section.ts';
import type { createSpriteSheet } from './sprite-sheet.ts';
import type { renderTileSection } from './tile-section.ts';

/** The other functions of this directory, which `runPage` receives in place of imports. */
export interface PageFunctions {
  readonly createDomApi: typeof createDomApi;
  readonly createPairIndex: typeof createPairIndex;
  readonly createSpriteSheet: typeof createSpriteSheet;
  readonly renderMatrixSection: typeof renderMatrixSection;
  readonly renderSolverSection: typeof renderSolverSection;
  readonly renderTileSection: typeof renderTileSection;
}

/** The entry point of a report's script. Renders every section once the sprite sheet is decoded. */
export function runPage(data: PageData, functions: PageFunctions): Promise<void> {
  const dom = functions.createDomApi();
  const image = dom.createElement('img', { src: `data:image/png;base64,${data.sheet}` });
  return image.decode().then(() => {
    const sprites = functions.createSpriteSheet(image, data.columns);
    const context = { data, dom, sprites, pairs: functions.createPairIndex(data) };
    if (data.solver) functions.renderSolverSection(context, data.solver);
    const centerMatrixOnTile = functions.renderMatrixSection(context);
    functions.renderTileSection(context, centerMatrixOnTile);
  });
}
