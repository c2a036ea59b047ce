/**
 * The DOM interface called `Name`, such as `Dom<'HTMLCanvasElement'>`.
 *
 * `lib.dom` applies to a whole program, and the library is compiled without it so that it cannot
 * use browser globals. In that program this type is `any`. The page is checked against the real
 * interfaces by programs that include `lib.dom`: this directory's tsconfig.json and the playground.
 */
export type Dom<Name extends string> = typeof globalThis extends { document: unknown }
  ? typeof globalThis extends Record<Name, { prototype: infer Instance }>
    ? Instance
    : never
  : // biome-ignore lint/suspicious/noExplicitAny: the DOM types are absent from this program.
    any;

/** The element type of each tag that the page script creates or queries. */
export interface ElementsByTag {
  b: Dom<'HTMLElement'>;
  button: Dom<'HTMLButtonElement'>;
  canvas: Dom<'HTMLCanvasElement'>;
  div: Dom<'HTMLDivElement'>;
  figure: Dom<'HTMLElement'>;
  i: Dom<'HTMLElement'>;
  img: Dom<'HTMLImageElement'>;
  input: Dom<'HTMLInputElement'>;
  option: Dom<'HTMLOptionElement'>;
  output: Dom<'HTMLOutputElement'>;
  p: Dom<'HTMLParagraphElement'>;
  select: Dom<'HTMLSelectElement'>;
  span: Dom<'HTMLSpanElement'>;
  style: Dom<'HTMLStyleElement'>;
  table: Dom<'HTMLTableElement'>;
  td: Dom<'HTMLTableCellElement'>;
  th: Dom<'HTMLTableCellElement'>;
  tr: Dom<'HTMLTableRowElement'>;
}
