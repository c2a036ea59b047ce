import { InputError } from '../core/errors.ts';

/** Throws if the output is on a graph, where the constraint `constraintName` has no meaning. */
export function checkGrid(
  { graph }: { readonly graph?: { readonly name: string } | undefined },
  constraintName: string,
): void {
  if (!graph) return;
  throw new InputError(
    `The constraint "${constraintName}" needs the axes of a grid, which \`topology\` ` +
      `${graph.name} does not have. Remove it.`,
    { code: 'inapplicable-option' },
  );
}
