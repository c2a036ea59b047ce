import { render } from 'preact';
import { EXAMPLES, loadExample } from './state/examples.ts';
import type { Project } from './state/project.ts';
import { lastError, openProject, showError } from './state/store.ts';
import { App } from './views/app.tsx';

/** The input passed to `tilewave play`. On a static site `input.json` holds `null`. */
async function fetchServedProject(): Promise<Project | undefined> {
  const input = await (await fetch('input.json')).json();
  if (!input) return undefined;
  const files = Object.entries<string>(input.files).map(([path, base64]) => [
    path,
    Uint8Array.fromBase64(base64),
  ]);
  return { recipe: input.recipe, files: Object.fromEntries(files), strokes: [] };
}

/** Opens the share link in the URL, or else the served input. Returns whether a project opened. */
async function openFromUrl(): Promise<boolean> {
  try {
    const { hash } = location;
    const project = hash
      ? await (await import('./state/link.ts')).readLink(hash)
      : await fetchServedProject();
    return project !== undefined && (await openProject(project));
  } catch (error) {
    showError(error);
    return false;
  }
}

render(<App />, document.body);
addEventListener('hashchange', () => location.hash && openFromUrl());
if (!(await openFromUrl())) {
  // Opening the fallback clears `lastError`, which must stay visible.
  const startupError = lastError.value;
  await openProject(await loadExample(EXAMPLES[0]));
  lastError.value = startupError;
}
