import { expected } from '../../diagnostics/diagnostic.js';
import { LIMITS } from '../../diagnostics/limits.js';
import type { Picture } from '../../gpu/picture.js';
import { attribute, property, type ValuesOf } from '../../kernel/graph/attribute.js';
import { Change, type SceneNode } from '../../kernel/graph/node.js';
import { registry } from '../../kernel/registry.js';
import { boolean, count, keyword, number, onOff, pair, text, type Parser } from '../../values/parsers.js';
import { wrapModes } from '../../values/sampling.js';
import { isShader, MaterialResource, type Sampled, type TextureResource } from '../material/index.js';
import type { TextureSource } from './sources/source-types.js';

const anObject: Parser<object, TextureSource | readonly (TextureSource | string)[] | null | undefined> = (
  input,
) => {
  if (typeof input !== 'object') throw expected('an element, a stream, a bitmap or a typed array');
  return input!;
};

const side = count('pixels on a side', 1, LIMITS.pixelsPerSide, 'px');

export const TEXTURE_ATTRIBUTES = {
  /**
   * The URL of an image, a video or a sound, or the `#id` of an `<img>`, `<video>`, `<audio>`, `<canvas>` or another
   * `<gl-texture>`, whose ways of sampling apply where this one gives none. A cube takes six: +x, -x, +y, -y, +z, -z.
   * A 3D or array texture takes one for each layer, one image that holds them all, or a file of raw numbers.
   * `noise` and `keyboard` are built in.
   */
  src: attribute(text, Change.Dependency),
  /**
   * In place of `src`: one of those elements, a `File` or `Blob`, a `MediaStream`, `AudioNode`, `ImageBitmap`, `ImageData`,
   * `OffscreenCanvas` or typed array, or a list of faces or layers. Assign it again after changing it in place.
   */
  source: property(anObject, Change.Dependency),
  /** The sampler that it feeds. Without a name it is the colour map, or a shader's only sampler. */
  name: attribute(text, Change.Resources),
  /** What lies outside 0 to 1: `clamp`, `repeat` or `mirror`, or one for each axis. Unless given, `repeat` if the texture has `repeat`, `offset` or `rotation`, and otherwise `clamp`. */
  wrap: attribute(wrapModes, Change.Resources),
  /** `mipmap` for a still image and otherwise `linear`, unless given. */
  filter: attribute(keyword('mipmap', 'linear', 'nearest'), Change.Resources),
  /** `on` puts the first row at the top, as is right for images and the default for them; `off` puts it at v = 0. */
  flipY: attribute(onOff, Change.Resources),
  /** On a screen or a plane, `cover` crops the picture and `contain` shrinks the surface, to keep its proportions. `fill` unless given. */
  fit: attribute(keyword('fill', 'cover', 'contain'), Change.Resources),
  /** How many times the picture fits across and up: one number, or one for each axis. */
  repeat: attribute(pair, Change.Redraw),
  /** Where in the picture the surface's corner is, across and up, as a share of the picture. */
  offset: attribute(pair, Change.Redraw),
  /** Turns the picture anticlockwise about the middle of the surface, in degrees. */
  rotation: attribute(number(-Infinity, Infinity, 'deg'), Change.Redraw),
  /** A flat picture, the six faces of a cube, a volume, or an array of flat pictures. */
  type: attribute(keyword('2d', 'cube', '3d', 'array'), Change.Dependency | Change.Resources, '2d'),
  /** In texels, for a typed array or a drawn texture. The latter has the canvas's unless given. */
  width: attribute(side, Change.Dependency),
  /** In texels, for a typed array or a drawn texture. The latter has the canvas's unless given. */
  height: attribute(side, Change.Dependency),
  /** How many slices a 3D texture has, or layers an array. */
  depth: attribute(side, Change.Dependency),
  /** With the `#id` of a drawn texture as `src`: the location of the shader output that this texture holds. 0 unless given. */
  output: attribute(number(0, 15), Change.Dependency | Change.Resources),
  /** A drawn texture's size as a share of the canvas's, where it has no `width` or `height`. */
  scale: attribute(number(0.001, 1), Change.Redraw),
  /** What a drawn texture or a typed array is stored as: unless given, `float32` for a Shadertoy buffer or numbers other than bytes, `float16` in an effect with `high-range`, and otherwise `rgba8`. An `isampler` reads an `int` format, and a `usampler` a `uint` one. */
  format: attribute(
    keyword('rgba8', 'float16', 'float32', 'int8', 'int16', 'int32', 'uint8', 'uint16', 'uint32'),
    Change.Dependency | Change.Resources,
  ),
  /** `mirror` reflects the scene in the flat mesh around it, or as a cube from that mesh's middle, and the `#id` of a `<gl-camera>` shows what that sees. With meshes or a shader inside, it draws those in place of the scene. */
  camera: attribute(text, Change.Dependency | Change.Resources),
  /** A `<canvas>` is read only when it is assigned and at `drawn()`, and an animated image holds its first frame. So the page can rest. */
  still: attribute(boolean, Change.Dependency),
  /** Whether a request to another origin carries the user's credentials. */
  crossorigin: attribute(keyword('anonymous', 'use-credentials'), Change.Dependency, 'anonymous'),
};

/** It comes with the `TEXTURES` chunk. Until then there is nothing to sample. */
const SAMPLING = registry<(texture: TextureNode) => Sampled>('sampling');

export class TextureNode extends MaterialResource implements TextureResource {
  static override readonly attributes = TEXTURE_ATTRIBUTES;

  /** What `src` or `source` gave: a picture, or another texture whose picture this one shows. */
  content: Picture | TextureNode | undefined;
  /** What `camera` says, once its chunk has loaded. */
  declare isMirror: boolean | undefined;
  declare namedCamera: SceneNode | undefined;
  version = 0;
  #form = 0;

  setContent(content: Picture | TextureNode | undefined): void {
    if (content === this.content) return;
    this.content = content;
    this.markDirty(Change.Resources);
  }

  /** A texture with a camera, or with a shader or meshes in it, is drawn, and not loaded. */
  override get isLayer(): boolean {
    return !!this.camera || this.children.length > 0 || this.resources.some(isShader);
  }

  get isTransformed(): boolean {
    return (this.repeat ?? this.offset ?? this.rotation) !== undefined;
  }

  sample(): Sampled {
    return (
      SAMPLING.get('textures')?.(this) ??
      ({ key: `${this.isLoading}`, isLoading: this.isLoading || this.isLayer } as Sampled)
    );
  }

  override addReferences(named: Set<SceneNode>): void {
    if (this.content instanceof TextureNode) named.add(this.content);
    if (this.namedCamera) named.add(this.namedCamera);
  }

  /** Becoming drawn or transformed, or ceasing to be, changes the material of every mesh that samples the texture. */
  override markDirty(change: number): void {
    const form = +this.isLayer + 2 * +this.isTransformed;
    this.version++;
    super.markDirty(form === this.#form ? change : change | Change.Resources);
    this.#form = form;
  }
}

export interface TextureNode extends ValuesOf<typeof TEXTURE_ATTRIBUTES> {}
