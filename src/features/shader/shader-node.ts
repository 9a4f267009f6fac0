import { attribute, property, type ValuesOf } from '../../kernel/graph/attribute.js';
import { Change, ResourceNode } from '../../kernel/graph/node.js';
import { text, verbatim } from '../../values/parsers.js';
import { uniformValues } from '../../values/uniform-value.js';
import type { ShaderCode } from './shader-code.js';
import type { UniformNode } from './uniform-node.js';

export const SHADER_ATTRIBUTES = {
  /** The source of the vertex stage. */
  vertex: attribute(verbatim, Change.Dependency),
  /** The source of the fragment stage. */
  fragment: attribute(verbatim, Change.Dependency),
  /** The URL of the vertex stage, or the `#id` of an element that holds it. */
  vertexSrc: attribute(text, Change.Dependency),
  /** The URL of the fragment stage, or the `#id` of an element that holds it. */
  fragmentSrc: attribute(text, Change.Dependency),
  /** Values for its uniforms, by name. */
  uniforms: property(uniformValues, Change.Redraw),
};

export class ShaderNode extends ResourceNode {
  static override readonly attributes = SHADER_ATTRIBUTES;

  override readonly affectsMaterial = true;
  /** The `uniforms` property, as one node for each name. */
  propertyUniforms: UniformNode[] | undefined;
  code: ShaderCode | undefined;
  lastGoodCode: ShaderCode | undefined;
  /** Whether the shader has no source at all, and so counts as absent. One whose source failed to load is not blank. */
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

export interface ShaderNode extends ValuesOf<typeof SHADER_ATTRIBUTES> {}
