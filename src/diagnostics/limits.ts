import { Diagnostic } from './diagnostic.js';

/** Sizes that allocate. Each is well above real use; past one, the input is refused before any work. */
export const LIMITS = {
  segments: 1024,
  /** Pixels along one side of a canvas, an export, or a texture that is drawn or given as numbers. */
  pixelsPerSide: 16384,
  /** Pixels in all of one. */
  pixels: 7680 * 4320,
  /** In one canvas or drawn texture. Each costs uniforms or a texture unit, of which a GPU has few. */
  lights: 32,
  shadowLights: 8,
  environments: 4,
  nesting: 400,
  /** Numbers in one list, and vertices in one mesh. */
  numbers: 2 ** 27,
  /** Lines of one shader stage, with all that it includes. */
  shaderLines: 100_000,
  /** Corners of one concave face of a model. Cutting it into triangles cannot pause. */
  concaveCorners: 10_000,
  /** Primitives that one model shows, counted once for each node and instance. */
  modelMeshes: 250_000,
  /** Bytes that a glTF model unpacks to: at most, for the smallest file, and for each further byte of its files. */
  modelBytes: 2 ** 31,
  modelBytesOfAnyFile: 2 ** 27,
  modelBytesPerFileByte: 500,
} as const;

export function checkLimit(what: string, size: number, limit: number): void {
  if (size > limit) throw new Diagnostic('limit-exceeded', `${size} ${what} is past the limit of ${limit}.`);
}

export function checkPixels(width: number, height: number, gpuLimit = Infinity): void {
  checkLimit('pixels on a side', Math.max(width, height), Math.min(LIMITS.pixelsPerSide, gpuLimit));
  checkLimit('pixels', width * height, LIMITS.pixels);
}
