import { EXIT_STATUS } from './exit-status.ts';
import { runCommand } from './program.ts';
import { reportError } from './report-error.ts';
import { createWriter } from './standard-streams.ts';
import type { Terminal } from './terminal.ts';

/** Set in a supervised child, to the number of messages that its parent has already printed. */
const SUPERVISED_VARIABLE = 'TILEWAVE_SUPERVISED';
const isSupervised = process.connected && SUPERVISED_VARIABLE in process.env;
const skippedMessageCount = isSupervised ? Number(process.env[SUPERVISED_VARIABLE]) : 0;
let messageCount = 0;

const writeError = createWriter('stderr', () => {});
const terminal: Terminal = {
  out: createWriter('stdout', ({ code, message }) => {
    // EPIPE means that the reader closed the pipe early, as `head` does, which is not an error.
    if (code === 'EPIPE') return;
    terminal.err(`error: Standard output cannot be written (${message}).\n`);
    process.exitCode = EXIT_STATUS.invalidInput;
  }),
  err: (text) => ++messageCount > skippedMessageCount && writeError(text),
  restartSupervised: isSupervised ? undefined : restartSupervised,
};

async function restartSupervised(): Promise<number> {
  const { superviseCommand } = await import('./supervisor.ts');
  return superviseCommand({ ...process.env, [SUPERVISED_VARIABLE]: String(messageCount) });
}

if (isSupervised) {
  // The child of a parent that was killed must stop too.
  process.on('disconnect', () => process.exit(EXIT_STATUS.interrupted));
  process.channel?.unref();
}

// Node's default status, 1, would mean "no output" for an error thrown in an event handler.
process.on('uncaughtException', (error) => process.exit(reportError(error, terminal)));

/** Under a memory cap this low, even reading an input can exhaust it. */
const MAX_TIGHT_CAP_BYTES = 2 ** 31;
const isCapTight = (process.constrainedMemory() || Infinity) <= MAX_TIGHT_CAP_BYTES;
const completion =
  isCapTight && !isSupervised
    ? restartSupervised().catch((error) => reportError(error, terminal))
    : runCommand(process.argv.slice(2), terminal);
completion.then((status) => {
  process.exitCode ??= status;
});
