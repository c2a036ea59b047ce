// Usage: node bench/first-solve-process.js LIBRARY_URL FILE SEED
// This is JavaScript so that the measured process does not load Node's TypeScript support.
const [libraryUrl, path, seed] = process.argv.slice(2);
const data = JSON.parse(process.getBuiltinModule('fs').readFileSync(path, 'utf8'));

const startMs = performance.now();
const { fromTable, Solver } = await import(libraryUrl);
const importMs = performance.now() - startMs;
const model = fromTable({ ...data, borders: data.edges });
const solver = new Solver(model, { size: data.size, wrap: data.wrap ? 'xy' : 'none', seed: +seed });
const grids = solver.run() === 'solved' ? [solver.tiles().values] : [];
const ms = grids.length > 0 ? performance.now() - startMs - importMs : null;

console.log(JSON.stringify({ solved: grids.length, ms, importMs, grids }));
