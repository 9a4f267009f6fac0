import type { XrNavigator } from './webxr.js';

export type XrMode = 'ar' | 'vr';

/** Chromium's own word on what a frame may use. */
interface Policed {
  featurePolicy?: { allowsFeature(name: string): boolean };
}

/** A frame that is not allowed WebXR rejects the question, and Chromium logs it as an error. */
export const hasWebXr = async (mode: string): Promise<unknown> =>
  (document as Policed).featurePolicy?.allowsFeature('xr-spatial-tracking') !== false &&
  (navigator as XrNavigator).xr?.isSessionSupported(`immersive-${mode}`).catch(() => false);

export const hasQuickLook = (): boolean => document.createElement('a').relList.supports('ar');
