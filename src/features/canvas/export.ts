// The chunk that `toBlob()` loads on first use.

import { expected } from '../../diagnostics/diagnostic.js';
import type { CanvasSession } from '../../kernel/canvas/canvas-session.js';
import { snapshot } from './snapshot.js';

export interface ToBlobOptions {
  /** In pixels. Give one side and the other keeps the proportions; give neither for the size on screen. */
  width?: number;
  height?: number;
  /** An image type that the browser can write: `image/png` unless given. */
  type?: string;
  /** From 0 to 1, for a lossy type. */
  quality?: number;
}

export function exportPicture(session: CanvasSession, options: ToBlobOptions): Promise<Blob> {
  const shown = session.size ?? session.nominalSize;
  const aspect = shown.width / shown.height;
  const exactWidth = options.width ?? (options.height === undefined ? shown.width : options.height * aspect);
  const exactHeight = options.height ?? exactWidth / aspect;
  if (!(exactWidth > 0 && exactHeight > 0)) throw expected('a width and a height above 0');
  const [width, height] = [Math.round(exactWidth) || 1, Math.round(exactHeight) || 1];
  const pixelRatio = (shown.pixelRatio * height) / shown.height;
  const picture = snapshot(session.display, { width, height, pixelRatio }, shown);
  return new Promise((resolve, reject) => {
    const fail = (): void =>
      reject(new Error(`The browser could not encode a picture of ${width} × ${height}.`));
    picture.toBlob((blob) => (blob ? resolve(blob) : fail()), options.type, options.quality);
  });
}
