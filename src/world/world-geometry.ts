import { InputError } from '../core/errors.ts';
import type { Side } from '../grid/side.ts';
import {
  containsPosition,
  createVector,
  isWrapped,
  ORIGIN,
  type Vector,
  type Wrap,
} from '../grid/vector.ts';
import { Model } from '../model/model.ts';
import { OutputMapping } from '../model/output-mapping.ts';
import type { CompiledRules } from '../search/propagation/compiled-rules.ts';

/** The axes along which a world is unbounded. */
export type EndlessAxes = Extract<Wrap, 'x' | 'xy'>;

/** Well below `Number.MAX_SAFE_INTEGER`, so that arithmetic on coordinates is exact. */
const MAX_COORDINATE = 1e15;

/** The shape of a world: its endless axes, its height, and the rules that apply to that shape. */
export class WorldGeometry {
  readonly model: Model<unknown>;
  readonly endlessAxes: EndlessAxes;
  /** The axis of fixed length, if any: y in a side view, and z in 3D. */
  readonly boundedAxis: 1 | 2 | undefined;
  /** The mapping of one column of the world, which has length 1 along each endless axis. */
  readonly column: OutputMapping;
  /** A translation by multiples of this preserves every cell's neighbors. */
  readonly alignment: number;
  /** Along each endless axis, the width of a block's fixed boundary: it spans every rule. */
  readonly haloWidth: Vector;
  /** `model` without the border rules of the sides that the world lacks, and its rules. */
  readonly blockModel: Model<unknown>;
  readonly rules: CompiledRules;

  constructor(model: Model<unknown>, height: number | undefined) {
    const { offsets, period, dimensions } = model.neighborhood;
    if (height === undefined && isHeightRequired(model)) {
      const kind = dimensions === 3 ? 'a 3D world' : 'a world with ground';
      throw new InputError(`\`height\` is required for ${kind}.`, {
        code: 'missing-option',
        suggestion: { option: 'height' },
      });
    }
    if (height !== undefined && !(Number.isInteger(height) && height >= 1)) {
      throw new InputError(`\`height\` must be a positive integer; received ${height}.`, {
        code: 'invalid-option',
      });
    }
    this.model = model;
    this.boundedAxis = height === undefined ? undefined : dimensions === 3 ? 2 : 1;
    this.endlessAxes = this.boundedAxis === 1 ? 'x' : 'xy';
    const columnSize = createVector((axis) => (axis === this.boundedAxis ? Number(height) : 1));
    this.column = new OutputMapping(columnSize, model.window, this.endlessAxes);
    this.alignment = Math.max(...period);
    const ruleRadius = Math.max(1, ...offsets.map(([x, y]) => Math.max(x, y)));
    this.haloWidth = this.createAxisVector(this.alignment * ruleRadius, ORIGIN);
    const sides = [[], ['north', 'south'], ['up', 'down']][this.boundedAxis ?? 0];
    this.blockModel = restrictJoints(restrictBorders(model, sides), this.boundedAxis);
    this.rules = this.blockModel.rules;
  }

  /**
   * A vector whose components are `endlessValue` along the endless axes, and those of `otherValues`
   * elsewhere: by default, the whole height in cells.
   */
  createAxisVector(
    endlessValue: number | ((axis: number) => number),
    otherValues = this.column.waveSize,
  ): Vector {
    const getValue = typeof endlessValue === 'number' ? () => endlessValue : endlessValue;
    return createVector((axis) =>
      isWrapped(this.endlessAxes, axis) ? getValue(axis) : otherValues[axis],
    );
  }

  /** Throws unless `position` is in the world. `subject` starts the message. */
  checkPosition(position: Vector, subject: string): void {
    if (!position.every((value) => Number.isInteger(value) && Math.abs(value) <= MAX_COORDINATE)) {
      throw new InputError(`${subject} must have integer coordinates from -10^15 to 10^15.`, {
        code: 'out-of-bounds',
      });
    }
    if (containsPosition(this.column.size, this.createAxisVector(0, position))) return;
    const axis = this.boundedAxis === 1 && position[2] === 0 ? 1 : 2;
    throw new InputError(
      `${subject} is outside the world: ${'xyz'[axis]} must be from 0 to ` +
        `${this.column.size[axis] - 1}; received ${position[axis]}.`,
      { code: 'out-of-bounds' },
    );
  }
}

/** Whether `model` is 3D, or a side view: one with a south border and no east or west border. */
export function isHeightRequired({ neighborhood, data }: Model<unknown>): boolean {
  const { south, east, west } = data.borders?.only ?? {};
  return neighborhood.dimensions === 3 || (south !== undefined && !east && !west);
}

/** Keeps the border rules of `sides`. A tile confined to other sides is then allowed nowhere. */
function restrictBorders(model: Model<unknown>, sides: readonly string[]): Model<unknown> {
  const { borders } = model.data;
  if (!borders) return model;
  const isKept = (side: Side | string) => sides.includes(side);
  const only = Object.fromEntries(Object.entries(borders.only).filter(([side]) => isKept(side)));
  const confined = borders.confined.map(({ tiles, to }) => ({ tiles, to: to.filter(isKept) }));
  return new Model({ ...model.data, borders: { only, confined } });
}

/** Keeps the joints along `boundedAxis`. A module may cross the edge of a block along the others. */
function restrictJoints(model: Model<unknown>, boundedAxis: number | undefined): Model<unknown> {
  const { offsets } = model.neighborhood;
  const joints = model.data.joints?.filter(
    ({ directions }) => boundedAxis !== undefined && offsets[directions[0]][boundedAxis] !== 0,
  );
  return joints ? new Model({ ...model.data, joints }) : model;
}
