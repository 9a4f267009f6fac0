import { sessionOf } from '../../kernel/canvas/canvas-element.js';
import type { CanvasSession } from '../../kernel/canvas/canvas-session.js';
import { syncDocument } from '../../kernel/element/document-sync.js';
import type { Layer } from '../../kernel/graph/layer.js';
import { View } from '../../kernel/graph/view.js';
import { spaceOf } from '../mesh/index.js';

const view = new View();
let isUpdating = false;
/** The version of the loop whose controllers last ran in this turn. Many reads in a row then pose the scene once. */
let posedAt: number | undefined = 0;

/** Brings a canvas's scene up to the page's markup and the clock's time, without drawing it. */
export function bringUpToDate(element: Element): CanvasSession | undefined {
  sessionOf(element)?.measure();
  syncDocument();
  const session = sessionOf(element);
  // A controller may itself read the scene.
  if (session && !isUpdating && posedAt !== session.loop.version) {
    isUpdating = true;
    session.willDraw();
    isUpdating = false;
    posedAt = session.loop.version;
    // Transitions go by real time.
    queueMicrotask(() => (posedAt = 0));
  }
  session?.scene.update();
  return session;
}

/** The view that a layer would now be drawn with, valid until the next call. */
export function viewOf(session: CanvasSession, layer: Layer, camera = layer.camera): View {
  const { renderer } = session.display;
  const size = session.size ?? session.nominalSize;
  const { width, height } = renderer?.offscreen?.sizeOf(renderer.frameOf(layer.node), size) ?? size;
  (camera ?? spaceOf(layer)).aim(view, layer, width / height, false);
  return view;
}
