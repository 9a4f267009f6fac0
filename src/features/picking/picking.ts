import type { CanvasSession } from '../../kernel/canvas/canvas-session.js';
import { ownerOf } from '../../kernel/element/contents.js';
import { syncDocument } from '../../kernel/element/document-sync.js';
import { View } from '../../kernel/graph/view.js';
import { spaceOf, type GlMesh } from '../mesh/index.js';
import type { GlModel, GlPart } from '../model/index.js';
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
  const space = spaceOf(layer);
  (layer.camera ?? space).aim(view, layer, size.width / size.height, false);
  return { space, viewProjection: view.viewProjection, ...session.cssSize, isClear: clearTest(display) };
}

export function pick(session: CanvasSession, x: number, y: number, options?: CastOptions): Hit | null {
  const sight = sightOf(session);
  const hit = sight && castRay(sight, x, y, options);
  return hit ? { element: ownerOf(hit.mesh.node) as Hit['element'], ...describeHit(sight, hit) } : null;
}

export function pickOnCanvas(session: CanvasSession | undefined, x: number, y: number): Hit | null {
  session?.measure();
  return session ? pick(session, x, y) : null;
}
