import type { CanvasSession } from '../../kernel/canvas/canvas-session.js';
import { Chunk } from '../../kernel/chunk.js';
import { Readiness, type SceneNode } from '../../kernel/graph/node.js';
import { getOrAdd } from '../../support/collections.js';
import { SpatialNode } from '../mesh/index.js';
import type { MeshButtons } from './mesh-buttons.js';

const BUTTONS = new Chunk('labelled meshes', () => import('./mesh-buttons.js'));

const NAMING = ['aria-label', 'aria-labelledby', 'title'];

/** Outlives a session, since an element gets its internals only once. `written` is the `role` that we gave it. */
const states = new WeakMap<Element, { internals: ElementInternals; written: string | null }>();

/** Gathers the meshes that have a label. Returns whether there is any <gl-label> or <gl-text> to read. */
function survey(parent: SceneNode, labelled: SpatialNode[]): boolean {
  let hasText = false;
  for (const node of parent.children) {
    if (node.hidden) continue;
    if (node instanceof SpatialNode && node.label) labelled.push(node);
    if (node.showsHtml || (node instanceof SpatialNode && node.children.length && survey(node, labelled)))
      hasText = true;
  }
  return hasText;
}

/**
 * Keeps a canvas's ARIA role, and the buttons for its labelled meshes, in step with its contents, even off screen.
 * Returns the function to call when those change.
 */
export function followRole(session: CanvasSession, signal: AbortSignal): (arePlainMeshes?: boolean) => void {
  const { element } = session;
  const state = getOrAdd(states, element, () => ({ internals: element.attachInternals(), written: null }));
  let labelled: SpatialNode[];
  let buttons: MeshButtons | undefined;

  const update = (): void => {
    // What is inside an image is hidden from assistive technology.
    const isGroup =
      survey(element.node, (labelled = [])) ||
      labelled.length ||
      element.node.xr ||
      // Controls make the canvas focusable.
      element.hasAttribute('tabindex') ||
      element.querySelector(':scope > [slot=fallback]:is(a, button, :has(a, button))');
    const role = (state.internals.role = isGroup ? 'group' : 'img');
    // Accessibility checkers see only attributes, and refuse a name on an element with no role.
    const wanted = NAMING.some((name) => element.hasAttribute(name)) ? role : null;
    if (element.role === null || element.role === state.written)
      if (element.role !== (state.written = wanted)) element.role = wanted;
    if (!labelled.length && !buttons) return;
    element.require(BUTTONS, Readiness.Ready, ({ MeshButtons }) => {
      if (!signal.aborted) (buttons ??= new MeshButtons(session, signal)).setMeshes(labelled);
    });
  };

  const observer = new MutationObserver(update);
  observer.observe(element, { attributeFilter: [...NAMING, 'role', 'tabindex'] });
  signal.addEventListener('abort', () => observer.disconnect());
  update();
  return (arePlainMeshes) => (arePlainMeshes && !labelled.length) || update();
}
