import type { Picture } from '../../gpu/picture.js';
import { Chunk } from '../../kernel/chunk.js';
import type { NodeClass } from '../../kernel/element/attributes.js';
import type { Dependencies } from '../../kernel/element/dependencies.js';
import { GlElement } from '../../kernel/element/gl-element.js';
import { absoluteUrl } from '../../kernel/element/urls.js';
import type { InputsOf } from '../../kernel/graph/attribute.js';
import { Change } from '../../kernel/graph/node.js';
import { requestEarly } from '../files/index.js';
import { findImage } from '../texture/index.js';
import { resolveTransition } from '../transition/index.js';
import { LIGHTS } from './chunk.js';
import { LightNode, type LIGHT_ATTRIBUTES } from './light-node.js';

const RADIANCE = new Chunk('environment maps', () => import('./panorama.js'));

/** The panorama at a URL, once it has loaded. Whatever is not an image is tried as a Radiance file. */
function findPanorama(url: string, deps: Dependencies): Picture | undefined {
  const isRadiance = /\.(hdr|rgbe|pic)($|[?#])|^data:image\/vnd\.radiance/i.test(url);
  const image = isRadiance ? 'media' : findImage(url, url, 'anonymous', deps);
  if (image !== 'media') return image;
  const reader = deps.chunk(RADIANCE);
  if (!reader) requestEarly(deps, url);
  return reader && deps.load(`radiance ${url}`, (signal) => reader.loadRadiance(url, signal));
}

/**
 * Lights the meshes of its canvas or drawn texture, in place of the default studio light. Inside a group or a mesh,
 * it moves with that.
 *
 * @tag gl-light
 * @fires gl-finish - Its transitions have ended.
 * @fires gl-load - The file at `src` has loaded.
 */
export class GlLight extends GlElement {
  /** @internal */
  static override Node: NodeClass = LightNode;
  /** @ignore */
  declare readonly node: LightNode;

  static {
    // Every element has a method `blur`, so frameworks assign that property where the attribute was meant.
    Object.defineProperty(this.prototype, 'blur', {
      get: (): unknown => Reflect.get(HTMLElement.prototype, 'blur'),
      set(this: GlLight, value: GlLight['skyboxBlur']) {
        this.skyboxBlur = value;
      },
    });
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.scheduleResolve();
  }

  protected override resolve(deps: Dependencies): void {
    const { node } = this;
    resolveTransition(this, deps);
    deps.chunk(LIGHTS);
    const src = node.type === 'environment' && node.src;
    const panorama = src ? findPanorama(absoluteUrl(src, this.baseOf('src')), deps) : undefined;
    if (panorama === node.panorama || (src && !panorama)) return;
    node.panorama = panorama;
    node.markDirty(Change.Resources);
  }
}

export interface GlLight extends InputsOf<typeof LIGHT_ATTRIBUTES> {}

declare global {
  interface HTMLElementTagNameMap {
    'gl-light': GlLight;
  }
}
