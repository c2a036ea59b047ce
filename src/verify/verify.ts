import type { CheckedOutput, Violations } from '../constraints/checked-output.ts';
import { checkDemand, type Demand } from '../constraints/registry.ts';
import { InputError } from '../core/errors.ts';
import type { CellGraph } from '../graph/cell-graph.ts';
import type { Grid } from '../grid/grid.ts';
import { Palette } from '../grid/palette.ts';
import { parseBlockSize } from '../grid/slice.ts';
import { sliceShared } from '../grid/slice-shared.ts';
import {
  areVectorsEqual,
  containsPosition,
  createVector,
  type Extent,
  formatPoint,
  formatSize,
  isWrapped,
  toPosition,
  toVector,
  type Vector,
  type Wrap,
} from '../grid/vector.ts';
import { learnHexagons } from '../model/learn/hexagons.ts';
import { overlapping } from '../model/learn/overlapping.ts';
import { tiled } from '../model/learn/tiled.ts';
import { Model } from '../model/model.ts';
import { ModuleParts } from '../model/module-parts.ts';
import type { Constraint } from '../solver/constraint.ts';
import type { Pin } from '../solver/solver.ts';
import { findHexagonGrid } from '../topology/cell-neighborhood.ts';
import { checkRules } from './check-rules.ts';
import { checkConstraints } from './constraint-rules.ts';
import { checkCenteredWindows, deriveHexagonRules } from './hexagon-rules.ts';
import { deriveModelRules } from './model-rules.ts';
import { checkModules, findInstances } from './module-rules.ts';
import type { SampleOptions } from './reference-rules.ts';
import { deriveSampleRules } from './sample-rules.ts';
import type { Violation } from './violation.ts';

/** The learning options apply to samples, and have the same defaults as in learning. */
export interface VerifyOptions<T> extends SampleOptions<T> {
  /** The expected size. With `tile` it counts tiles, as the positions of pins do. */
  size?: Extent;
  /** The cells that the output was generated on, if they are not a grid. It requires a model. */
  topology?: CellGraph;
  /** The axes along which the output must tile seamlessly. */
  wrap?: Wrap;
  /** For a region of a world, the world's unbounded axes. Border rules do not apply along them. */
  endless?: Wrap;
  pins?: readonly Pin<T | Grid<T>>[];
  /** The constraints that were given to `generate`, custom ones included. */
  constraints?: readonly Constraint<T>[] | readonly Constraint<Grid<T>>[];
  /** Further constraints, as plain data: `{ count: ['door'], exactly: 2 }`. */
  demands?: readonly Demand<T | Grid<T>>[];
  /**
   * Whether a position is part of the output. Every window inside the mask is checked. Where the
   * shape is thinner than a window, the window that covers most of it is checked on that part.
   */
  mask?: (position: Vector) => boolean;
  /** The maximum number of violations to return. Default 100. */
  limit?: number;
}

export type { Violation };

/**
 * Checks a finished output against samples or a model, and returns its violations. With `tile`,
 * pass the stitched output.
 *
 * @example
 * const violations = verify(output, [sample], { window: 3, symmetry: 'all', wrap: 'xy' });
 */
export function verify<T>(
  output: Grid<T>,
  against: readonly Grid<T>[] | Model<T>,
  options: VerifyOptions<T> = {},
): Violation[] {
  const { topology, wrap = 'none', endless = 'none', limit = 100 } = options;
  const isModel = against instanceof Model;
  if (topology && !isModel) {
    throw new InputError('`topology` requires a model to verify against; received samples.', {
      code: 'inapplicable-option',
    });
  }
  const graph = isModel ? topology?.createLayout(against, { wrap: options.wrap }).graph : undefined;
  if (topology && !areVectorsEqual(topology.size, output.size)) {
    return [createSizeViolation(output.size, topology.size)];
  }
  const grid: Grid<unknown> = options.tile && !isModel ? sliceShared(output, options.tile) : output;
  const { size, values } = grid;
  const clipWindow = (windowSize: Vector) =>
    createVector((axis) =>
      isWrapped(wrap, axis) ? windowSize[axis] : Math.min(windowSize[axis], size[axis]),
    );
  const hexagons = findHexagonGrid(options.neighbors);
  const rules = isModel
    ? deriveModelRules(graph?.model ?? against, clipWindow)
    : hexagons
      ? deriveHexagonRules(against, options, hexagons)
      : deriveSampleRules(against, options, clipWindow);
  const cells: CheckedOutput = {
    size,
    values,
    wrap,
    endless,
    neighborhood: rules.neighborhood.touching,
    graph,
    isIncluded: values.map((_, index) => options.mask?.(toPosition(size, index)) ?? true),
  };
  const parts = isModel ? ModuleParts.of(against.palette.values, against.neighborhood) : undefined;
  const checkedOutput = parts
    ? { ...cells, modules: { parts, instances: findInstances(cells, parts) } }
    : cells;

  const getModel = () => (isModel ? against : learnModel(against, options)) as Model<unknown>;
  const constraints = (options.constraints ?? []) as readonly Constraint<unknown>[];
  const constraintChecks = [
    ...checkConstraints(checkedOutput, constraints, rules, getModel, topology),
    ...(options.demands ?? []).map((demand) => checkDemand(checkedOutput, demand)),
  ];

  const violations: Violation[] = [];
  for (const check of [
    checkSizeAndPins(grid, options),
    ...constraintChecks.map((violations) => labelViolations('constraint', violations)),
    labelViolations('module', checkModules(checkedOutput)),
    checkRules(checkedOutput, rules),
    checkCenteredWindows(checkedOutput, rules),
  ]) {
    for (const violation of check) {
      if (violations.push(violation) >= limit) return violations;
    }
  }
  return violations;
}

function* checkSizeAndPins<T>(
  grid: Grid<unknown>,
  options: VerifyOptions<T>,
): Generator<Violation> {
  const expectedSize = parseBlockSize(options.size ?? grid.size, 'size', grid.depth === 1);
  if (!areVectorsEqual(expectedSize, grid.size)) yield createSizeViolation(grid.size, expectedSize);
  for (const pin of options.pins ?? []) {
    const at = toVector(pin.at);
    const expected = new Palette<unknown>('anyOf' in pin ? pin.anyOf : [pin.value]);
    const isSatisfied =
      containsPosition(grid.size, at) &&
      (!(options.mask?.(at) ?? true) || expected.indexOf(grid.get(...at)) >= 0);
    if (isSatisfied) continue;
    yield { kind: 'pin', at, message: `The pin at ${formatPoint(at)} does not hold.` };
  }
}

function createSizeViolation(size: Vector, expectedSize: Vector): Violation {
  const message = `The size is ${formatSize(size)}; expected ${formatSize(expectedSize)}.`;
  return { kind: 'size', message };
}

function learnModel<T>(samples: readonly Grid<T>[], options: SampleOptions<T>) {
  const { tile } = options;
  const hexagons = findHexagonGrid(options.neighbors);
  if (hexagons) return learnHexagons(samples, { ...options, neighbors: hexagons.neighborhood });
  return tile ? tiled(samples, { ...options, tile }) : overlapping(samples, options);
}

function* labelViolations(kind: Violation['kind'], violations: Violations): Generator<Violation> {
  for (const violation of violations) yield { kind, ...violation };
}
