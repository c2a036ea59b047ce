import { InputError } from '../core/errors.ts';
import { type CellShape, listSides } from '../grid/cell-shape.ts';
import { toBoundaryFlags } from '../grid/side.ts';
import type { Model } from '../model/model.ts';
import { findCellShape } from '../topology/cell-neighborhood.ts';

/** What a model must agree with. */
interface GraphSummary {
  readonly name: string;
  readonly layerCount: number;
  /** Undefined if any directions are accepted. */
  readonly shape: CellShape | undefined;
  readonly boundaryFlags: Uint8Array;
}

/** Throws unless every rule of `model` has a meaning on the graph. */
export function checkModel(model: Model<unknown>, graph: GraphSummary): void {
  const { neighborhood, data } = model;
  const subject = `\`topology\` ${graph.name}`;
  if (model.isOverlapping) {
    throw new InputError(
      `\`window\` must be 1 on ${subject}, whose cells do not form windows. The model has ` +
        'overlapping patterns.',
      { code: 'inapplicable-option', suggestion: { option: 'window', value: 1 } },
    );
  }
  if (graph.shape) checkCellShape(model, graph.shape, graph.name);
  if (graph.layerCount > 1 && neighborhood.dimensions === 2) {
    throw new InputError(
      `A 2D model has no rules between layers, so ${subject} must have 1; received ` +
        `${graph.layerCount}.`,
      { code: 'size-mismatch' },
    );
  }
  for (const { tiles, to } of data.borders?.confined ?? []) {
    const flags = toBoundaryFlags(to);
    if (tiles.length === 0 || graph.boundaryFlags.some((cellFlags) => cellFlags & flags)) continue;
    throw new InputError(
      `\`ground\` or \`borders\` confines ${model.describeTile(tiles[0])} to the side ` +
        `${to.join(' or ')}, which ${subject} does not have.`,
      { code: 'inapplicable-option' },
    );
  }
}

/** Throws unless the directions of `model` are exactly the sides of `shape`. */
export function checkCellShape(
  model: Model<unknown>,
  shape: CellShape,
  topologyName: string,
): void {
  const { neighborhood } = model;
  const actual = findCellShape(neighborhood);
  const hasOnlySides =
    neighborhood.directionCount === listSides(shape, neighborhood.dimensions).length;
  if (actual === shape && hasOnlySides) return;
  const received =
    actual && actual !== shape
      ? `the model's cells are ${actual.name}`
      : "the model's `neighbors` are not the sides of such a cell";
  throw new InputError(
    `\`topology\` ${topologyName} requires tiles whose cell is ${shape.name}, but ${received}.`,
    { code: 'topology-mismatch' },
  );
}
