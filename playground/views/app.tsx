import { useEffect, useRef, useState } from 'preact/hooks';
import { type DroppedItem, readDroppedFiles } from '../state/dropped-files.ts';
import {
  activeTab,
  currentProject,
  lastError,
  openProject,
  player,
  randomizeSeed,
  showError,
  TABS,
  undoChange,
} from '../state/store.ts';
import { Button } from './controls.tsx';
import { DiagnosticText } from './diagnostic-text.tsx';
import { ExampleGallery } from './example-gallery.tsx';
import { ExportDialog } from './export-dialog.tsx';
import { GenerateTab } from './generate-tab.tsx';
import { RulesTab } from './rules-tab.tsx';
import { SamplePanel } from './sample-panel.tsx';
import { SettingsPanel } from './settings-panel.tsx';
import { TutorialTab } from './tutorial-tab.tsx';
import { WorldTab } from './world-tab.tsx';

const SHORTCUTS: Record<string, (() => unknown) | undefined> = {
  k: () => player.togglePlayback(),
  '.': () => player.stepForward(),
  ',': () => player.stepBackward(),
  n: randomizeSeed,
};

export function App() {
  const [isExporting, setExporting] = useState(false);
  const fileInput = useRef<HTMLInputElement>(null);
  const summary = player.summary.value;
  const project = currentProject.value;
  const tab = activeTab.value;
  useEffect(addDropListeners, []);
  useEffect(addShortcutListener, []);
  return (
    <>
      <header class="app-bar">
        <p class="brand">
          <img src="icon.svg" alt="" />
          Tilewave
        </p>
        <nav>
          {TABS.map((name) => (
            <button
              key={name}
              type="button"
              aria-current={tab === name}
              onClick={() => (activeTab.value = name)}
            >
              {name}
            </button>
          ))}
        </nav>
        <input
          ref={fileInput}
          type="file"
          multiple
          hidden
          onChange={({ currentTarget }) => {
            openDroppedItems([...(currentTarget.files ?? [])]).catch(showError);
            currentTarget.value = '';
          }}
        />
        <Button icon="open" label="Open" isLabeled onClick={() => fileInput.current?.click()} />
        <Button icon="share" label="Share" isLabeled isPrimary onClick={() => setExporting(true)} />
      </header>
      <main>
        {tab === 'How it works' ? (
          <TutorialTab />
        ) : (
          <>
            <aside>
              <ExampleGallery />
              {summary && <SamplePanel summary={summary} />}
              {summary && project && <SettingsPanel summary={summary} recipe={project.recipe} />}
            </aside>
            {summary && tab === 'Generate' && <GenerateTab summary={summary} />}
            {summary && tab === 'Rules' && <RulesTab summary={summary} />}
            {summary && tab === 'Endless' && !player.isLoading.value && (
              <WorldTab summary={summary} />
            )}
          </>
        )}
      </main>
      {isExporting && project && (
        <ExportDialog project={project} onClose={() => setExporting(false)} />
      )}
      {lastError.value && (
        <div class="error-toast" role="alert">
          <DiagnosticText diagnostic={lastError.value} />
          <Button icon="close" label="Dismiss" onClick={() => (lastError.value = undefined)} />
        </div>
      )}
    </>
  );
}

async function openDroppedItems(items: DroppedItem[]): Promise<void> {
  const { createProject } = await import('../state/create-project.ts');
  const hasOpened = await openProject(await createProject(await readDroppedFiles(items)));
  if (hasOpened && activeTab.value === 'How it works') activeTab.value = 'Generate';
}

/** Accepts files dropped anywhere on the page. */
function addDropListeners(): void {
  const { classList } = document.body;
  addEventListener('dragover', (event) => {
    event.preventDefault();
    classList.toggle('drop-target', event.dataTransfer?.types.includes('Files'));
  });
  addEventListener('dragleave', () => classList.remove('drop-target'));
  addEventListener('drop', (event) => {
    classList.remove('drop-target');
    const items = [...(event.dataTransfer?.items ?? [])].filter(({ kind }) => kind === 'file');
    if (items.length === 0) return;
    event.preventDefault();
    const entries = items.flatMap((item) => item.webkitGetAsEntry() ?? item.getAsFile() ?? []);
    openDroppedItems(entries).catch(showError);
  });
}

/** Handles keys on the Generate tab, unless a form field or a dialog has the focus. */
function addShortcutListener(): void {
  addEventListener('keydown', ({ key, ctrlKey, metaKey, altKey, target }) => {
    const isTyping = target instanceof Element && target.closest('input, select, dialog');
    if (isTyping || altKey || activeTab.value !== 'Generate') return;
    if (!ctrlKey && !metaKey) SHORTCUTS[key]?.();
    else if (key === 'z') undoChange();
  });
}
