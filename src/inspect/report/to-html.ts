import { formatDiagnostic, type OptionFormatter } from '../../core/diagnostic.ts';
import { encodePng } from '../../formats/png/codec.ts';
import type { Model } from '../../model/model.ts';
import { Solver } from '../../solver/solver.ts';
import { type Fidelity, measureFidelity } from '../../verify/fidelity.ts';
import { summarizeFidelity } from '../fidelity-summary.ts';
import { formatRemedy } from '../finding.ts';
import { type Inspection, type InspectOptions, inspect, summarizeInspection } from '../inspect.ts';
import { modelView } from '../model-view.ts';
import { solverView } from '../solver-view.ts';
import { createPageScript } from './script.ts';
import { STYLE } from './style.ts';

/** The options of `toHTML`. */
export interface PageOptions<T> extends InspectOptions<T> {
  /** The title and heading of the page. */
  title?: string;
  /** Replaces the fidelity measured for a solved solver whose model has samples. `null` omits it. */
  fidelity?: Fidelity | null;
  /** Names the options that the page mentions. By default they have their library keys. */
  optionFormatter?: OptionFormatter;
}

const SOLVER_SECTION = `
<h2>Solver</h2>
<p id="state"></p>
<p id="layers"><label>Layer <input id="layer" type="range" value="0"> <output id="layer-index"></output></label></p>
<div class="row" id="maps"></div>
<p class="readout" id="cell">Hover over a cell for details.</p>`;

const TILE_SECTION = `
<h2>Tiles</h2>
<p><input id="filter" type="search" placeholder="Find by name" aria-label="Find by name">
The number under each tile is its weight. Select a tile to list its neighbors.</p>
<div class="tiles" id="catalog"></div>
<h2>Neighbors of <span id="selected-name"></span></h2>
<table id="neighbors"></table>`;

const MATRIX_SECTION = `
<h2>Adjacency</h2>
<p><label>A column's tile is allowed <select id="direction"></select> of a row's tile.</label>
<span class="legend observed">observed</span> <span class="legend invented">invented</span>
<span class="legend empty">no neighbor</span> <span class="legend zero">weight 0</span></p>
<div class="row">
<canvas id="matrix"></canvas>
<figure id="overview"><canvas id="overview-canvas"></canvas><figcaption>All pairs. Click to move the viewport.</figcaption></figure>
</div>
<p class="readout" id="pair">Hover over a pair for details.</p>`;

/**
 * Renders a self-contained HTML report. For a model it shows the findings, tiles and adjacency. For
 * a solver it shows the current state of the cells, followed by the report of its model.
 *
 * @example
 * await writeFile('report.html', toHTML(solver));
 */
export function toHTML<T>(subject: Model<T> | Solver<T>, options: PageOptions<T> = {}): string {
  const { optionFormatter } = options;
  const [model, solver] = subject instanceof Solver ? [subject.model, subject] : [subject];
  const view = modelView(model, options);
  const inspection = inspect(model, { size: solver?.size, wrap: solver?.mapping.wrap, ...options });
  const hasFidelity = solver?.state === 'solved' && model.samples.length > 0;
  const { fidelity = hasFidelity ? measureFidelity(solver.result(), model) : null } = options;
  const diagnostic = solver?.diagnostic;
  const script = createPageScript({
    ...view,
    sheet: encodePng(view.sheet).toBase64(),
    deadEndTiles: inspection.findings.flatMap(({ kind, tiles }) =>
      kind === 'dead-end' ? tiles : [],
    ),
    solver: solver && {
      ...solverView(solver),
      reason: diagnostic && formatDiagnostic(diagnostic, optionFormatter),
    },
  });
  const title = escapeHtml(options.title ?? 'Tilewave report');
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>${title}</title>
<style>${STYLE}</style>
<h1>${title}</h1>
${solver ? SOLVER_SECTION : ''}
${fidelity ? `<h2>Fidelity</h2>\n${renderTable(summarizeFidelity(fidelity, model.neighborhood.dimensions))}` : ''}
${renderInspection(inspection, optionFormatter)}
${TILE_SECTION}
${MATRIX_SECTION}
<script type="module">
${script}
</script>
</html>
`;
}

function renderInspection(inspection: Inspection, formatter?: OptionFormatter): string {
  const items = inspection.findings.map(
    (finding) =>
      `<li>${escapeHtml(finding.message)} <em>${escapeHtml(formatRemedy(finding, formatter))}</em>`,
  );
  return `<h2>Model</h2>
${renderTable(summarizeInspection(inspection))}
<h2>Findings</h2>
${items.length > 0 ? `<ul>${items.join('\n')}</ul>` : '<p>None.</p>'}`;
}

function renderTable(entries: readonly [heading: string, text: string][]): string {
  const rows = entries.map(
    ([heading, text]) => `<tr><th>${escapeHtml(heading)}<td>${escapeHtml(text)}`,
  );
  return `<table>${rows.join('\n')}</table>`;
}

function escapeHtml(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
