import { type Diagnostic, formatDiagnostic, type Warn } from '../core/diagnostic.ts';
import { deduplicateWarnings } from '../job/deduplicate-warnings.ts';
import { FLAG_FORMATTER } from './flag-formatter.ts';
import type { Terminal } from './terminal.ts';

/** Prints the diagnostics of one command, and collects them for `--json`. */
export class DiagnosticLogger {
  /** The notes as printed. */
  readonly warnings: string[] = [];
  /** The notes and the reasons for failure, in the order printed. */
  readonly diagnostics: Diagnostic[] = [];
  readonly #terminal: Terminal;

  constructor(terminal: Terminal) {
    this.#terminal = terminal;
  }

  /** Prints a note, unless an equal one has been printed. */
  readonly warn: Warn = deduplicateWarnings((diagnostic) => {
    this.warnings.push(formatDiagnostic(diagnostic, FLAG_FORMATTER));
    this.log('note:', diagnostic);
  });

  /** Prints `diagnostic` on standard error after `prefix`, with options named by their flags. */
  log(prefix: string, diagnostic: Diagnostic): void {
    this.diagnostics.push(diagnostic);
    this.#terminal.onDiagnostic?.(diagnostic);
    this.#terminal.err(`${prefix} ${formatDiagnostic(diagnostic, FLAG_FORMATTER)}\n`);
  }
}
