import type { Box } from '../grid/box.ts';
import { Grid } from '../grid/grid.ts';
import { createVector } from '../grid/vector.ts';
import type { Assembler } from './assembler.ts';
import { findParts } from './parts.ts';
import type { SceneSample } from './scene.ts';
import { Splicer } from './splicer.ts';
import { readTile, type TileVolume } from './tile-volume.ts';

/**
 * A variant of `sample` whose objects are shortened until its footprint is at most `maxSize`, or
 * `undefined` if they have too few seams.
 */
export function shrinkSample(
  parent: Assembler,
  sample: SceneSample,
  maxSize: readonly number[],
): SceneSample | undefined {
  const assembler = parent.createWorkspace(sample);
  const { output, margin, scene } = assembler;
  const splicer = new Splicer(assembler);
  let content = getContentBox(sample);
  for (const axis of [0, 1]) {
    while (content.size[axis] + margin[axis] > maxSize[axis]) {
      if (!splicer.shortenObject(axis, content.size[axis] + margin[axis] - maxSize[axis])) return;
      const parts = findParts(output, scene.rules);
      if (!parts?.length) return;
      content = getContentBox({ ...output, parts });
    }
  }
  const size = createVector((axis) =>
    axis < 2 ? content.size[axis] + margin[axis] : sample.size[2],
  );
  const { values } = Grid.from(size, (x, y, z) =>
    readTile(output, scene.rules.background, content.from[0] + x, content.from[1] + y, z),
  );
  const volume: TileVolume = { size, tiles: new Int16Array(values) };
  const parts = findParts(volume, scene.rules);
  return parts && { ...volume, parts };
}

function getContentBox({ parts }: SceneSample): Box {
  const from = createVector((axis) =>
    parts.reduce((min, { box }) => Math.min(min, box.from[axis]), Infinity),
  );
  const size = createVector((axis) =>
    parts.reduce((max, { box }) => Math.max(max, box.from[axis] + box.size[axis] - from[axis]), 0),
  );
  return { from, size };
}
