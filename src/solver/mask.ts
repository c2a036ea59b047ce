import { Grid } from '../grid/grid.ts';
import { getVolume, type Vector } from '../grid/vector.ts';
import type { Model } from '../model/model.ts';
import { OutputMapping } from '../model/output-mapping.ts';
import { GridTopology } from '../topology/grid-topology.ts';
import type { Link } from './overlap-propagator.ts';
import type { Problem } from './problem.ts';

export type CompiledMask<T> = Pick<Problem<T>, 'mapping' | 'maskedPositions' | 'links'> & {
  readonly topology: GridTopology;
};

/**
 * Evaluates the `mask` option once at each position of the output.
 *
 * An included position is read from its *anchor*: of the windows that cover it, the one with the
 * most included positions, and among those the one that has it at the lowest offset. So every whole
 * window is an anchor, and a partial window is one only where the shape is too thin for a whole one.
 * A valid output is one in which each anchor matches a pattern at its included positions.
 */
export function compileMask<T>(
  model: Model<T>,
  unmasked: OutputMapping,
  isIncluded: (position: Vector) => boolean,
): CompiledMask<T> {
  const { size, waveSize, wrap } = unmasked;
  const { window } = model;
  const length = getVolume(window);
  const { values } = Grid.from(size, (x, y, z) => (isIncluded([x, y, z]) ? 0 : 1));
  const includedCounts = new Int32Array(getVolume(waveSize));
  const forEachIncluded = (visit: (cell: number, offset: number, index: number) => void) => {
    for (let offset = 0; offset < length; offset++) {
      for (let cell = 0; cell < includedCounts.length; cell++) {
        const index = unmasked.getCoveredIndex(cell, offset);
        if (values[index] === 0) visit(cell, offset, index);
      }
    }
  };
  forEachIncluded((cell) => includedCounts[cell]++);

  const slots = unmasked.render((cell, offset) => cell * length + offset).values;
  const getAnchor = (index: number) => Math.floor(slots[index] / length);
  forEachIncluded((cell, offset, index) => {
    if (includedCounts[cell] > includedCounts[getAnchor(index)])
      slots[index] = cell * length + offset;
  });
  const isAnchor = new Uint8Array(includedCounts.length);
  values.forEach((isMasked, index) => {
    if (!isMasked) isAnchor[getAnchor(index)] = 1;
  });

  // Adjacency would also equate masked positions, so only whole windows have edges.
  const topology = new GridTopology(
    waveSize,
    wrap,
    model.neighborhood,
    (cell) => !isAnchor[cell],
    (cell) => includedCounts[cell] < length,
  );
  const links: Link[] = [];
  const { offsets } = model.neighborhood;
  const [width, height] = window;
  forEachIncluded((cell, offset, index) => {
    const slot = cell * length + offset;
    if (!isAnchor[cell] || slot === slots[index]) return;
    // By induction on the offset, an edge to a window that has the position at a lower one suffices.
    const isImplied = offsets.some(([x, y, z], direction) => {
      const neighbor = topology.neighbors[cell * offsets.length + direction];
      const lowerOffset = offset - x - width * (y + height * z);
      return (
        neighbor >= 0 &&
        lowerOffset >= 0 &&
        lowerOffset < offset &&
        unmasked.getCoveredIndex(neighbor, lowerOffset) === index
      );
    });
    if (!isImplied) links.push([slot, slots[index]]);
  });
  return {
    mapping: new OutputMapping(size, window, wrap, slots),
    topology,
    maskedPositions: new Uint8Array(values),
    links,
  };
}
