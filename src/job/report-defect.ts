import type { Demand } from '../constraints/registry.ts';
import type { Diagnostic, Warn } from '../core/diagnostic.ts';
import { getTextLabel } from '../formats/source.ts';
import { Grid } from '../grid/grid.ts';
import { Selection } from '../model/selection.ts';
import { findHexagonGrid } from '../topology/cell-neighborhood.ts';
import type { LoadedInputs } from './inputs.ts';
import { hasSamples } from './output-fidelity.ts';
import { type Requirements, resolveRequirements } from './requirements.ts';
import type { Defect, Frequencies, SolvedOutput } from './solved-output.ts';

type Remedy = Pick<Diagnostic, 'message' | 'suggestion'>;

/** A request that concerns at least this fraction of the cells sets their frequencies. */
const MIN_DIRECTED_FRACTION = 0.05;
/** A value floods an output if its frequency exceeds the expected one by this much. */
const MIN_FLOOD_SURPLUS = 0.15;
/** The constraints that ask for more or fewer of the values that they list. */
const FREQUENCY_CONSTRAINTS = ['count', 'only', 'ban', 'apart', 'longestRun'];

/** Warns of `defect` with its likely remedy, unless the job asks for other frequencies. */
export async function reportDefect(
  output: SolvedOutput,
  defect: Defect,
  frequencies: Frequencies,
  warn: Warn,
): Promise<void> {
  const { inputs, solverOptions } = output.plan;
  const requirements = await resolveRequirements(inputs, solverOptions.size, warn);
  if (getDirectedFraction(output, requirements, frequencies) >= MIN_DIRECTED_FRACTION) return;

  const { obtained, expected } = frequencies;
  const surpluses = obtained.map((frequency, value) => frequency - expected[value]);
  const value = surpluses.indexOf(surpluses.reduce((a, b) => Math.max(a, b)));
  const isFlooded = defect.code === 'nearly-empty' || surpluses[value] >= MIN_FLOOD_SURPLUS;
  const flood =
    `${describeCell(inputs, inputs.model.palette.values[value])} fills ${formatPercent(obtained[value])} ` +
    `of it, against ${formatPercent(expected[value])} ${hasSamples(inputs) ? 'of the sample' : 'by weight'}`;
  const symptom =
    defect.code === 'nearly-empty'
      ? `The output is nearly empty: ${flood}.`
      : `The output is far from the sample (distance2 ${defect.distance.toFixed(2)})${isFlooded ? `: ${flood}` : ''}.`;
  const { message, suggestion } = chooseRemedy(output, requirements, isFlooded);
  warn({
    code: defect.code,
    message: `${symptom} ${message}`,
    ...(output.path && { path: output.path }),
    ...(suggestion && { suggestion }),
  });
}

/** The fraction of the output whose values the job's requirements choose. */
function getDirectedFraction(
  { plan, cells }: SolvedOutput,
  { weight, pins, demands }: Requirements,
  { obtained, expected }: Frequencies,
): number {
  if (weight) return 1;
  const countDirectedCells = (demand: Demand<unknown>) => {
    if ('keep' in demand) return demand.keep.values.filter((value) => value !== undefined).length;
    const [, values] =
      Object.entries(demand).find(([key]) => FREQUENCY_CONSTRAINTS.includes(key)) ?? [];
    if (values === undefined) return 0;
    const { isSelected } = new Selection(plan.inputs.model, values);
    return isSelected.reduce(
      (sum, isListed, value) =>
        sum + (isListed ? Math.max(obtained[value], expected[value]) * cells.values.length : 0),
      0,
    );
  };
  return (
    demands.reduce((sum, demand) => sum + countDirectedCells(demand), pins.length) /
    cells.values.length
  );
}

/** The first cause that applies, from those that the user chose to those of the inputs. */
function chooseRemedy(
  { plan }: SolvedOutput,
  { demands }: Requirements,
  isFlooded: boolean,
): Remedy {
  const { model, output, trainingData, is2D } = plan.inputs;
  const { size, coherence, refine } = plan.solverOptions;
  const isTextbook = model.windowSide < 3 && (coherence === 0 || refine === 0);
  if (isTextbook && !(isFlooded && output.constraints?.length) && hasSamples(plan.inputs)) {
    return {
      message: "By default, `coherence` and `refine` follow the sample's context.",
      suggestion: { option: refine === 0 ? 'refine' : 'coherence', value: null },
    };
  }
  if (output.constraints?.length) {
    return demands.some((demand) => 'connected' in demand)
      ? {
          message:
            'List every value that a path may cross as connected, such as each shade of a floor.',
        }
      : { message: 'The constraints leave little else; relax them.' };
  }
  if (!hasSamples(plan.inputs)) {
    return { message: 'The other tiles rarely fit together. Add transitions and corners.' };
  }
  const axis = is2D ? 1 : 2;
  const sampleHeight =
    Math.max(...model.samples.map((sample) => sample.size[axis])) + model.window[axis] - 1;
  if (model.data.borders?.only[is2D ? 'south' : 'down'] && size[axis] > 1.25 * sampleHeight) {
    return {
      message: 'It is taller than the sample, whose layers do not repeat.',
      suggestion: { option: 'size', value: size.with(axis, sampleHeight).slice(0, axis + 1) },
    };
  }
  if (model.windowSide >= 3 && !refine) {
    return {
      message: 'Refinement brings the frequencies closer.',
      suggestion: { option: 'refine', value: 8 },
    };
  }
  const canGrowWindow = !model.neighborhood.stagger || findHexagonGrid(model.neighborhood);
  if (!model.isOverlapping && canGrowWindow && trainingData) {
    return {
      message: 'A larger window captures more of its structure.',
      suggestion: { option: 'window', value: 2 },
    };
  }
  return { message: 'Use a larger sample, in which shapes end before they reach its edges.' };
}

function describeCell({ source }: LoadedInputs, cell: unknown): string {
  return cell instanceof Grid ? 'one tile' : JSON.stringify(getTextLabel(source, cell));
}

function formatPercent(frequency: number): string {
  return `${Math.round(100 * frequency)}%`;
}
