import type { Pixels } from './pixels-feed.js';
import type { Sound } from './sound-feed.js';

export type TextureSource =
  | HTMLImageElement
  | HTMLCanvasElement
  | OffscreenCanvas
  | HTMLElementTagNameMap['gl-texture']
  | Blob
  | ArrayBuffer
  | Sound
  | Pixels;
