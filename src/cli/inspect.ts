import type { Diagnostic } from '../core/diagnostic.ts';
import { formatRemedy } from '../inspect/finding.ts';
import { inspect, summarizeInspection } from '../inspect/inspect.ts';
import { formatSocketTable } from '../inspect/socket-table.ts';
import { loadInputs } from '../job/load-inputs.ts';
import { getInspectOptions, renderReport } from '../job/render-report.ts';
import { Disk } from '../node/disk.ts';
import { checkReportName } from '../recipe/recipe.ts';
import { runWithSignalsDeferred } from './deferred-signals.ts';
import { DiagnosticLogger } from './diagnostic-logger.ts';
import { EXIT_STATUS } from './exit-status.ts';
import { FLAG_FORMATTER } from './flag-formatter.ts';
import { buildRecipe, type Flags } from './flags.ts';
import type { Terminal } from './terminal.ts';

/** `tilewave inspect`. Returns the exit status. */
export async function runInspectCommand(
  inputPaths: string[],
  { output: reportPath, ...flags }: Flags,
  terminal: Terminal,
): Promise<number> {
  checkReportName(reportPath);
  const disk = new Disk();
  const recipe = await buildRecipe(inputPaths, flags, disk.files);
  // Warnings are buffered, so that one which repeats a finding is printed only as that finding.
  const warnings: Diagnostic[] = [];
  const warn = (diagnostic: Diagnostic) => void warnings.push(diagnostic);
  const inputs = await loadInputs(recipe, disk.files, warn);
  const inspection = inspect(inputs.model, await getInspectOptions(inputs, warn));
  const { findings } = inspection;
  const reportFile = reportPath && {
    path: reportPath,
    data: await renderReport(inputs, warn, { optionFormatter: FLAG_FORMATTER }),
  };
  const logger = new DiagnosticLogger(terminal);
  for (const warning of warnings) {
    if (!findings.some(({ message }) => warning.message.startsWith(message))) logger.warn(warning);
  }

  const summary = summarizeInspection(inspection);
  const headingWidth = Math.max(7, ...summary.map(([heading]) => heading.length));
  const sockets = recipe.inputs && inputs.sockets;
  const lines = [
    ...(sockets
      ? [
          `${'Cell'.padEnd(headingWidth)} ${sockets.cell}, ${[sockets.cellSize].flat().join(' by ')}`,
        ]
      : []),
    ...summary.map(([heading, text]) => `${heading.padEnd(headingWidth)} ${text}`),
    ...(sockets ? ['', ...formatSocketTable(sockets)] : []),
    ...findings.map(
      (finding) => `\n${finding.message}\n  ${formatRemedy(finding, FLAG_FORMATTER)}`,
    ),
    ...(findings.length === 0 ? ['\nNo findings.'] : []),
  ];
  const { diagnostics } = logger;
  const text = flags.json
    ? JSON.stringify({ ...inspection, sockets, diagnostics })
    : lines.join('\n');
  terminal.out(`${text}\n`);
  if (reportFile) {
    await runWithSignalsDeferred(() => disk.write([reportFile]));
    terminal.err(`Wrote ${reportFile.path}.\n`);
  }
  return EXIT_STATUS.success;
}
