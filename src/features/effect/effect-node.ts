import { attribute, type ValuesOf } from '../../kernel/graph/attribute.js';
import { Change, SceneNode } from '../../kernel/graph/node.js';
import { color } from '../../values/color.js';
import { boolean, keyword, number, text, type NumberInput, type Parser } from '../../values/parsers.js';

const amount = number(0);

const distanceOrId: Parser<number | string, NumberInput> = (input) =>
  (/#/.test(input as string) ? text : amount)(input);

export const EFFECT_ATTRIBUTES = {
  /** A built-in effect. Without it, the effect is its `<gl-shader>`. */
  type: attribute(
    keyword('bloom', 'ambient-occlusion', 'depth-of-field', 'outline'),
    Change.Dependency | Change.Structure,
  ),
  /** How strong a built-in effect is. At 0 the picture is as without it. */
  intensity: attribute(amount, Change.Redraw, '1'),
  /** How far a bloom or ambient occlusion reaches, as a share of the canvas's shorter side. */
  radius: attribute(number(0, 1), Change.Redraw, '0.2'),
  /** The brightness above which a bloom glows. White is 1. */
  threshold: attribute(amount, Change.Redraw, '1'),
  /** What depth of field keeps sharp: a distance from the camera, or the `#id` of a mesh, group, model or part. It is the camera's target unless given. */
  focusOn: attribute(distanceOrId, Change.Dependency | Change.Redraw),
  /** The `#id`s of the meshes, groups, models and parts to outline, with spaces between. Without it, every mesh and model has a line. */
  htmlFor: attribute(text, Change.Dependency),
  /** An outline's colour. Unless given, it is amber with `for`, and otherwise black. */
  color: attribute(color, Change.Redraw),
  /** An outline's width, in CSS pixels. */
  width: attribute(number(0, 32, 'px'), Change.Redraw, '2'),
  /** Its shader reads and writes linear light, which goes above 1 where the scene is brighter than white. */
  highRange: attribute(boolean, Change.Dependency | Change.Structure, 'false'),
  /** The size that its shader draws at, as a share of the canvas's. */
  scale: attribute(number(0.001, 1), Change.Dependency | Change.Structure | Change.Redraw),
};

export class EffectNode extends SceneNode {
  static override readonly attributes = EFFECT_ATTRIBUTES;

  override readonly reworksPicture = true;
  /** What `for` or `focus` names. */
  declare named?: readonly SceneNode[];

  override get isLayer(): boolean {
    return true;
  }
}

export interface EffectNode extends ValuesOf<typeof EFFECT_ATTRIBUTES> {}
