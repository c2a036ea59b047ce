import type { Warn } from '../../core/diagnostic.ts';
import { InputError } from '../../core/errors.ts';
import { formatQuotedList } from '../../core/quoted-list.ts';
import type { Grid } from '../../grid/grid.ts';
import { type CellPart, parseCell } from '../map/cell.ts';
import { CellGridBuilder } from '../map/cell-grid-builder.ts';
import { isLayerSelected } from '../map/layer-selection.ts';
import { memoize } from '../map/memoize.ts';
import { createUniqueName } from '../map/names.ts';
import { findChild, getNumber, type TiledElement, withAttributes } from './element.ts';
import { GID_FLIP_MULTIPLIER } from './layer-data.ts';
import { type Layer, listLayers, listTileLayers } from './layers.ts';
import { getOrientation, getStagger } from './orientation.ts';
import { checkLayerCellCount, resolveGid, type TiledMap, type TilesetEntry } from './tiled-map.ts';
import type { Tileset } from './tileset.ts';

/**
 * The union of the layers and tile sets of a job's input maps, which the output also has. Converts
 * maps to grids of cells and back.
 */
export class MapTemplate {
  #root: TiledElement;
  /** Keyed by the name used in cells: the tile set's own, with a suffix if another has it too. */
  readonly #tilesets = new Map<string, TilesetEntry>();
  readonly #layerNames: readonly string[] | undefined;

  /** The output takes its settings from `map`. `layerNames` selects the layers that form a cell. */
  constructor(map: TiledMap, layerNames?: readonly string[]) {
    this.#root = map.root;
    this.#layerNames = layerNames;
    this.#registerTilesets(map);
  }

  get root(): TiledElement {
    return this.#root;
  }

  /** The tile sets, by the name that cells use. */
  get tilesets(): Map<string, Tileset> {
    return new Map(this.#tilesets.entries().map(([name, { tileset }]) => [name, tileset]));
  }

  getTileset(part: CellPart): Tileset {
    const entry = this.#tilesets.get(part.tileset ?? '');
    if (entry) return entry.tileset;
    throw new InputError(
      `Unknown tile set "${part.tileset}"; the input maps have ${formatQuotedList([...this.#tilesets.keys()]) || 'none'}.`,
      { code: 'unknown-value' },
    );
  }

  /** Converts `map` to cells, and adds its new tile sets and selected layers to the template. */
  toCells(map: TiledMap, warn: Warn): Grid<string> {
    const [actual, expected] = [describeGeometry(map.root), describeGeometry(this.#root)];
    if (actual !== expected) {
      throw new InputError(
        `All maps must have the same geometry; this map is ${actual} and the first is ${expected}.`,
        { code: 'invalid-sample' },
      );
    }
    const tilesetNames = this.#registerTilesets(map);
    const builder = new CellGridBuilder(map.size);
    const omittedPaths: string[] = [];
    for (const layer of listLayers(map.root)) {
      const gids = map.gids.get(layer.element);
      if (!gids || !isLayerSelected(layer, this.#layerNames)) {
        if (gids?.some(Boolean) || findChild(layer.element, 'object'))
          omittedPaths.push(layer.path);
        continue;
      }
      this.#registerLayer(layer, warn);
      const getPart = memoize((gid: number): CellPart => {
        const { tileset, id, flips } = resolveGid(map, gid);
        return { layer: layer.path, tileset: tilesetNames.get(tileset), id, flips };
      });
      gids.forEach((gid, cellIndex) => {
        if (gid % GID_FLIP_MULTIPLIER) builder.addPart(cellIndex, getPart(gid));
      });
    }
    if (omittedPaths.length > 0) {
      warn({
        code: 'content-omitted',
        message:
          `The output omits the contents of ${formatQuotedList(omittedPaths)}. Only tile layers are ` +
          'learned: the visible ones, or those in `layers`.',
        path: map.root.baseFile?.path,
      });
    }
    return builder.toGrid();
  }

  toMap({ size, values }: Grid<string>): TiledMap {
    const getParts = memoize(parseCell);
    const firstGids = this.#assignFirstGids([...new Set(values)].flatMap(getParts));
    const layers = listTileLayers(this.#root);
    checkLayerCellCount(size, layers.length);
    const gids = layers.map(({ element, path }) => {
      const getGid = memoize((cell: string) => {
        const part = getParts(cell).find(({ layer }) => layer === path);
        if (!part) return 0;
        const firstGid = firstGids.get(this.getTileset(part)) ?? 0;
        return part.flips * GID_FLIP_MULTIPLIER + firstGid + part.id;
      });
      const layerGids = new Uint32Array(values.length).map((_, index) => getGid(values[index]));
      return [element, layerGids] as const;
    });
    const tilesets = [...firstGids].map(([tileset, firstGid]) => ({ tileset, firstGid }));
    return { root: this.#root, size, tilesets, gids: new Map(gids) };
  }

  /**
   * Games refer to tiles by GID, so a tile set keeps its first GID unless that is within the range
   * of an earlier tile set.
   */
  #assignFirstGids(usedParts: readonly CellPart[]): Map<Tileset, number> {
    const firstGids = new Map<Tileset, number>();
    let nextFreeGid = 1;
    for (const [name, { tileset, firstGid }] of this.#tilesets) {
      const assignedGid = Math.max(nextFreeGid, firstGid);
      firstGids.set(tileset, assignedGid);
      const idLimit = usedParts
        .filter((part) => part.tileset === name)
        .reduce((limit, { id }) => Math.max(limit, id + 1), tileset.idLimit || 1);
      nextFreeGid = assignedGid + idLimit;
    }
    return firstGids;
  }

  /** Adds the new tile sets of `map`. Returns the name used in cells for each of its tile sets. */
  #registerTilesets(map: TiledMap): Map<Tileset, string> {
    const names = new Map<Tileset, string>();
    for (const entry of map.tilesets) {
      const { tileset } = entry;
      const name = createUniqueName(tileset.name, (candidate) => {
        const registered = this.#tilesets.get(candidate)?.tileset ?? tileset;
        const isDifferent = registered !== tileset && !registered.isEquivalentTo(tileset);
        return isDifferent || [...names.values()].includes(candidate);
      });
      this.#tilesets.getOrInsert(name, entry);
      names.set(tileset, name);
    }
    return names;
  }

  /** Adds a tile layer that the template lacks as its top layer, outside any group. */
  #registerLayer({ path, element }: Layer, warn: Warn): void {
    const root = this.#root;
    if (listTileLayers(root).some((layer) => layer.path === path)) return;
    warn({
      code: 'layer-added',
      message: `The first map has no layer "${path}", so it is added as the top layer of the output.`,
      path: element.baseFile?.path,
    });
    const id = getNumber(root, 'nextlayerid', 0);
    const layer = withAttributes(element, { name: path, id: id ? `${id}` : undefined });
    this.#root = {
      ...withAttributes(root, { nextlayerid: id ? `${id + 1}` : undefined }),
      children: [...root.children, layer],
    };
  }
}

/** The orientation, cell size and stagger. Maps are compatible if their descriptions are equal. */
function describeGeometry(map: TiledElement): string {
  const stagger = getStagger(map);
  const staggerText =
    stagger && `, ${stagger.shifted} ${stagger.axis === 'y' ? 'rows' : 'columns'} shifted`;
  const cellSize = `${getNumber(map, 'tilewidth')}x${getNumber(map, 'tileheight')}`;
  return `${getOrientation(map)} (${cellSize} cells${staggerText ?? ''})`;
}
