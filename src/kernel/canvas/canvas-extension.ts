import type { Hit } from '../../features/picking/picking.js';
import type { CanvasSession } from './canvas-session.js';

export interface CanvasExtension {
  pick?(session: CanvasSession | undefined, x: number, y: number): Hit | null;
  /** Called when a canvas enters a window. The signal aborts when the canvas leaves. */
  attach(session: CanvasSession, signal: AbortSignal): void;
}

/** The canvases that were connected under `gl-elements/core`, before `gl-elements` was imported. */
export const unextended = new Map<CanvasSession, AbortSignal>();

/** What `gl-elements` adds to every canvas, and `gl-elements/core` leaves out. */
export const canvasExtension: CanvasExtension = {
  attach(session, signal) {
    unextended.set(session, signal);
    signal.addEventListener('abort', () => unextended.delete(session));
  },
};

/** The button that takes the focus for each labelled mesh. */
export const focusHolders = new WeakMap<Element, HTMLElement>();
