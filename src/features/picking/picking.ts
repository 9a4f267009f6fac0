import type { CanvasSession } from '../../kernel/canvas/canvas-session.js';
import { ownerOf } from '../../kernel/element/contents.js';
import { syncDocument } from '../../kernel/element/document-sync.js';
import { View } from '../camera/view.js';
import type { GlMesh } from '../mesh/gl-mesh.js';
import type { GlModel } from '../model/gl-model.js';
import type { GlPart } from '../model/gl-part.js';
import { clearTest } from './clear-pixels-chunk.js';
import { describeHit, type HitDetails } from './hit-details.js';
import { castRay, type CastOptions, type Sight } from './ray-cast.js';

/** What is drawn at a point of a canvas. */
export interface Hit extends HitDetails {
  element: GlMesh | GlModel | GlPart;
}

const view = new View();

/** The canvas's current scene, drawn yet or not, valid until the next call. Undefined if the canvas has no size. */
export function sightOf(session: CanvasSession): Sight | undefined {
  const { size } = session;
  if (!size) return undefined;
  const { display, scene } = session;
  syncDocument();
  // The sync may have found the canvas off the page and ended the session, whose scene must then not be updated.
  if (session.element.session !== session) return undefined;
  scene.update();
  const [layer] = scene.layers;
  view.update(layer, size.width / size.height, false);
  return { layer, viewProjection: view.viewProjection, ...session.cssSize, isClear: clearTest(display) };
}

export function pick(session: CanvasSession, x: number, y: number, options?: CastOptions): Hit | null {
  const sight = sightOf(session);
  const hit = sight && castRay(sight, x, y, options);
  return hit ? { element: ownerOf(hit.mesh.node) as Hit['element'], ...describeHit(sight, hit) } : null;
}
