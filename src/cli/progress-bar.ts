import { createRequire } from 'node:module';
import type { SingleBar } from 'cli-progress';

/** A run shorter than this shows no bar. */
const PROGRESS_DELAY_MS = 400;

/** A progress bar on standard error. It appears only on a TTY, after `PROGRESS_DELAY_MS`. */
export function createProgressBar() {
  const startTime = Date.now();
  let bar: SingleBar | undefined;
  return {
    update(completed: number, total: number): void {
      if (Date.now() - startTime < PROGRESS_DELAY_MS || !process.stderr.isTTY) return;
      if (!bar) {
        // The solver blocks the event loop, so a dynamic import would not resolve until it ends.
        const { SingleBar } = createRequire(import.meta.url)('cli-progress');
        // These options change no terminal mode, so Ctrl-C leaves nothing to restore.
        const options = { format: '{bar} {percentage}%', clearOnComplete: true, linewrap: true };
        bar = new SingleBar({ ...options, barCompleteChar: '█', barIncompleteChar: '░' });
        bar?.start(total, completed);
      }
      bar?.update(completed);
    },
    clear(): void {
      bar?.stop();
      bar = undefined;
    },
  };
}
