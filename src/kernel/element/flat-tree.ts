// The flat tree: the DOM as composed through shadow roots and slots. Nodes are told apart by name and type, since
// `instanceof` fails for nodes from an iframe.

const isSlot = (element: Element): element is HTMLSlotElement => element.localName === 'slot';

export function flatParent(node: Element): Element | null {
  const parent = node.parentNode;
  // To name a child's slot, the browser may assign all of its siblings again.
  if (node.parentElement?.localName === 'gl-canvas') return node.parentElement;
  return (
    node.assignedSlot ??
    (parent?.nodeType === Node.DOCUMENT_FRAGMENT_NODE
      ? ((parent as ShadowRoot).host ?? null)
      : node.parentElement)
  );
}

export function flatChildren(element: Element): Iterable<Element> {
  if (isSlot(element) && element.assignedNodes().length) return element.assignedElements();
  return (element.shadowRoot ?? element).children;
}

/** Whether an element has a tag, or is of a subclass of that tag's class. */
export function isA<Tag extends keyof HTMLElementTagNameMap>(
  element: Element,
  tag: Tag,
): element is HTMLElementTagNameMap[Tag] {
  const Kind = customElements.get(tag);
  return element.localName === tag || (!!Kind && element instanceof Kind);
}

export function closestCanvas(element: Element): Element | null {
  let ancestor: Element | null = element;
  while (ancestor && !isA(ancestor, 'gl-canvas')) ancestor = flatParent(ancestor);
  return ancestor;
}

/** Whether the HTML parser may still be inside an element, so that its content is not all there. */
export function isBeingParsed(element: Element): boolean {
  if (element.ownerDocument.readyState !== 'loading' || element.getRootNode() !== element.ownerDocument)
    return false;
  for (let node: Node | null = element; node; node = node.parentNode) if (node.nextSibling) return false;
  return true;
}
