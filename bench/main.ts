import { parseArgs } from 'node:util';
import { measureFirstSolves } from './first-solve.ts';
import { parsePeer } from './peers.ts';
import { benchmarkSolving } from './solving.ts';

const USAGE = `npm run --silent bench -- FILE_OR_DIRECTORY... [options]

  --seeds N            solve with seeds 1 to N (default 10)
  --json               print a line of JSON for each problem
  --peer NAME=COMMAND  also time COMMAND FILE SEEDS LIMIT, which prints {"solved", "ms"}
                       and, to have its solutions verified, "grids"
  --peer wavefunctioncollapse
  --limit MS           each peer's time limit for each problem (default 1000)
  --first-solve        solve each seed in a new process, building the rules included;
                       a peer runs as COMMAND FILE SEED LIMIT first
  --end-to-end         the files are PNG samples: time learning, solving and encoding

It measures the built package. Set TILEWAVE_LIBRARY to measure another entry, such as src/index.ts.`;

const { values: flags, positionals: paths } = parseArgs({
  allowPositionals: true,
  options: {
    seeds: { type: 'string', default: '10' },
    limit: { type: 'string', default: '1000' },
    peer: { type: 'string', multiple: true, default: [] },
    json: { type: 'boolean', default: false },
    'first-solve': { type: 'boolean' },
    'end-to-end': { type: 'boolean' },
  },
});
const [seedCount, timeLimitMs] = [flags.seeds, flags.limit].map(Number);
if (paths.length === 0 || !(seedCount >= 1 && timeLimitMs > 0)) {
  console.error(USAGE);
  process.exit(2);
}
const options = { seedCount, timeLimitMs, json: flags.json, peers: flags.peer.map(parsePeer) };
if (flags['end-to-end']) await (await import('./end-to-end.ts')).benchmarkEndToEnd(paths, options);
else benchmarkSolving(paths, options, flags['first-solve'] ? measureFirstSolves : undefined);
