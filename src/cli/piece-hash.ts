import { hash } from 'node:crypto';
import { createRequire } from 'node:module';
import { getOutputCodec } from '../job/encode-output.ts';
import { mapPaths, omitWrittenPaths } from '../recipe/paths.ts';
import type { JobContext } from './job-context.ts';

interface PieceJob extends JobContext {
  readonly recipePath: string | undefined;
  readonly file: string;
}

/**
 * A hash of everything that determines the bytes of a piece: the release, the recipe and the
 * contents of the input files. It is independent of the working directory.
 */
export async function hashPieceInputs(job: PieceJob): Promise<string> {
  const { recipe, recipePath, inputs, disk, file } = job;
  const { version } = createRequire(import.meta.url)('../../package.json');
  const { isArt } = await getOutputCodec(inputs, file);
  // The images of a map are read only while a piece is rendered.
  const paths = new Set([...disk.readPaths, ...(isArt ? disk.referencedPaths : [])]);
  if (recipePath) paths.delete(recipePath);
  // A piece that is a map contains the relative paths of its tile sets. Any other can be moved.
  const isMap = inputs.source.kind === 'map' && !isArt;
  const { getRelativePath } = disk.files.target(
    isMap ? file : (recipePath ?? recipe.inputs?.[0] ?? file),
  );
  const fileHashes = Array.from(paths, (path) => [
    getRelativePath(path),
    hash('sha256', disk.files.open(path).bytes()),
  ]);
  const {
    learning = {},
    output = {},
    ...source
  } = mapPaths(omitWrittenPaths(recipe), getRelativePath);
  const options = Object.entries({ ...learning, ...output, seed: String(output.seed ?? 1) });
  return hash('sha256', JSON.stringify([version, source, options.sort(), fileHashes.sort()]));
}
