import { Diagnostic, warning } from '../../diagnostics/diagnostic.js';
import { containerOf } from '../../kernel/element/contents.js';
import { registered } from '../../kernel/element/define.js';
import type { Dependencies } from '../../kernel/element/dependencies.js';
import { contentsListeners } from '../../kernel/element/document-sync.js';
import { wrappedBy } from '../../kernel/element/wrapped.js';
import { CanvasNode } from '../../kernel/graph/canvas-node.js';
import type { SceneNode } from '../../kernel/graph/node.js';
import type { GlLabel } from './gl-label.js';

/** The node of the mesh or group inside a wrapper element. The label resolves again when the wrapper holds another. */
function followWrapper(wrapper: Element, deps: Dependencies): SceneNode | undefined {
  const hold = deps.hold(wrapper, (scheduleResolve) => {
    const look = (): unknown => wrappedBy(wrapper) === held.wrapped || scheduleResolve();
    const held = { wrapped: wrappedBy(wrapper), release: () => contentsListeners.delete(look) };
    contentsListeners.add(look);
    return held;
  });
  return (hold.wrapped = wrappedBy(wrapper))?.node;
}

/** The node that a label's `for` names. */
export function findAnchor(label: GlLabel, deps: Dependencies): SceneNode | undefined {
  const { htmlFor } = label.node;
  if (containerOf(label)?.node instanceof CanvasNode && label.parentElement !== containerOf(label))
    throw new Diagnostic('misplaced-element', 'it does nothing here; expected it directly in <gl-canvas>.');
  const named = htmlFor && deps.element(htmlFor);
  if (!named) return undefined;
  const tag = named.localName;
  if (!registered.has(tag)) {
    const wrapped = followWrapper(named, deps);
    if (wrapped) return wrapped;
    if (tag.includes('-'))
      throw warning(
        'missing-reference',
        `for="${htmlFor}" names a <${tag}> that holds no mesh or group yet.`,
      );
  }
  return deps.elementOfKind('for', htmlFor, 'gl-mesh', 'gl-group', 'gl-model', 'gl-part')?.node;
}
