import { Diagnostic, warning } from '../../diagnostics/diagnostic.js';
import { containerOf, isGlElement } from '../../kernel/element/contents.js';
import type { Dependencies } from '../../kernel/element/dependencies.js';
import { CanvasNode } from '../../kernel/graph/canvas-node.js';
import type { SceneNode } from '../../kernel/graph/node.js';
import { wrappedBy } from '../mesh/index.js';
import type { LabelElement } from './label-node.js';

/** The node that a label's `for` names. */
export function findAnchor(label: LabelElement, deps: Dependencies): SceneNode | undefined {
  const { htmlFor } = label.node;
  label.node.wrapper = undefined;
  if (containerOf(label)?.node instanceof CanvasNode && label.parentElement !== containerOf(label))
    throw new Diagnostic('misplaced-element', 'it does nothing here; expected it directly in <gl-canvas>.');
  const named = htmlFor && deps.element(htmlFor);
  if (!named) return undefined;
  const tag = named.localName;
  if (!isGlElement(named)) {
    const wrapped = wrappedBy((label.node.wrapper = named))?.node;
    if (wrapped) return wrapped;
    if (tag.includes('-'))
      throw warning(
        'missing-reference',
        `for="${htmlFor}" names a <${tag}> that holds no mesh or group yet.`,
      );
  }
  if (isGlElement(named) && named.node.isSpatial) return named.node;
  return deps.elementOfKind('for', htmlFor, 'gl-mesh', 'gl-group', 'gl-model', 'gl-part')?.node;
}
