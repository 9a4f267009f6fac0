import { isGlElement } from '../../../kernel/element/contents.js';
import type { TextStyle } from './text-style.js';

const UNREAD = 'script, style, template, [hidden]';

function gather(parent: Node, spaces: RegExp): string {
  const assigned = (parent as Partial<HTMLSlotElement>).assignedNodes?.();
  if (assigned?.length) return assigned.map((node) => textOf(node, spaces)).join('');
  let text = '';
  for (let node = parent.firstChild; node; node = node.nextSibling) text += textOf(node, spaces);
  return text;
}

function textOf(node: Node, spaces: RegExp): string {
  if (node.nodeType === Node.TEXT_NODE) return node.nodeValue!.replace(spaces, ' ');
  const element = node as Element;
  const { localName } = element;
  if (!localName || isGlElement(element) || localName.startsWith('gl-') || element.matches(UNREAD)) return '';
  return localName === 'br' ? '\n' : gather(node, spaces);
}

/** An element's text as HTML shows it, with a line feed for each forced break. */
export function writtenText(element: Element, { whiteSpace, textTransform }: TextStyle): string {
  const keepsSpaces = /^(pre(-wrap)?|break-spaces)$/.test(whiteSpace);
  let text = gather(element, keepsSpaces || whiteSpace === 'pre-line' ? /[\t\r\f]/g : /[\t\r\f\n]/g);
  if (!keepsSpaces) text = text.replace(/ +/g, ' ').replace(/^ | $/gm, '');
  if (textTransform === 'uppercase') text = text.toUpperCase();
  if (textTransform === 'lowercase') text = text.toLowerCase();
  if (textTransform === 'capitalize') text = text.replace(/(^|\s)\p{Ll}/gu, (start) => start.toUpperCase());
  return text.replace(/\n$/, '');
}
