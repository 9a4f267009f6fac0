import type { Hit } from '../../features/picking/picking.js';
import type { CanvasSession } from './canvas-session.js';

export interface CanvasExtension {
  pick?(session: CanvasSession | undefined, x: number, y: number): Hit | null;
  /** A canvas has come into a window. The signal says when it leaves. */
  attach(session: CanvasSession, signal: AbortSignal): void;
}

/** The canvases that came to life before `gl-elements` was imported. */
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
