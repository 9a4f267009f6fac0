import type { Triple } from '../geometry/index.js';
/** Where a camera is and what it looks at. Angles are in degrees. */
export interface CameraView {
  position: Triple;
  target: Triple;
  up: Triple;
  yaw: number;
  pitch: number;
  distance: number;
  fov: number;
}

/** The `detail` of a `gl-view` event. */
export interface GlViewDetail extends CameraView {
  /** Whether the user moved the camera, and not the page. */
  byUser: boolean;
}

declare global {
  interface GlobalEventHandlersEventMap {
    'gl-view': CustomEvent<GlViewDetail>;
  }
}
