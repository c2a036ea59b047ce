import { countOccurrences, findMostFrequent } from '../core/occurrences.ts';
import { toBoundaryFlags } from '../grid/side.ts';
import { getVolume, type Vector } from '../grid/vector.ts';
import type { Model } from '../model/model.ts';
import { OutputMapping } from '../model/output-mapping.ts';
import { getBorderFlags } from '../search/borders.ts';
import { AssemblyRules } from './assembly-rules.ts';
import { canFit, findParts, type Part } from './parts.ts';
import { getBackgroundTile, type TileVolume } from './tile-volume.ts';

/** The samples of a model as parts that stand in a background: flat ground, water or nothing. */
export interface Scene {
  readonly rules: AssemblyRules;
  readonly samples: readonly SceneSample[];
}

export interface SceneSample extends TileVolume {
  /** In descending order of cell count. */
  readonly parts: readonly Part[];
}

const scenes = new WeakMap<Model<unknown>, Scene | undefined>();

/** The scene of `model`, or `undefined` unless it has ground and a background encloses its samples. */
export function getScene(model: Model<unknown>): Scene | undefined {
  return scenes.getOrInsertComputed(model, createScene);
}

/** Whether `assemble` accepts `model`, and an output of `size` has room for one of its samples. */
export function canAssemble(model: Model<unknown>, size: Vector): boolean {
  const { waveSize } = new OutputMapping(size, model.window, 'none');
  const hasRoom = ({ parts }: SceneSample) => parts.every((part) => canFit(part, waveSize));
  const scene = getScene(model);
  if (!scene?.samples.some(hasRoom)) return false;
  const { rules } = scene;
  return rules
    .listLayerDomains(waveSize[2])
    .every((isAllowed, z) => isAllowed[getBackgroundTile(rules.background, z)]);
}

function createScene(model: Model<unknown>): Scene | undefined {
  const { borders } = model.data;
  if (Math.min(...model.window) < 2 || model.samples.length === 0 || !borders?.only.down) return;
  if (getBorderFlags(borders) & ~toBoundaryFlags(['down', 'up'])) return;
  const volumes = model.samples.map(({ size, values }) => ({
    size,
    tiles: new Int16Array(values),
  }));
  const background = findBackground(model, volumes);
  if (!background) return;
  const rules = new AssemblyRules(model, background);
  const samples: SceneSample[] = [];
  for (const volume of volumes) {
    const parts = findParts(volume, rules);
    // A tile that occurs only in the top layer is confined to it, so no object may reach there.
    if (!parts?.length || !parts.every((part) => canFit(part, volume.size))) return;
    samples.push({ ...volume, parts });
  }
  return { rules, samples };
}

/** The most frequent column on the boundary that is flat ground, or nothing, under a uniform top. */
function findBackground(
  { window, patterns, tileCount }: Model<unknown>,
  volumes: readonly TileVolume[],
): Int16Array | undefined {
  const length = getVolume(window);
  const markConstantRuns = (runLength: number) =>
    Uint8Array.from({ length: tileCount }, (_, tile) => {
      for (let offset = 0, start = tile * length; offset < length; offset++) {
        if (patterns[start + offset] !== patterns[start + offset - (offset % runLength)]) return 0;
      }
      return 1;
    });
  const isLayered = markConstantRuns(window[0] * window[1]);
  const isUniform = markConstantRuns(length);
  const columns: string[] = [];
  for (const { size, tiles } of volumes) {
    const area = size[0] * size[1];
    for (let start = 0; start < area; start++) {
      let top = start + tiles.length - area;
      if (!isOnBoundary(start, size) || !isUniform[tiles[top]]) continue;
      while (top >= area && tiles[top - area] === tiles[top]) top -= area;
      const column: number[] = [];
      for (let cell = start; cell <= top && isLayered[tiles[cell]]; cell += area) {
        column.push(tiles[cell]);
      }
      if (start + column.length * area > top) columns.push(`${column}`);
    }
  }
  if (columns.length === 0) return undefined;
  return Int16Array.from(findMostFrequent(countOccurrences(columns))[0].split(','), Number);
}

function isOnBoundary(column: number, [width, height]: Vector): boolean {
  const [x, y] = [column % width, Math.floor(column / width)];
  return x === 0 || y === 0 || x === width - 1 || y === height - 1;
}
