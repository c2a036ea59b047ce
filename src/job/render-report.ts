import type { OptionFormatter, Warn } from '../core/diagnostic.ts';
import { InputError } from '../core/errors.ts';
import { getTextLabel } from '../formats/source.ts';
import { Grid } from '../grid/grid.ts';
import type { InspectOptions } from '../inspect/inspect.ts';
import type { Art } from '../render/art.ts';
import type { Solver } from '../solver/solver.ts';
import type { Fidelity } from '../verify/fidelity.ts';
import { flattenCells } from './encode-output.ts';
import type { LoadedInputs } from './inputs.ts';
import { matchesEdges } from './output-fidelity.ts';
import { resolveSize } from './resolve-size.ts';

/** The options with which `inspect` examines a job's model. */
export async function getInspectOptions(
  inputs: LoadedInputs,
  warn: Warn,
): Promise<InspectOptions<unknown>> {
  const { source, output } = inputs;
  return {
    size: await resolveSize(inputs, warn),
    wrap: output.wrap,
    topology: inputs.topology,
    tileSet: source.tileSet,
    matchesEdges: matchesEdges(inputs),
    nameOf: (value) => getTextLabel(source, value),
  };
}

export interface ReportOptions {
  /** Adds the state of this solver to the report. */
  readonly solver?: Solver<unknown>;
  /** The fidelity of the solver's output, if it has one and the job has samples. */
  readonly fidelity?: Fidelity;
  /** Names options in the report's remedies. By default they are named as in the library. */
  readonly optionFormatter?: OptionFormatter;
}

/** The HTML report of a job's model. */
export async function renderReport(
  inputs: LoadedInputs,
  warn: Warn,
  { solver, fidelity, optionFormatter }: ReportOptions = {},
): Promise<string> {
  const { toHTML } = await import('../inspect/report/to-html.ts');
  const options = await getInspectOptions(inputs, warn);
  const draw = await createValueRenderer(inputs, warn);
  return toHTML(solver ?? inputs.model, {
    ...options,
    draw,
    fidelity: fidelity ?? null,
    optionFormatter,
  });
}

/** Renders cells as outputs do. Without art it returns `undefined`, and the report uses swatches. */
async function createValueRenderer(inputs: LoadedInputs, warn: Warn) {
  const { source, model } = inputs;
  if (!source.renderGrid) return undefined;
  const artByValue = new Map<unknown, Art>();
  try {
    for (const value of model.palette.values) {
      artByValue.set(
        value,
        await source.renderGrid(flattenCells(inputs, new Grid(1, [value])), warn),
      );
    }
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const { diagnostic } = error;
    warn({ ...diagnostic, message: `${diagnostic.message} The report shows tiles as swatches.` });
    return undefined;
  }
  return (value: unknown) => artByValue.get(value) as Art;
}
