import { InputError } from '../../core/errors.ts';
import type { InferValue } from '../../core/value-type.ts';
import { Grid } from '../../grid/grid.ts';
import { describeValues } from '../../model/value-description.ts';
import type { ConstraintDefinition, ResolveContext } from '../definition.ts';
import type { Names } from '../field-types.ts';
import { type ConnectedDemand, checkConnectivity } from './check.ts';
import { CONNECTED_ENTRY } from './entry.ts';
import { ExitSides } from './exits.ts';
import { connected } from './propagator.ts';

export function defineConnected<T>(): ConstraintDefinition<
  T,
  ConnectedDemand<T>,
  InferValue<typeof CONNECTED_ENTRY>
> {
  return {
    name: 'connected',
    recipe: {
      entryType: CONNECTED_ENTRY,
      resolveEntry(entry, context) {
        const values = context.resolveValues(entry.connected);
        if (!entry.points) suggestPoints(entry.connected, values, context);
        const exits = entry.exits && resolveExits(entry.exits, values, context);
        return { ...entry, connected: values, exits };
      },
    },
    createConstraint: (demand) => connected(demand.connected, demand),
    checkDemand: checkConnectivity,
  };
}

/** Pins of `values` are often the ends of a road, and the only positions that need connecting. */
function suggestPoints<T>(
  names: Names,
  values: readonly T[],
  { pins, warn }: ResolveContext<T>,
): void {
  const points = pins
    .filter(({ anyOf }) => anyOf.every((value) => values.includes(value)))
    .map(({ at }) => at);
  if (points.length < 2) return;
  warn({
    code: 'connected-without-points',
    message:
      `Every position that holds ${describeValues(names)} must be in one region, which can be slow and reduce ` +
      'variety. Connecting only the pinned positions may be enough.',
    suggestion: { option: 'constraints', value: [{ connected: names, points }] },
  });
}

/** `exitsByName` describes untransformed tiles. Each variant's exits follow its orientation. */
function resolveExits<T>(
  exitsByName: Readonly<Record<string, readonly string[]>>,
  values: readonly T[],
  { model: { palette, neighborhood }, resolveValues, getLabel }: ResolveContext<T>,
): (value: T) => readonly string[] {
  const exitSides = new ExitSides(neighborhood);
  const exitsById: (readonly string[])[] = [];
  for (const [name, sides] of Object.entries(exitsByName)) {
    for (const value of resolveValues(name)) {
      exitsById[palette.indexOf(value)] = exitSides.orientSides(sides, value);
    }
  }
  const unlisted = values.find((value) => !exitsById[palette.indexOf(value)]);
  if (unlisted === undefined) return (value) => exitsById[palette.indexOf(value)];
  const subject =
    unlisted instanceof Grid ? 'A connected tile' : `The connected value "${getLabel(unlisted)}"`;
  throw new InputError(`${subject} has no entry in \`exits\`. List its open sides.`, {
    code: 'invalid-constraint',
  });
}
