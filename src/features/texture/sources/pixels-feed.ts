import { asDiagnostic, Diagnostic } from '../../../diagnostics/diagnostic.js';
import { checkPixels } from '../../../diagnostics/pixel-limit.js';
import { Picture, type Texels } from '../../../gpu/picture.js';
import { copyToCanvas } from '../../../support/canvas-2d.js';
import type { NumberArray } from '../../../values/data.js';
import type { TextureFormat } from '../../../values/sampling.js';
import { hasClearTexels, probeAlpha } from '../images.js';
import { classOf, Feed, tainted } from './feed.js';

export type Pixels = NumberArray | ImageData | ImageBitmap;

/** What a texture's attributes say of a typed array. */
export interface ArrayShape {
  width: number | undefined;
  height: number | undefined;
  format: TextureFormat | undefined;
}

interface Still {
  face: TexImageSource | Texels;
  width: number;
  height: number;
  format: TextureFormat;
  hasAlpha: boolean;
}

/** Bytes stand for 0 to 1, and other numbers for themselves. One channel is grey. */
function toRgba(array: NumberArray, channels: number, isBytes: boolean, wantsBytes: boolean): Texels {
  if (channels === 4 && isBytes && wantsBytes)
    return new Uint8Array(array.buffer, array.byteOffset, array.length);
  if (channels === 4 && !wantsBytes && classOf(array) === 'Float32Array') return array;
  const length = (array.length / channels) * 4;
  const rgba = wantsBytes ? new Uint8ClampedArray(length) : new Float32Array(length);
  const opaque = wantsBytes ? 255 : 1;
  const scale = opaque / (isBytes ? 255 : 1);
  for (let from = 0, to = 0; to < length; from += channels, to += 4) {
    rgba[to + 3] = opaque;
    for (let channel = 0; channel < channels; channel++) rgba[to + channel] = array[from + channel] * scale;
    if (channels === 1) rgba[to + 1] = rgba[to + 2] = rgba[to];
  }
  return rgba instanceof Float32Array ? rgba : new Uint8Array(rgba.buffer);
}

function readArray(array: NumberArray, { width, height, format }: ArrayShape): Still {
  const what = `source is a ${classOf(array)} of ${array.length} numbers`;
  if (!width || !height)
    throw new Diagnostic('invalid-value', `${what}; expected a width and a height to go with it.`);
  checkPixels(width, height);
  const texels = width * height;
  const channels = array.length / texels;
  if (![1, 2, 3, 4].includes(channels)) {
    const lengths = `${texels}, ${2 * texels}, ${3 * texels} or ${4 * texels}`;
    throw new Diagnostic('buffer-length', `${what}; expected ${lengths}, for ${width} × ${height} texels.`);
  }
  const isBytes = classOf(array).startsWith('Uint8');
  format ??= isBytes ? 'rgba8' : 'float32';
  const face = toRgba(array, channels, isBytes, format === 'rgba8');
  const hasAlpha = channels === 4 && hasClearTexels(face, format === 'rgba8' ? 255 : 1);
  return { face, width, height, format, hasAlpha };
}

function readImage(image: ImageData | ImageBitmap): Still {
  const { width, height } = image;
  if ('data' in image)
    return { face: image, width, height, format: 'rgba8', hasAlpha: hasClearTexels(image.data) };
  if (!width) throw new Diagnostic('invalid-value', 'source is an ImageBitmap that has been closed.');
  // WebGL will not flip a bitmap, and the page may close it before a new context needs it.
  const face = copyToCanvas(image, width, height);
  try {
    return { face, width, height, format: 'rgba8', hasAlpha: probeAlpha(face, width, height, '') };
  } catch {
    throw tainted('ImageBitmap');
  }
}

/** Shows pixels that the page hands over. New ones go into the same picture, and so the same texture on the GPU. */
export class PixelsFeed extends Feed {
  #shownVersion?: string;

  /** `assignment` counts the times that the page has assigned a source. */
  show(pixels: Pixels, shape: ArrayShape, assignment: number): void {
    const isArray = ArrayBuffer.isView(pixels);
    const version = [assignment, ...(isArray ? [shape.width, shape.height, shape.format] : [])].join();
    if (version === this.#shownVersion) return;
    this.#shownVersion = version;
    try {
      this.#update(isArray ? readArray(pixels, shape) : readImage(pixels));
      this.problem = undefined;
    } catch (caught) {
      this.problem = asDiagnostic(caught);
    }
  }

  #update({ face, width, height, format, hasAlpha }: Still): void {
    const old = this.picture;
    // Materials depend on the format, on alpha and on whether the source is an array, so a change needs a new picture.
    const isSameKind =
      old?.format === format &&
      (old.hasAlpha || !hasAlpha) &&
      ArrayBuffer.isView(old.faces[0]) === ArrayBuffer.isView(face);
    if (isSameKind) return Object.assign(old, { faces: [face], width, height }).invalidate();
    this.picture = Object.assign(new Picture([face], width, height), { format, hasAlpha });
    this.picture.refuse = (cause) => this.refuse(cause);
  }
}
