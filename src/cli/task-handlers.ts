import type { OutputFile } from '../formats/file.ts';
import { createWorld } from '../job/create-world.ts';
import { encodeCells } from '../job/encode-output.ts';
import { type Plan, resolvePlan } from '../job/resolve-plan.ts';
import { type Result, runVariation } from '../job/run-plan.ts';
import { type RegionRequest, readIndexedRegion } from '../world/remote.ts';
import type { World } from '../world/world.ts';
import { FLAG_FORMATTER } from './flag-formatter.ts';
import type { JobContext } from './job-context.ts';

export type TaskHandlers = ReturnType<typeof createTaskHandlers>;

/** The tasks into which commands divide a job. A result is independent of thread and task order. */
export function createTaskHandlers({ inputs, disk, warn }: JobContext) {
  let world: Promise<World<unknown>> | undefined;
  let plan: Promise<Plan> | undefined;
  const getWorld = () => (world ??= createWorld(inputs, warn));
  const getPlan = () => (plan ??= resolvePlan(inputs, warn));
  // Some inputs are first read during a task, so only this thread's disk can protect them.
  const assertWritable = (files: readonly OutputFile[]) => {
    for (const { path } of files) disk.assertWritable(path);
  };
  return {
    /** A region of the world as palette indices, for the main thread to assemble. */
    async readRegion(region: RegionRequest) {
      return readIndexedRegion(await getWorld(), region);
    },

    /** A region of the world as the files of an output at `path`. */
    async encodePiece({ from, size, path }: RegionRequest & { path: string }) {
      const files = await encodeCells(inputs, (await getWorld()).read(from, size), path, warn);
      assertWritable(files);
      return files;
    },

    /** One variation of `--count`. Its grid is omitted, because only its files are needed. */
    async runVariation(index: number): Promise<Result> {
      const options = { optionFormatter: FLAG_FORMATTER, grid: false };
      const result = await runVariation(await getPlan(), index, warn, options);
      assertWritable(result.files);
      return result;
    },
  };
}
