// The chunk that `debug` loads, once there is a message.

import { getOrAdd } from '../../support/collections.js';
import { activeDiagnostics } from '../element/element-diagnostics.js';
import type { CanvasSession } from './canvas-session.js';

const MOST_MESSAGES_SHOWN = 20;

const STYLE = `top: auto; height: auto; max-height: 100%; margin: 0; padding: .5em; box-sizing: border-box; overflow: auto;
  font: 12px/1.4 monospace; color: #fff; background: #600e; white-space: pre-wrap; overflow-wrap: anywhere; text-align: left`;

const overlays = new WeakMap<Element, HTMLElement>();

function addOverlay(box: Element): HTMLElement {
  const overlay = box.appendChild(box.ownerDocument.createElement('pre'));
  overlay.style.cssText = STYLE;
  return overlay;
}

/** Lists a canvas's errors and warnings over its picture, while it has `debug`. */
export function showMessages(session: CanvasSession): void {
  const { debug } = session.element.node;
  const { box } = session.shadow;
  const overlay = debug ? getOrAdd(overlays, box, () => addOverlay(box)) : overlays.get(box);
  if (!overlay) return;
  const messages = debug ? session.ownAmong(activeDiagnostics).flatMap(({ messages }) => messages) : [];
  overlay.textContent = messages.slice(0, MOST_MESSAGES_SHOWN).join('\n\n');
  overlay.hidden = !messages.length;
}
