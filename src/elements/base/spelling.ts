import { Problem } from '../../diagnostics/problem.js';
import { anyOf, didYouMean, nearest, quote } from '../../diagnostics/wording.js';
import { getOrAdd } from '../../support/collections.js';
import { registered } from './registry.js';

/** Names that HTML and frameworks put on any element. */
const ANYONES = /^(data-|aria-|on|ng-|v-|x-|hx-)|[^a-z-]|^(class|is|key|ref|item\w+|exportparts)$/;

const BEYOND_CORE = ['gl-animate', 'gl-label', 'gl-effect', 'gl-light', 'gl-model', 'gl-part'];

const lowerCaseMembers = new Set<string>();

function isGlobalAttribute(name: string): boolean {
  if (!lowerCaseMembers.size)
    for (const member in HTMLElement.prototype) lowerCaseMembers.add(member.toLowerCase());
  return lowerCaseMembers.has(name);
}

function adviceFor(tag: string, name: string): string {
  if (tag === 'gl-mesh' && name === 'wireframe') return ' Write mode="lines".';
  const { specs } = registered.get(tag)!;
  const isSeparatorSlip = specs.has(name.replaceAll('_', '-'));
  if (!isSeparatorSlip && (ANYONES.test(name) || isGlobalAttribute(name))) return '';
  const owners = [...registered]
    .filter(([, Element]) => Element.specs.has(name))
    .map(([other]) => `<${other}>`);
  if (owners.length) return ` It belongs on ${anyOf(owners)}.`;
  // Anything that is not near one of ours is taken to be the page's own business.
  return nearest(name, specs.keys()) ? didYouMean(name, specs.keys()) : '';
}

const advice = new Map<string, string>();

/** The problem with an attribute that the element does not have, if it looks meant for us. */
export function misspeltAttribute(element: Element, name: string): Problem | undefined {
  const { localName } = element;
  const hint = name.startsWith('data-')
    ? ''
    : getOrAdd(advice, `${localName} ${name}`, () => adviceFor(localName, name));
  if (!hint) return undefined;
  return new Problem(
    'unknown-attribute',
    `${name}=${quote(element.getAttribute(name))}: there is no such attribute.${hint}`,
  );
}

/** The problem with an undefined element whose tag is a slip for one of ours, or is one that was not imported. */
export function misspeltElement({ localName }: Element): Problem | undefined {
  if (!localName.startsWith('gl-') || customElements.get(localName)) return undefined;
  const match = nearest(localName, [...registered.keys(), ...BEYOND_CORE]);
  if (!match) return undefined;
  const hint =
    match === localName
      ? 'not in "gl-elements/core". Import "gl-elements" in its place: a second copy of the library cannot add to the first.'
      : `no element. Did you mean <${match}>?`;
  return new Problem('unknown-element', `it contains <${localName}>, which is ${hint}`);
}
