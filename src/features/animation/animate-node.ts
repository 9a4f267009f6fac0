import { Change, changing, ResourceNode } from '../../kernel/graph/node.js';

export class AnimateNode extends ResourceNode {
  static override readonly changes = changing(
    Change.Structure,
    'attribute from to values duration delay easing repeat direction',
  );

  readonly kind = 'animate';
  declare attribute: string | undefined;
  /** As they were given. Only the attribute that they are for knows how to read them. */
  declare from: unknown;
  declare to: unknown;
  declare values: unknown;
  /** In seconds. */
  declare duration: number;
  declare delay: number;
  declare easing: string;
  declare repeat: number;
  declare direction: PlaybackDirection;
}
