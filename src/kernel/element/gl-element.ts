import { ReactiveElement, type PropertyValues } from '@lit/reactive-element';
import { asDiagnostic, Diagnostic } from '../../diagnostics/diagnostic.js';
import { quote } from '../../diagnostics/wording.js';
import type { StyleBinding } from '../../features/bindings/style-bindings.js';
import { check, isAnyones } from '../../features/checks/suspects.js';
import { Chunk } from '../../support/chunk.js';
import { NONE, sameItems } from '../../support/collections.js';
import { NEEDS_STYLE } from '../../values/color.js';
import { isList, sameNumbers, text } from '../../values/parsers.js';
import type { BehaviorClass } from '../canvas/behaviors.js';
import { Change, ResourceNode, type SceneNode } from '../graph/node.js';
import type { AttributeSpec, NodeClass } from './attributes.js';
import { collectContents, containerOf, elementClass, misplaced, ownerOf } from './contents.js';
import { Dependencies } from './dependencies.js';
import { schedule, scheduleDiagnostics } from './document-sync.js';
import { ElementDiagnostics, firing } from './element-diagnostics.js';
import { flatParent } from './flat-tree.js';

type Fields = Record<string, unknown>;

const STYLE_BINDINGS = new Chunk('CSS variables', () => import('../../features/bindings/style-bindings.js'));

const HOLDS_URL = /src$|^poster$/i;

function needsStyle(input: unknown, depth = 8): boolean {
  if (typeof input === 'string') return NEEDS_STYLE.test(input);
  return (
    depth > 0 &&
    !ArrayBuffer.isView(input) &&
    Object.values(input ?? 0).some((item) => needsStyle(item, depth - 1))
  );
}

/** The base of every element: it keeps one scene node in step with its attributes, properties and children. */
export abstract class GlElement extends ReactiveElement {
  /** @internal The class of the element's node, which declares the attributes. */
  static readonly Node: NodeClass;
  /** @internal As in HTML, an element may be in any container that accepts its category. */
  static readonly category: string;
  /** @internal */
  static readonly accepts: readonly string[] = NONE;
  /** @internal As an unslotted child of a shadow host, the element applies to what the host wraps. Others do not. */
  static readonly appliesToWrapped?: boolean;
  /** @internal By attribute name. */
  static specs: ReadonlyMap<string, AttributeSpec>;
  /** @internal By lower-case property name: a server may write `pointSize` as an attribute, which HTML lowercases. */
  static aliases?: ReadonlyMap<string, AttributeSpec>;

  static override get observedAttributes(): string[] {
    return [
      ...super.observedAttributes,
      ...(this.specs?.keys() ?? []),
      ...(this.aliases?.keys() ?? []),
      'hidden',
    ];
  }

  /** @internal */
  readonly node: SceneNode = new (elementClass(this).Node)(this);
  /** @internal */
  hasHiddenAttribute = false;
  /** @internal The per-frame work that the canvas runs for this element. */
  declare Behavior?: BehaviorClass;
  /** @internal The element's own values, for the keys whose field on the node an animation has taken over. */
  declare covered?: Fields;
  /** @internal The base URL at the time each URL attribute was set, by key. */
  declare bases?: Record<string, string>;
  /** Raw inputs, for the properties that read back what was assigned and not the parsed value. */
  #given?: Fields;
  /** Values that follow the page's style, by key. */
  #bindings?: Map<string, StyleBinding>;
  #diagnostics?: ElementDiagnostics;
  #deps?: Dependencies;
  #hasDependencies = false;

  #specOf(name: string): AttributeSpec | undefined {
    const { specs, aliases } = elementClass(this);
    return specs.get(name) ?? aliases!.get(name);
  }

  /** @internal */
  readValue({ key, parse, defaultText }: AttributeSpec): unknown {
    const binding = this.#bindings?.get(key);
    if (binding) return binding.input;
    if (!parse.show) return this.#given?.[key] ?? defaultText;
    const value = this.ownValues(key)[key];
    return value === undefined ? undefined : parse.show(value);
  }

  /** @internal */
  writeValue(spec: AttributeSpec, input: unknown): void {
    const { key, parse } = spec;
    if (spec.change === Change.Transform && this.#refill(spec, input)) return;
    const isUnset =
      input === null ||
      input === undefined ||
      (typeof input === 'string' && !parse.takesEmpty && !input.trim());
    let value: unknown;
    if (this.#bindings?.delete(key)) this.scheduleResolve();
    try {
      value = isUnset ? spec.defaultValue : parse(input);
    } catch (caught) {
      // Only what a parser refuses is searched for var(), so that ordinary values pay nothing for it.
      if (!needsStyle(input)) return this.refuseValue(spec, input, caught);
      (this.#bindings ??= new Map()).set(key, { spec, input });
      this.report(key);
      return this.scheduleResolve();
    }
    if (this.#diagnostics) this.report(key);
    if (!parse.show) (this.#given ??= {})[key] = isUnset ? undefined : input;
    if (parse === text && HOLDS_URL.test(key)) {
      if (value !== this.ownValues(key)[key]) (this.bases ??= {})[key] = this.baseURI;
      this.retryLoads();
    }
    const old = this.ownValues(key)[key];
    // Vectors and colours are copies and compare by value, but a long array assigned again may have new contents. A
    // given value differs from an equal default, since only the default gives way to a texture map.
    const isSame =
      Array.isArray(value) && Array.isArray(old) && !isUnset && old !== spec.defaultValue
        ? sameItems(value, old) && !this.isOverruled?.(key)
        : value === old && (isUnset || typeof input !== 'object');
    if (!isSame) this.storeValue(spec, value);
    else if (Array.isArray(value)) this.#keepLoopRunning();
  }

  /** @internal */
  refuseValue({ key, name = key }: AttributeSpec, input: unknown, caught: unknown): void {
    const { code, message } = asDiagnostic(caught);
    this.report(key, new Diagnostic(code, `${name}=${quote(input)}: ${message}`));
  }

  /** @internal */
  storeValue({ key, change }: AttributeSpec, value: unknown): void {
    this.ownValues(key)[key] = value;
    if (change & Change.Dependency) this.scheduleResolve();
    this.valueChanged?.(key);
    this.node.markDirty(change & ~Change.Dependency);
  }

  /** @internal The base URL for a key's URLs. As for an `<img>`, a later `pushState` does not change the base. */
  baseOf(key: string): string {
    return ((this.bases ??= {})[key] ??= this.baseURI);
  }

  /** @internal The object that holds a key's unanimated value: `covered`, or else the node. */
  ownValues(key: string): Fields {
    return this.covered && key in this.covered ? this.covered : (this.node as SceneNode & Fields);
  }

  /** @internal */
  report(aspect: string, problem?: Diagnostic): void {
    if (problem) this.#diagnostics ??= new ElementDiagnostics(this);
    if (this.#diagnostics?.set(aspect, problem)) scheduleDiagnostics(this.#diagnostics);
  }

  /** @internal */
  scheduleResolve(): void {
    this.#hasDependencies = true;
    if (!this.isConnected) return;
    // Lit's update starts loads without delay. The queue makes sure that no frame is drawn before that update.
    this.requestUpdate();
    schedule('syncDependencies', this);
  }

  /** @internal */
  syncDependencies(): void {
    this.performUpdate();
  }

  /** @internal */
  syncContents(): void {
    const { children, resources } = this.node;
    this.node.setContents(collectContents(this));
    for (const before of [children, resources])
      for (const node of before) if (!node.parent) schedule('syncPresence', ownerOf(node));
  }

  /** @internal */
  syncPresence(): void {
    if (this.#diagnostics) scheduleDiagnostics(this.#diagnostics);
    if (!this.isConnected) return this.#deps?.round(() => undefined);
    if (this.node.parent || containerOf(this)) return;
    this.node.setHidden(this.hasHiddenAttribute);
    this.report('place', this.#mayStandAlone() ? undefined : misplaced(this));
  }

  override connectedCallback(): void {
    super.connectedCallback();
    if (!this.hasUpdated) {
      this.#takeEarlyProperties();
      this.performUpdate();
    }
    this.#checkSpelling();
    if (this.#hasDependencies || this.node instanceof ResourceNode) this.scheduleResolve();
    const container = containerOf(this);
    if (container) schedule('syncContents', container);
    if (!container || this.#diagnostics) schedule('syncPresence', this);
    if (this.firstElementChild || this.node.children.length || this.node.resources.length)
      schedule('syncContents', this);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    if (this.node.parent) schedule('syncContents', ownerOf(this.node.parent));
    schedule('syncPresence', this);
  }

  override attributeChangedCallback(name: string, _old: string | null, value: string | null): void {
    if (name !== 'hidden') return this.writeValue(this.#specOf(name)!, value);
    this.hasHiddenAttribute = value !== null;
    if (this.node.parent) schedule('syncContents', ownerOf(this.node.parent));
    else schedule('syncPresence', this);
  }

  /** @internal Browsers call back only for names that we list, so a misspelt one is caught here. */
  override setAttribute(name: string, value: string): void {
    super.setAttribute(name, value);
    if (!this.#specOf(name) && this.isConnected) this.#checkSpelling();
  }

  /** @internal Vue unsets a property by assigning 0 or "", and then removing an attribute that may not be there. */
  override removeAttribute(name: string): void {
    const spec = this.#specOf(name.toLowerCase());
    super.removeAttribute(name);
    if (spec) this.writeValue(spec, null);
    else this.#checkSpelling();
  }

  protected override createRenderRoot(): HTMLElement | DocumentFragment {
    return this;
  }

  protected override update(changed: PropertyValues): void {
    super.update(changed);
    if (!this.hasUpdated || !this.isConnected || !(this.resolve ?? this.#bindings)) return;
    const deps = (this.#deps ??= new Dependencies(this));
    deps.round(() => {
      const bindings = this.#bindings;
      if (bindings?.size)
        deps.attempt(() => deps.chunkBeforeDrawing(STYLE_BINDINGS)?.bindToStyle(this, bindings, deps));
      this.resolve?.(deps);
    });
    this.node.setLoading(deps.isWaiting);
    if (this.#diagnostics?.clear('dependency ')) scheduleDiagnostics(this.#diagnostics);
    deps.problems.forEach((problem, index) => this.report(`dependency ${index}`, problem));
  }

  /** Resolves what the attributes refer to, and gives the node whatever has arrived so far. */
  protected resolve?(deps: Dependencies): void;

  protected retryLoads(): void {
    this.#deps?.retry();
  }

  protected setBehavior(Behavior: BehaviorClass | undefined): void {
    if (Behavior === this.Behavior) return;
    this.Behavior = Behavior;
    this.node.markDirty(Change.Structure);
  }

  protected valueChanged?(key: string): void;

  /** Whether another attribute overrides `key`, so that setting an equal value still counts as a change. */
  protected isOverruled?(key: string): boolean;

  /** A `gl-frame` listener that assigns a vector wants the next frame, even if the clock has not changed it yet. */
  #keepLoopRunning(): void {
    if (firing === 'gl-frame') this.node.markDirty(Change.Redraw);
  }

  /** Fast path for transforms: overwrites the node's vector in place, so that moving every mesh makes no garbage. */
  #refill({ key, parse, defaultValue }: AttributeSpec, input: unknown): boolean {
    const vector = (this.node as SceneNode & Fields)[key];
    const isPlain = vector !== defaultValue && !(this.covered ?? this.#bindings ?? this.#diagnostics);
    if (!isPlain || !vector || !isList(input)) return false;
    if (sameNumbers(input, vector as number[])) {
      this.#keepLoopRunning();
      return !this.isOverruled?.(key);
    }
    if (!parse.refill?.(vector, input)) return false;
    this.valueChanged?.(key);
    this.node.markDirty(Change.Transform);
    return true;
  }

  /** A property that was set before the element was upgraded hides our accessor. */
  #takeEarlyProperties(): void {
    const { attributes } = elementClass(this).Node;
    for (const key of Object.keys(this)) {
      if (!Object.hasOwn(attributes, key)) continue;
      const value: unknown = Reflect.get(this, key);
      Reflect.deleteProperty(this, key);
      Reflect.set(this, key, value);
    }
  }

  /** Outside a canvas, an element is still useful if named by id, or in a host that has yet to slot it into one. */
  #mayStandAlone(): boolean {
    const { node } = this;
    if (
      elementClass(this).category === 'html' ||
      node.onlyDefines ||
      (this.id && node instanceof ResourceNode)
    )
      return true;
    for (let ancestor = flatParent(this); ancestor; ancestor = flatParent(ancestor))
      if (ancestor.localName.includes('-')) return true;
    return false;
  }

  #checkSpelling(): void {
    if (this.#diagnostics?.clear('spelling ')) scheduleDiagnostics(this.#diagnostics);
    for (const name of this.getAttributeNames())
      if (!this.#specOf(name) && !isAnyones(name))
        return check(this, (checks) => checks.checkAttributes(this));
  }
}
