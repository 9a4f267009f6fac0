import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import { Interned, nextId } from '../../support/identity.js';
import type { Data } from '../../values/data.js';
import type { Layout } from '../../values/layout.js';
import type { Filter, TextureFormat, Wrap } from '../../values/sampling.js';
import type { ShaderSource } from '../../values/shader-source.js';
import type { SuppliedUniform } from '../../values/supplied-names.js';
import type { NamedValue, UniformValue } from '../../values/uniform-value.js';
import { Change, ResourceNode, type SceneNode } from './node.js';
import type { Picture } from '../../gpu/picture.js';

/** The text of a shader. Equal text is one object, so it compiles once and its meshes batch. */
export class ShaderCode {
  static readonly #known = new Interned<ShaderCode>();

  readonly id = nextId();
  hasDrawn = false;
  /** Why it did not compile, by `Material.variant`. */
  readonly failures = new Map<string, Diagnostic>();

  private constructor(
    readonly vertex: ShaderSource | undefined,
    readonly fragment: ShaderSource | undefined,
  ) {}

  static of(vertex: ShaderSource | undefined, fragment: ShaderSource | undefined): ShaderCode {
    return this.#known.get(JSON.stringify([vertex, fragment]), () => new ShaderCode(vertex, fragment));
  }
}

export class ShaderNode extends ResourceNode {
  static override readonly changes = {
    vertex: Change.Dependency,
    fragment: Change.Dependency,
    vertexSrc: Change.Dependency,
    fragmentSrc: Change.Dependency,
    uniforms: Change.Redraw,
  };

  readonly kind = 'shader';
  declare vertex: string | undefined;
  declare fragment: string | undefined;
  declare vertexSrc: string | undefined;
  declare fragmentSrc: string | undefined;
  declare uniforms: NamedValue[] | undefined;
  /** The `uniforms` property, as one node for each name. */
  propertyUniforms: UniformNode[] | undefined;
  code: ShaderCode | undefined;
  lastGoodCode: ShaderCode | undefined;
  /** It has no source at all, and so is as good as absent. One whose source failed to load is not blank. */
  isBlank = true;

  setCode(code: ShaderCode | undefined, isBlank: boolean): void {
    if (code === this.code && isBlank === this.isBlank) return;
    if (isBlank) this.lastGoodCode = undefined;
    else if (this.code?.hasDrawn) this.lastGoodCode = this.code;
    this.code = code;
    this.isBlank = isBlank;
    this.owner.report('compile');
    this.markDirty(Change.Resources);
  }
}

export class UniformNode extends ResourceNode {
  static override readonly changes = { value: Change.Redraw, input: Change.Dependency };

  readonly kind = 'uniform';
  readonly id = nextId();
  declare name: string | undefined;
  declare value: UniformValue | undefined;
  declare source: SuppliedUniform | undefined;
  declare input: string | undefined;
  /** What the form control that `input` names says. It takes the place of `value`. */
  controlValue: UniformValue | undefined;
  version = 0;
  /** The last value that fitted the shader's type. */
  lastGoodValue: UniformValue | undefined;

  override markDirty(change: number): void {
    this.version++;
    super.markDirty(change);
  }
}

/** Brings the nodes behind a `uniforms` property up to date. New values under the same names only redraw. */
export function syncPropertyUniforms(
  holder: SceneNode & { uniforms?: NamedValue[]; propertyUniforms?: UniformNode[] },
): void {
  const { uniforms = [], propertyUniforms: before = [] } = holder;
  let nodes = before;
  // The names nearly always come in the same order as before.
  if (uniforms.length !== before.length || uniforms.some(({ name }, i) => name !== before[i].name)) {
    nodes = uniforms.map(
      ({ name }) =>
        before.find((old) => old.name === name) ?? Object.assign(new UniformNode(holder.owner), { name }),
    );
    holder.propertyUniforms = nodes.length ? nodes : undefined;
    holder.markDirty(Change.Resources);
  }
  for (let i = 0; i < nodes.length; i++) {
    nodes[i].value = uniforms[i].value;
    nodes[i].version++;
  }
}

export class TextureNode extends ResourceNode {
  static override readonly changes = {
    src: Change.Dependency,
    source: Change.Dependency,
    crossorigin: Change.Dependency,
    type: Change.Dependency | Change.Resources,
    width: Change.Dependency,
    height: Change.Dependency,
    format: Change.Dependency | Change.Resources,
  };

  readonly kind = 'texture';
  readonly id = nextId();
  declare src: string | undefined;
  declare source: object | undefined;
  declare crossorigin: 'anonymous' | 'use-credentials';
  declare name: string | undefined;
  declare wrap: readonly [Wrap, Wrap] | undefined;
  declare filter: Exclude<Filter, 'nearest-mipmap'> | undefined;
  declare flipY: boolean | undefined;
  declare fit: 'fill' | 'cover' | 'contain' | undefined;
  declare type: '2d' | 'cube';
  declare width: number | undefined;
  declare height: number | undefined;
  declare format: TextureFormat | undefined;
  /** What `src` or `source` gave: a picture, or another texture whose picture this one shows. */
  content: Picture | TextureNode | undefined;

  setContent(content: Picture | TextureNode | undefined): void {
    if (content === this.content) return;
    this.content = content;
    this.markDirty(Change.Resources);
  }

  get isDrawn(): boolean {
    return this.children.length > 0 || this.resources.some((node) => node.kind === 'shader');
  }

  /** What a drawn texture contains decides what it is, for every mesh that samples it. */
  override markDirty(change: number): void {
    const isDrawn = this.isDrawn;
    super.markDirty(isDrawn === this.#wasDrawn ? change : change | Change.Resources);
    this.#wasDrawn = isDrawn;
  }

  #wasDrawn = false;
}

export class BufferNode extends ResourceNode {
  static override readonly changes = {
    layout: Change.Shape,
    per: Change.Shape,
    data: Change.Dependency,
    src: Change.Dependency,
  };

  readonly kind = 'buffer';
  declare layout: Layout | undefined;
  declare data: Data | undefined;
  declare src: string | undefined;
  declare per: 'vertex' | 'instance';
  /** What `data`, `src` or the text content gave. */
  content: Data | undefined;
  /** It was given data, or a file, that it could not read. Its mesh waits, and adds no error of its own. */
  isBroken = false;

  /** A scene learns what is loading when it walks its tree, which a change of shape does not make it do. */
  override setLoading(loading: boolean): void {
    if (loading && !this.loading) super.markDirty(Change.Structure);
    super.setLoading(loading);
  }

  /** A buffer is part of its mesh's geometry, and of nothing else. */
  override markDirty(): void {
    this.parent?.markDirty(Change.Shape);
  }
}
