import type { LabeledGraph } from '../graph/cell-graph.ts';
import type { Model } from '../model/model.ts';
import type { OutputMapping } from '../model/output-mapping.ts';
import type { WeightFactor } from '../search/hooks.ts';
import type { Synthesis } from '../search/search.ts';
import type { Topology } from '../topology/topology.ts';
import type { Link } from './overlap-propagator.ts';

/** What defines an output, apart from its pins and constraints. Many searches can share one. */
export interface Problem<T> {
  readonly model: Model<T>;
  readonly mapping: OutputMapping;
  /** The topology of the cells. */
  readonly topology: Topology;
  /** 1 for each position that the mask excludes. */
  readonly maskedPositions: Uint8Array | undefined;
  /** The overlaps of windows that no edge of a masked topology enforces. */
  readonly links: readonly Link[];
  /** The unmasked cells, if they are not a grid. `model` is then that of the graph. */
  readonly graph?: LabeledGraph<T>;
  readonly weightFactors: readonly WeightFactor[];
  readonly synthesis: Synthesis | undefined;
}
