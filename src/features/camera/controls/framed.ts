import { Diagnostic } from '../../../diagnostics/diagnostic.js';
import { isGlElement } from '../../../kernel/element/contents.js';
import type { Dependencies } from '../../../kernel/element/dependencies.js';
import { Change, type SceneNode } from '../../../kernel/graph/node.js';
import { wrappedBy } from '../../mesh/index.js';
import type { CameraNode } from '../camera-node.js';

/** The node that a camera's `frame` names. A page's own wrapper element stands for what it wraps. */
export function findFramed(camera: CameraNode, deps: Dependencies): SceneNode | undefined {
  const named = camera.frame && deps.element(camera.frame);
  const node = named ? (isGlElement(named) ? named : wrappedBy(named))?.node : undefined;
  if (node !== camera.framed) camera.markDirty(Change.Redraw);
  if (!named || node?.isSpatial) return node;
  const wanted = 'a <gl-mesh>, <gl-group>, <gl-model> or <gl-part>';
  throw new Diagnostic(
    'wrong-reference',
    `frame="#${camera.frame}" names a <${named.localName}>; expected ${wanted}.`,
  );
}
