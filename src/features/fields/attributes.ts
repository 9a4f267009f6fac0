import { attribute, type ValuesOf } from '../../kernel/graph/attribute.js';
import { Change } from '../../kernel/graph/node.js';
import type { Parser, TextInput } from '../../values/parsers.js';
import { unread } from '../../values/timing.js';

type RangeInput = TextInput | ArrayLike<number | string | Date | null>;

/** A parser of its own, by which animations know a range. */
export const unreadRange: Parser<unknown, RangeInput> = (input) => unread(input);

export const COLOR_MAP_ATTRIBUTES = {
  /**
   * Colours it by its buffers' `value`, else by the length of `direction`, else by height: a name such as `viridis`,
   * `magma`, `turbo` or `RdBu`, or a list of CSS colours. `reverse` after either turns it round.
   */
  colorMap: attribute<unknown, TextInput | readonly string[]>((input) => unread(input), Change.Shape),
  /** The values at the two ends of `color-map`: numbers, ISO dates or `auto`. The data's own unless given. */
  colorRange: attribute(unreadRange, Change.Paint),
};

export type ColorMapValues = ValuesOf<typeof COLOR_MAP_ATTRIBUTES>;
