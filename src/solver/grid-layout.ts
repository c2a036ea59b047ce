import { InputError, parseEnum } from '../core/errors.ts';
import { requiresTopology } from '../graph/requires-topology.ts';
import {
  type Extent,
  formatSize,
  getVolume,
  parseSize,
  type Vector,
  WRAPS,
  type Wrap,
} from '../grid/vector.ts';
import type { Model } from '../model/model.ts';
import { OutputMapping } from '../model/output-mapping.ts';
import { checkMemory } from '../search/memory.ts';
import { GridTopology } from '../topology/grid-topology.ts';
import { compileMask } from './mask.ts';
import { resolveSynthesis, type SynthesisOptions } from './synthesis-options.ts';

interface GridOptions extends SynthesisOptions {
  readonly size?: Extent;
  readonly wrap?: Wrap;
  readonly mask?: (position: Vector) => boolean;
  readonly weight?: unknown;
}

/** What a solver searches if it has no `topology`. Checks the memory limit before it allocates. */
export function createGridLayout<T>(model: Model<T>, options: GridOptions) {
  const { neighborhood } = model;
  const { mask, weight } = options;
  if (requiresTopology(neighborhood)) {
    throw new InputError('Triangles and labeled edges are not on a grid. Pass a `topology`.', {
      code: 'missing-option',
    });
  }
  const size = parseOutputSize(options.size as Extent, neighborhood.dimensions);
  const wrap = parseEnum('wrap', options.wrap ?? 'none', WRAPS);
  const unmasked = new OutputMapping(size, model.window, wrap);
  const cellCount = getVolume(unmasked.waveSize);
  const synthesis = resolveSynthesis(model, options, cellCount, weight !== undefined);
  checkMemory(model.rules, cellCount, synthesis);
  const {
    mapping = unmasked,
    topology = new GridTopology(unmasked.waveSize, wrap, neighborhood),
    maskedPositions,
    links = [],
  } = mask ? compileMask(model, unmasked, mask) : {};
  return { model, mapping, topology, maskedPositions, links, synthesis };
}

/** One number is a square for a 2D model, and a cube for a 3D model. */
function parseOutputSize(extent: Extent, dimensions: 2 | 3): Vector {
  const depth = typeof extent === 'number' && dimensions === 3 ? extent : 1;
  const size = parseSize(extent, 'size', depth);
  if (dimensions === 3 || size[2] === 1) return size;
  throw new InputError(
    `\`size\` must have a depth of 1 for a 2D model; received ${formatSize(size)}.`,
    { code: 'size-mismatch', suggestion: { option: 'size', value: size.slice(0, 2) } },
  );
}
