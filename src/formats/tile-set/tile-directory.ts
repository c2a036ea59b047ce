import type { Warn } from '../../core/diagnostic.ts';
import { InputError } from '../../core/errors.ts';
import { SQUARE } from '../../grid/cell-shape.ts';
import { Palette } from '../../grid/palette.ts';
import type { Symmetry } from '../../grid/symmetry.ts';
import type { Vector } from '../../grid/vector.ts';
import { listModuleCells, splitArt } from '../../model/author/footprint.ts';
import { VariantTable } from '../../model/author/variant-table.ts';
import { matchNearEdges } from '../../model/learn/edge-classes.ts';
import { matchEdges } from '../../model/learn/overlap-matching.ts';
import { Model } from '../../model/model.ts';
import { listOrientations, type Variant } from '../../model/variant.ts';
import type { Art } from '../../render/art.ts';
import { TRANSPARENT } from '../../render/color.ts';
import type { Adjacency } from '../../search/propagation/compiled-rules.ts';
import { Neighborhood, type Neighbors } from '../../topology/neighborhood.ts';
import { getBaseName, type InputFile, removeExtension } from '../file.ts';
import { isImageFile } from '../image-formats.ts';
import { readArt } from '../inputs.ts';
import { isArtFile } from '../registry.ts';
import type { RuleSource } from '../source.ts';
import { inferEdgeTolerance } from './edge-tolerance.ts';
import { inferModuleSizes } from './module-sizes.ts';
import { lacksEmptyTile, resolveStacking, type StackingOptions } from './stacking.ts';
import { createVariantSource } from './variant-source.ts';

interface TileDirectoryOptions<S> extends StackingOptions<S> {
  readonly symmetry?: Symmetry;
  readonly neighbors?: Neighbors;
  readonly edgeTolerance?: number;
}

/** The default number of layers of voxel tiles that stack. */
const STACK_DEPTH = 8;
const EMPTY_NAME = 'empty';

/** The art of each file in `inputs`, which are files or directories, by the name of its tile. */
export async function readTileFiles(
  inputs: readonly InputFile[],
  warn: Warn,
): Promise<Map<string, Art>> {
  const artByName = new Map<string, Art>();
  for (const file of listTileFiles(inputs)) {
    const stem = removeExtension(getBaseName(file.path));
    artByName.set(artByName.has(stem) ? file.path : stem, await readArt(file, warn));
  }
  return artByName;
}

/**
 * A tile set in which two tiles are allowed adjacent if their touching edges are equal, within
 * `edgeTolerance`, and the options that were inferred for it.
 */
export function createEdgeMatchedSource<S extends string>(
  artByName: ReadonlyMap<string, Art>,
  options: TileDirectoryOptions<S>,
  warn: Warn,
): { source: RuleSource<Variant<string>>; inferred: TileDirectoryOptions<S> } {
  const sizes = inferModuleSizes(artByName, warn);
  const { model, ...inferred } = matchTiles(artByName, sizes, options, warn);
  if (model.neighborhood.dimensions === 2) return { source: createVariantSource(model), inferred };
  const { empty = EMPTY_NAME, ground } = options;
  if (ground !== false && !artByName.has(empty) && empty === EMPTY_NAME && lacksEmptyTile(model)) {
    warn({
      code: 'inferred-empty',
      message: `No file is empty, so the tile "${empty}" is added as the air above the ground.`,
      suggestion: { option: 'ground', value: false },
    });
    const air = (model.valueAt(0).art as Art).map(() => TRANSPARENT);
    const tiles = new Map([...artByName, [empty, air]]);
    const result = createEdgeMatchedSource(tiles, { ...options, ...inferred }, warn);
    return { ...result, inferred: { ...inferred, ...result.inferred } };
  }
  const stacking = resolveStacking(model, options, warn);
  const isFlat = model.allowed[model.neighborhood.indexOf('up')]?.every((it) => it.length === 0);
  const moduleDepths = Array.from(sizes.values(), (size) => size[2] + 2);
  const depth = isFlat && !options.allow ? 1 : Math.max(STACK_DEPTH, ...moduleDepths);
  return {
    source: createVariantSource(stacking.model, depth),
    inferred: { ...inferred, ...stacking.options },
  };
}

/** An image in a directory of voxel models is a preview or a palette, and is skipped. */
function listTileFiles(inputs: readonly InputFile[]): InputFile[] {
  const files = inputs.flatMap((input) => {
    const entries = input.entries()?.filter(isArtFile);
    const volumes = entries?.filter((entry) => !isImageFile(entry)) ?? [];
    return volumes.length > 1 ? volumes : (entries ?? [input]);
  });
  const { path } = inputs[0];
  if (files.length === 0) {
    throw new InputError('The directory contains no tile images or voxel models.', {
      code: 'invalid-sample',
      path,
    });
  }
  if (files.length === 1 && files[0] === inputs[0]) {
    throw new InputError('A single file is read as a tile sheet, which requires a tile size.', {
      code: 'missing-option',
      path,
      suggestion: { option: 'tile' },
    });
  }
  return files;
}

/** Voxel tiles are rotated and mirrored by default if some side has no match without that. */
function matchTiles(
  artByName: ReadonlyMap<string, Art>,
  sizes: ReadonlyMap<string, Vector>,
  options: TileDirectoryOptions<string>,
  warn: Warn,
): { model: Model<Variant<string>>; edgeTolerance: number; symmetry?: Symmetry } {
  const orientations = listOrientations(options.symmetry ?? 'none');
  const modules = Array.from(artByName, ([name, whole]) => {
    const cells = listModuleCells({ size: sizes.get(name) }, name);
    const art = splitArt(whole, cells, name);
    return { name, cells, art, orientations, stabilizers: [0], weight: 1 };
  });
  const { width, height, depth } = modules[0].art[0];
  const neighborhood = Neighborhood.of(options.neighbors, depth > 1 ? 3 : 2);
  const table = new VariantTable(modules, SQUARE, neighborhood);
  // The parts of modules can look like one another, or like other tiles.
  const distinctArt = new Palette<Art>();
  const artIds = table.values.map(({ art }) => distinctArt.add(art as Art));
  const tiles = distinctArt.values;
  const edgeTolerance = options.edgeTolerance ?? inferEdgeTolerance(tiles, neighborhood, warn);
  const matches =
    edgeTolerance === 0
      ? matchEdges(tiles, neighborhood)
      : matchNearEdges(tiles, neighborhood, edgeTolerance);
  const model = new Model(table.toModelData(expandAdjacency(matches, artIds)));
  const hasUnmatchedSide = model.allowed.some(
    (rows, direction) =>
      neighborhood.offsets[direction][2] === 0 && rows.some((row) => row.length === 0),
  );
  if (options.symmetry || depth === 1 || width !== height || !hasUnmatchedSide) {
    return { model, edgeTolerance };
  }
  warn({
    code: 'inferred-symmetry',
    message: 'Some sides have no match as they are drawn, so the tiles are rotated and mirrored.',
    suggestion: { option: 'symmetry', value: 'none' },
  });
  const symmetry = 'all';
  return { ...matchTiles(artByName, sizes, { ...options, symmetry }, warn), symmetry };
}

/** The adjacency of tiles, from that of their art. Tiles with one row of `matches` share a row. */
function expandAdjacency(matches: Adjacency, artIds: readonly number[]): Adjacency {
  const tilesByArt = Map.groupBy(artIds.keys(), (tile) => artIds[tile]);
  const expandRow = (row: readonly number[]) =>
    row.flatMap((id) => tilesByArt.get(id) ?? []).sort((a, b) => a - b);
  const rowsByMatches = new Map<readonly number[], number[]>();
  return matches.map((rows) =>
    artIds.map((id) => rowsByMatches.getOrInsertComputed(rows[id], expandRow)),
  );
}
