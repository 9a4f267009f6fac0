import type { CanvasSession } from '../../kernel/canvas/canvas-session.js';
import { contentsListeners } from '../../kernel/element/document-sync.js';
import { withChunk } from '../../kernel/element/with-chunk.js';
import type { SceneNode } from '../../kernel/graph/node.js';
import { SpatialNode } from '../../kernel/graph/spatial-node.js';
import { Chunk } from '../../support/chunk.js';
import { getOrAdd } from '../../support/collections.js';
import type { MeshButtons } from './mesh-buttons.js';

const BUTTONS = new Chunk('labelled meshes', () => import('./mesh-buttons.js'));

const NAMING = ['aria-label', 'aria-labelledby', 'title'];

/** Outlives a session, since an element gets its internals only once. `written` is the `role` that we gave it. */
const states = new WeakMap<Element, { internals: ElementInternals; written: string | null }>();

/** Gathers the meshes that have a label. Returns whether there is any <gl-label> to read. */
function survey(parent: SceneNode, labelled: SpatialNode[]): boolean {
  let hasText = false;
  for (const node of parent.children) {
    if (node.hidden) continue;
    if (node instanceof SpatialNode && node.label) labelled.push(node);
    if (node instanceof SpatialNode ? node.children.length && survey(node, labelled) : node.showsHtml)
      hasText = true;
  }
  return hasText;
}

/** Keeps a canvas's ARIA role, and the buttons for its labelled meshes, in step with its contents, even off screen. */
export function followRole(session: CanvasSession, signal: AbortSignal): void {
  const { element } = session;
  const state = getOrAdd(states, element, () => ({ internals: element.attachInternals(), written: null }));
  let labelled: SpatialNode[];
  let buttons: MeshButtons | undefined;

  const update = (): void => {
    // What is inside an image is hidden from assistive technology.
    const isGroup =
      survey(element.node, (labelled = [])) ||
      labelled.length ||
      // Controls make the canvas focusable.
      element.hasAttribute('tabindex') ||
      session.shadow.fallbackContent.some((content) => content.matches('a, button, :has(a, button)'));
    const role = (state.internals.role = isGroup ? 'group' : 'img');
    // Accessibility checkers see only attributes, and refuse a name on an element with no role.
    const wanted = NAMING.some((name) => element.hasAttribute(name)) ? role : null;
    if (element.role === null || element.role === state.written)
      if (element.role !== (state.written = wanted)) element.role = wanted;
    if (!labelled.length && !buttons) return;
    withChunk(session, BUTTONS, ({ MeshButtons }) => {
      if (!signal.aborted) (buttons ??= new MeshButtons(session, signal)).setMeshes(labelled);
    });
  };

  const observer = new MutationObserver(update);
  observer.observe(element, { attributeFilter: [...NAMING, 'role', 'tabindex'] });
  contentsListeners.add(update);
  signal.addEventListener('abort', () => {
    observer.disconnect();
    contentsListeners.delete(update);
  });
  update();
}
