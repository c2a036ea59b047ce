import type { Diagnostic, Suggestion } from '../../core/diagnostic.ts';
import { formatSize } from '../../grid/vector.ts';
import { describeValues } from '../../model/value-description.ts';
import { NONE } from '../../search/propagation/trail.ts';
import type { Search } from '../../search/search.ts';
import type { Problem } from '../problem.ts';

/** States that the rules alone admit no output, with the most likely cause that the model shows. */
export function explainUnsatisfiableRules<T>({ model, mapping, graph }: Problem<T>): Diagnostic {
  const subject = graph
    ? `output on the ${graph.name} topology`
    : `${formatSize(mapping.size)} output`;
  const createDiagnostic = (detail: string, suggestion?: Suggestion): Diagnostic => ({
    code: 'impossible',
    message: `No ${subject} satisfies the rules. ${detail}`,
    ...(suggestion && { suggestion }),
  });
  if (model.data.borders) {
    return createDiagnostic('Another size, or fewer `borders`, may have a solution.', {
      option: 'size',
    });
  }
  for (const [direction, rows] of model.allowed.entries()) {
    const tile = rows.findIndex((row) => row.length === 0);
    if (tile < 0) continue;
    const side = model.neighborhood.describeDirection(direction);
    const cause = `No tile is allowed ${side} of ${model.describeTile(tile)}.`;
    const canWiden = !model.isOverlapping;
    if (model.samples.length > 0) {
      const alternative = canWiden ? ' With `widen`, any tile would be.' : '';
      return createDiagnostic(cause + alternative, { option: 'wrapSample', value: 'xy' });
    }
    return canWiden
      ? createDiagnostic(`${cause} Add a rule, or allow any tile there.`, {
          option: 'widen',
          value: true,
        })
      : createDiagnostic(`${cause} Add a rule.`);
  }
  if (graph && mapping.wrap === 'none') {
    return createDiagnostic(
      'It may have a cycle of cells, such as one of odd length, that they cannot fill.',
    );
  }
  return mapping.wrap === 'none'
    ? createDiagnostic('Another size may have a solution.', { option: 'size' })
    : createDiagnostic('Another `size`, or an output that does not wrap, may have a solution.', {
        option: 'wrap',
        value: 'none',
      });
}

/**
 * States that `search` exhausted its budget, and where it made the most repairs.
 *
 * @param constraintName The constraint that was violated last, if any.
 */
export function explainBudgetExhausted<T>(
  { model, topology }: Problem<T>,
  { wave, mostRepairedCell: cell, stats }: Search,
  constraintName: string | undefined,
): Diagnostic {
  const diagnostic = { code: 'gave-up', suggestion: { option: 'budget' } };
  const summary = `Gave up after ${stats.conflicts} conflicts and ${stats.work} units of work.`;
  if (cell === NONE) {
    return { ...diagnostic, message: `${summary} A larger budget may succeed.` };
  }
  const { neighbors, directionCount } = topology;
  const values = [cell, ...neighbors.subarray(cell * directionCount, (cell + 1) * directionCount)]
    .filter((nearbyCell) => nearbyCell >= 0)
    .sort((a, b) => wave.getDomainSize(a) - wave.getDomainSize(b))
    .flatMap((nearbyCell) => wave.listCandidates(nearbyCell))
    .map((tile) => model.valueAt(tile));
  const violation = constraintName ? `; the last violation was of ${constraintName}` : '';
  return {
    ...diagnostic,
    message:
      `${summary} Most repairs were near ${topology.describeCell(cell)}, adjacent to ` +
      `${describeValues(values)}${violation}. Another \`seed\` or a larger budget may succeed.`,
  };
}
