import type { Warn } from '../../core/diagnostic.ts';
import { countOccurrences } from '../../core/occurrences.ts';
import { Random } from '../../core/random.ts';
import { sumValues } from '../../core/sum.ts';
import { Grid } from '../../grid/grid.ts';
import { matchFaces } from '../../model/face-matching.ts';
import { Model } from '../../model/model.ts';
import { generate } from '../../solver/generate.ts';
import { blurField, checkRegionSize, getSampleSide, UNUSED_COUNT } from '../terrain-regions.ts';
import { groupTiles, type SideLabels } from './hexagon-sockets.ts';

/*
 * A terrain is a plain socket that some tile has on every side, such as grass or water. Most tiles
 * of a set are transitions and paths, so selection by weight alone gives a maze. The model therefore
 * takes its frequencies and its sample from a synthesized map that has regions of each terrain.
 */

const DEFAULT_REGION_SIZE = 8;
/** Multiplies the weight of a tile for each side that has another terrain than the layout. */
const MISMATCH_FACTOR = 1e-3;
/** The same for a side that crosses a boundary between terrains. */
const BOUNDARY_FACTOR = 0.1;
/** The same for a tile's first, second and each further side with a path, so that paths are long. */
const PATH_FACTORS = [0.25, 3, 0.1];

/**
 * `model` with a sample in which its terrains form regions. Terrains that no chain of tiles joins
 * may meet directly, or else one of them would fill every output.
 */
export function arrangeTerrains<T>(
  original: Model<T>,
  faceLabels: SideLabels,
  terrains: readonly string[],
  regionSize: number | undefined,
  warn: Warn,
): Model<T> {
  checkRegionSize(regionSize);
  const size = regionSize ?? DEFAULT_REGION_SIZE;
  const model = joinTerrains(original, faceLabels, terrains, warn);
  if (size === 1 || terrains.length === 0 || model.tileCount === 1) return model;
  const layout = createLayout(terrains.length, getSampleSide(size), size);
  const factors = terrains.map((terrain) => getTileFactors(faceLabels, terrain, terrains));
  const { grid: sample } = generate(
    new Model({ ...model.data, values: [...model.weights.keys()] }),
    {
      size: layout.size,
      weight: (tile, [x, y]) => factors[layout.get(x, y)][tile],
    },
  );
  if (!sample) return model;
  if (regionSize === undefined && terrains.length > 1) {
    warn({
      code: 'inferred-region-size',
      message: `Arranging ${terrains.length} terrains in regions about ${size} tiles wide.`,
      suggestion: { option: 'regionSize', value: 1 },
    });
  }
  const counts = countOccurrences(sample.values);
  const weights = model.weights.map((_, tile) => counts.get(tile) ?? UNUSED_COUNT);
  return new Model({ ...model.data, weights, samples: [sample] });
}

/** For each tile, the factor of its weight where the layout has `terrain`. */
function getTileFactors(faceLabels: SideLabels, terrain: string, terrains: readonly string[]) {
  const adjacentLabels = new Set(faceLabels.filter((labels) => labels.includes(terrain)).flat());
  return faceLabels.map((labels) => {
    let [factor, pathCount] = [1, 0];
    for (const label of labels.filter((it) => it !== terrain)) {
      const isTerrain = terrains.includes(label);
      if (isTerrain || !adjacentLabels.has(label)) factor *= MISMATCH_FACTOR;
      if (label.includes('/')) factor *= BOUNDARY_FACTOR;
      else if (!isTerrain) factor *= PATH_FACTORS[Math.min(pathCount++, PATH_FACTORS.length - 1)];
    }
    return factor;
  });
}

/** Allows two terrains to be adjacent if no chain of tiles leads from one to the other. */
function joinTerrains<T>(
  model: Model<T>,
  faceLabels: SideLabels,
  terrains: readonly string[],
  warn: Warn,
): Model<T> {
  const groups = groupTiles(faceLabels);
  const terrainGroups = groups.filter((_, tile) => terrains.includes(faceLabels[tile][0]));
  if (new Set(terrainGroups).size < 2) return model;
  const { neighborhood, tileCount, data } = model;
  const terrainPairs = matchFaces(neighborhood, tileCount, (tile, direction) =>
    terrains.includes(faceLabels[tile][direction]) ? 'terrain' : `${tile} ${direction}`,
  );
  const observed = data.observed.map((rows, direction) =>
    rows.map((row, tile) =>
      row
        .concat(terrainPairs[direction][tile].filter((it) => groups[it] !== groups[tile]))
        .sort((a, b) => a - b),
    ),
  );
  const joined = new Model({ ...data, observed });
  warn({
    code: 'invented-pairs',
    message:
      `No tile is a transition between some of the ${terrains.length} terrains, so those meet ` +
      `directly, which adds ${joined.pairCounts.observed - model.pairCounts.observed} pairs.`,
  });
  return joined;
}

/** For each cell, the terrain whose noise field is highest there. It depends on no seed. */
function createLayout(terrainCount: number, side: number, regionSize: number): Grid<number> {
  const random = new Random('terrain');
  // The more terrains compete, the smaller the region of each.
  const radius = (regionSize / 5) * Math.sqrt(Math.sqrt(terrainCount / 2));
  const fields = Array.from({ length: terrainCount }, () => {
    const noise = Float64Array.from({ length: side * side }, () => random.next());
    const field = blurField(noise, side, radius);
    const mean = sumValues(field) / field.length;
    return field.map((value) => value - mean);
  });
  return Grid.from(side, (x, y) => {
    const values = fields.map((field) => field[x + y * side]);
    return values.indexOf(Math.max(...values));
  });
}
