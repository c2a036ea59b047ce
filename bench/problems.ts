import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, extname, join } from 'node:path';
import type { Model, RuleTable, Vector, Wrap } from '../src/index.ts';
import { fromTable, Grid, verify } from './library.ts';

/** The JSON of a problem file. docs/benchmarks.md describes it. */
interface ProblemData extends Omit<RuleTable, 'borders'> {
  readonly size: Vector;
  /** Whether the output wraps along x and y. */
  readonly wrap: boolean;
  readonly edges?: RuleTable['borders'];
}

export interface Problem {
  readonly path: string;
  readonly name: string;
  readonly data: ProblemData;
  readonly model: Model<number>;
  readonly options: { readonly size: Vector; readonly wrap: Wrap };
}

/** The files with `extension` among `paths`. A directory is replaced by its sorted entries. */
export function listFiles(paths: readonly string[], extension: string): string[] {
  return paths
    .flatMap((path) =>
      statSync(path).isDirectory()
        ? readdirSync(path)
            .sort()
            .map((name) => join(path, name))
        : [path],
    )
    .filter((path) => extname(path) === extension);
}

export function readProblem(path: string): Problem {
  const data: ProblemData = JSON.parse(readFileSync(path, 'utf8'));
  const model = fromTable({ ...data, borders: data.edges });
  // The getter compiles and caches the rules, which keeps that cost out of the measurements.
  void model.rules;
  const options = { size: data.size, wrap: data.wrap ? 'xy' : 'none' } as const;
  return { path, name: basename(path, '.json'), data, model, options };
}

/** Why `tiles`, in row-major order, is not a solution of the problem, or `undefined` if it is one. */
export function findViolation({ model, options }: Problem, tiles: number[]): string | undefined {
  return verify(new Grid(options.size, tiles), model, options)[0]?.message;
}
