import { nextId } from '../support/identity.js';
import type { NumberArray } from '../values/data.js';
import type { Filter, TextureFormat, Wrap } from '../values/sampling.js';

/** Texels, the bottom row first. Those of a plain 2D picture are RGBA, as bytes or 32-bit floats. */
export type Texels = NumberArray;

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

export interface UsualSampling {
  wrap?: readonly [Wrap, Wrap];
  filter?: Filter;
  flipY?: boolean;
}

/** The pixels of a texture that is not a render target. One picture serves every texture and canvas that names it. */
export class Picture {
  readonly id = nextId();
  version = 0;
  /** Whether any pixel is less than opaque. */
  hasAlpha = false;
  /** Whether the GPU should decode the colours from sRGB to linear before filtering. */
  declare isSrgb?: boolean;
  /** Whether the pixels change over time, so that mipmaps are not worth making by default. */
  isLive = false;
  /** Whether the pixels change without notice, and so must be read again on every tick of the clock. */
  isPolled = false;
  /** How far a video or a sound has played, in seconds. */
  playbackTime = 0;
  format: TextureFormat = 'rgba8';
  /** The GLSL type that reads the picture, unless that is `sampler2D`. */
  declare samplerType?: string;
  /** How many slices or layers it has, if it is 3D or an array. */
  declare depth?: number;
  /** Called after each change. */
  readonly listeners = new Set<() => void>();

  constructor(
    /** One image, several that hold its layers, or the six of a cube: +x, -x, +y, -y, +z, -z. */
    public faces: readonly (TexImageSource | Texels)[],
    public width: number,
    public height: number,
  ) {}

  /** Whether `faces` can be read just now. Until they can, the GPU keeps its last copy. */
  get isReadable(): boolean {
    return true;
  }

  /** Called with whether a canvas that shows the picture is running and in view. */
  setViewer?(viewer: object, isViewing: boolean): void;

  /** How the picture is sampled by a texture's node that does not say. */
  usualSampling?(texture: object): UsualSampling;

  /** Called with the error when an upload fails. */
  refuse?(cause: unknown): void;

  /** Called on each tick of the clock, if `isPolled`. */
  poll(): void {
    this.version++;
  }

  /** Says that the pixels are new. */
  invalidate(): void {
    this.version++;
    for (const listener of this.listeners) listener();
  }
}
