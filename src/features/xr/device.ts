import type { XrNavigator } from './webxr.js';

export type XrMode = 'ar' | 'vr';

/** A frame that is not allowed WebXR rejects the question. */
export const hasWebXr = async (mode: string): Promise<unknown> =>
  (navigator as XrNavigator).xr?.isSessionSupported(`immersive-${mode}`).catch(() => false);

export const hasQuickLook = (): boolean => document.createElement('a').relList.supports('ar');
