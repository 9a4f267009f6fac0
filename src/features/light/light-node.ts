import type { Picture } from '../../gpu/picture.js';
import { PASSES } from '../../kernel/frame/pass.js';
import { attribute, type ValuesOf } from '../../kernel/graph/attribute.js';
import { Change, MemberNode } from '../../kernel/graph/node.js';
import { color } from '../../values/color.js';
import { angles, boolean, keyword, number, point, text } from '../../values/parsers.js';

export const LIGHT_ATTRIBUTES = {
  /** An `environment` light shines from all around: from the panorama at `src`, or else as the studio light does. */
  type: attribute(
    keyword('ambient', 'directional', 'point', 'spot', 'environment'),
    Change.Dependency | Change.Resources,
    'directional',
  ),
  /** Multiplies the light. */
  color: attribute(color, Change.Redraw, 'white'),
  /**
   * As in three.js and glTF: lux for an ambient or directional light, of which π shows a surface in its full colour;
   * candela for a point or spot light, which fades with the square of the distance; a factor for an environment.
   */
  intensity: attribute(number(0), Change.Redraw, '1'),
  /** Where it shines from: the origin for a point light and otherwise 1 2 1.5, unless given. */
  position: attribute(point, Change.Redraw),
  /** What a directional or spot light shines at. */
  target: attribute(point, Change.Redraw, '0 0 0'),
  /** Degrees from the middle of a spot light's cone to its edge. */
  angle: attribute(number(0, 90, 'deg'), Change.Redraw, '60'),
  /** The share of `angle` over which a spot light fades out, from 0 to 1. */
  penumbra: attribute(number(0, 1), Change.Redraw, '0.1'),
  /** The distance at which a point or spot light has faded to nothing. 0 is no limit. */
  range: attribute(number(0), Change.Redraw, '0'),
  /** Has a directional, point or spot light cast shadows. */
  shadows: attribute(boolean, Change.Resources, 'false'),
  /** How large the light looks, from 0 to 1: the larger, the more a shadow blurs with distance from its caster. 0 is hard. */
  softness: attribute(number(0, 1), Change.Redraw, '0.4'),
  /** The URL of an environment's panorama: a Radiance `.hdr` file or an ordinary image, equirectangular. */
  src: attribute(text, Change.Dependency),
  /** Shows an environment's panorama behind the scene. */
  skybox: attribute(boolean, Change.Resources, 'false'),
  /** Turns an environment's panorama and its skybox: Euler angles in degrees, as for a mesh. */
  rotation: attribute(angles, Change.Redraw, '0 0 0'),
  /** How blurred the skybox is, from 0 to 1. The light is not affected. */
  skyboxBlur: attribute(number(0, 1), Change.Redraw, '0'),
  /** How a changed number, vector or colour eases from what is shown: a duration and a CSS easing, as in `600ms ease-out`. */
  transition: attribute(text, Change.Dependency),
};

export class LightNode extends MemberNode {
  static override readonly attributes = LIGHT_ATTRIBUTES;

  /** The picture loaded from an environment light's `src`. */
  panorama: Picture | undefined;
  /** Whether the light comes from a model's file. Such lights add to the studio light, and do not replace it. */
  declare isFromFile: boolean | undefined;
  /** Whether the file's lights were too bright, and have been scaled down to what one model may add. */
  declare isDimmed: boolean | undefined;

  /** Whether lit meshes would flash if drawn now. Once there is a panorama, it stays up while the next one loads. */
  get delaysLitMeshes(): boolean {
    return this.isLoading && (!PASSES.has('lights') || (!!this.src && !this.panorama));
  }
}

export interface LightNode extends ValuesOf<typeof LIGHT_ATTRIBUTES> {}
