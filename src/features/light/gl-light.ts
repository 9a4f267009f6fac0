import { LIGHTS } from './chunk.js';
import { LightNode, type LightType } from './light-node.js';
import { Change, type NodeKind } from '../../kernel/graph/node.js';
import { Chunk } from '../../support/chunk.js';
import { color, type ColorInput } from '../../values/color.js';
import {
  boolean,
  keyword,
  number,
  point,
  text,
  type BooleanInput,
  type NumberInput,
  type TextInput,
  type VectorInput,
} from '../../values/parsers.js';
import { attribute } from '../../kernel/element/attributes.js';
import { GlElement } from '../../kernel/element/gl-element.js';
import type { Dependencies } from '../../kernel/element/dependencies.js';
import { SPATIAL_PARENTS } from '../../kernel/graph/spatial-element.js';

const PANORAMAS = new Chunk('environment maps', () => import('./panorama.js'));

/**
 * Lights the meshes of its canvas or drawn texture, in place of the default studio light. Inside a group or a mesh,
 * it moves with that.
 *
 * @tag gl-light
 * @fires gl-load - The file at `src` has loaded.
 */
export class GlLight extends GlElement {
  /** @internal */
  static readonly tag = 'gl-light';
  /** @internal */
  static readonly Node = LightNode;
  /** @internal */
  readonly node = new LightNode(this);

  /** An `environment` light shines from all around: from the panorama at `src`, or else as the studio light does. */
  @attribute(keyword('ambient', 'directional', 'point', 'spot', 'environment'), 'directional')
  type: LightType | null | undefined;

  /** Multiplies the light. */
  @attribute(color, 'white') color: ColorInput;

  /**
   * As in three.js and glTF: lux for an ambient or directional light, of which π shows a surface in its full colour;
   * candela for a point or spot light, which fades with the square of the distance; a factor for an environment.
   */
  @attribute(number(0), '1') intensity: NumberInput;

  /** Where it shines from: the origin for a point light and otherwise 1 2 1.5, unless given. */
  @attribute(point) position: VectorInput;

  /** What a directional or spot light shines at. */
  @attribute(point, '0 0 0') target: VectorInput;

  /** Degrees from the middle of a spot light's cone to its edge. */
  @attribute(number(0, 90, 'deg'), '60') angle: NumberInput;

  /** The share of `angle` over which a spot light fades out, from 0 to 1. */
  @attribute(number(0, 1), '0.1') penumbra: NumberInput;

  /** The distance at which a point or spot light has faded to nothing. 0 is no limit. */
  @attribute(number(0), '0') range: NumberInput;

  /** Has a directional, point or spot light cast soft shadows. */
  @attribute(boolean, 'false') shadows: BooleanInput;

  /** The URL of an environment's panorama: a Radiance `.hdr` file or an ordinary image, equirectangular. */
  @attribute(text) src: TextInput;

  /** Shows an environment's panorama behind the scene. */
  @attribute(boolean, 'false') skybox: BooleanInput;

  /** @internal */
  get parents(): readonly NodeKind[] {
    return SPATIAL_PARENTS;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.scheduleResolve();
  }

  protected override resolve(deps: Dependencies): void {
    const { node } = this;
    deps.chunk(LIGHTS);
    const src = node.type === 'environment' && node.src;
    const panorama = src ? deps.chunk(PANORAMAS)?.findPanorama(src, this.baseOf('src'), deps) : undefined;
    if (panorama === node.panorama || (src && !panorama)) return;
    node.panorama = panorama;
    node.markDirty(Change.Resources);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'gl-light': GlLight;
  }
}
