import type { Diagnostic } from '../core/diagnostic.ts';

/** The output streams of a command. */
export interface Terminal {
  /** Writes to standard output, which carries results that a program can parse. */
  out(text: string): void;
  /** Writes to standard error, which carries messages for the user. */
  err(text: string): void;
  /** Receives, as data, each diagnostic that is printed: notes, reasons for failure and errors. */
  onDiagnostic?(diagnostic: Diagnostic): void;
  /**
   * Restarts the command in a child process, whose exhaustion of memory can be reported, and returns
   * its exit status. Call it before any file is written. Absent in that child.
   */
  readonly restartSupervised?: (() => Promise<number>) | undefined;
}
