import { fork } from 'node:child_process';
import { once } from 'node:events';
import { EXIT_STATUS } from './exit-status.ts';
import { createOutOfMemoryError } from './memory-errors.ts';

const FORWARDED_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** The exit status of an aborted process on Windows, which has no signals. */
const ABORT_STATUS = 134;

/**
 * Runs this process's command line again in a child process, and returns its exit status. When
 * memory is exhausted, V8 aborts or the kernel kills the process, which only a parent can report.
 */
export async function superviseCommand(environment: NodeJS.ProcessEnv): Promise<number> {
  const child = fork(process.argv[1], process.argv.slice(2), { env: environment });
  const forwardSignal = (signal: NodeJS.Signals) => void child.kill(signal);
  for (const signal of FORWARDED_SIGNALS) process.on(signal, forwardSignal);
  const [status, exitSignal] = await once(child, 'exit');
  for (const signal of FORWARDED_SIGNALS) process.off(signal, forwardSignal);
  if (FORWARDED_SIGNALS.includes(exitSignal)) return EXIT_STATUS.interrupted;
  if (exitSignal || status === ABORT_STATUS) throw createOutOfMemoryError();
  return status;
}
