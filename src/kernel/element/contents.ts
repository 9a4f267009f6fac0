import { Diagnostic } from '../../diagnostics/diagnostic.js';
import { anyOf } from '../../diagnostics/wording.js';
import { NONE } from '../../support/collections.js';
import { Readiness, type SceneNode } from '../graph/node.js';
import { definitionOf, ELEMENTS } from './define.js';
import { schedule } from './document-sync.js';
import { flatChildren, flatParent } from './flat-tree.js';
import type { GlElement } from './gl-element.js';
import { MARKUP_HELPERS, type ContentsCause } from './markup-helpers.js';

// Which of our elements contain which, looking through whatever else the page puts between them.

export const isGlElement = (element: Element): element is GlElement => 'syncContents' in element;

export const isUndefinedTag = ({ localName }: Element): boolean =>
  localName.startsWith('gl-') && !customElements.get(localName);

export const elementClass = (element: GlElement): typeof GlElement => element.constructor as typeof GlElement;

export const classOfTag = (tag: string): Partial<typeof GlElement> | undefined =>
  customElements.get(tag) as Partial<typeof GlElement> | undefined;

export const ownerOf = (node: SceneNode): GlElement => node.owner as GlElement;

/** The nearest ancestor that is one of our elements. */
export function containerOf(element: Element): GlElement | undefined {
  for (let inner: Element | null = element; inner; inner = flatParent(inner)) {
    if (inner !== element && isGlElement(inner)) return inner;
    if (inner.parentElement && isGlElement(inner.parentElement)) return inner.parentElement;
  }
  return undefined;
}

export function noteChange(container: GlElement, cause: ContentsCause): void {
  if (!MARKUP_HELPERS.ask((helper) => helper.takeChange?.(container, cause)))
    schedule('syncContents', container);
}

let observer: MutationObserver | undefined;

function contentsChanged(cause: MutationRecord | Event): void {
  const { target } = cause;
  const element =
    (target as Node).nodeType === Node.ELEMENT_NODE ? (target as Element) : (target as ShadowRoot).host;
  const container = isGlElement(element) ? element : containerOf(element);
  if (container) noteChange(container, cause);
}

/** Observes a subtree: other elements can arrive, or hide or reslot their children, with no callback to ours. */
export function watchContents(root: Element | ShadowRoot): void {
  observer ??= new MutationObserver((records) => records.forEach(contentsChanged));
  observer.observe(root, { subtree: true, childList: true, attributeFilter: ['hidden'] });
}

export function misplaced(element: GlElement, container?: GlElement): Diagnostic {
  const { category } = elementClass(element);
  const fitting = [...ELEMENTS.keys()].filter((tag) => classOfTag(tag)?.accepts?.includes(category));
  const place = container ? `in <${container.localName}>` : 'outside a <gl-canvas>';
  const hint = container
    ? ` If <${container.localName}> was written to close itself with "/>", give it an end tag.`
    : '';
  const wanted = category === 'html' ? 'an ordinary element' : anyOf(fitting.map((tag) => `<${tag}>`));
  return new Diagnostic('misplaced-element', `it does nothing ${place}; expected it in ${wanted}.${hint}`);
}

/** The nodes of the elements in `container`, in document order. Misplaced elements are reported and left out. */
export function collectContents(container: GlElement): SceneNode[] {
  const nodes: SceneNode[] = [];
  const { accepts } = elementClass(container);
  let unknown: Diagnostic | undefined;

  const add = (element: Element, isHidden: boolean, isForWrapper?: boolean): void => {
    if (!isGlElement(element)) {
      if (element.slot === 'fallback' || element.localName === 'script') return;
      const definition = definitionOf(element);
      // The children of a tag that is on its way, or misspelt, are not meant for the container.
      if (definition) return container.require(definition, Readiness.Blocking);
      const slip =
        isUndefinedTag(element) &&
        MARKUP_HELPERS.ask((helper) => helper.checkTag?.(container, element.localName));
      if (slip instanceof Diagnostic) unknown ??= slip;
      if (slip) return;
      watchContents(element);
      if (element.shadowRoot) watchContents(element.shadowRoot);
      if (element.localName === 'slot') element.addEventListener('slotchange', contentsChanged);
      isHidden ||= element.hasAttribute('hidden');
      for (const child of flatChildren(element)) add(child, isHidden);
      for (const child of element.shadowRoot ? element.children : NONE)
        if (!child.assignedSlot && elementClass(child as GlElement).appliesToWrapped)
          add(child, isHidden, true);
      return;
    }
    const { node } = element;
    if (node.parent === container.node) {
      node.setHidden(isHidden || element.hasHiddenAttribute);
      return void nodes.push(node);
    }
    const { category } = elementClass(element);
    const belongs = isForWrapper || accepts.includes(category);
    element.report('place', belongs ? undefined : misplaced(element, container));
    // A canvas in a label is part of the label's HTML, and not of the scene.
    if (!belongs || category === 'html') return;
    if (node.parent) schedule('syncContents', ownerOf(node.parent));
    node.setHidden(isHidden || element.hasHiddenAttribute);
    nodes.push(node);
  };

  for (let child = container.firstElementChild; child; child = child.nextElementSibling) add(child, false);
  container.report('contents', unknown);
  return nodes;
}
