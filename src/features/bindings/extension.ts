import { Chunk } from '../../kernel/chunk.js';
import type { MarkupHelper } from '../../kernel/element/markup-helpers.js';
import type { Extension } from '../../kernel/registry.js';
import { NEEDS_STYLE } from '../../values/color.js';

const STYLE_BINDINGS = new Chunk('CSS variables', () => import('./style-bindings.js'));

function needsStyle(input: unknown, depth = 8): boolean {
  if (typeof input === 'string') return NEEDS_STYLE.test(input);
  return (
    depth > 0 &&
    !ArrayBuffer.isView(input) &&
    Object.values(input ?? 0).some((item) => needsStyle(item, depth - 1))
  );
}

const style: MarkupHelper = { binderFor: (input) => (needsStyle(input) ? STYLE_BINDINGS : undefined) };

export default { markup: { style } } satisfies Extension;
