import { attribute, type ValuesOf } from '../../kernel/graph/attribute.js';
import { Change, ResourceNode, type SceneNode } from '../../kernel/graph/node.js';
import { nextId } from '../../support/identity.js';
import { keyword, reference, text } from '../../values/parsers.js';
import { SUPPLIED_UNIFORM_NAMES } from '../../values/supplied-names.js';
import { uniformValue, type NamedValue, type UniformValue } from '../../values/uniform-value.js';

export const UNIFORM_ATTRIBUTES = {
  /** The uniform's name in GLSL, such as `u_tint`, `weights[2]` or `lights[0].color`. */
  name: attribute(text, Change.Resources),
  /** Numbers, `true` or `false`, or CSS colours, with `var()` if wanted. The shader's declaration gives their type. */
  value: attribute(uniformValue, Change.Redraw),
  /** A supplied value to feed it with, in place of `value`. */
  source: attribute(keyword(...SUPPLIED_UNIFORM_NAMES), Change.Resources),
  /** The `#id` of an `<input>` or a `<select>` to follow, in place of `value`. */
  input: attribute(reference, Change.Dependency),
};

export class UniformNode extends ResourceNode {
  static override readonly attributes = UNIFORM_ATTRIBUTES;

  override readonly affectsMaterial = true;
  readonly id = nextId();
  /** The value of the form control that `input` names. It takes the place of `value`. */
  controlValue: UniformValue | undefined;
  version = 0;
  /** The last value that fitted the shader's type. */
  lastGoodValue: UniformValue | undefined;

  override markDirty(change: number): void {
    this.version++;
    super.markDirty(change);
  }
}

export interface UniformNode extends ValuesOf<typeof UNIFORM_ATTRIBUTES> {}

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
