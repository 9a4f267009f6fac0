import { nextId } from '../support/identity.js';
import type { TextureFormat } from '../values/sampling.js';

/** RGBA texels, the bottom row first. */
export type Texels = Uint8Array | Float32Array;

/** Mipmap levels in a format that the GPU reads as it is, the largest first. */
export interface CompressedImage {
  width: number;
  height: number;
  /** The WebGL extension that the format needs. Without one, the levels are plain RGBA bytes. */
  extension?: string;
  /** The format's GL constant, and that of its sRGB twin. */
  format: number;
  srgbFormat: number;
  levels: readonly Uint8Array[];
}

/** What a texture that is not drawn shows. One picture serves every texture and canvas that names it. */
export class Picture {
  readonly id = nextId();
  version = 0;
  /** Some pixels are not opaque. */
  hasAlpha = false;
  /** The GPU is to turn its colours from sRGB to linear before it filters them. */
  declare isSrgb?: boolean;
  /** It changes over time, so mipmaps are not worth making unasked. */
  isLive = false;
  /** It changes without saying when, so it is read again on every tick of the clock. */
  isPolled = false;
  /** How far a video or a sound has played, in seconds. */
  playbackTime = 0;
  format: TextureFormat = 'rgba8';
  /** Called after each change. */
  readonly listeners = new Set<() => void>();

  constructor(
    /** One image, or the six of a cube: +x, -x, +y, -y, +z, -z. */
    public faces: readonly (TexImageSource | Texels)[],
    public width: number,
    public height: number,
  ) {}

  get isCube(): boolean {
    return this.faces.length === 6;
  }

  /** Whether its faces can be read just now. Until they can, the GPU keeps the copy that it has. */
  get isReadable(): boolean {
    return true;
  }

  /** Hears whether a canvas that shows it is running and in view. */
  setViewer?(viewer: object, isViewing: boolean): void;

  /** Hears why the GPU would not take it. */
  refuse?(cause: unknown): void;

  /** Called on each tick of the clock if it `isPolled`. */
  poll(): void {
    this.version++;
  }

  /** Says that the pixels are new. */
  invalidate(): void {
    this.version++;
    for (const listener of this.listeners) listener();
  }
}
