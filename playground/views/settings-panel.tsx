import { InputError } from '../../src/core/errors.ts';
import { parseExtent } from '../../src/grid/parse-extent.ts';
import type { Extent } from '../../src/index.ts';
import type { Recipe } from '../../src/recipe/recipe.ts';
import type { ProjectSummary } from '../engine/session.ts';
import { OPTION_CONTROLS } from '../state/option-controls.ts';
import { player, showError, updateSettings } from '../state/store.ts';
import { ConstraintEditor } from './constraint-editor.tsx';
import { Section, Select, TextField } from './controls.tsx';
import { DiagnosticText } from './diagnostic-text.tsx';
import { formatCount } from './format-count.ts';

/** The controls for the recipe's options, followed by the project's warnings. */
export function SettingsPanel({ summary, recipe }: { summary: ProjectSummary; recipe: Recipe }) {
  const { learning = {}, output = {} } = recipe;
  const { sample, size, window, tileCount, warnings } = summary;
  // While a project loads, `summary` still describes the previous one.
  const displayedSize =
    player.isLoading.value && output.size ? output.size : size.slice(0, size[2] > 1 ? 3 : 2);
  return (
    <Section title="Settings" subtitle={formatCount(tileCount, window[0] > 1 ? 'pattern' : 'tile')}>
      <div class="fields">
        {sample && (
          <>
            <Select<Extent>
              {...OPTION_CONTROLS.window}
              value={learning.window ?? window[0]}
              onChange={(window) => updateSettings({ window })}
            />
            <Select
              {...OPTION_CONTROLS.symmetry}
              value={learning.symmetry ?? 'none'}
              onChange={(symmetry) => updateSettings({ symmetry })}
            />
          </>
        )}
        <TextField
          {...OPTION_CONTROLS.size}
          value={formatExtent(displayedSize)}
          onChange={createExtentHandler('size', (size) => updateSettings({}, { size }))}
        />
        <TextField
          {...OPTION_CONTROLS.seed}
          value={String(output.seed ?? 1)}
          onChange={(text) => updateSettings({}, { seed: parseSeed(text) })}
        />
      </div>
      <details>
        <summary>More settings</summary>
        <div class="fields">
          {sample && (
            <>
              <TextField
                {...OPTION_CONTROLS.tile}
                value={formatExtent(learning.tile)}
                onChange={createExtentHandler('tile', (tile) =>
                  updateSettings({ tile, window: undefined }),
                )}
              />
              <Select
                {...OPTION_CONTROLS.neighbors}
                value={learning.neighbors}
                onChange={(neighbors) => updateSettings({ neighbors })}
              />
              <Select
                {...OPTION_CONTROLS.ground}
                value={learning.ground}
                onChange={(ground) => updateSettings({ ground })}
              />
              <Select
                {...OPTION_CONTROLS.wrapSample}
                value={learning.wrapSample}
                onChange={(wrapSample) => updateSettings({ wrapSample })}
              />
            </>
          )}
          <Select
            {...OPTION_CONTROLS.wrap}
            value={output.wrap}
            onChange={(wrap) => updateSettings({}, { wrap })}
          />
          <Select
            {...OPTION_CONTROLS.order}
            value={output.order}
            onChange={(order) => updateSettings({}, { order })}
          />
          <Select
            {...OPTION_CONTROLS.lookahead}
            value={output.lookahead}
            onChange={(lookahead) => updateSettings({}, { lookahead })}
          />
        </div>
      </details>
      <ConstraintEditor
        values={summary.values}
        constraints={output.constraints ?? []}
        isSymmetryDisabled={sample !== undefined && (learning.symmetry ?? 'none') === 'none'}
      />
      {warnings.map((warning) => (
        <DiagnosticText key={JSON.stringify(warning)} class="note" diagnostic={warning} />
      ))}
    </Section>
  );
}

function formatExtent(extent: Extent | number[] = []): string {
  return [extent].flat().join('x');
}

/** Digits that form a safe integer become a number, and empty text becomes the default seed. */
function parseSeed(text: string): number | string {
  return /^(0|[1-9]\d{0,14})$/.test(text) ? Number(text) : text || 1;
}

/** A handler that parses the text of the field for `option`. Empty text selects the default. */
function createExtentHandler(option: 'size' | 'tile', onChange: (extent?: Extent) => void) {
  return (text: string) => {
    const extent = parseExtent(text.replaceAll(' ', ''));
    if (extent || !text) return onChange(extent);
    const message = `\`${option}\` must have the form 64, 64x48 or 32x32x12; received "${text}".`;
    showError(new InputError(message, { code: 'invalid-option' }));
  };
}
