import { useEffect, useRef, useState } from 'preact/hooks';
import type { Diagnostic } from '../../src/core/diagnostic.ts';
import { formatCommandLine } from '../state/command-line.ts';
import { mergePinsIntoRecipe, type Project } from '../state/project.ts';
import { player } from '../state/store.ts';
import { toDiagnostic } from '../state/to-diagnostic.ts';
import { Button, Section } from './controls.tsx';
import { DiagnosticText } from './diagnostic-text.tsx';
import { useAsyncResult } from './use-async-result.ts';

/** By export kind. Any other kind is an extension, and is captioned in upper case. */
const EXPORT_CAPTIONS: Record<string, string | undefined> = {
  '': 'Layers',
  animation: 'Animation',
  report: 'Report',
  recipe: 'Recipe with its inputs',
};
/** Some browsers read an object URL only after the click handler has returned. */
const OBJECT_URL_LIFETIME_MS = 60_000;

/** Exports the project as a link, an output file, a recipe or a command line. */
export function ExportDialog({ project, onClose }: { project: Project; onClose(): void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  const [status, setStatus] = useState<string | Diagnostic>('');
  const extensions = useAsyncResult(
    () => player.callWorker((session) => session.listExportExtensions()),
    [project],
  );
  const link = useAsyncResult(async () => {
    const { writeLink } = await import('../state/link.ts');
    return writeLink(project).then((hash) => new URL(hash, location.href).href, toDiagnostic);
  }, [project]);
  const hasStrokes = project.strokes.length > 0;
  const recipe = mergePinsIntoRecipe(project, player.frame.value?.pins ?? []);
  const outputExtension = player.summary.value?.isRendered3D ? '.vox' : (extensions?.[0] ?? '.png');

  /** Runs `action`, and displays the status text that it returns or the error that it throws. */
  const runAction = (action: () => Promise<string>) => {
    setStatus('Working…');
    action().catch(toDiagnostic).then(setStatus);
  };
  const downloadExport = async (kind: string) => {
    const file = await player.callWorker((session) => session.exportFile(kind));
    downloadFile(file);
    return `Saved ${file.name}.`;
  };
  const copyText = async (text: string) => {
    await navigator.clipboard.writeText(text);
    return 'Copied.';
  };
  const renderDownloadButton = (kind: string) => (
    <button
      key={kind}
      type="button"
      class="button"
      onClick={() => runAction(() => downloadExport(kind))}
    >
      {EXPORT_CAPTIONS[kind] ?? kind.slice(1).toUpperCase()}
    </button>
  );
  const renderCopyField = (label: string, text: string) => (
    <div class="copy-field">
      <input
        readOnly
        aria-label={label}
        value={text}
        onFocus={({ currentTarget }) => currentTarget.select()}
      />
      <button
        type="button"
        class="button"
        aria-label={`Copy ${label.toLowerCase()}`}
        onClick={() => runAction(() => copyText(text))}
      >
        Copy
      </button>
    </div>
  );

  return (
    <dialog ref={dialog} aria-label="Share and export" closedby="any" onClose={onClose}>
      <header>
        <h1>Share and export</h1>
        <Button icon="close" label="Close" onClick={() => dialog.current?.close()} />
      </header>
      <Section title="Link" subtitle="Contains the sample, the settings and your strokes">
        {typeof link === 'object' ? (
          <DiagnosticText class="note" diagnostic={link} />
        ) : (
          renderCopyField('Link', link ?? '')
        )}
      </Section>
      <Section title="Output">
        <div class="buttons">
          {extensions &&
            [...extensions, ...(hasStrokes ? [] : ['animation']), 'report'].map(
              renderDownloadButton,
            )}
        </div>
      </Section>
      <Section title="Command line" subtitle="Run it in the directory of the inputs">
        {renderCopyField('Command', formatCommandLine(recipe, `out${outputExtension}`))}
        <div class="buttons">{renderDownloadButton('recipe')}</div>
        {hasStrokes && (
          <p class="note">
            The command and the recipe keep your pins, but regenerate the other cells. The link and
            the output files match the displayed output exactly.
          </p>
        )}
      </Section>
      <div role="status">
        {typeof status === 'string' ? status : <DiagnosticText diagnostic={status} />}
      </div>
    </dialog>
  );
}

function downloadFile(file: File): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), OBJECT_URL_LIFETIME_MS);
}
