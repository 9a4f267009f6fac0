import type { XrMode } from './device.js';

/** The `detail` of a `gl-xr` event. */
export interface GlXrDetail {
  mode: XrMode;
  /** `placed`: the scene now stands on a surface of the room. `quick-look`: a file has been handed to Quick Look. */
  state: 'started' | 'placed' | 'ended' | 'quick-look' | 'failed';
  /** Why it failed. */
  error?: Error;
}

export function announce(canvas: Element, detail: GlXrDetail): void {
  canvas.dispatchEvent(new CustomEvent('gl-xr', { bubbles: true, composed: true, detail }));
}

declare global {
  interface GlobalEventHandlersEventMap {
    'gl-xr': CustomEvent<GlXrDetail>;
  }
}
