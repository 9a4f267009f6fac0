import { attribute, type ValuesOf } from '../../kernel/graph/attribute.js';
import { Change } from '../../kernel/graph/node.js';
import { onOff, type BooleanInput } from '../../values/parsers.js';
import { unread } from '../../values/timing.js';

/** A parser of its own, since animations take `unread` itself to hold morph weights. */
const words = attribute<unknown, BooleanInput>((input) => unread(input), Change.Shape);

/** A mesh with any of these is drawn in document order: after every mesh before it, and before every mesh after it. */
export const DRAW_STATE_ATTRIBUTES = {
  /** `off` draws it over whatever came before. It may also be a comparison, such as `less`, `greater` or `always`. `less-equal` unless given. */
  depthTest: words,
  /** Whether it hides what is drawn later behind it: `on` unless it is translucent or has `depth-test="off"`. */
  depthWrite: attribute(onOff, Change.Shape),
  /** `off` draws only depth and stencil. It may also be some of the channels, such as `rg`. */
  colorWrite: words,
  /** A stencil test, an action, or both, with a reference from 0 to 255: `write 1`, `equal 1`, `not-equal 1` or `equal 1 increment`. */
  stencil: words,
};

export const hasDrawState = ({ node }: { node: ValuesOf<typeof DRAW_STATE_ATTRIBUTES> }): boolean =>
  (node.depthTest ?? node.depthWrite ?? node.colorWrite ?? node.stencil) !== undefined;
