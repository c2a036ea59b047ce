import { getChildElements, type XmlElement } from '../xml.ts';
import { createElement, type TiledElement } from './element.ts';

/** Converts a parsed TMX or TSX element. Only leaf elements keep their text. */
export function fromXml(node: XmlElement): TiledElement {
  const children = getChildElements(node).map(fromXml);
  return createElement(node.name, node.attributes, children, children.length > 0 ? '' : node.text);
}

/** Serializes `root` as a TMX document. */
export function toXml(root: TiledElement): string {
  return `<?xml version="1.0" encoding="UTF-8"?>\n${serializeElement(root, '')}`;
}

function serializeElement(
  { name, attributes, children, text }: TiledElement,
  indent: string,
): string {
  const pairs = Object.entries(attributes).map(([key, value]) =>
    value === undefined ? '' : ` ${key}="${escapeXml(value, /[&<>"\t\n\r]/g)}"`,
  );
  const startTag = `${indent}<${name}${pairs.join('')}`;
  if (children.length > 0) {
    const content = children.map((child) => serializeElement(child, `${indent} `));
    return `${startTag}>\n${content.join('')}${indent}</${name}>\n`;
  }
  return text ? `${startTag}>${escapeXml(text, /[&<>\r]/g)}</${name}>\n` : `${startTag}/>\n`;
}

function escapeXml(text: string, specialCharacters: RegExp): string {
  return text.replace(specialCharacters, (character) => `&#${character.charCodeAt(0)};`);
}
