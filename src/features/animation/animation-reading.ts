import { asDiagnostic, Diagnostic } from '../../diagnostics/diagnostic.js';
import { anyOf, didYouMean, quote } from '../../diagnostics/wording.js';
import { elementClass } from '../../kernel/element/contents.js';
import type { GlElement } from '../../kernel/element/gl-element.js';
import type { AttributeSpec } from '../../kernel/graph/attribute.js';
import { CanvasNode } from '../../kernel/graph/canvas-node.js';
import { Change } from '../../kernel/graph/node.js';
import type { AnimateNode } from './animate-node.js';
import { Keyframes, splitValues } from './keyframes.js';
import { kindOf } from './value-kinds.js';

// Parses a <gl-animate>'s attributes, whose meaning depends on the parent that it animates.

const specsOf = (element: GlElement): AttributeSpec[] => [...elementClass(element).specs.values()];

function isAnimatable(parent: GlElement, { key, parse, change }: AttributeSpec): boolean {
  return parent.node instanceof CanvasNode
    ? key === 'background' || key === 'exposure'
    : change < Change.Structure && !!kindOf(parse);
}

export function findAttribute({ attribute }: AnimateNode, parent: GlElement): AttributeSpec {
  const specs = specsOf(parent);
  const wanted = attribute?.toLowerCase() ?? '';
  const spec = specs.find(({ name, key }) => name === wanted || key.toLowerCase() === wanted);
  if (spec && isAnimatable(parent, spec)) return spec;
  const names = specs.filter((other) => isAnimatable(parent, other)).map(({ name }) => name!);
  const tag = `<${parent.localName}>`;
  const fault = !attribute
    ? 'it has no "attribute"'
    : `attribute=${quote(attribute)}: ${spec ? 'that cannot be animated' : `${tag} has no such attribute`}`;
  throw new Diagnostic(
    'invalid-value',
    `${fault}; expected ${anyOf(names)}.${spec ? '' : didYouMean(wanted, names)}`,
  );
}

/** `own` is the parent's own value, which stands in for a missing `from` or `to`. */
export function readKeyframes(node: AnimateNode, { name, parse }: AttributeSpec, own: unknown): Keyframes {
  // `exposure` has no default, so that a canvas without one fetches no code for it.
  if (name === 'exposure') own ??= 1;
  const read = (source: 'from' | 'to' | 'values', input: unknown): unknown => {
    if (input === undefined && own === undefined)
      throw new Diagnostic(
        'invalid-value',
        `it has no "${source}", and its parent has no "${name}" to use instead.`,
      );
    try {
      return input === undefined ? own : parse(typeof input === 'string' ? input.trim() : input);
    } catch (caught) {
      const { code, message } = asDiagnostic(caught);
      throw new Diagnostic(code, `${source}=${quote(node[source])}: for "${name}", ${message}`);
    }
  };
  const { from, to, values } = node;
  if (values === undefined) return new Keyframes(kindOf(parse)!, [read('from', from), read('to', to)]);
  const list: unknown[] = Array.isArray(values) ? values : splitValues(String(values).trim());
  if (list.length < 2)
    throw new Diagnostic(
      'invalid-value',
      `values=${quote(values)}: expected two or more, with ";" between them.`,
    );
  return new Keyframes(
    kindOf(parse)!,
    list.map((input) => read('values', input)),
  );
}
