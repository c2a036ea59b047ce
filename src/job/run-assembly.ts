import { assemble } from '../assembly/assemble.ts';
import { listSupportedValues } from './inference/support.ts';
import type { Plan } from './resolve-plan.ts';

/** Generates the cells of a plan whose method is assembly. */
export function runAssembly({ inputs, solverOptions }: Plan): ReturnType<typeof assemble<unknown>> {
  const { floating } = inputs.output;
  const supported = listSupportedValues(inputs);
  return assemble(inputs.model, { ...solverOptions, floating, supported });
}
