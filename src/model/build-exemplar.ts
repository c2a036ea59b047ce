import type { PackedLists } from '../core/packed-lists.ts';
import type { Grid } from '../grid/grid.ts';
import { NONE } from '../search/propagation/trail.ts';
import type { Exemplar } from '../search/synthesis/exemplar.ts';
import type { Neighborhood } from '../topology/neighborhood.ts';
import type { Model } from './model.ts';
import { createContextStencil, createWindowStencil, findBasis } from './stencils.ts';
import { assignTileGroups } from './tile-groups.ts';
import { findUnboundedTiles } from './unbounded-tiles.ts';

/** The farthest that a stencil reaches along an axis: 2 steps along each of two diagonals. */
const STENCIL_REACH = 4;

/** The total variation distance between the thirds of a stratified sample. */
const MIN_STRATA_DISTANCE = 0.7;

const exemplarsByModel = new WeakMap<Model<unknown>, Exemplar | undefined>();

/** The samples of `model` for the search, built on first use. `undefined` if it has none. */
export function getExemplar(model: Model<unknown>): Exemplar | undefined {
  return exemplarsByModel.getOrInsertComputed(model, buildExemplar);
}

function buildExemplar(model: Model<unknown>): Exemplar | undefined {
  const { samples, neighborhood, rules, tileCount } = model;
  const basis = findBasis(neighborhood);
  if (samples.length === 0 || !basis) return undefined;
  const { tiles, strides, sourcesBySample: positions } = layOutSamples(samples, neighborhood);
  // A source is listed as many times as it counts, which weights every statistic of the sources.
  const sourcesBySample = positions.map((sampleSources, sample) => {
    const weights = model.data.sampleWeights?.[sample];
    if (!weights) return sampleSources;
    return Int32Array.from(
      weights.flatMap((weight, index) => {
        if (weight <= 0) tiles[sampleSources[index]] = NONE;
        return new Array(Math.max(0, weight)).fill(sampleSources[index]);
      }),
    );
  });

  // Tiles cut at every position overlap their neighbors, and a mirrored staggered sample has
  // another parity. Neither is an arrangement that the rules allow.
  const isValidSource = (source: number) =>
    tiles[source] === NONE ||
    strides.every((stride, direction) => {
      const other = stride > 0 ? tiles[source + stride] : NONE;
      return other === NONE || rules.isAllowed(tiles[source], direction, other);
    });
  const heights = isStratified(model) ? new Float32Array(tiles.length) : undefined;
  let sources = new Int32Array(sourcesBySample.reduce((sum, { length }) => sum + length, 0));
  let sourceCount = 0;
  for (const [sample, sampleSources] of sourcesBySample.entries()) {
    if (!positions[sample].every(isValidSource)) {
      for (const source of positions[sample]) tiles[source] = NONE;
      continue;
    }
    sources.set(sampleSources, sourceCount);
    sourceCount += sampleSources.length;
    positions[sample].forEach((source, index, { length }) => {
      if (heights) heights[source] = index / length;
    });
  }
  if (sourceCount === 0) return undefined;
  sources = sources.subarray(0, sourceCount);
  if (heights && samples.length > 1) sources.sort((a, b) => heights[a] - heights[b]);

  const sourcesByTile = groupSources(sources, tileCount, (source) => tiles[source]);
  const { groups, isDetailGroup } = assignTileGroups(model);
  const groupCount = isDetailGroup.length;
  const sourcesByGroup = groupSources(sources, groupCount, (source) => groups[tiles[source]]);
  // A pattern already spans several values, so smaller windows of patterns cover as much.
  const windowSide = model.isOverlapping ? 2 : 3;
  return {
    tiles,
    strides,
    sources,
    sourcesByTile,
    groups,
    isDetailGroup,
    sourcesByGroup,
    groupFrequencies: Float64Array.from(
      { length: groupCount },
      (_, group) => (sourcesByGroup.starts[group + 1] - sourcesByGroup.starts[group]) / sourceCount,
    ),
    ...createContextStencil(basis, strides),
    window: createWindowStencil(basis, strides, windowSide),
    windowNodeCounts: [(windowSide - 1) ** basis.length, windowSide ** basis.length],
    diameter: samples.reduce((max, { size }) => Math.max(max, ...size), 0),
    heights,
    // Tiles that are confined to a border are unbounded by design.
    isUnbounded: rules.borders?.confined.some(({ to }) => to.length)
      ? undefined
      : findUnboundedTiles(model),
  };
}

/**
 * Whether a tile's height matters: in a volume or a side view on ground, and in a framed sample
 * whose top third has little in common with its bottom third.
 */
function isStratified({ rules, samples, tileCount }: Model<unknown>): boolean {
  const { down, south, east } = rules.borders?.only ?? {};
  if (down || !south || !east) return (down ?? south) !== undefined;
  const { values } = samples[0];
  const differences = new Int32Array(tileCount);
  const length = Math.ceil(values.length / 3);
  for (let index = 0; index < length; index++) {
    differences[values[index]]++;
    differences[values[values.length - 1 - index]]--;
  }
  const excess = differences.reduce((sum, difference) => sum + Math.max(difference, 0), 0);
  return excess > MIN_STRATA_DISTANCE * length;
}

/**
 * Stacks the samples along their last axis in one padded array. A staggered sample is sheared into
 * axial coordinates, so that every direction is a constant stride.
 */
function layOutSamples(samples: readonly Grid<number>[], neighborhood: Neighborhood) {
  const { offsets, stagger, dimensions } = neighborhood;
  const padding = Math.max(STENCIL_REACH, ...offsets.flat());
  const phase = stagger?.shifted === 'even' ? 1 : 0;
  const getShear = (axis: 'x' | 'y', line: number) =>
    stagger?.axis === axis ? (line + phase) >> 1 : 0;
  const sizes = samples.map(({ width, height, depth }) => [
    width + getShear('y', height) + padding,
    height + getShear('x', width) + padding,
    depth + padding,
  ]);
  const [rowLength, rowCount] = [0, 1].map((axis) =>
    sizes.reduce((max, size) => Math.max(max, size[axis]), 0),
  );
  const layerLength = rowLength * rowCount;
  const stackStride = dimensions === 3 ? layerLength : rowLength;

  let start = (padding + 1) * stackStride;
  const sourcesBySample = samples.map(({ width, height, depth, values }, sampleIndex) => {
    const origin = start + getShear('y', height) + rowLength * getShear('x', width);
    const sources = new Int32Array(values.length);
    for (let row = 0, index = 0; row < height * depth; row++) {
      const y = row % height;
      const rowStart =
        origin + y * rowLength + ((row - y) / height) * layerLength - getShear('y', y);
      for (let x = 0; x < width; x++)
        sources[index++] = rowStart + x - rowLength * getShear('x', x);
    }
    start += sizes[sampleIndex][dimensions - 1] * stackStride;
    return sources;
  });
  const tiles = new Int16Array(start + stackStride).fill(NONE);
  sourcesBySample.forEach((sources, sampleIndex) => {
    const { values } = samples[sampleIndex];
    for (let index = 0; index < values.length; index++) tiles[sources[index]] = values[index];
  });
  const strides = Int32Array.from(offsets, ([x, y, z]) => x + y * rowLength + z * layerLength);
  return { tiles, strides, sourcesBySample };
}

/** A counting sort of `sources` by a key from 0 up to `keyCount`. */
function groupSources(
  sources: Int32Array,
  keyCount: number,
  getKey: (source: number) => number,
): PackedLists {
  const keys = sources.map(getKey);
  const starts = new Int32Array(keyCount + 1);
  for (let index = 0; index < keys.length; index++) starts[keys[index] + 1]++;
  for (let key = 0; key < keyCount; key++) starts[key + 1] += starts[key];
  const ends = starts.slice();
  const items = new Int32Array(sources.length);
  for (let index = 0; index < keys.length; index++) items[ends[keys[index]]++] = sources[index];
  return { starts, items };
}
