import { inspect } from 'node:util';
import { CommanderError } from 'commander';
import type { Diagnostic } from '../core/diagnostic.ts';
import { InputError } from '../core/errors.ts';
import { DiagnosticLogger } from './diagnostic-logger.ts';
import { EXIT_STATUS } from './exit-status.ts';
import { createOutOfMemoryError, isAllocationFailure } from './memory-errors.ts';
import type { Terminal } from './terminal.ts';

/**
 * Prints the error that ended a command, and returns the exit status. If the environment has
 * `TILEWAVE_DEBUG=1`, it also prints the stack of the error and of each `cause`.
 */
export function reportError(error: unknown, terminal: Terminal): number {
  if (error instanceof CommanderError) return reportCommanderExit(error, terminal);
  const isDebugging = process.env.TILEWAVE_DEBUG === '1';
  const reported = isAllocationFailure(error) ? createOutOfMemoryError(error) : error;
  const isInputError = reported instanceof InputError;
  const diagnostic = isInputError ? reported.diagnostic : describeInternalError(error, isDebugging);
  new DiagnosticLogger(terminal).log('error:', diagnostic);
  if (isDebugging) terminal.err(`${inspect(error, { depth: 8 })}\n`);
  return isInputError ? EXIT_STATUS.invalidInput : EXIT_STATUS.internalError;
}

function describeInternalError(error: unknown, isDebugging: boolean): Diagnostic {
  const detail = String(error instanceof Error ? error.message : error).replace(/\.$/, '');
  const hint = isDebugging ? '' : ' Run again with TILEWAVE_DEBUG=1 to print the stack trace.';
  return { code: 'internal-error', message: `Internal error in Tilewave: ${detail}.${hint}` };
}

/** Commander prints its own message before it throws, and also throws after --help. */
function reportCommanderExit({ exitCode, code, message }: CommanderError, terminal: Terminal) {
  if (exitCode === 0) return EXIT_STATUS.success;
  terminal.onDiagnostic?.({
    code: code === 'commander.invalidArgument' ? 'invalid-option' : 'invalid-usage',
    message: message.replace(/^error: /, ''),
  });
  return EXIT_STATUS.invalidInput;
}
