import {
  Composer,
  Document,
  isMap,
  isNode,
  isScalar,
  Lexer,
  LineCounter,
  Parser,
  visit,
  YAMLParseError,
} from 'yaml';
import type { core } from 'zod';
import { formatLocation } from '../core/diagnostic.ts';
import { InputError, LimitError } from '../core/errors.ts';
import {
  getExtension,
  type InputFile,
  readText,
  type Target,
  wrapDecodeErrors,
} from '../formats/file.ts';
import { checkDepth } from '../formats/nesting.ts';
import { isArtFile } from '../formats/registry.ts';
import { mapPaths } from './paths.ts';
import { type Recipe, YAML_EXTENSIONS } from './recipe.ts';
import { createRecipeSchema } from './schema.ts';

const MAX_BYTES = 2 ** 21;
const MAX_ALIAS_COUNT = 10_000;
const MAX_REPORTED_ISSUES = 5;
const MAX_EXCERPT_LENGTH = 60;

/** A schema violation, at a path of keys from the root of the recipe. */
interface Issue {
  readonly path: readonly PropertyKey[];
  readonly message: string;
}

/** Reads and validates a JSON or YAML recipe, and resolves its paths against its own directory. */
export function readRecipe(file: InputFile): Recipe {
  const { path } = file;
  const byteCount = file.bytes().length;
  if (byteCount > MAX_BYTES) {
    throw new LimitError(
      `A recipe must be at most 2 MB; received ${byteCount} bytes. Move samples to separate files.`,
      { path },
    );
  }
  const lineCounter = new LineCounter();
  const getLine = (offset: number) => lineCounter.linePos(offset).line;
  // JSON is a subset of YAML, and the YAML parser reports line numbers.
  const text = readText(file).replace(/\r\n?/g, '\n');
  const document = wrapDecodeErrors(file, 'YAML', () => parseYaml(text, lineCounter));
  const [cause] = document.errors;
  if (cause) {
    const line = getLine(cause.pos[0]);
    throw new InputError(`${cause.message}.${describeLine(text.split('\n')[line - 1])}`, {
      code: 'malformed-file',
      path,
      line,
      cause,
    });
  }
  const data = wrapDecodeErrors(file, 'YAML', () => toPlainData(document));
  if (data === null) throw new InputError('The recipe is empty.', { code: 'invalid-recipe', path });

  // A key is in the text verbatim, unless it is written with an escape sequence.
  const schema = createRecipeSchema((key) => text.includes(key) || text.includes('\\'));
  const result = schema.safeParse(data, { reportInput: true });
  if (result.success) {
    const { $schema: _, ...recipe } = result.data;
    return mapPaths(recipe, (reference, access) => {
      const sibling = file.openSibling(reference);
      // A flag can override the key, and not every command reads every file.
      if (access === 'read') markReferenced(sibling);
      return sibling.path;
    });
  }
  const issues = result.error.issues.flatMap(flattenIssue);
  // Any key may differ in another version, so a wrong version is reported alone.
  const isWrongVersion = issues[0].path[0] === 'version';
  const [first, ...others] = issues
    .slice(0, isWrongVersion ? 1 : MAX_REPORTED_ISSUES)
    .map((issue) => ({
      line: getLine(findKeyOffset(document, issue.path)),
      text: `${issue.path.join('.') || 'recipe'}: ${issue.message}`,
    }));
  // The diagnostic locates the first issue. Each further line carries its own location.
  const lines = [
    first.text,
    ...others.map(({ line, text }) => formatLocation({ path, line }) + text),
  ];
  throw new InputError(lines.join('\n'), {
    code: isWrongVersion ? 'unsupported-version' : 'invalid-recipe',
    path,
    line: first.line,
    cause: result.error,
  });
}

/** Serializes `recipe` as YAML or JSON, with its paths made relative to `target`. */
export function writeRecipe(recipe: Recipe, target: Target): string {
  const relocated = mapPaths(recipe, (path) => target.getRelativePath(path));
  const extension = getExtension(target.path);
  if (extension === '.json') return `${JSON.stringify(relocated, null, 2)}\n`;
  if (!YAML_EXTENSIONS.includes(extension)) {
    throw new InputError(
      `The name of a recipe must end in ${YAML_EXTENSIONS.join(', ')} or .json.`,
      {
        code: 'unsupported-format',
        path: target.path,
      },
    );
  }
  const document = new Document(relocated);
  visit(document, {
    Seq(key, list) {
      // An item of a list, such as a pair of tiles, reads best on one line.
      list.flow = typeof key === 'number' || list.items.every(isScalar);
    },
  });
  // A block scalar would lose the spaces of a string that is all whitespace.
  return document.toString({ flowCollectionPadding: false, blockQuote: false });
}

/** A sentence that quotes the start of `line`, with its invisible characters escaped. */
function describeLine(line = ''): string {
  const excerpt = JSON.stringify(line.slice(0, MAX_EXCERPT_LENGTH)).replace(
    /(?! )[\p{Z}\p{Cf}\p{Cc}]/gu,
    (character) => `\\u${character.codePointAt(0)?.toString(16).padStart(4, '0')}`,
  );
  return line === ''
    ? ''
    : ` The line ${line.length > MAX_EXCERPT_LENGTH ? 'starts with' : 'is'} ${excerpt}.`;
}

/** Marks `file` or, if it is a directory of tiles or layers, the art in it. */
function markReferenced(file: InputFile): void {
  for (const entry of file.entries()?.filter(isArtFile) ?? [file]) entry.markReferenced?.();
}

/** Parses `text` in one pass, which throws at the first level past the nesting limit. */
function parseYaml(text: string, lineCounter: LineCounter): Document {
  const parser = new Parser(lineCounter.addNewLine);
  lineCounter.addNewLine(0);
  function* listTokens() {
    for (const lexeme of new Lexer().lex(text)) {
      yield* parser.next(lexeme);
      // The stack also holds the document and a scalar.
      checkDepth(parser.stack.length - 2);
    }
    yield* parser.end();
  }
  const [document, extra] = new Composer({ merge: true }).compose(listTokens(), true, text.length);
  if (extra) {
    const [start, end] = extra.range;
    const message = 'A recipe must be a single YAML document';
    document.errors.push(new YAMLParseError([start, end], 'MULTIPLE_DOCS', message));
  }
  return document;
}

function toPlainData(document: Document): unknown {
  visit(document, {
    Scalar(_, node) {
      // A number with a leading zero stays a string, so that the labels `010` and `10` differ.
      if (typeof node.value === 'number' && /^0\d/.test(node.source ?? ''))
        node.value = node.source;
    },
  });
  try {
    return document.toJS({ maxAliasCount: MAX_ALIAS_COUNT });
  } catch (cause) {
    if (!/Excessive alias/.test(String(cause))) throw cause;
    const limit = MAX_ALIAS_COUNT.toLocaleString('en');
    throw new LimitError(`Its aliases expand to more than ${limit} copies. Use fewer aliases.`, {
      cause,
    });
  }
}

/** Splits a zod issue into one issue per key, descending into the closest variant of a union. */
function flattenIssue(issue: core.$ZodIssue): Issue[] {
  const { path, input } = issue;
  if (issue.code === 'unrecognized_keys') {
    return issue.keys.map((key) => ({ path: [...path, key], message: 'Unknown key.' }));
  }
  // The closest variant has the right outer type and strictly the fewest issues inside it.
  const isNested = (inner: core.$ZodIssue) => inner.path.length > 0 || 'keys' in inner;
  const candidates =
    issue.code === 'invalid_union' ? issue.errors.filter((issues) => issues.every(isNested)) : [];
  const [closest, runnerUp] = candidates.toSorted((a, b) => a.length - b.length);
  if (closest && closest.length !== runnerUp?.length) {
    return closest.flatMap((inner) => flattenIssue({ ...inner, path: [...path, ...inner.path] }));
  }
  // YAML parses an unquoted color as a comment, which leaves the value null.
  const hint = input === null && path.length > 0 ? ' Quote a value that starts with #.' : '';
  return [{ path, message: `${issue.message}.${hint}` }];
}

/** The offset in the text of the key at `path`, or else of its nearest ancestor that is present. */
function findKeyOffset(document: Document, path: readonly PropertyKey[]): number {
  if (path.length === 0) return 0;
  const parent = document.getIn(path.slice(0, -1), true);
  const keys = isMap(parent) ? parent.items.map(({ key }) => key) : [];
  const node = keys.find((key) => String(key) === path.at(-1)) ?? document.getIn(path, true);
  return (isNode(node) ? node.range?.[0] : undefined) ?? findKeyOffset(document, path.slice(0, -1));
}
