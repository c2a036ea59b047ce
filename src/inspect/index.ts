export type { Finding } from './finding.ts';
export { type Inspection, type InspectOptions, inspect } from './inspect.ts';
export { type ModelView, modelView } from './model-view.ts';
export { type PageOptions, toHTML } from './report/to-html.ts';
export { type SolverView, solverView } from './solver-view.ts';
export type { Looks } from './tile-display.ts';
