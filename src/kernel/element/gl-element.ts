import { ReactiveElement, type PropertyValues } from '@lit/reactive-element';
import { Diagnostic, toDiagnostic } from '../../diagnostics/diagnostic.js';
import { quote } from '../../diagnostics/wording.js';
import { NONE, sameItems } from '../../support/collections.js';
import { isList, sameNumbers, text } from '../../values/parsers.js';
import type { Chunk } from '../chunk.js';
import type { Attributes, AttributeSpec } from '../graph/attribute.js';
import { Change, MemberNode, Readiness, ResourceNode, type SceneNode } from '../graph/node.js';
import { bindAttributes, type NodeClass } from './attributes.js';
import { collectContents, containerOf, elementClass, misplaced, noteChange, ownerOf } from './contents.js';
import { isDefinition } from './define.js';
import { Dependencies } from './dependencies.js';
import { schedule, scheduleDiagnostics } from './document-sync.js';
import { ElementDiagnostics, firing } from './element-diagnostics.js';
import { flatParent } from './flat-tree.js';
import { MARKUP_HELPERS, type Binding } from './markup-helpers.js';

type Fields = Record<string, unknown>;

const HOLDS_URL = /src$|^poster$/i;

interface Requirement {
  readiness: number;
  onLoad?(module: unknown): void;
}

/**
 * The base of every element: it keeps one scene node in step with its attributes, properties and children. Members
 * marked `@ignore` are for subclasses and add-ons, and are left out of the reference.
 */
export abstract class GlElement extends ReactiveElement {
  /** @ignore The class of the element's node, which declares the attributes. */
  static Node: NodeClass = MemberNode;
  /** @ignore The attributes that a subclass adds to its node's. */
  declare static readonly attributes?: Attributes;
  /** @ignore As in HTML, an element may be in any container that accepts its category. */
  static readonly category: string = 'object';
  /** @ignore */
  static readonly accepts: readonly string[] = ['animation'];
  /** @internal As an unslotted child of a shadow host, the element applies to what the host wraps. Others do not. */
  static readonly appliesToWrapped?: boolean;
  /** @internal By attribute name. */
  static specs: ReadonlyMap<string, AttributeSpec>;

  static override get observedAttributes(): string[] {
    bindAttributes(this);
    return [...super.observedAttributes, ...this.specs.keys(), 'hidden'];
  }

  /** @ignore The parsed values of the attributes, as they are animated. */
  readonly node: SceneNode = new (elementClass(this).Node)(this);
  /** @internal */
  hasHiddenAttribute = false;
  /** @internal The element's own values, for the keys whose field on the node an animation has taken over. */
  declare covered?: Fields;
  /** @internal The base URL at the time each URL attribute was set, by key. */
  declare bases?: Record<string, string>;
  /** Raw inputs, for the properties that read back what was assigned and not the parsed value. */
  #given?: Fields;
  /** By key. */
  #bindings?: Map<string, Binding>;
  /** The chunks that `require` has asked for, and that have yet to arrive. */
  #required?: Map<Chunk<unknown>, Requirement>;
  #diagnostics?: ElementDiagnostics;
  #deps?: Dependencies;
  #hasDependencies = false;

  #specOf(name: string): AttributeSpec | undefined {
    return elementClass(this).specs.get(name);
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
      return this.#bindOrRefuse(spec, input, caught);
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

  /**
   * Only what a parser refuses is offered to bindings, so that ordinary values pay nothing for them. It is apart from
   * `writeValue` because its closures would make each call of that allocate.
   */
  #bindOrRefuse(spec: AttributeSpec, input: unknown, caught: unknown): void {
    const binder = MARKUP_HELPERS.ask((helper) => helper.binderFor?.(input));
    if (!binder) return this.refuseValue(spec, input, caught, () => this.writeValue(spec, input));
    (this.#bindings ??= new Map()).set(spec.key, { spec, input, binder });
    this.report(spec.key);
    this.scheduleResolve();
  }

  /** @internal */
  refuseValue({ key, name = key }: AttributeSpec, input: unknown, caught: unknown, retry?: () => void): void {
    const { code, message } = toDiagnostic(caught);
    this.report(key, Object.assign(new Diagnostic(code, `${name}=${quote(input)}: ${message}`), { retry }));
  }

  /** @internal */
  storeValue({ key, change }: AttributeSpec, value: unknown): void {
    this.ownValues(key)[key] = value;
    if (change & Change.Dependency) this.scheduleResolve();
    try {
      this.valueChanged?.(key);
    } catch (caught) {
      this.report(key, toDiagnostic(caught, 'its valueChanged()'));
    }
    this.node.markDirty(change & ~Change.Dependency);
  }

  /** @ignore The base URL for a key's URLs. As for an `<img>`, a later `pushState` does not change the base. */
  baseOf(key: string): string {
    return ((this.bases ??= {})[key] ??= this.baseURI);
  }

  /** @internal The object that holds a key's unanimated value: `covered`, or else the node. */
  ownValues(key: string): Fields {
    return this.covered && key in this.covered ? this.covered : (this.node as SceneNode & Fields);
  }

  /** @ignore */
  report(aspect: string, problems: Diagnostic | readonly Diagnostic[] = NONE): void {
    const list = problems instanceof Diagnostic ? [problems] : problems;
    if (list.length) this.#diagnostics ??= new ElementDiagnostics(this);
    if (this.#diagnostics?.set(aspect, list)) scheduleDiagnostics(this.#diagnostics);
  }

  /** @ignore */
  require<Module>(chunk: Chunk<Module>, readiness: number, onLoad?: (module: Module) => void): void {
    if (chunk.module) return onLoad?.(chunk.module);
    const isNew = !(this.#required ??= new Map()).has(chunk);
    this.#required.set(chunk, { readiness, onLoad });
    if (!isNew) return;
    this.scheduleResolve();
    this.syncDependencies();
  }

  /** @ignore Has `resolve` called again. */
  scheduleResolve(): void {
    this.#hasDependencies = true;
    if (!this.isConnected) return;
    // Lit's update starts loads without delay. The queue makes sure that no frame is drawn before that update.
    this.requestUpdate();
    schedule('syncDependencies', this);
  }

  /** @internal Called when an animation of an attribute begins. */
  animationStarted?(key: string): void;

  /** @internal */
  syncDependencies(): void {
    this.performUpdate();
  }

  /** @internal */
  syncContents(): void {
    const { children, resources } = this.node;
    // A tag that is still there asks for its definition again.
    for (const chunk of this.#required?.keys() ?? NONE)
      if (isDefinition(chunk) && this.#required!.delete(chunk)) this.scheduleResolve();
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
    this.#diagnostics?.retry();
    if (this.#hasDependencies || this.node instanceof ResourceNode) this.scheduleResolve();
    const container = containerOf(this);
    if (container) noteChange(container, this);
    if (!container || this.#diagnostics) schedule('syncPresence', this);
    if (this.firstElementChild || this.node.children.length || this.node.resources.length)
      schedule('syncContents', this);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    if (this.node.parent) noteChange(ownerOf(this.node.parent), this);
    schedule('syncPresence', this);
  }

  override attributeChangedCallback(name: string, old: string | null, value: string | null): void {
    const spec = this.#specOf(name);
    if (spec) return this.writeValue(spec, value);
    if (name !== 'hidden') return super.attributeChangedCallback(name, old, value);
    this.hasHiddenAttribute = value !== null;
    if (this.node.parent) noteChange(ownerOf(this.node.parent), this);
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
    if (!this.hasUpdated || !this.isConnected || !(this.resolve ?? this.#bindings ?? this.#required)) return;
    const deps = (this.#deps ??= new Dependencies(this));
    const required = [...(this.#required ?? NONE)];
    deps.round(() => {
      for (const [chunk, { readiness }] of required) deps.attempt(() => deps.chunk(chunk, readiness));
      for (const binding of this.#bindings?.values() ?? NONE)
        deps.attempt(() => deps.chunk(binding.binder, Readiness.Blocking)?.bind(this, binding, deps));
      this.resolve?.(deps);
    });
    this.node.setReadiness(deps.readiness);
    this.report('dependencies', deps.problems);
    for (const [chunk, { onLoad }] of required)
      if (chunk.module && this.#required!.delete(chunk)) onLoad?.(chunk.module);
  }

  /** Resolves what the attributes refer to, and gives the node whatever has arrived so far. */
  protected resolve?(deps: Dependencies): void;

  protected retryLoads(): void {
    this.#deps?.retry();
  }

  /** Called when an attribute or property has a new value in the node. */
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
    for (const helper of MARKUP_HELPERS.values()) helper.checkAttributes?.(this);
  }
}
