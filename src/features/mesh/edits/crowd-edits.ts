// In a crowd, a few meshes that come, go or hide are spliced into the scene's lists, in place of a walk of the whole
// tree. Whatever is not simple is left to the walk, which is right in every case.

import { containerOf, isGlElement, ownerOf } from '../../../kernel/element/contents.js';
import { schedule, syncListeners, type Syncable } from '../../../kernel/element/document-sync.js';
import type { GlElement } from '../../../kernel/element/gl-element.js';
import type { ContentsCause, MarkupHelper } from '../../../kernel/element/markup-helpers.js';
import { ResourceNode, type SceneNode } from '../../../kernel/graph/node.js';
import type { Extension } from '../../../kernel/registry.js';
import type { MeshNode } from '../mesh-node.js';
import { crowdedParent, isPlainMesh } from './plain-meshes.js';
import { putIn, takeOut } from './scene-splice.js';

/** Each splice moves the tail of a few arrays. Past this many, one walk costs less. */
const MOST_EDITS = 32;

const edited = new Set<GlElement>();
const containers = new Set<GlElement>();

/** Whether a record only tells of meshes, whose own callbacks have told already, and of frameworks' placeholders. */
function isOldNews(
  { type, target, addedNodes, removedNodes }: MutationRecord,
  container: GlElement,
): boolean {
  if (target !== container) return false;
  if (type === 'attributes') return isPlainMesh(container);
  return (
    !!crowdedParent(container) &&
    [...addedNodes, ...removedNodes].every((node) =>
      node.nodeType === Node.ELEMENT_NODE
        ? isPlainMesh(node as Element)
        : node.nodeType === Node.COMMENT_NODE || !node.textContent!.trim(),
    )
  );
}

function takeChange(container: GlElement, cause: ContentsCause): boolean {
  if (edited.size > MOST_EDITS) return false;
  if (!('node' in cause)) return 'addedNodes' in cause && isOldNews(cause, container);
  if (!crowdedParent(container) || !isPlainMesh(cause)) return false;
  edited.add(cause);
  containers.add(container);
  // Presence comes last, when the meshes have what they name, and it is known whether a walk is due anyway.
  schedule('syncPresence', job);
  return true;
}

/** The child of `parent` that an element follows: `null` if none, and `undefined` if a wrapper is in the way. */
function childBefore(element: Element, parent: SceneNode): SceneNode | null | undefined {
  for (let other = element.previousElementSibling; other; other = other.previousElementSibling) {
    if (!isGlElement(other)) return undefined;
    const { node } = other;
    const child = node instanceof ResourceNode ? node.companion : node;
    if (child?.parent === parent) return child;
  }
  return null;
}

function canSplice(element: GlElement): boolean {
  const { parent, renderObject } = element.node;
  const container = containerOf(element);
  return (
    isPlainMesh(element) &&
    !(renderObject?.isNamed || renderObject?.next) &&
    (parent ? !!crowdedParent(ownerOf(parent)) : !renderObject) &&
    (!container || (container === element.parentElement && !!crowdedParent(container)))
  );
}

/** Returns false if it stopped short. The scene is then sound, but lacks some of the meshes. */
function splice(elements: readonly GlElement[]): boolean {
  // Taking meshes out may leave a parent too small to qualify, so the parents are found first.
  const parents = elements.map((element) => containerOf(element)).map((each) => each && crowdedParent(each));
  for (const { node } of elements) if (node.parent) takeOut(node as MeshNode);
  return elements.every((element, index) => {
    const parent = parents[index];
    schedule('syncPresence', element);
    if (!parent) return true;
    const before = childBefore(element, parent.node);
    element.report('place');
    element.node.setHidden(element.hasHiddenAttribute);
    return before !== undefined && putIn(element.node as MeshNode, parent, before);
  });
}

const job = {
  syncPresence(): void {
    const [elements, changed] = [[...edited], [...containers]];
    edited.clear();
    containers.clear();
    const roots = changed.map((container) => crowdedParent(container)?.scene.root);
    if (
      elements.length <= MOST_EDITS &&
      roots.every(Boolean) &&
      elements.every(canSplice) &&
      splice(elements)
    )
      for (const listener of syncListeners) {
        if (roots.includes(listener.root)) listener.contentsChanged(true);
      }
    else for (const container of changed) schedule('syncContents', container);
  },
} as Syncable;

export default { markup: { crowds: { takeChange } satisfies MarkupHelper } } satisfies Extension;
