import { Diagnostic } from '../../../diagnostics/diagnostic.js';
import { Chunk } from '../../../kernel/chunk.js';
import { isGlElement } from '../../../kernel/element/contents.js';
import type { Dependencies } from '../../../kernel/element/dependencies.js';
import { Change, Readiness, type SceneNode } from '../../../kernel/graph/node.js';
import { wrappedBy } from '../../mesh/index.js';
import type { CameraNode } from '../camera-node.js';

const FILE_CAMERAS = new Chunk("a model's cameras", () => import('./file-camera.js'));

/** Looks up what a camera's `name` and `frame` refer to. */
export function resolvePlace(camera: CameraNode, deps: Dependencies): void {
  camera.fromFile = deps.attempt(() =>
    camera.name ? deps.chunk(FILE_CAMERAS, Readiness.Blocking)?.findFileCamera(camera, deps) : undefined,
  );
  camera.framed = deps.attempt(() => findFramed(camera, deps));
}

/** The node that a camera's `frame` names. A page's own wrapper element stands for what it wraps. */
function findFramed(camera: CameraNode, deps: Dependencies): SceneNode | undefined {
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
