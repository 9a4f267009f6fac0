import type { Vector3 } from '../../values/parsers.js';
import { Change, SceneNode } from '../../kernel/graph/node.js';

export class LabelNode extends SceneNode {
  static override readonly changes = { htmlFor: Change.Dependency, position: Change.Redraw };

  readonly kind = 'label';
  declare htmlFor: string | undefined;
  declare position: Vector3;
  /** What `for` names. */
  anchor: SceneNode | undefined;
}
