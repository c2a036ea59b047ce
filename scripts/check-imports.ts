// Enforces the import rules of docs/architecture.md on the project in the working directory.
// Type-only imports, re-exports and dynamic imports all count.
import { globSync, readFileSync } from 'node:fs';
import { posix, sep } from 'node:path';
import { parseSync, Visitor } from 'rolldown/utils';

/** A directory imports only from itself and from those before it. */
const LAYERS = [
  'src/core',
  'src/grid',
  'src/topology',
  'src/search',
  'src/model',
  'src/graph',
  'src/solver',
  'src/constraints',
  'src/assembly',
  'src/verify',
  'src/workers',
  'src/render',
  'src/kit',
  'src/world',
  'src/formats',
  'src/inspect',
  'src/recipe',
  'src/job',
  'src/index.ts',
  'src/node',
  'src/cli',
  'playground',
];

const CONSTRAINT_CHECK = /^src\/constraints\/(.*[/-])?checks?\.ts$/;
const CONSTRAINT_PROPAGATOR = /^src\/constraints\/.*propagator\.ts$/;

/** For each module, the project files that it imports. Paths are relative to the project root. */
type ImportGraph = ReadonlyMap<string, readonly string[]>;

function readImports(path: string): string[] {
  const { program, errors } = parseSync(path, readFileSync(path, 'utf8'));
  if (errors.length > 0) throw new SyntaxError(`${path}: ${errors[0].message}`);
  const imports = new Set<string>();
  const addImport = ({ source }: { source: object | null }) => {
    const specifier = source && 'value' in source ? String(source.value) : '';
    if (specifier.startsWith('.')) imports.add(posix.join(posix.dirname(path), specifier));
  };
  new Visitor({
    ImportDeclaration: addImport,
    ImportExpression: addImport,
    ExportAllDeclaration: addImport,
    ExportNamedDeclaration: addImport,
    TSImportType: addImport,
  }).visit(program);
  return [...imports];
}

function readImportGraph(): ImportGraph {
  const paths = globSync('{src,playground}/**/*.{ts,tsx}').map((path) => path.replaceAll(sep, '/'));
  return new Map(paths.sort().map((path) => [path, readImports(path)]));
}

/** The index in `LAYERS` of the layer that contains `path`, or -1. */
function getLayerIndex(path: string): number {
  return LAYERS.findIndex((layer) => `${path}/`.startsWith(`${layer}/`));
}

/** The shortest chain of one or more imports from `start` to a module that `isTarget` accepts. */
function findImportChain(
  graph: ImportGraph,
  start: string,
  isTarget: (path: string) => boolean,
): string[] | undefined {
  // A Map iterates over the entries added during iteration, so it is also the breadth-first queue.
  const chains = new Map([[start, [start]]]);
  for (const [path, chain] of chains) {
    for (const imported of graph.get(path) ?? []) {
      if (isTarget(imported)) return [...chain, imported];
      chains.getOrInsertComputed(imported, () => [...chain, imported]);
    }
  }
  return undefined;
}

function* findLayerViolations(graph: ImportGraph): Generator<string> {
  for (const [path, imports] of graph) {
    const layerIndex = getLayerIndex(path);
    if (layerIndex < 0) {
      yield `unknown-layer: ${path} is in no layer. Add its directory to LAYERS.`;
      continue;
    }
    for (const imported of imports) {
      if (getLayerIndex(imported) > layerIndex) yield `layer-order: ${path} -> ${imported}`;
    }
  }
}

/** Reports the shortest cycle through each module, unless a reported cycle contains the module. */
function* findCycles(graph: ImportGraph): Generator<string> {
  const reportedPaths = new Set<string>();
  for (const path of graph.keys()) {
    if (reportedPaths.has(path)) continue;
    const cycle = findImportChain(graph, path, (imported) => imported === path);
    if (!cycle) continue;
    for (const member of cycle) reportedPaths.add(member);
    yield `import-cycle: ${cycle.join(' -> ')}`;
  }
}

/** A check that shared code with the search could repeat its bugs, and so fail to detect them. */
function* findIndependenceViolations(graph: ImportGraph): Generator<string> {
  for (const [path, imports] of graph) {
    if (CONSTRAINT_CHECK.test(path)) {
      const chain = findImportChain(graph, path, (imported) =>
        CONSTRAINT_PROPAGATOR.test(imported),
      );
      if (chain) yield `check-imports-propagator: ${chain.join(' -> ')}`;
    }
    if (!path.startsWith('src/verify/')) continue;
    // Direct imports only: verify reads a Model, which caches its own compiled rules.
    for (const imported of imports) {
      if (imported.startsWith('src/search/')) yield `verify-imports-search: ${path} -> ${imported}`;
    }
  }
}

const graph = readImportGraph();
if (graph.size === 0) throw new Error(`No source files in ${process.cwd()}; expected src/**/*.ts.`);
const violations = [
  ...findLayerViolations(graph),
  ...findCycles(graph),
  ...findIndependenceViolations(graph),
];
for (const violation of violations) console.error(violation);
console.log(`Checked the imports of ${graph.size} modules. Violations: ${violations.length}.`);
process.exitCode = violations.length > 0 ? 1 : 0;
