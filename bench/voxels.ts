// Usage: node bench/voxels.ts [--seeds N] [--previews DIRECTORY] FILE.vox... [-- FLAG...]
// Runs the built command on each model, as a user would, and compares the output with the sample.
import { execFileSync } from 'node:child_process';
import { mkdtempDisposableSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { FloatingFinder } from '../src/constraints/supported/floating-finder.ts';
import { encodePng, isometric, readVox, TRANSPARENT } from '../src/formats/index.ts';
import { getBoundingBox } from '../src/grid/bounding-box.ts';
import { formatSize, getVolume } from '../src/grid/vector.ts';
import type { Art } from '../src/render/art.ts';
import { formatNumber, printRow } from './table.ts';
import { listSeeds, measureTime } from './timing.ts';

const COMMAND_PATH = join(import.meta.dirname, '../dist/bin/tilewave.cjs');
const PRINT_PEAK_MEMORY =
  'data:text/javascript,process.on("exit",()=>console.log(process.resourceUsage().maxRSS))';

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { seeds: { type: 'string', default: '1' }, previews: { type: 'string' } },
});
const paths = positionals.filter((argument) => argument.endsWith('.vox'));
const commandFlags = positionals.filter((argument) => !paths.includes(argument));
using directory = mkdtempDisposableSync(join(tmpdir(), 'tilewave-voxels-'));

printRow('sample, seed', 'size', 'seconds', 'MB', 'footprint', 'solid', 'floating');
for (const path of paths) {
  const name = basename(path, '.vox');
  const sample = measureVolume(path, name);
  for (const seed of listSeeds(Number(flags.seeds))) {
    const outputPath = join(directory.path, 'output.vox');
    const { result: stdout, ms } = measureTime(() => runCommand(path, outputPath, seed));
    const output = measureVolume(outputPath, `${name}-${seed}`);
    const sideRatios = [0, 1].map((axis) => output.solidSize[axis] / sample.solidSize[axis]);
    const newShapes = output.floatingSizes.filter((size) => !sample.floatingSizes.includes(size));
    printRow(
      `${name} ${formatSize(sample.solidSize)}, ${seed}`,
      formatSize(output.size),
      formatNumber(ms / 1000),
      Math.round(Math.max(...stdout.trim().split('\n').map(Number)) / 1024),
      formatNumber(Math.min(...sideRatios)),
      formatNumber(output.solidCount / getVolume(output.size) / sample.solidFraction),
      newShapes.length,
    );
  }
}

/** Returns the peak memory of each process of the command, in kB, one per line. */
function runCommand(inputPath: string, outputPath: string, seed: number): string {
  const commandArguments = ['generate', inputPath, '-o', outputPath, '--seed', `${seed}`];
  return execFileSync(
    process.execPath,
    ['--import', PRINT_PEAK_MEMORY, COMMAND_PATH, ...commandArguments, ...commandFlags],
    { encoding: 'utf8', stdio: 'pipe' },
  );
}

/** Measures the bounding box of a file's solid voxels, and writes its preview if requested. */
function measureVolume(path: string, previewName: string) {
  const volume: Art = readVox(readFileSync(path));
  const solidIndices = [...volume.values.keys().filter((it) => volume.values[it] !== TRANSPARENT)];
  const box = getBoundingBox(volume.size, solidIndices);
  const content = volume.crop(box.from, box.size);
  if (flags.previews) {
    writeFileSync(join(flags.previews, `${previewName}.png`), encodePng(isometric(content)));
  }
  const ids = content.values.map((color) => Number(color !== TRANSPARENT));
  const components = new FloatingFinder(box.size, ids).findComponents(Uint8Array.of(0, 1));
  return {
    size: volume.size,
    solidSize: box.size,
    solidCount: solidIndices.length,
    solidFraction: solidIndices.length / getVolume(box.size),
    floatingSizes: [...components.map(({ length }) => length)],
  };
}
