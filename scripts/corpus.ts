// Runs every file under a directory through `generate` and then `verify`, with no other flags.
import { readdirSync, statSync } from 'node:fs';
import { extname, join } from 'node:path';
import { runCommand } from '../src/cli/program.ts';

const [inputDirectory, outputDirectory = 'out/corpus'] = process.argv.slice(2);
if (!inputDirectory) {
  console.error('Usage: npm run corpus -- DIRECTORY [OUTPUT_DIRECTORY]');
  process.exit(2);
}

/** For each read-only format, the closest writable format that preserves its cells. */
const OUTPUT_EXTENSIONS: Record<string, string> = {
  '.bmp': '.png',
  '.jpeg': '.png',
  '.jpg': '.png',
  '.ldtkl': '.ldtk',
  '.tsj': '.tmj',
  '.tsx': '.tmx',
  '.xml': '.json',
  '.yaml': '.json',
  '.yml': '.json',
};

/** `FAILED` is a bug in Tilewave: an internal error, or an output that `verify` rejects. */
type FileResult = 'verified' | 'no output' | 'rejected' | 'FAILED';

const RESULTS_BY_EXIT_STATUS: Record<number, FileResult> = { 1: 'no output', 2: 'rejected' };

async function runCli(...args: string[]) {
  let stderr = '';
  const status = await runCommand(args, { out() {}, err: (text) => (stderr += text) });
  return { status, message: stderr.replace(/^note: .*\n/gm, '').trim() };
}

async function generateAndVerify(name: string): Promise<[result: FileResult, message: string]> {
  const inputPath = join(inputDirectory, name);
  const extension = extname(name).toLowerCase();
  const outputPath = join(outputDirectory, name + (OUTPUT_EXTENSIONS[extension] ?? extension));
  const { status, message } = await runCli('generate', inputPath, '-o', outputPath);
  if (status !== 0) return [RESULTS_BY_EXIT_STATUS[status] ?? 'FAILED', message];
  const verification = await runCli('verify', outputPath, '--against', inputPath);
  return verification.status === 0 ? ['verified', message] : ['FAILED', verification.message];
}

const resultCounts: Partial<Record<FileResult, number>> = {};
for (const name of readdirSync(inputDirectory, { recursive: true, encoding: 'utf8' }).sort()) {
  if (!statSync(join(inputDirectory, name)).isFile()) continue;
  const startMs = performance.now();
  const [result, message] = await generateAndVerify(name);
  const duration = `${Math.round(performance.now() - startMs)} ms`;
  resultCounts[result] = (resultCounts[result] ?? 0) + 1;
  console.log([result, name, duration, message.replace(/\s*\n\s*/g, ' ')].join('\t'));
}
console.error(resultCounts);
process.exitCode = resultCounts.FAILED ? 1 : 0;
