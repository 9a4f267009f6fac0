import type { ReactiveController } from '@lit/reactive-element';
import { toDiagnostic, type Diagnostic } from '../diagnostics/diagnostic.js';
import { NONE, sameItems } from '../support/collections.js';
import type { Layer } from './graph/layer.js';
import type { NodeOwner, SceneNode } from './graph/node.js';
import type { RenderObject } from './graph/render-object.js';
import { useCount, type Registry } from './registry.js';

/** Something that a canvas or a frame runs. It connects and disconnects as a lit controller does. */
export interface AddOn extends Pick<ReactiveController, 'hostConnected' | 'hostDisconnected'> {
  /** Gets the elements that it serves, in document order, on each change of structure. The last list is empty. */
  setElements?(elements: readonly Element[]): void;
}

export interface AddOnClass<Host, Instance> {
  new (host: Host): Instance;
  /** The add-on runs only where there are elements of this tag, or of its subclasses. Its faults are theirs. */
  readonly tag?: string;
  /** Lower numbers run first. */
  readonly order?: number;
  isWanted?(host: Host): unknown;
}

interface Entry<Instance> {
  name: string;
  /** Unset after a fault. */
  addOn?: Instance;
  elements: readonly GlOwner[];
}

type GlOwner = Element & NodeOwner & { node: SceneNode };

/** The order of an add-on that states none. */
export const LAST = 1000;

/** Keeps an instance of each registered class that a host needs. One that throws is reported and switched off. */
export class AddOns<Host, Instance extends AddOn> {
  #entries = new Map<AddOnClass<Host, Instance>, Entry<Instance>>();
  #objects?: readonly RenderObject[];
  #useCount = 0;

  constructor(
    private readonly classes: Registry<AddOnClass<Host, Instance>>,
    private readonly host: Host,
    /** Takes the blame for an add-on that has no tag. */
    private readonly owner: NodeOwner,
    private readonly onFault?: (caught: unknown) => void,
  ) {}

  get all(): Instance[] {
    return [...this.#entries.values()].flatMap(({ addOn }) => addOn ?? []);
  }

  get(name: string): Instance | undefined {
    return this.#entries.get(this.classes.get(name)!)?.addOn;
  }

  /** Starts and ends add-ons to suit `objects`, or those of them in `layer`. Returns whether much may have changed. */
  follow(objects: readonly RenderObject[], layer?: Layer): boolean {
    let hasChanged = this.#useCount !== useCount;
    if (!hasChanged && objects === this.#objects) return false;
    this.#objects = objects;
    this.#useCount = useCount;
    const before = this.#entries;
    this.#entries = new Map();
    for (const [name, Kind] of [...this.classes].sort(
      ([, a], [, b]) => (a.order ?? LAST) - (b.order ?? LAST),
    )) {
      const elements = Kind.tag ? elementsOf(objects, Kind.tag, layer) : NONE;
      const entry = before.get(Kind) ?? { name, elements: NONE };
      if (Kind.tag ? !elements.length : Kind.isWanted && !Kind.isWanted(this.host)) continue;
      this.#entries.set(Kind, entry);
      const isNew = !before.delete(Kind) || !sameItems(elements, entry.elements);
      hasChanged ||= isNew;
      if (isNew) this.#blame(entry);
      entry.elements = elements;
      this.#guard(entry, () => {
        if (isNew && !entry.addOn) (entry.addOn = new Kind(this.host)).hostConnected?.();
        entry.addOn?.setElements?.(elements);
      });
    }
    for (const entry of before.values()) this.#end(entry);
    return hasChanged || before.size > 0;
  }

  run(call: (addOn: Instance) => unknown): void {
    for (const entry of this.#entries.values()) if (entry.addOn) this.#guard(entry, call);
  }

  dispose(): void {
    for (const entry of this.#entries.values()) this.#end(entry);
    this.#entries.clear();
    this.#objects = undefined;
  }

  #guard(entry: Entry<Instance>, call: (addOn: Instance) => unknown): void {
    try {
      call(entry.addOn!);
    } catch (caught) {
      this.#end(entry);
      this.onFault?.(caught);
      this.#blame(entry, toDiagnostic(caught, `"${entry.name}"`));
    }
  }

  #end(entry: Entry<Instance>): void {
    const { addOn } = entry;
    entry.addOn = undefined;
    this.#blame(entry);
    if (!addOn) return;
    this.#guard(entry, () => addOn.setElements?.(NONE));
    this.#guard(entry, () => addOn.hostDisconnected?.());
  }

  #blame({ name, elements }: Entry<Instance>, problem?: Diagnostic): void {
    for (const owner of elements.length ? elements : [this.owner]) owner.report(`add-on ${name}`, problem);
  }
}

export function elementsOf(objects: readonly RenderObject[], tag: string, layer?: Layer): GlOwner[] {
  const Kind = customElements.get(tag);
  const elements: GlOwner[] = [];
  for (const object of Kind ? objects : NONE) {
    const { node } = object;
    const owner = node.owner as GlOwner;
    if (
      owner instanceof Kind! &&
      owner.node === node &&
      !node.isSwitchedOff &&
      (!layer || (object.layer ?? node.parent?.renderObject?.layer) === layer)
    )
      elements.push(owner);
  }
  return elements;
}
