import { asDiagnostic, Diagnostic } from '../../diagnostics/diagnostic.js';
import { quote } from '../../diagnostics/wording.js';
import type { Dependencies } from '../../kernel/element/dependencies.js';
import { keyOf } from '../../kernel/element/id-watch.js';
import { Change } from '../../kernel/graph/node.js';
import { uniformValue } from '../../values/uniform-value.js';
import type { UniformResource } from '../material/index.js';

// Keeps a <gl-uniform input="#id"> in step with its form control. Loaded on first use.

type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

function textOf(control: Control): string {
  if (control.type === 'checkbox') return String((control as HTMLInputElement).checked);
  if (control.type !== 'radio') return control.value;
  const checked = (control.getRootNode() as ParentNode).querySelectorAll<HTMLInputElement>(
    'input[type=radio]:checked',
  );
  return [...checked].find(({ name, form }) => name === control.name && form === control.form)?.value ?? '';
}

class ControlWatch {
  readonly #listening = new AbortController();
  readonly #observer = new MutationObserver(() => this.read());
  #text?: string;
  #afterReset?: number;

  constructor(
    private readonly node: UniformResource,
    private readonly control: Control,
  ) {
    const options = { signal: this.#listening.signal, capture: true };
    // On the root, since a radio button hears nothing when another is chosen, nor any control when its form is reset.
    const root = control.getRootNode();
    root.addEventListener('input', this.read, options);
    root.addEventListener('change', this.read, options);
    // The event comes before the values are reset.
    root.addEventListener('reset', () => (this.#afterReset = window.setTimeout(this.read)), options);
    this.#observer.observe(control, { attributes: true, childList: true, subtree: true });
    active.add(this);
  }

  readonly read = (): void => {
    const { node, control } = this;
    const text = textOf(control).trim();
    // A field is empty, or holds only a minus sign, on the way from one number to another.
    if (text === this.#text || !text) return;
    this.#text = text;
    try {
      node.controlValue = uniformValue(text);
      node.owner.report('control');
      node.markDirty(Change.Redraw);
    } catch (caught) {
      const { code, message } = asDiagnostic(caught);
      node.owner.report(
        'control',
        new Diagnostic(code, `input="#${control.id}" has the value ${quote(text)}: ${message}`),
      );
    }
  };

  release(): void {
    this.#listening.abort();
    this.#observer.disconnect();
    clearTimeout(this.#afterReset);
    active.delete(this);
    // The watch of a new control starts before the old one ends.
    if (watches.get(this.node) !== this) return;
    this.node.controlValue = undefined;
    this.node.owner.report('control');
    this.node.markDirty(Change.Redraw);
  }
}

const active = new Set<ControlWatch>();
const watches = new WeakMap<UniformResource, ControlWatch>();

export function followControl(node: UniformResource, id: string, deps: Dependencies): void {
  const control = deps.elementOfKind('input', id, 'input', 'select', 'textarea');
  if (!control) return;
  const watch = deps.hold(`control ${keyOf(control)} ${keyOf(control.getRootNode())}`, () => {
    node.controlValue = undefined;
    node.markDirty(Change.Redraw);
    return new ControlWatch(node, control);
  });
  watches.set(node, watch);
  watch.read();
}

export default { pageReaders: { 'form controls': () => active.forEach((watch) => watch.read()) } };
