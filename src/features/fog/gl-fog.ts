import type { NodeClass } from '../../kernel/element/attributes.js';
import { GlElement } from '../../kernel/element/gl-element.js';
import { attribute, type InputsOf, type ValuesOf } from '../../kernel/graph/attribute.js';
import { Change } from '../../kernel/graph/node.js';
import { color } from '../../values/color.js';
import { number } from '../../values/parsers.js';
import { MaterialResource, type Modifier } from '../material/index.js';

export const FOG_ATTRIBUTES = {
  /** What far things fade to: the canvas's `background` unless given. With a transparent one, they fade into the page. */
  color: attribute(color, Change.Redraw),
  /** The depth from the camera at which the fog starts. Unless given, it is a little into the scene. */
  near: attribute(number(), Change.Redraw),
  /** The depth at which nothing else is seen. Unless given, it is just past the scene. */
  far: attribute(number(), Change.Redraw),
  /** In place of `near` and `far`: a fog that starts at the camera, and hides 63% at a depth of 1 / `density`. */
  density: attribute(number(0), Change.Redraw),
};

export class FogNode extends MaterialResource implements Modifier {
  static override readonly attributes = FOG_ATTRIBUTES;

  readonly modifies = true;
}

export interface FogNode extends ValuesOf<typeof FOG_ATTRIBUTES> {}

/**
 * Fades what is at or under its parent with depth. Where several apply, the nearest does.
 *
 * @tag gl-fog
 */
export class GlFog extends GlElement {
  /** @internal */
  static override Node: NodeClass = FogNode;

  /** @ignore */
  declare readonly node: FogNode;
}

export interface GlFog extends InputsOf<typeof FOG_ATTRIBUTES> {}

declare global {
  interface HTMLElementTagNameMap {
    'gl-fog': GlFog;
  }
}
