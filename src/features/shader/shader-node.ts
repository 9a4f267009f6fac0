import { attribute, property, type ValuesOf } from '../../kernel/graph/attribute.js';
import { Change } from '../../kernel/graph/node.js';
import { text, verbatim } from '../../values/parsers.js';
import { uniformValues } from '../../values/uniform-value.js';
import {
  materialAt,
  MaterialResource,
  type Material,
  type ShaderCode,
  type ShaderResource,
  type UniformResource,
} from '../material/index.js';

export const SHADER_ATTRIBUTES = {
  /** The source of the vertex stage. */
  vertex: attribute(verbatim, Change.Dependency),
  /** The source of the fragment stage. */
  fragment: attribute(verbatim, Change.Dependency),
  /** GLSL that defines `displace`, `surface` or both, and so adds to the lit material. It takes the place of any stages. */
  material: attribute(verbatim, Change.Dependency),
  /** The URL of the vertex stage, or the `#id` of an element that holds it. */
  vertexSrc: attribute(text, Change.Dependency),
  /** The URL of the fragment stage, or the `#id` of an element that holds it. */
  fragmentSrc: attribute(text, Change.Dependency),
  /** The name of a material chunk that an add-on has registered. It adds to the lit material, in place of any stages. */
  type: attribute(text, Change.Dependency),
  /** Values for its uniforms, by name. */
  uniforms: property(uniformValues, Change.Redraw),
};

export class ShaderNode extends MaterialResource implements ShaderResource {
  static override readonly attributes = SHADER_ATTRIBUTES;

  /** The `uniforms` property, as one node for each name. */
  propertyUniforms: UniformResource[] | undefined;
  code: ShaderCode | undefined;
  lastGoodCode: ShaderCode | undefined;

  isBlank = true;
  addsAs: unknown;

  usableCode(variant: string): ShaderCode | undefined {
    const { code, lastGoodCode } = this;
    const failure = code?.failures.get(variant);
    this.owner.report('compile', failure);
    if (code && !failure) return code;
    return lastGoodCode?.failures.has(variant) ? undefined : lastGoodCode;
  }

  override fillLayer(): Material | undefined {
    return this.hidden || this.isBlank || this.addsAs ? undefined : materialAt(this.parent!);
  }

  setCode(code: ShaderCode | undefined, isBlank: boolean, addsAs?: unknown): void {
    if (code === this.code && isBlank === this.isBlank && addsAs === this.addsAs) return;
    // A chunk cannot stand in for stages, nor stages for a chunk.
    if (isBlank || !addsAs !== !this.addsAs) this.lastGoodCode = undefined;
    else if (this.code?.hasDrawn) this.lastGoodCode = this.code;
    this.code = code;
    this.isBlank = isBlank;
    this.addsAs = addsAs;
    this.owner.report('compile');
    this.markDirty(Change.Resources);
  }
}

export interface ShaderNode extends ValuesOf<typeof SHADER_ATTRIBUTES> {}
