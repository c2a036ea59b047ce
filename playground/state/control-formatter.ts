import type { OptionFormatter } from '../../src/core/diagnostic.ts';
import { OPTION_CONTROLS, type OptionControl } from './option-controls.ts';

const CONTROLS_BY_OPTION = new Map<string, OptionControl>(Object.entries(OPTION_CONTROLS));

/**
 * Names options by the labels of their controls, and values by their captions. Whatever no control
 * can set is named as in a recipe, which the user can open instead. Names are in quotation marks,
 * because messages are displayed as plain text.
 */
export const CONTROL_FORMATTER: OptionFormatter = {
  formatOption(option) {
    return `“${CONTROLS_BY_OPTION.get(option)?.label ?? option}”`;
  },

  formatSuggestion({ option, value }) {
    const control = CONTROLS_BY_OPTION.get(option);
    const sentence = control && formatControlSuggestion(control, value);
    if (sentence) return sentence;
    if (value === null) return `Remove “${option}” from the recipe.`;
    const valueText = value === undefined ? '' : ` to ${JSON.stringify(value)}`;
    return `Set “${option}”${valueText} in a recipe.`;
  },
};

/** Returns `undefined` if the control does not offer `value`. */
function formatControlSuggestion({ label, choices }: OptionControl, value: unknown) {
  if (value === undefined) return `Change “${label}”.`;
  if (!choices) {
    return value === null ? `Clear “${label}”.` : `Set “${label}” to ${[value].flat().join('x')}.`;
  }
  const findCaption = (expected: unknown) => choices.find(([choice]) => choice === expected)?.[1];
  // A list without a choice for `none` has it as the default, and conversely.
  const isDefault = value === null || (value === 'none' && !findCaption('none'));
  const caption = isDefault ? (findCaption(undefined) ?? findCaption('none')) : findCaption(value);
  return caption && `Set “${label}” to “${caption}”.`;
}
