import { Diagnostic } from './diagnostic.js';

/**
 * Limits on sizes that allocate memory. Each is well above real use, and is checked before any work is done. They are
 * literals, so that the build can write them in place.
 */
export const LIMITS = {
  segments: 1024,
  /** Pixels along one side of a canvas, an export, or a texture that is drawn or given as numbers. */
  pixelsPerSide: 16384,
  /** Total pixels in one canvas, export or such texture: 7680 × 4320. */
  pixels: 33_177_600,
  /** Lights in one canvas or drawn texture. Each costs uniforms or a texture unit, of which a GPU has few. */
  lights: 32,
  shadowLights: 8,
  environments: 4,
  nesting: 400,
  /** Numbers in one list, and vertices in one mesh: 2²⁷. */
  numbers: 134_217_728,
  /** Lines of one shader stage, with all that it includes. */
  shaderLines: 100_000,
  /** Corners of one concave face of a model. Triangulating a face cannot yield to the page. */
  concaveCorners: 10_000,
  /** Primitives that one model shows, counted once for each node and instance. */
  modelMeshes: 250_000,
  /** Bytes that a model may unpack to: the hard cap, the base allowance, and the extra for each byte of its files. */
  modelBytes: 2_147_483_648,
  modelBytesOfAnyFile: 134_217_728,
  modelBytesPerFileByte: 500,
  /** Files and folders in one zip archive or 3MF file. */
  archiveFiles: 20_000,
} as const;

export function checkLimit(what: string, size: number, limit: number): void {
  if (size > limit) throw new Diagnostic('limit-exceeded', `${size} ${what} is past the limit of ${limit}.`);
}
