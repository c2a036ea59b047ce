import { findChild, getNumber, type TiledElement, withAttributes } from './element.ts';
import { isLayerElement } from './layers.ts';
import { countSheetTiles } from './tileset.ts';

/*
 * Tiled always writes some attributes that its own reader treats as optional, and other readers,
 * such as pytiled_parser, require them. Samples from older versions or other tools may lack them.
 */

/** A copy of the `<map>` with defaults for its missing required attributes. */
export function completeMapAttributes(map: TiledElement): TiledElement {
  return withDefaults(map, {
    orientation: 'orthogonal',
    renderorder: 'right-down',
    nextlayerid: `${findMaxLayerId(map) + 1}`,
    nextobjectid: '1',
  });
}

/**
 * A copy of an embedded `<tileset>` with `columns` and `tilecount`, if they are missing and follow
 * from the declared image size. A reference to an external tile set is returned unchanged.
 */
export function completeTilesetAttributes(tileset: TiledElement): TiledElement {
  if (tileset.attributes.source) return tileset;
  const sheet = findChild(tileset, 'image');
  if (!sheet) {
    const tileCount = tileset.children.filter(({ name }) => name === 'tile').length;
    return withDefaults(tileset, { tilecount: `${tileCount}`, columns: '0' });
  }
  const [margin, spacing] = ['margin', 'spacing'].map((key) =>
    Number(tileset.attributes[key] ?? 0),
  );
  const [columnCount, rowCount] = ['width', 'height'].map((key) =>
    countSheetTiles(
      Number(sheet.attributes[key]),
      Number(tileset.attributes[`tile${key}`]),
      margin,
      spacing,
    ),
  );
  if (!Number.isFinite(columnCount * rowCount)) return tileset;
  return withDefaults(tileset, {
    tilecount: `${columnCount * rowCount}`,
    columns: `${columnCount}`,
  });
}

function withDefaults(element: TiledElement, defaults: Record<string, string>): TiledElement {
  const missing = Object.entries(defaults).filter(([key]) => !element.attributes[key]);
  return withAttributes(element, Object.fromEntries(missing));
}

/** The largest id of the layers and groups in `parent`, or 0 if none has an id. */
function findMaxLayerId(parent: TiledElement): number {
  return parent.children
    .filter(isLayerElement)
    .reduce((max, layer) => Math.max(max, getNumber(layer, 'id', 0), findMaxLayerId(layer)), 0);
}
