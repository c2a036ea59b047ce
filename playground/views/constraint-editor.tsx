import { useState } from 'preact/hooks';
import type { ConstraintRecipe } from '../../src/recipe/recipe.ts';
import type { Thumbnail } from '../engine/tile-catalog.ts';
import { OPTION_CONTROLS } from '../state/option-controls.ts';
import { updateSettings } from '../state/store.ts';
import { Button, Select, TextField } from './controls.tsx';
import { Thumbnails } from './thumbnails.tsx';

/** A form that adds constraints of one kind. */
interface ConstraintTemplate {
  readonly caption: string;
  readonly parameter?: { readonly label: string; readonly defaultValue: number };
  /** Whether it constrains the whole output, and so takes no values. */
  readonly isGlobal?: boolean;
  createConstraints(valueNames: string[], parameter: number): ConstraintRecipe[];
}

const BORDER_SIDES = ['north', 'east', 'south', 'west'] as const;
const MAX_SUMMARY_THUMBNAILS = 3;

const TEMPLATES: readonly ConstraintTemplate[] = [
  { caption: 'Connected', createConstraints: (connected) => [{ connected }] },
  { caption: 'Border', createConstraints: (only) => BORDER_SIDES.map((at) => ({ only, at })) },
  {
    caption: 'At least',
    parameter: { label: 'Percent', defaultValue: 40 },
    createConstraints: (count, percent) => [{ count, atLeast: `${percent}%` }],
  },
  {
    caption: 'At most',
    parameter: { label: 'Percent', defaultValue: 10 },
    createConstraints: (count, percent) => [{ count, atMost: `${percent}%` }],
  },
  { caption: 'Banned', createConstraints: (ban) => [{ ban }] },
  {
    caption: 'Minimum distance',
    parameter: { label: 'Distance', defaultValue: 8 },
    createConstraints: (apart, distance) => [{ apart, distance }],
  },
  {
    caption: 'Maximum run',
    parameter: { label: 'Length', defaultValue: 6 },
    createConstraints: (longestRun, atMost) => [{ longestRun, atMost }],
  },
  { caption: 'Mirrored', isGlobal: true, createConstraints: () => [{ mirrored: 'x' }] },
];

interface ConstraintEditorProps {
  values: readonly Thumbnail[];
  constraints: readonly ConstraintRecipe[];
  /** Whether the model is learned from a sample with `symmetry` set to `none`. */
  isSymmetryDisabled: boolean;
}

/** The recipe's constraints, and a form that adds to them. */
export function ConstraintEditor({
  values,
  constraints,
  isSymmetryDisabled,
}: ConstraintEditorProps) {
  const [template, setTemplate] = useState(TEMPLATES[0]);
  const [enteredParameter, setEnteredParameter] = useState<number>();
  const [storedNames, setStoredNames] = useState<string[]>([]);
  // The stored selection may name values of a previous model.
  const selectedNames = values.map(({ name }) => name).filter((name) => storedNames.includes(name));
  const parameter = enteredParameter ?? template.parameter?.defaultValue ?? 0;
  const canAdd = template.isGlobal || selectedNames.length > 0;

  const setConstraints = (list: ConstraintRecipe[]) => {
    // A mirrored output needs the reflection of each pattern.
    const needsReflections = isSymmetryDisabled && list.some((entry) => 'mirrored' in entry);
    updateSettings(needsReflections ? { symmetry: 'mirror' } : {}, {
      constraints: list.length > 0 ? list : undefined,
    });
  };
  const toggleValue = ({ name }: Thumbnail) =>
    setStoredNames([...new Set(selectedNames).symmetricDifference(new Set([name]))]);

  return (
    <details>
      <summary>
        {OPTION_CONTROLS.constraints.label}
        {constraints.length > 0 && ` (${constraints.length})`}
      </summary>
      {constraints.map((constraint, index) => (
        <div key={index} class="constraint">
          <ConstraintSummary constraint={constraint} values={values} />
          <Button
            icon="close"
            label="Remove"
            onClick={() => setConstraints(constraints.toSpliced(index, 1))}
          />
        </div>
      ))}
      <div class="constraint-form">
        <div class="fields">
          <Select
            label="Constraint"
            choices={TEMPLATES.map((choice) => [choice, choice.caption] as const)}
            value={template}
            onChange={(choice) => {
              setTemplate(choice);
              setEnteredParameter(undefined);
            }}
          />
          {template.parameter && (
            <TextField
              label={template.parameter.label}
              value={String(parameter)}
              onChange={(text) => setEnteredParameter(Number.parseInt(text, 10) || undefined)}
            />
          )}
        </div>
        {!template.isGlobal && (
          <Thumbnails
            list={{ thumbnails: values, totalCount: values.length }}
            selectedNames={selectedNames}
            onSelect={toggleValue}
          />
        )}
        <button
          type="button"
          class="button"
          disabled={!canAdd}
          onClick={() =>
            setConstraints([
              ...constraints,
              ...template.createConstraints(selectedNames, parameter),
            ])
          }
        >
          {canAdd ? 'Add' : 'Select values'}
        </button>
      </div>
    </details>
  );
}

interface ConstraintSummaryProps {
  constraint: ConstraintRecipe;
  values: readonly Thumbnail[];
}

/** A constraint's recipe keys and parameters, with thumbnails for the values that it names. */
function ConstraintSummary({ constraint, values }: ConstraintSummaryProps) {
  const [[kind, operand], ...parameters] = Object.entries(constraint);
  const thumbnails = values.filter(
    ({ name }) => kind !== 'mirrored' && [operand].flat().includes(name),
  );
  const formatKey = (key: string) => key.replace(/[A-Z]/, (letter) => ` ${letter.toLowerCase()}`);
  const formatValue = (value: unknown) =>
    typeof value === 'object' ? JSON.stringify(value) : value;
  return (
    <>
      <b>{formatKey(kind)}</b>
      {thumbnails.length > 0 ? (
        <Thumbnails
          list={{
            thumbnails: thumbnails.slice(0, MAX_SUMMARY_THUMBNAILS),
            totalCount: thumbnails.length,
          }}
        />
      ) : (
        String(operand)
      )}
      {parameters.map(([key, value]) => `${formatKey(key)} ${formatValue(value)}`).join(', ')}
    </>
  );
}
