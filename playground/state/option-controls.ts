import type { Learning, OutputRecipe } from '../../src/job/index.ts';

/** A value and its caption. */
export type Choice<T> = readonly [value: T, caption: string];

type RecipeOptions = Learning & OutputRecipe;

export interface OptionControl<T = unknown> {
  readonly label: string;
  /** The choices of a drop-down list. The value `undefined` removes the option from the recipe. */
  readonly choices?: readonly Choice<T>[];
  /** The caption of an empty text field. */
  readonly placeholder?: string;
}

const AUTOMATIC = [undefined, 'Automatic'] as const;
const WRAP_AXES = [
  ['x', 'East to west'],
  ['y', 'North to south'],
  ['xy', 'Both axes'],
] as const;

/** By option key, the control that sets it. The settings panel and diagnostics both read this. */
export const OPTION_CONTROLS = {
  window: {
    label: 'Window',
    choices: [1, 2, 3, 4, 5].map((side) => [side, `${side} × ${side}`] as const),
  },
  symmetry: {
    label: 'Symmetry',
    choices: [
      ['none', 'None'],
      ['mirror', 'Mirrored'],
      ['rotate', 'Rotated'],
      ['all', 'Both'],
    ],
  },
  size: { label: 'Size' },
  seed: { label: 'Seed' },
  tile: { label: 'Tile size', placeholder: 'No tiles' },
  neighbors: {
    label: 'Neighborhood',
    choices: [
      [undefined, 'Sides'],
      ['moore', 'Sides, corners'],
      ['manhattan:2', 'Distance 2'],
    ],
  },
  ground: { label: 'Ground', choices: [AUTOMATIC, [true, 'Kept'], [false, 'None']] },
  wrapSample: { label: 'Sample wraps', choices: [AUTOMATIC, ['none', 'No'], ...WRAP_AXES] },
  wrap: { label: 'Output wraps', choices: [[undefined, 'No'], ...WRAP_AXES] },
  order: {
    label: 'Next cell',
    choices: [
      AUTOMATIC,
      ['fewest', 'Min. domain'],
      ['entropy', 'Min. entropy'],
      ['scanline', 'Scanline'],
    ],
  },
  lookahead: { label: 'Lookahead', choices: [AUTOMATIC, ['full', 'Full']] },
  constraints: { label: 'Constraints' },
} as const satisfies { [Key in keyof RecipeOptions]?: OptionControl<RecipeOptions[Key]> };
