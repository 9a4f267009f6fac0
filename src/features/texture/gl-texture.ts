import { LIMITS } from '../../diagnostics/limits.js';
import { expected } from '../../diagnostics/diagnostic.js';
import { findImage, type CrossOrigin } from './find-image.js';
import { DRAWN_TEXTURES, TEXTURES } from './chunks.js';
import { Change, type NodeKind } from '../../kernel/graph/node.js';
import { Picture } from '../../gpu/picture.js';
import { TextureNode } from '../../kernel/graph/resource-nodes.js';
import { Chunk } from '../../support/chunk.js';
import {
  count,
  keyword,
  onOff,
  text,
  type BooleanInput,
  type NumberInput,
  type TextInput,
} from '../../values/parsers.js';
import { wrapModes, type TextureFormat } from '../../values/sampling.js';
import { attribute, property } from '../../kernel/element/attributes.js';
import { GlElement } from '../../kernel/element/gl-element.js';
import type { Dependencies } from '../../kernel/element/dependencies.js';
import { RESOURCE_PARENTS } from '../../kernel/graph/spatial-element.js';
import type { TextureSource } from './sources/texture-sources.js';
import { canvasExtension } from '../../kernel/canvas/canvas-extension.js';
import { CLEAR_PIXELS } from '../picking/clear-pixels-chunk.js';

const SOURCES = new Chunk('live textures', () => import('./sources/texture-sources.js'));

const anObject = (input: unknown): object => {
  if (typeof input !== 'object') throw expected('an element, a stream, a bitmap or a typed array');
  return input!;
};

const side = count('pixels on a side', 1, LIMITS.pixelsPerSide, 'px');

/**
 * A picture for every mesh at or under its parent. With a shader or meshes inside it, it is drawn, not loaded.
 *
 * @tag gl-texture
 * @fires gl-load - The file at `src` has loaded.
 */
export class GlTexture extends GlElement {
  /** @internal */
  static readonly tag = 'gl-texture';
  /** @internal */
  static readonly Node = TextureNode;
  /** @internal */
  readonly node = new TextureNode(this);

  /**
   * The URL of an image, a video or a sound, or the `#id` of an `<img>`, `<video>`, `<audio>`, `<canvas>` or another
   * `<gl-texture>`, whose `wrap`, `filter`, `flip-y` and `fit` apply where this one gives none. A cube takes six: +x, -x, +y, -y, +z, -z.
   */
  @attribute(text) src: TextInput;

  /**
   * In place of `src`: one of those elements, a `MediaStream`, `AudioNode`, `ImageBitmap`, `ImageData`,
   * `OffscreenCanvas` or typed array, or a list of six for a cube. Assign it again after changing it in place.
   */
  @property(anObject) source: TextureSource | readonly (TextureSource | string)[] | null | undefined;

  /** The sampler that it feeds. Without a name it is the colour map, or a shader's only sampler. */
  @attribute(text) name: TextInput;

  /** What lies outside 0 to 1: `clamp`, `repeat` or `mirror`, or one for each axis. `clamp` unless given. */
  @attribute(wrapModes) wrap: TextInput;

  /** `mipmap` for a still image and otherwise `linear`, unless given. */
  @attribute(keyword('mipmap', 'linear', 'nearest')) filter:
    'mipmap' | 'linear' | 'nearest' | null | undefined;

  /** `on` puts the first row at the top, as is right for images and the default for them; `off` puts it at v = 0. */
  @attribute(onOff) flipY: BooleanInput;

  /** On a screen or a plane, `cover` crops the picture and `contain` shrinks the surface, to keep its proportions. `fill` unless given. */
  @attribute(keyword('fill', 'cover', 'contain')) fit: 'fill' | 'cover' | 'contain' | null | undefined;

  /** A flat picture, or the six faces of a cube. */
  @attribute(keyword('2d', 'cube'), '2d') type: '2d' | 'cube' | null | undefined;

  /** In texels, for a typed array or a drawn texture. The latter has the canvas's unless given. */
  @attribute(side) width: NumberInput;

  /** In texels, for a typed array or a drawn texture. The latter has the canvas's unless given. */
  @attribute(side) height: NumberInput;

  /** What a drawn texture or a typed array is stored as: unless given, `float32` for a Shadertoy buffer or numbers other than bytes, and otherwise `rgba8`. */
  @attribute(keyword('rgba8', 'float16', 'float32')) format: TextureFormat | null | undefined;

  /** Whether a request to another origin carries the user's credentials. */
  @attribute(keyword('anonymous', 'use-credentials'), 'anonymous') crossorigin:
    CrossOrigin | null | undefined;

  /** Counts assignments to `source`, each of which may mean new pixels. */
  #assignments = 0;

  /** @internal */
  get parents(): readonly NodeKind[] {
    return RESOURCE_PARENTS;
  }

  /** @internal */
  override syncContents(): void {
    super.syncContents();
    if (!DRAWN_TEXTURES.module) this.scheduleResolve();
  }

  protected override valueChanged(key: string): void {
    if (key === 'source') this.#assignments++;
  }

  protected override resolve(deps: Dependencies): void {
    const { node } = this;
    // No mesh waits for a drawn texture, as it does for one that loads.
    const isSampleable = node.isDrawn ? deps.chunkBeforeDrawing(DRAWN_TEXTURES) : deps.chunk(TEXTURES);
    // Only a colour map lets picks through, and a texture with a name is one only where a mesh names its id.
    if (canvasExtension.pick && (!node.name || this.id)) deps.chunk(CLEAR_PIXELS);
    const content = this.#readContent(deps);
    if (!isSampleable) return;
    if (content instanceof Picture) {
      deps.hold(content, () => {
        const redraw = (): void => node.markDirty(Change.Redraw);
        content.listeners.add(redraw);
        return { release: () => content.listeners.delete(redraw) };
      });
    }
    if (content || !deps.isWaiting) node.setContent(content);
  }

  #readContent(deps: Dependencies): Picture | TextureNode | undefined {
    const { node } = this;
    const { src, source, type } = node;
    if (!src && !source) return undefined;
    if (src && !source && src.startsWith('#') && !/[\s,]/.test(src)) {
      const named = deps.element(src.slice(1));
      if (!named || named.localName === 'gl-texture') return (named as GlTexture | undefined)?.node;
    } else if (src && !source && type === '2d') {
      const image = findImage(src, this.baseOf('src'), node.crossorigin, deps);
      if (image !== 'media') return image;
    }
    return deps.chunk(SOURCES)?.readSource(node, this.#assignments, deps);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'gl-texture': GlTexture;
  }
}
