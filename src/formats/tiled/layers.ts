import type { SelectableLayer } from '../map/layer-selection.ts';
import { createUniqueName } from '../map/names.ts';
import { getNumber, type TiledElement } from './element.ts';

/** A tile, object or image layer. Its `path` is unique among the layers of its kind. */
export interface Layer extends SelectableLayer {
  readonly element: TiledElement;
  /** The groups that contain it, outermost first. */
  readonly ancestors: readonly TiledElement[];
}

/** Every layer of the map `root` except groups, from bottom to top. */
export function listLayers(root: TiledElement): Layer[] {
  const usedKeys = new Set<string>();
  const visitGroup = (group: TiledElement, ancestors: readonly TiledElement[]): Layer[] =>
    group.children.flatMap((element) => {
      const elements = [...ancestors, element];
      if (element.name === 'group') return visitGroup(element, elements);
      if (!isLayerElement(element)) return [];
      const names = elements.map(({ attributes }) => attributes.name ?? '');
      const path = createUniqueName(names.join('/'), (name) =>
        usedKeys.has(`${element.name} ${name}`),
      );
      usedKeys.add(`${element.name} ${path}`);
      const isVisible = elements.every((layer) => getNumber(layer, 'visible', 1) !== 0);
      return [{ element, ancestors, path, isVisible }];
    });
  return visitGroup(root, []);
}

/** The tile layers of the map `root`, from bottom to top. */
export function listTileLayers(root: TiledElement): Layer[] {
  return listLayers(root).filter(({ element }) => element.name === 'layer');
}

/** Whether `element` is a layer of any kind, including a group. */
export function isLayerElement({ name }: TiledElement): boolean {
  return ['layer', 'objectgroup', 'imagelayer', 'group'].includes(name);
}
