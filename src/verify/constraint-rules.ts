import { getDemandFactory } from '../constraints/built-in.ts';
import type { CheckedOutput, Violations } from '../constraints/checked-output.ts';
import { keep } from '../constraints/keep/propagator.ts';
import { checkDemand, type Demand } from '../constraints/registry.ts';
import { InputError } from '../core/errors.ts';
import type { CellGraph } from '../graph/cell-graph.ts';
import { Grid } from '../grid/grid.ts';
import { Palette } from '../grid/palette.ts';
import { formatPoint, toIndex } from '../grid/vector.ts';
import { Model } from '../model/model.ts';
import { Selection, type Values } from '../model/selection.ts';
import type { Constraint } from '../solver/constraint.ts';
import { Solver } from '../solver/solver.ts';
import type { ReferenceRules } from './reference-rules.ts';

type ReplayedOutput = CheckedOutput & { readonly topology: CellGraph | undefined };

/**
 * Lists the violations of the constraints that `generate` takes. A built-in constraint has an
 * independent check. A custom one has only its own code, which is run on the finished output.
 *
 * @param getModel The model of the output. Called only for a custom constraint.
 */
export function checkConstraints(
  output: CheckedOutput,
  constraints: readonly Constraint<unknown>[],
  rules: ReferenceRules,
  getModel: () => Model<unknown>,
  topology: CellGraph | undefined,
): Violations[] {
  if (constraints.length === 0) return [];
  const freeModel = createFreeModel(output, rules);
  const resolveValues = (values: Values<unknown>) => {
    const { isSelected } = new Selection(freeModel, values);
    return freeModel.palette.values.filter((_, id) => isSelected[id]);
  };
  const replayedOutput = { ...output, topology };
  let replayModel: Model<unknown> | undefined;
  return constraints.map((constraint, index) => {
    if (typeof constraint?.start !== 'function') {
      throw new InputError(
        `Entry ${index} of \`constraints\` is not a constraint, such as connected('floor'). ` +
          'Pass plain data in `demands`.',
        { code: 'invalid-constraint' },
      );
    }
    const demand = getDemandFactory(constraint)?.(resolveValues);
    if (demand) return checkDemand(output, demand as Demand<unknown>);
    replayModel ??= selectReplayModel(replayedOutput, getModel(), freeModel);
    return checkCustomConstraint(replayedOutput, replayModel, constraint);
  });
}

/** A model of the values of the input and the output, in which every pair is allowed. */
function createFreeModel(
  { values, isIncluded, graph }: CheckedOutput,
  { palette, neighborhood: ruleNeighborhood }: ReferenceRules,
): Model<unknown> {
  const neighborhood = graph?.originalNeighborhood ?? ruleNeighborhood;
  const distinctValues = new Palette([
    ...palette.values,
    ...values.filter((_, index) => isIncluded[index]),
  ]).values;
  const tiles = [...distinctValues.keys()];
  return new Model({
    values: distinctValues,
    weights: tiles.map(() => 1),
    neighborhood,
    observed: neighborhood.offsets.map(() => tiles.map(() => tiles)),
  });
}

/** `model`, whose tiles a constraint may refer to, unless the output violates its rules. */
function selectReplayModel(
  output: ReplayedOutput,
  model: Model<unknown>,
  freeModel: Model<unknown>,
): Model<unknown> {
  const hasKnownValues = output.values.every(
    (value, index) => !output.isIncluded[index] || model.palette.indexOf(value) >= 0,
  );
  return hasKnownValues && replayOutput(output, model, []).state === 'solved' ? model : freeModel;
}

function* checkCustomConstraint(
  output: ReplayedOutput,
  model: Model<unknown>,
  constraint: Constraint<unknown>,
): Violations {
  const { state, conflict } = replayOutput(output, model, [constraint]);
  if (state === 'solved') return;
  const location = conflict ? ` near ${formatPoint(conflict)}` : '';
  yield { at: conflict, message: `The constraint "${constraint.name}" does not hold${location}.` };
}

/** Runs a solver in which every included position is fixed to its value in `output`. */
function replayOutput(
  { size, values, wrap, isIncluded, topology }: ReplayedOutput,
  model: Model<unknown>,
  constraints: readonly Constraint<unknown>[],
): Solver<unknown> {
  const includedValues = values.map((value, index) => (isIncluded[index] ? value : undefined));
  const solver = new Solver(model, {
    ...(topology ? { topology } : { size, wrap }),
    mask: isIncluded.includes(false)
      ? (position) => isIncluded[toIndex(size, ...position)]
      : undefined,
    constraints: [keep(new Grid(size, includedValues)), ...constraints],
  });
  solver.run();
  return solver;
}
