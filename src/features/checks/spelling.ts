import { Diagnostic, warning } from '../../diagnostics/diagnostic.js';
import { anyOf, didYouMean, nearest, quote } from '../../diagnostics/wording.js';
import { classOfTag, elementClass } from '../../kernel/element/contents.js';
import { ELEMENTS } from '../../kernel/element/define.js';
import { closestCanvas } from '../../kernel/element/flat-tree.js';
import type { GlElement } from '../../kernel/element/gl-element.js';
import { getOrAdd } from '../../support/collections.js';
import { isAnyones } from './suspects.js';

/** The rarer names that HTML and frameworks put on any element. */
const FRAMEWORKS =
  /^(ng|js|(v|x|hx|up|phx|th)-)|[^a-z-]|^(is|key|ref|item\w+|exportparts|popover|defer-hydration)$/;

const TAGS =
  'canvas defs group mesh camera shader texture uniform buffer animate label effect light model part'
    .split(' ')
    .map((name) => `gl-${name}`);

const lowerCaseMembers = new Set<string>();
for (const member in globalThis.HTMLElement?.prototype) lowerCaseMembers.add(member.toLowerCase());

/** Advice on an unknown attribute: `''` if it resembles none of ours, `null` if it is valid or belongs to others. */
function adviceFor({ specs, observedAttributes }: typeof GlElement, name: string): string | null {
  if (observedAttributes.includes(name)) return null;
  if (specs.has('shape') && name === 'wireframe') return ' Write mode="lines".';
  const isSeparatorSlip = specs.has(name.replaceAll('_', '-'));
  const isOthers = FRAMEWORKS.test(name) || lowerCaseMembers.has(name);
  if (isOthers && !isSeparatorSlip) return null;
  const owners = [...ELEMENTS.keys()]
    .filter((tag) => classOfTag(tag)?.specs?.has(name))
    .map((tag) => `<${tag}>`);
  const names = [...specs.values()].map((spec) => spec.name!);
  return owners.length ? ` It belongs on ${anyOf(owners)}.` : didYouMean(name, names);
}

const advice = new Map<string, string | null>();
/** For each canvas, tag and unknown attribute, the one element that is warned. Thousands may have the attribute. */
const firstHolders = new WeakMap<Element, Map<string, WeakRef<Element>>>();

function isFirstHolder(element: Element, name: string): boolean {
  const holders = getOrAdd(firstHolders, closestCanvas(element) ?? element, () => new Map());
  const key = `${element.localName} ${name}`;
  const holder = holders.get(key)?.deref();
  if (holder?.isConnected && holder.hasAttribute(name)) return holder === element;
  holders.set(key, new WeakRef(element));
  return true;
}

function unknownAttribute(element: GlElement, name: string): Diagnostic | undefined {
  const Element = elementClass(element);
  const hint = getOrAdd(advice, `${element.localName} ${name}`, () => adviceFor(Element, name));
  const fault = (): string => `${name}=${quote(element.getAttribute(name))}: there is no such attribute`;
  if (hint) return new Diagnostic('unknown-attribute', `${fault()}.${hint}`);
  // A subclass may read an attribute that it has not declared.
  const isAddOns =
    !element.localName.startsWith('gl-') ||
    name.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase()) in element;
  if (hint === null || isAddOns || !isFirstHolder(element, name)) return undefined;
  return warning(
    'unknown-attribute',
    `${fault()}, so it does nothing. If it is the page's own, name it "data-${name}".`,
  );
}

/** Reports an element's unknown attributes. A slip for one of ours is an error, and any other is a warning. */
export function reportAttributes(element: GlElement): void {
  const names = element.getAttributeNames().filter((name) => !isAnyones(name));
  element.report(
    'spelling',
    names.flatMap((name) => unknownAttribute(element, name) ?? []),
  );
}

/** The diagnostic for an undefined tag that misspells one of ours, or names one that was not imported. */
export function misspeltElement(tag: string): Diagnostic | undefined {
  const match = nearest(tag, [...TAGS, ...ELEMENTS.keys()]);
  if (!match) return undefined;
  const hint =
    match === tag
      ? 'not in this build. Import "gl-elements", or load gl-elements.min.js, in its place: a second copy of the library cannot add to the first.'
      : `no element. Did you mean <${match}>?`;
  return new Diagnostic('unknown-element', `it contains <${tag}>, which is ${hint}`);
}
