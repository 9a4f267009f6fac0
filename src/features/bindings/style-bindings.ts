import { asDiagnostic } from '../../diagnostics/diagnostic.js';
import { quote } from '../../diagnostics/wording.js';
import { containerOf } from '../../kernel/element/contents.js';
import type { Dependencies } from '../../kernel/element/dependencies.js';
import { closestCanvas } from '../../kernel/element/flat-tree.js';
import type { GlElement } from '../../kernel/element/gl-element.js';
import { keyOf } from '../../kernel/element/id-watch.js';
import type { Binding } from '../../kernel/element/markup-helpers.js';
import { getOrAdd } from '../../support/collections.js';
import { NEEDS_STYLE } from '../../values/color.js';
import { moment } from '../../values/timing.js';
import { resolveText } from './style-text.js';
import { StyleWatch } from './style-watch.js';

// Keeps values with var(), currentColor or light-dark() in step with the page. Loaded on first use.

const DEEPEST_VALUE = 10;

const watches = new Map<Element, StyleWatch>();
/** What the strings in a binding's input resolved to when its value was last stored. */
const resolvedTexts = new WeakMap<Binding, string>();
const sensorRoots = new WeakMap<Element, ShadowRoot>();

/** The element whose style counts: the canvas or, outside any canvas, the outermost gl-* element. */
function hostOf(element: GlElement): Element {
  const canvas = closestCanvas(element);
  const container = !canvas && containerOf(element);
  return canvas ?? (container ? hostOf(container) : element);
}

function watchOf(host: Element): StyleWatch {
  return getOrAdd(watches, host, () => {
    const root = host.shadowRoot ?? getOrAdd(sensorRoots, host, () => host.attachShadow({ mode: 'closed' }));
    return new StyleWatch(host, root);
  });
}

/** A deep copy of a value, with `replace` applied to each string that depends on the page's style. */
function mapTexts(value: unknown, replace: (text: string) => string, depth = 0): unknown {
  if (typeof value === 'string') return NEEDS_STYLE.test(value) ? replace(value) : value;
  if (typeof value !== 'object' || !value || ArrayBuffer.isView(value) || depth > DEEPEST_VALUE) return value;
  const map = (item: unknown): unknown => mapTexts(item, replace, depth + 1);
  return Array.isArray(value)
    ? value.map(map)
    : Object.fromEntries(Object.entries(value).map(([key, item]) => [key, map(item)]));
}

function apply(element: GlElement, binding: Binding, watch: StyleWatch): void {
  const { spec, input } = binding;
  const texts: string[] = [];
  try {
    const filled = mapTexts(
      input,
      (text) => texts[texts.push(resolveText(text, watch, spec.parse === moment)) - 1],
    );
    const resolved = texts.join('\n');
    if (resolved !== resolvedTexts.get(binding)) element.storeValue(spec, spec.parse(filled));
    resolvedTexts.set(binding, resolved);
    element.report(spec.key);
  } catch (caught) {
    const problem = asDiagnostic(caught);
    if (problem.code !== 'undefined-variable') problem.message += ` It came to ${quote(texts)}.`;
    // The style sheet that defines the variable may still be loading.
    else if (element.ownerDocument.readyState !== 'complete') return;
    element.refuseValue(spec, input, problem);
  }
}

export function bind(element: GlElement, binding: Binding, deps: Dependencies): void {
  const host = hostOf(element);
  // A canvas that has yet to be upgraded must be left to make its own shadow root.
  if (host.localName === 'gl-canvas') customElements.upgrade(host);
  const watch = watchOf(host);
  // The binding may have been replaced since this round.
  const refresh = (): void =>
    void (element.readValue(binding.spec) === binding.input && apply(element, binding, watch));
  deps.hold(`style ${keyOf(watch)} ${keyOf(binding)}`, () => {
    watch.listeners.add(refresh);
    return {
      release() {
        watch.leave(refresh);
        if (watch.listeners.size) return;
        watch.dispose();
        watches.delete(host);
      },
    };
  });
  watch.join();
  refresh();
}

export default {
  pageReaders: { style: (canvas: Element) => watches.forEach((watch) => watch.readFor(canvas)) },
};
