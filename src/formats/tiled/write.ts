import type { Target } from '../file.ts';
import { getChildren, type TiledElement, withAttributes } from './element.ts';
import { rebasePaths } from './file-references.ts';
import { encodeGids } from './layer-data.ts';
import { isLayerElement } from './layers.ts';
import { completeMapAttributes, completeTilesetAttributes } from './required-attributes.ts';
import type { TiledMap } from './tiled-map.ts';

/** The version of the TMX and TMJ formats that is written. */
const FORMAT_VERSION = '1.10';
/** The release of Tiled whose output and rendering are reproduced. Some readers require one. */
const TILED_VERSION = '1.10.2';

/** The root element of `map` as a finite map stored at `target`. Object layers are emptied. */
export function buildOutputDocument(map: TiledMap, target: Target): TiledElement {
  const { root, size, tilesets, gids } = map;
  const dimensions = { width: `${size[0]}`, height: `${size[1]}` };
  const replaceContents = (layer: TiledElement): TiledElement => {
    if (layer.name === 'group') return { ...layer, children: layer.children.map(replaceContents) };
    const layerGids = gids.get(layer);
    const properties = getChildren(layer, 'properties');
    if (!layerGids)
      return layer.name === 'objectgroup' ? { ...layer, children: properties } : layer;
    return {
      ...withAttributes(layer, dimensions),
      children: [...properties, encodeGids(layerGids, size[0])],
    };
  };
  const tilesetElements = tilesets.map(({ tileset, firstGid }) =>
    withAttributes(completeTilesetAttributes(tileset.mapElement), { firstgid: `${firstGid}` }),
  );
  // `<editorsettings>` is omitted: it contains the export path of the sample.
  const layers = root.children.filter(isLayerElement);
  const changes = {
    ...dimensions,
    infinite: '0',
    version: FORMAT_VERSION,
    tiledversion: TILED_VERSION,
  };
  const children = [
    ...getChildren(root, 'properties').map(clearObjectReferences),
    ...tilesetElements,
    ...layers.map(replaceContents).map(clearObjectReferences),
  ];
  return rebasePaths({ ...withAttributes(completeMapAttributes(root), changes), children }, target);
}

/** A deep copy with every object property set to 0 (no object), as the output has no objects. */
function clearObjectReferences(element: TiledElement): TiledElement {
  if (element.attributes.type === 'object') return withAttributes(element, { value: '0' });
  return { ...element, children: element.children.map(clearObjectReferences) };
}
