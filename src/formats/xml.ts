import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml';
import { InputError } from '../core/errors.ts';
import { checkElementCount, countCharacter } from './element-count.ts';
import { checkDepth, createDepthError } from './nesting.ts';

export type { XmlElement };

/** Parses `text`, whose root element must be `rootName`. The caller attaches the path to errors. */
export function readXml(text: string, rootName: string): XmlElement {
  checkElementCount(countCharacter('<', text), 'tags');
  let root: XmlElement | null;
  try {
    root = parseXml(text.trimStart()).root;
  } catch (cause) {
    // The parser is recursive, so extreme nesting overflows the stack before it can be measured.
    if (cause instanceof RangeError) throw createDepthError(cause);
    if (!(cause instanceof XmlError)) throw cause;
    const [detail] = cause.message.split('\n');
    throw new InputError(`Invalid or truncated XML: ${detail}.`, { code: 'malformed-file', cause });
  }
  if (root) checkNesting(root, 1);
  if (root?.name === rootName) return root;
  throw new InputError(`The root element must be <${rootName}>; found <${root?.name}>.`, {
    code: 'unsupported-format',
  });
}

function checkNesting(element: XmlElement, depth: number): void {
  checkDepth(depth);
  for (const child of getChildElements(element)) checkNesting(child, depth + 1);
}

/** The child elements of `parent`, optionally only those with the tag `name`. */
export function getChildElements(parent: XmlElement | undefined, name?: string): XmlElement[] {
  return (parent?.children ?? []).filter(
    (child): child is XmlElement =>
      child instanceof XmlElement && (name === undefined || child.name === name),
  );
}

/** The first child element of `parent` with the tag `name`. */
export function findChildElement(
  parent: XmlElement | undefined,
  name: string,
): XmlElement | undefined {
  return getChildElements(parent, name)[0];
}
