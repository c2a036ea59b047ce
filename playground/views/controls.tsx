import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { Choice } from '../state/option-controls.ts';

/** Stroked SVG paths in a 24 × 24 view box. */
const ICON_PATHS = {
  play: 'M8 5v14l11-7z',
  pause: 'M8 5v14M16 5v14',
  step: 'M6 6v12l8-6zM18 6v12',
  back: 'M18 6v12l-8-6zM6 6v12',
  restart: 'M5 12a7 7 0 1 0 2.5-5.4L5 9M5 4v5h5',
  dice: 'M7 4h10a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3zM8.5 8.5h.1M15.5 8.5h.1M12 12h.1M8.5 15.5h.1M15.5 15.5h.1',
  orbit: 'M12 3l8 4.5v9L12 21l-8-4.5v-9zM4 7.5l8 4.5 8-4.5M12 12v9',
  inspect: 'M5 4l5 15 2.5-6.5L19 10z',
  pin: 'M4 20l1-4L16 5l3 3L8 19zM14 7l3 3',
  erase: 'M9 19l-5-5L14 4l6 6-9 9zM9 9l6 6M9 19h11',
  undo: 'M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-2',
  open: 'M4 6h6l2 2h8v11H4z',
  share: 'M10 14l4-4M9 11l-3 3a3 3 0 0 0 4 4l3-3M15 13l3-3a3 3 0 0 0-4-4l-3 3',
  close: 'M6 6l12 12M18 6L6 18',
  plus: 'M12 5v14M5 12h14',
  minus: 'M5 12h14',
};

interface ButtonProps {
  icon: keyof typeof ICON_PATHS;
  label: string;
  /** Whether the label is visible next to the icon. Narrow layouts may hide it. */
  isLabeled?: boolean;
  isPressed?: boolean;
  isPrimary?: boolean;
  disabled?: boolean;
  onClick(): unknown;
}

export function Button({
  icon,
  label,
  isLabeled,
  isPressed,
  isPrimary,
  ...attributes
}: ButtonProps) {
  return (
    <button
      type="button"
      class={isPrimary ? 'button primary' : 'button'}
      aria-label={label}
      aria-pressed={isPressed}
      title={label}
      {...attributes}
    >
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={ICON_PATHS[icon]} />
      </svg>
      {isLabeled && <span>{label}</span>}
    </button>
  );
}

interface ChoiceProps<T> {
  label: string;
  choices: readonly Choice<T>[];
  value: T;
  onChange(value: T): unknown;
}

/** A row of mutually exclusive buttons. */
export function SegmentedControl<T>({ label, choices, value, onChange }: ChoiceProps<T>) {
  return (
    <fieldset class="segmented-control" aria-label={label}>
      {choices.map(([choice, caption]) => (
        <button
          key={caption}
          type="button"
          aria-pressed={choice === value}
          onClick={() => onChange(choice)}
        >
          {caption}
        </button>
      ))}
    </fieldset>
  );
}

/** A drop-down list. A `value` that is not in `choices`, as a recipe may set, is appended. */
export function Select<const T>({ label, choices, value, onChange }: ChoiceProps<T>) {
  const isListed = choices.some(([choice]) => choice === value);
  const allChoices = isListed ? choices : [...choices, [value, String(value)] as const];
  return (
    <label class="field">
      <span>{label}</span>
      <select
        aria-label={label}
        value={allChoices.findIndex(([choice]) => choice === value)}
        onChange={({ currentTarget }) => onChange(allChoices[currentTarget.selectedIndex][0])}
      >
        {allChoices.map(([, caption], index) => (
          <option key={caption} value={index}>
            {caption}
          </option>
        ))}
      </select>
    </label>
  );
}

interface TextFieldProps {
  label: string;
  value: string;
  placeholder?: string;
  /** Receives the trimmed text when it is committed, by Enter or by loss of focus. */
  onChange(text: string): unknown;
}

export function TextField({ label, value, placeholder, onChange }: TextFieldProps) {
  const [uncommittedText, setUncommittedText] = useState<string>();
  return (
    <label class="field">
      <span>{label}</span>
      <input
        value={uncommittedText ?? value}
        placeholder={placeholder}
        spellcheck={false}
        onInput={({ currentTarget }) => setUncommittedText(currentTarget.value)}
        onChange={({ currentTarget }) => {
          onChange(currentTarget.value.trim());
          setUncommittedText(undefined);
        }}
      />
    </label>
  );
}

interface SectionProps {
  title: string;
  subtitle?: ComponentChildren;
  children: ComponentChildren;
}

export function Section({ title, subtitle, children }: SectionProps) {
  return (
    <section aria-label={title}>
      <h2>
        {title} <small>{subtitle}</small>
      </h2>
      {children}
    </section>
  );
}
