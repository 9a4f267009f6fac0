import { attribute, type ValuesOf } from '../../kernel/graph/attribute.js';
import { Change, ResourceNode } from '../../kernel/graph/node.js';
import { keyword, text, type TextInput, type VectorInput } from '../../values/parsers.js';
import { duration, easing, repeatCount, seconds, unread } from '../../values/timing.js';

export const ANIMATE_ATTRIBUTES = {
  /** The name of the parent's attribute, such as `rotation` or `color`. */
  attribute: attribute(text, Change.Structure),
  /** The first value. Without it, the parent's own. */
  from: attribute<unknown, VectorInput>(unread, Change.Structure),
  /** The last value. Without it, the parent's own. */
  to: attribute<unknown, VectorInput>(unread, Change.Structure),
  /** Evenly spaced values with semicolons between them, in place of `from` and `to`. The property takes an array. */
  values: attribute<unknown, readonly VectorInput[] | TextInput>(unread, Change.Structure),
  /** How long one run takes, such as `2s` or `500ms`. A bare number is seconds. */
  duration: attribute(duration, Change.Structure, '1s'),
  /** How long it waits at its first value. A negative delay starts it part of the way through. */
  delay: attribute(seconds, Change.Structure, '0s'),
  /** Any CSS easing. It applies to each whole run. */
  easing: attribute(easing, Change.Structure, 'linear'),
  /** How many runs: a number, or `infinite` or `indefinite`. After the last it holds its value. */
  repeat: attribute(repeatCount, Change.Structure, '1'),
  /** Which way each run goes, as in CSS. */
  direction: attribute(
    keyword('normal', 'reverse', 'alternate', 'alternate-reverse'),
    Change.Structure,
    'normal',
  ),
};

export class AnimateNode extends ResourceNode {
  static override readonly attributes = ANIMATE_ATTRIBUTES;
}

export interface AnimateNode extends ValuesOf<typeof ANIMATE_ATTRIBUTES> {}
