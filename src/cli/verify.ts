import type { Point } from '../grid/vector.ts';
import { summarizeFidelity } from '../inspect/fidelity-summary.ts';
import { loadInputs, loadWorldInputs } from '../job/load-inputs.ts';
import { adoptStoredTopology } from '../job/stored-topology.ts';
import { verifyOutput } from '../job/verify-output.ts';
import { Disk } from '../node/disk.ts';
import { DiagnosticLogger } from './diagnostic-logger.ts';
import { EXIT_STATUS } from './exit-status.ts';
import { buildRecipe, type Flags } from './flags.ts';
import type { Terminal } from './terminal.ts';

const MAX_PRINTED_VIOLATIONS = 10;

interface VerifyFlags extends Flags {
  against: string[];
  from?: Point;
}

/** `tilewave verify`. Returns the exit status. */
export async function runVerifyCommand(
  path: string,
  flags: VerifyFlags,
  terminal: Terminal,
): Promise<number> {
  const { files } = new Disk();
  const recipe = await adoptStoredTopology(
    await buildRecipe(flags.against, flags, files),
    files.open(path),
  );
  const { warn, diagnostics } = new DiagnosticLogger(terminal);
  const inputs = await (flags.from ? loadWorldInputs : loadInputs)(recipe, files, warn);
  let verification = await verifyOutput(inputs, path, warn, flags.from);
  const hasInferredBorders = !recipe.learning?.borders && inputs.model.data.borders !== undefined;
  const isSizeUnknown = !flags.from && !recipe.output?.size && !inputs.topology;
  if (isSizeUnknown && hasInferredBorders && verification.violations.length > 0) {
    // A small output has no inferred borders, and so may have another window and wrap too.
    const output = { ...recipe.output, size: verification.size };
    const sizedInputs = await loadInputs({ ...recipe, output }, files, () => {});
    verification = await verifyOutput(sizedInputs, path, () => {});
  }
  const { violations, fidelity } = verification;
  const isValid = violations.length === 0;
  const lines = violations.slice(0, MAX_PRINTED_VIOLATIONS).map(({ message }) => `  ${message}\n`);
  if (violations.length > MAX_PRINTED_VIOLATIONS) lines.push('  Further violations are omitted.\n');
  if (!flags.from && violations.some(({ kind }) => kind === 'border')) {
    lines.push('If it is a region of a world, pass its corner, as in --from=0,0.\n');
  }
  terminal.err(isValid ? `${path} is valid.\n` : `${path} is not valid:\n${lines.join('')}`);
  const summary = fidelity ? summarizeFidelity(fidelity, inputs.is2D ? 2 : 3) : [];
  for (const [heading, text] of summary) terminal.err(`${heading.padEnd(8)} ${text}\n`);
  if (flags.json)
    terminal.out(`${JSON.stringify({ valid: isValid, violations, fidelity, diagnostics })}\n`);
  return isValid ? EXIT_STATUS.success : EXIT_STATUS.failure;
}
