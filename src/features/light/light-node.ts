import type { Color } from '../../values/color.js';
import type { Vector3 } from '../../values/parsers.js';
import { Change, changing, SceneNode } from '../../kernel/graph/node.js';
import type { Picture } from '../../gpu/picture.js';

export type LightType = 'ambient' | 'directional' | 'point' | 'spot' | 'environment';

export class LightNode extends SceneNode {
  static override readonly changes = {
    ...changing(Change.Redraw, 'color intensity position target angle penumbra range'),
    src: Change.Dependency,
    type: Change.Dependency | Change.Resources,
  };

  readonly kind = 'light';
  declare type: LightType;
  declare color: Color;
  declare intensity: number;
  declare position: Vector3 | undefined;
  declare target: Vector3;
  declare angle: number;
  declare penumbra: number;
  declare range: number;
  declare shadows: boolean;
  declare src: string | undefined;
  declare skybox: boolean;
  /** What `src` gave an environment light. */
  panorama: Picture | undefined;
  /** A model brought it. Such lights add to the studio light, and do not replace it. */
  declare isFromFile: boolean | undefined;
  /** Its file's lights were too bright, and have been scaled to what one model may add. */
  declare isDimmed: boolean | undefined;
}
