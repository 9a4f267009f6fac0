import { sessionOf } from '../../kernel/canvas/canvas-element.js';
import type { CanvasSession } from '../../kernel/canvas/canvas-session.js';
import { syncDocument } from '../../kernel/element/document-sync.js';
import type { Layer } from '../../kernel/graph/layer.js';
import { View } from '../../kernel/graph/view.js';
import { spaceOf } from '../mesh/index.js';

const view = new View();
let isUpdating = false;

/** Brings a canvas's scene up to the page's markup and the clock's time, without drawing it. */
export function bringUpToDate(element: Element): CanvasSession | undefined {
  sessionOf(element)?.measure();
  syncDocument();
  const session = sessionOf(element);
  // A controller may itself read the scene.
  if (session && !isUpdating) {
    isUpdating = true;
    session.willDraw();
    isUpdating = false;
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
