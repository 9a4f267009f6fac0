import { getOrAdd } from '../../../support/collections.js';

const INHERITED = {
  color: 'black',
  fill: 'black',
  'fill-opacity': '1',
  'fill-rule': 'nonzero',
  'clip-rule': 'nonzero',
  stroke: 'none',
  'stroke-opacity': '1',
  'stroke-width': '1',
  'stroke-linecap': 'butt',
  'stroke-linejoin': 'miter',
  'stroke-miterlimit': '4',
  'stroke-dasharray': 'none',
  'stroke-dashoffset': '0',
  'paint-order': 'normal',
  'marker-start': 'none',
  'marker-mid': 'none',
  'marker-end': 'none',
  visibility: 'visible',
};

const NOT_INHERITED = {
  display: 'inline',
  opacity: '1',
  overflow: 'hidden',
  transform: '',
  'transform-origin': '0 0',
  'clip-path': 'none',
  mask: 'none',
  'mask-type': 'luminance',
  'stop-color': 'black',
  'stop-opacity': '1',
  'vector-effect': 'none',
};

export type Style = typeof INHERITED & typeof NOT_INHERITED;

export const INITIAL_STYLE: Style = { ...INHERITED, ...NOT_INHERITED };

interface Declaration {
  name: string;
  value: string;
  /** The highest wins, and of equals the last. */
  weight: number;
}

const INLINE = 1e6;
const IMPORTANT = 1e7;

const stripCssComments = (css: string): string => css.replace(/\/\*[^]*?(\*\/|$)/g, '');

const declarationsIn = (block: string, weight: number): Declaration[] =>
  block.split(';').flatMap((text) => {
    const [, name, value, important] = /^\s*([\w-]+)\s*:([^!]*)(!)?/.exec(text) ?? [];
    return name ? { name, value: value.trim(), weight: weight + (important ? IMPORTANT : 0) } : [];
  });

const specificity = (selector: string): number =>
  (selector.match(/[#.:[]?[\w-]+/g) ?? []).reduce(
    (sum, [first]) => sum + (first === '#' ? 1e4 : '.:['.includes(first) ? 100 : 1),
    0,
  );

/** The rules at the top level of a style sheet, as selectors and a block. At-rules are passed over. */
function* rulesIn(css: string): Generator<[string, string]> {
  let [depth, start, open] = [0, 0, 0];
  for (const { 0: mark, index } of css.matchAll(/[{};]/g)) {
    if (mark === '{' && !depth++) open = index;
    const isEnd = mark === '}' && depth && !--depth;
    if (isEnd && !css.slice(start, open).includes('@'))
      yield [css.slice(start, open), css.slice(open + 1, index)];
    if (!depth) start = index + 1;
  }
}

/** The cascade of one file. The browser is never given its CSS, and so loads nothing that the CSS names. */
export class Styles {
  readonly #fromSheets = new Map<Element, Declaration[]>();

  constructor(root: Element) {
    const css = [...root.querySelectorAll('style')].map(({ textContent }) => textContent).join('\n');
    for (const [selectors, block] of rulesIn(stripCssComments(css))) {
      for (const selector of selectors.split(/,(?![^(]*\))/)) {
        if (!CSS.supports(`selector(${selector})`)) continue;
        const declarations = declarationsIn(block, specificity(selector));
        const matches = selector.trim() === ':root' ? [root] : root.parentElement!.querySelectorAll(selector);
        for (const element of matches) getOrAdd(this.#fromSheets, element, () => []).push(...declarations);
      }
    }
  }

  /** `inherited` is its parent's style, or that of the `<use>` that shows it. */
  of(element: Element, inherited?: Style): Style {
    const parent = inherited ?? (element.parentElement ? this.of(element.parentElement) : INITIAL_STYLE);
    const style: Style & Record<string, string> = { ...parent, ...NOT_INHERITED };
    const declarations = [
      ...[...element.attributes].map(({ name, value }) => ({ name, value: value.trim(), weight: -1 })),
      ...(this.#fromSheets.get(element) ?? []),
      ...declarationsIn(stripCssComments(element.getAttribute('style') ?? ''), INLINE),
    ];
    for (const { name, value } of declarations.sort((a, b) => a.weight - b.weight)) {
      if (value && (name in INITIAL_STYLE || name.startsWith('--')))
        style[name] = value === 'inherit' ? parent[name as keyof Style] : value;
    }
    for (const name in INITIAL_STYLE) {
      const [, variable, fallback] = /^var\(\s*([\w-]+)\s*(?:,(.*))?\)$/.exec(style[name]) ?? [];
      if (variable) style[name] = style[variable] ?? fallback?.trim() ?? parent[name as keyof Style];
    }
    return style;
  }
}
