import { EXTENT } from '../constraints/field-types.ts';
import { BOOLEAN, defineTuple, INTEGER, OUTPUT_PATH, STRING } from '../core/value-type.ts';
import type { FlagDefinition, OptionDefinition, OptionTable } from '../recipe/option-definition.ts';
import { LEARNING_OPTIONS, OUTPUT_OPTIONS } from '../recipe/options.ts';

/** An option that has a flag. */
export interface Flag extends FlagDefinition {
  readonly key: string;
  /** The long name, without dashes. */
  readonly name: string;
  /** The section of a recipe that holds the option. Absent if it only configures a command. */
  readonly section?: 'learning' | 'output';
  readonly option: OptionDefinition;
}

/** Options of commands, which are not part of a recipe. */
const COMMAND_OPTIONS: OptionTable = {
  from: {
    type: { ...defineTuple(INTEGER, INTEGER), expected: 'X,Y, in integers' },
    description: 'the output is the region of a world that has this northwest corner',
    flag: { argument: 'x,y', syntax: 'point', examples: '--from=-500,1200' },
  },
  pieces: {
    type: EXTENT,
    description: 'write a directory of pieces of this size, and resume if it exists',
    default: 'when too large for one file',
    flag: { argument: 'size', syntax: 'size' },
  },
  workers: {
    type: {
      kind: 'number',
      isInteger: true,
      min: 1,
      max: 256,
      expected: 'an integer from 1 to 256',
    },
    description: 'the number of solver threads',
    default: 'the number of cores, for a job large enough to benefit',
    flag: { argument: 'count', syntax: 'number' },
  },
  saveRecipe: {
    type: OUTPUT_PATH,
    description: 'write the recipe that is equivalent to this command (.yaml, .json)',
    flag: { argument: 'file' },
  },
  saveModel: {
    type: OUTPUT_PATH,
    description: 'write the learned model (.json)',
    flag: { argument: 'file' },
  },
  force: {
    type: BOOLEAN,
    description: 'let a recipe replace a file outside its own directory',
    flag: {},
  },
  port: {
    type: STRING,
    description: 'the port on 127.0.0.1, or 0 for any',
    default: '7117',
    flag: { argument: 'number' },
  },
};

/** Every flag by its option's key, in the order of help. */
export const FLAGS: ReadonlyMap<string, Flag> = new Map([
  ...listFlags(LEARNING_OPTIONS, 'learning'),
  ...listFlags(OUTPUT_OPTIONS, 'output'),
  ...listFlags(COMMAND_OPTIONS),
]);

function listFlags(table: OptionTable, section?: Flag['section']): [string, Flag][] {
  return Object.entries(table).flatMap(([key, option]) => {
    const name = key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
    return option.flag ? [[key, { key, name, section, option, ...option.flag }]] : [];
  });
}
