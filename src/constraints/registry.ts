import { InputError } from '../core/errors.ts';
import { defineUnion, type InferValue, type ValueType } from '../core/value-type.ts';
import type { Constraint } from '../solver/constraint.ts';
import { defineApart } from './apart/definition.ts';
import type { CheckedOutput, Violations } from './checked-output.ts';
import { defineConnected } from './connected/definition.ts';
import { defineCount } from './count/definition.ts';
import type { ConstraintDefinition, ResolveContext } from './definition.ts';
import { defineKeep } from './keep/definition.ts';
import { defineLongestRun } from './longest-run/definition.ts';
import { defineMirrored } from './mirrored/definition.ts';
import { defineBan, defineOnly } from './region/definition.ts';
import { defineSupported } from './supported/definition.ts';

/** Every built-in constraint. It is a generic function so that `Demand<T>` can derive from it. */
function listDefinitions<T>() {
  return [
    defineOnly<T>(),
    defineBan<T>(),
    defineConnected<T>(),
    defineSupported<T>(),
    defineCount<T>(),
    defineLongestRun<T>(),
    defineApart<T>(),
    defineMirrored<T>(),
    defineKeep<T>(),
  ] as const;
}

type Definition<T> = ReturnType<typeof listDefinitions<T>>[number];

/**
 * A constraint as plain data, for `verify`. One key is the name of the function that creates the
 * constraint, as in `{ count: ['door'], exactly: 2 }`.
 */
export type Demand<T> = Parameters<Definition<T>['createConstraint']>[0];

/** An entry of a recipe's `output.constraints`. */
export type ConstraintRecipe = InferValue<NonNullable<Definition<unknown>['recipe']>['entryType']>;

/** A definition with its types erased. `findDefinition` guarantees that its argument matches. */
type ErasedDefinition = Omit<ConstraintDefinition<unknown, unknown, unknown>, 'name'> & {
  readonly name: string;
};

const DEFINITIONS: readonly ErasedDefinition[] = listDefinitions<unknown>();
const RECIPE_DEFINITIONS = DEFINITIONS.filter(({ recipe }) => recipe);

export const CONSTRAINT_ENTRY = defineUnion(
  `one of ${formatNames(RECIPE_DEFINITIONS)}, with its keys`,
  ...DEFINITIONS.flatMap(({ recipe }) => recipe?.entryType ?? []),
) as ValueType<ConstraintRecipe>;

/** Resolves the names and files in a recipe entry. */
export async function resolveEntry(
  entry: ConstraintRecipe,
  context: ResolveContext<unknown>,
): Promise<Demand<unknown>> {
  const { recipe } = findDefinition(RECIPE_DEFINITIONS, entry, 'constraints');
  return recipe?.resolveEntry(entry, context) as Demand<unknown>;
}

/** Creates the constraint that enforces `demand`. */
export function createConstraint(demand: Demand<unknown>): Constraint<unknown> {
  return findDefinition(DEFINITIONS, demand, 'demands').createConstraint(demand);
}

/** Lists the violations of `demand` in `output`, lazily. */
export function checkDemand<T>(output: CheckedOutput, demand: Demand<T>): Violations {
  return findDefinition(DEFINITIONS, demand, 'demands').checkDemand(output, demand);
}

/** @param option The option that lists `data`, for the error message. */
function findDefinition(definitions: readonly ErasedDefinition[], data: object, option: string) {
  const definition = definitions.find(({ name }) => name in data);
  if (definition) return definition;
  throw new InputError(
    `Each of \`${option}\` must be plain data with one of the keys ${formatNames(definitions)}, ` +
      `such as { connected: ['floor'] }; received the keys ${Object.keys(data).join(', ')}.`,
    { code: 'invalid-constraint' },
  );
}

function formatNames(definitions: readonly ErasedDefinition[]): string {
  return definitions.map(({ name }) => name).join(', ');
}
