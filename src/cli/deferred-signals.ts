import { EXIT_STATUS } from './exit-status.ts';

const SIGNALS = ['SIGINT', 'SIGTERM'] as const;

/**
 * Runs the synchronous `action` to completion before SIGINT or SIGTERM takes effect. At any other
 * time no handler is installed, so those signals end the process at once.
 */
export async function runWithSignalsDeferred(action: () => void): Promise<void> {
  const exitProcess = () => process.exit(EXIT_STATUS.interrupted);
  for (const signal of SIGNALS) process.on(signal, exitProcess);
  try {
    action();
    // A pending signal is dispatched in the poll phase, which two iterations are sure to include.
    for (let iteration = 0; iteration < 2; iteration++) await new Promise(setImmediate);
  } finally {
    for (const signal of SIGNALS) process.off(signal, exitProcess);
  }
}
