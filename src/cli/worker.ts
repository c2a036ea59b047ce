import { parentPort } from 'node:worker_threads';
import type { Diagnostic } from '../core/diagnostic.ts';
import { deduplicateWarnings } from '../job/deduplicate-warnings.ts';
import { loadInputs, loadWorldInputs } from '../job/load-inputs.ts';
import { Disk } from '../node/disk.ts';
import { serveTasks } from '../workers/pool.ts';
import { createTaskHandlers } from './task-handlers.ts';
import type { WorkerReply, WorkerSetup } from './task-runner.ts';

async function createTaskListener({ recipe, taskKind }: WorkerSetup) {
  const disk = new Disk();
  const pendingWarnings: Diagnostic[] = [];
  const warn = deduplicateWarnings((diagnostic) => pendingWarnings.push(diagnostic));
  const load = taskKind === 'runVariation' ? loadInputs : loadWorldInputs;
  const inputs = await load(recipe, disk.files, warn);
  const handlers = createTaskHandlers({ recipe, inputs, disk, warn });
  return async (task: never): Promise<WorkerReply<unknown>> => ({
    result: await handlers[taskKind](task),
    warnings: pendingWarnings.splice(0),
  });
}

if (parentPort) serveTasks(parentPort, createTaskListener);
