import type { SupportConstraint } from '../constraints/supported/propagator.ts';
import { InputError } from '../core/errors.ts';
import { formatPoint, toPosition, toVector, type Vector } from '../grid/vector.ts';
import type { Model } from '../model/model.ts';
import { Selection } from '../model/selection.ts';
import { describeValues } from '../model/value-description.ts';
import type { Order } from '../search/heuristics/orders.ts';
import type { Synthesis } from '../search/search.ts';
import type { Pin } from '../solver/assumptions.ts';
import type { Constraint } from '../solver/constraint.ts';
import type { PositionWeight } from '../solver/position-weights.ts';
import type { WorldGeometry } from './world-geometry.ts';

/** The options that apply to every block of a world. */
export interface BlockRequirements {
  readonly pins: readonly CellPin[];
  readonly order?: Order;
  readonly synthesis: Synthesis | undefined;
  readonly weight?: PositionWeight<unknown>;
  /** The values that must be connected to the ground. */
  readonly solidValues?: Selection<unknown>;
}

/** A pin as the position of a cell in the world, and the bitset of the tiles that it allows. */
export interface CellPin {
  readonly name: string;
  readonly position: Vector;
  readonly tiles: Int32Array;
}

export function resolvePin<T>(geometry: WorldGeometry, model: Model<T>, pin: Pin<T>): CellPin {
  const values = getPinValues(pin);
  const name = `pin of ${describeValues(values)} at ${formatPoint(pin.at)}`;
  const outputPosition = toVector(pin.at);
  geometry.checkPosition(outputPosition, `The ${name}`);
  const { cell, offset } = geometry.column.locate(geometry.createAxisVector(0, outputPosition));
  const position = geometry.createAxisVector(
    (axis) => outputPosition[axis],
    toPosition(geometry.column.waveSize, cell),
  );
  return { name, position, tiles: new Selection(model, values).getTiles(offset, true) };
}

export function getPinValues<T>(pin: Pin<T>): readonly (T | string)[] {
  return 'anyOf' in pin ? pin.anyOf : [pin.value];
}

/** The values of the `supported` constraint, if there is one. Throws for any other constraint. */
export function resolveSolidValues<T>(
  model: Model<T>,
  constraints: readonly Constraint<T>[] = [],
): Selection<T> | undefined {
  const unsupported = constraints.find(({ name }) => name !== 'supported');
  if (unsupported) {
    const { name } = unsupported;
    const remedy = ['only', 'ban', 'keep'].includes(name) ? 'Use pins or weights' : 'Remove it';
    throw new InputError(
      `An endless world cannot enforce the constraint "${name}". ${remedy}, or generate a finite output.`,
      { code: 'unsupported-feature' },
    );
  }
  if (constraints.length > 1) {
    throw new InputError(
      `A world accepts one "supported" constraint; received ${constraints.length}. ` +
        'List all the values in one.',
      { code: 'invalid-constraint' },
    );
  }
  const [support] = constraints as SupportConstraint<T>[];
  return support ? new Selection(model, support.values) : undefined;
}
