import { asDiagnostic, Diagnostic } from '../../../diagnostics/diagnostic.js';
import type { Texels } from '../../../gpu/picture.js';
import { isInteger } from '../../../gpu/sampler-types.js';
import { typedPicture } from '../../../gpu/typed-picture.js';
import { checkShape, FORMATS, hasDepth, type TextureShape } from '../../../gpu/typed-texture.js';
import { keyOf } from '../../../kernel/element/id-watch.js';
import type { NumberArray } from '../../../values/data.js';
import type { TextureFormat } from '../../../values/sampling.js';
import { classOf, Feed } from '../sources/feed.js';
import type { TextureNode } from '../texture-node.js';

/** An `ArrayBuffer` holds little-endian numbers of the texture's format. */
export type Numbers = NumberArray | ArrayBuffer;

const HALF_FLOAT_ONE = 0x3c00;

const isBytes = (array: Numbers): boolean => /^(Uint8|ArrayBuffer)/.test(classOf(array));

/** The size that a texture's attributes give to `parts` runs of numbers. Throws if it is incomplete or too large. */
export function sizeFor({ type, width, height, depth }: TextureNode, parts: number): TextureShape {
  const layers = hasDepth(type) ? (depth ?? (parts > 1 ? parts : undefined)) : type === 'cube' ? 6 : 1;
  if (!width || !height || !layers) {
    const needed = hasDepth(type) ? 'a width, a height and a depth' : 'a width and a height';
    throw new Diagnostic('invalid-value', `its source is bare numbers; expected ${needed} to go with them.`);
  }
  if (type === 'cube' && width !== height)
    throw new Diagnostic(
      'invalid-value',
      `it is ${width} × ${height}; expected a cube's faces to be square.`,
    );
  const size = { type, format: 'rgba8', channels: 1, width, height, depth: layers } as const;
  checkShape(size);
  return size;
}

/** The numbers as the array that `format` is written from. Between bytes and floats, 255 stands for 1. */
function convert(array: NumberArray, format: TextureFormat): Texels {
  const Stored = FORMATS[format].Numbers;
  if (classOf(array) === Stored.name) return array;
  const texels = format === 'rgba8' ? new Uint8ClampedArray(array.length) : new Stored(array.length);
  const isWhole = isInteger(format);
  const scale = isWhole ? 1 : (format === 'rgba8' ? 255 : 1) / (isBytes(array) ? 255 : 1);
  for (let i = 0; i < array.length; i++) {
    texels[i] = array[i] * scale;
    if (isWhole && texels[i] !== array[i])
      throw new Diagnostic(
        'invalid-value',
        `source[${i}] is ${array[i]}, which format="${format}" cannot hold.`,
      );
  }
  return new Stored(texels.buffer);
}

/** A GPU can neither draw to three channels nor make their mipmaps. */
function withAlpha(rgb: Texels, format: TextureFormat): Texels {
  const rgba = new (rgb.constructor as new (length: number) => Texels)((rgb.length / 3) * 4);
  const isHalves = format === 'float16' && rgb.BYTES_PER_ELEMENT === 2;
  rgba.fill(format === 'rgba8' ? 255 : isHalves ? HALF_FLOAT_ONE : 1);
  for (let i = 0; i < rgb.length; i++) rgba[i + Math.floor(i / 3)] = rgb[i];
  return rgba;
}

function readNumbers(parts: readonly Numbers[], node: TextureNode): [TextureShape, Texels[]] {
  const size = sizeFor(node, parts.length);
  const format = node.format ?? (parts.every(isBytes) ? 'rgba8' : 'float32');
  const InFile = format === 'float16' ? Uint16Array : FORMATS[format].Numbers;
  const sides = [size.width, size.height, ...(size.depth > parts.length ? [size.depth] : [])];
  const texels = sides.reduce((product, side) => product * side);
  let channels = 0;
  parts.forEach((part, index) => {
    const [length, unit, each] = ArrayBuffer.isView(part)
      ? [part.length, 'numbers', texels]
      : [part.byteLength, 'bytes', texels * InFile.BYTES_PER_ELEMENT];
    const lengths = (index ? [channels] : [1, 2, 3, 4]).map((count) => count * each);
    channels = length / each;
    if (lengths.includes(length)) return;
    throw new Diagnostic(
      'buffer-length',
      `${parts.length > 1 ? `layer ${index}` : 'its source'} has ${length} ${unit}; expected ${lengths.join(' or ')}, ` +
        `for ${sides.join(' × ')} texels${unit === 'bytes' ? ` with format="${format}"` : ''}.`,
    );
  });
  const shape = { ...size, format, channels: channels === 3 ? 4 : channels } as TextureShape;
  checkShape(shape);
  const arrays = parts.map((part) => (ArrayBuffer.isView(part) ? convert(part, format) : new InFile(part)));
  return [shape, channels === 3 ? arrays.map((rgb) => withAlpha(rgb, format)) : arrays];
}

/** Shows numbers: all the layers in one part, or one in each. New ones of the same shape reuse the GPU's texture. */
export class NumbersFeed extends Feed {
  #shownVersion?: string;
  #shownShape?: string;

  /** `assignment` counts the times that the page has assigned a source. */
  show(parts: readonly Numbers[], node: TextureNode, assignment: number): void {
    const { type, format, width, height, depth } = node;
    const version = [assignment, parts.map(keyOf), type, format, width, height, depth].join();
    if (version === this.#shownVersion) return;
    this.#shownVersion = version;
    try {
      this.#update(...readNumbers(parts, node));
      this.problem = undefined;
    } catch (caught) {
      this.problem = asDiagnostic(caught);
    }
  }

  #update(shape: TextureShape, faces: Texels[]): void {
    const key = Object.values(shape).join();
    if (key === this.#shownShape) return Object.assign(this.picture!, { faces }).invalidate();
    this.#shownShape = key;
    this.picture = typedPicture(shape, ...faces);
    this.picture.refuse = (cause) => this.refuse(cause);
  }
}
