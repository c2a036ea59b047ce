/* The correspondence between TMX elements and TMJ keys, shared by both directions of conversion. */

export type JsonObject = Record<string, unknown>;

/** For each JSON array key: the TMX name of its items, and of their wrapper element if any. */
export const ARRAY_ELEMENTS = new Map<string, readonly [itemName: string, wrapperName?: string]>([
  ['tilesets', ['tileset']],
  ['tiles', ['tile']],
  ['objects', ['object']],
  ['colors', ['wangcolor']],
  ['cornercolors', ['wangcornercolor']],
  ['edgecolors', ['wangedgecolor']],
  ['wangtiles', ['wangtile']],
  ['animation', ['frame', 'animation']],
  ['wangsets', ['wangset', 'wangsets']],
  ['terrains', ['terrain', 'terraintypes']],
]);

/** For each TMX layer element, the layer's JSON `type`. */
export const LAYER_TYPES = new Map([
  ['layer', 'tilelayer'],
  ['group', 'group'],
  ['objectgroup', 'objectgroup'],
  ['imagelayer', 'imagelayer'],
]);

/** Each attribute of `<image>` with its JSON key, which is stored on the parent object. */
export const IMAGE_KEYS = Object.entries({
  source: 'image',
  width: 'imagewidth',
  height: 'imageheight',
  trans: 'transparentcolor',
});

/** Elements that JSON stores as a nested object under the same name. */
export const OBJECT_ELEMENTS = ['tileoffset', 'grid', 'transformations', 'objectgroup', 'text'];
/** Empty elements that JSON stores as `true`. */
export const BOOLEAN_ELEMENTS = ['ellipse', 'point', 'capsule'];
/** Elements whose `points` attribute JSON stores as an array of `{ x, y }`. */
export const POINT_LIST_ELEMENTS = ['polygon', 'polyline'];
