import type { CanvasSession } from '../../kernel/canvas/canvas-session.js';
import { syncDocument } from '../../kernel/element/document-sync.js';
import type { Layer } from '../../kernel/graph/layer.js';

/** The canvas's own layer, up to date with the page. A canvas that has left the page has none. */
export function presentLayer(host: CanvasSession): Layer | undefined {
  syncDocument();
  if (host.element.session !== host) return undefined;
  host.scene.update();
  return host.scene.layers[0];
}
