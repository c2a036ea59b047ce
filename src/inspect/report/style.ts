/** The style sheet of a report. The script reads the marks' colors from its custom properties. */
export const STYLE = `
:root { --observed: #2563a8; --invented: #f0a020; --empty: #e0245e; --zero: #b9a3e3; }
body { font: 15px/1.5 system-ui, sans-serif; color: #1d2430; background: #fff;
  max-width: 1120px; margin: 2em auto; padding: 0 1em; overflow-wrap: anywhere; }
h2 { font-size: 1.15em; margin: 1.6em 0 .5em; border-bottom: 1px solid #dde1e7; }
th { text-align: left; vertical-align: top; padding-right: 1.5em; white-space: nowrap; }
em { color: #17663a; font-style: normal; }
figure { margin: 0; }
canvas, .tile i { image-rendering: pixelated; }
.row { display: flex; flex-wrap: wrap; gap: 20px; align-items: start; }
.row figure, figure canvas { width: 340px; }
figure canvas { display: block; outline: 1px solid #dde1e7; }
.map { position: relative; }
.conflict-marker { position: absolute; width: 16px; height: 16px; margin: -11px; border-radius: 50%;
  border: 3px solid var(--empty); outline: 2px solid #fff; pointer-events: none; }
.scale { height: 10px; margin-top: 6px; }
.scale-labels { display: flex; justify-content: space-between; }
.readout { min-height: 1.5em; color: #566070; }
.tiles { display: flex; flex-wrap: wrap; gap: 4px; max-height: 330px; overflow: auto; }
td .tiles { max-height: 170px; margin-bottom: 6px; }
.tile { width: 80px; height: 80px; padding: 2px 0; font: 10.5px/12px system-ui, sans-serif;
  border: 2px solid transparent; border-radius: 4px; background: #f1f3f6; cursor: pointer;
  content-visibility: auto; }
.tile i { display: block; width: 48px; height: 48px; margin: auto; }
.tile span { display: block; overflow: hidden; white-space: pre; text-overflow: ellipsis; }
.tile.selected { background: #cfe0f5; }
.tile.zero, .tile.invented, .tile.empty { border-color: var(--mark); }
.legend::before { content: ""; display: inline-block; width: .8em; height: .8em; margin: 0 .3em 0 1em;
  background: var(--mark); }
.observed { --mark: var(--observed); } .zero { --mark: var(--zero); }
.invented { --mark: var(--invented); } .empty { --mark: var(--empty); }
`;
