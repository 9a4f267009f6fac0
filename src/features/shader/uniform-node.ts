import { attribute, type ValuesOf } from '../../kernel/graph/attribute.js';
import { Change } from '../../kernel/graph/node.js';
import { openKeyword, reference, text } from '../../values/parsers.js';
import { uniformValue } from '../../values/uniform-value.js';
import { UniformResource, UNIFORMS } from '../material/index.js';

// prettier-ignore
const SUPPLIED_UNIFORM_NAMES = [
  'model', 'view', 'projection', 'model-view', 'view-projection', 'model-view-projection', 'normal-matrix',
  'world-normal-matrix', 'camera-position', 'orthographic', 'color', 'opacity', 'emissive', 'metalness',
  'roughness', 'point-size', 'time', 'delta', 'frame', 'frame-rate', 'date', 'resolution', 'pixel-ratio',
  'pointer', 'pointer-uv', 'pointer-drag', 'scroll', 'sample-rate', 'near', 'far', 'inverse-model', 'inverse-view',
  'inverse-projection', 'inverse-model-view', 'inverse-view-projection', 'inverse-model-view-projection',
  'inverse-view-direction-projection',
] as const;

export type SuppliedUniform = (typeof SUPPLIED_UNIFORM_NAMES)[number];

export const UNIFORM_ATTRIBUTES = {
  /** The uniform's name in GLSL, such as `u_tint`, `weights[2]` or `lights[0].color`. */
  name: attribute(text, Change.Resources),
  /** Numbers, `true` or `false`, or CSS colours, with `var()` if wanted. The shader's declaration gives their type. */
  value: attribute(uniformValue, Change.Redraw),
  /** A supplied value to feed it with, in place of `value`. */
  source: attribute(openKeyword(UNIFORMS, ...SUPPLIED_UNIFORM_NAMES), Change.Resources),
  /** The `#id` of an `<input>` or a `<select>` to follow, in place of `value`. */
  input: attribute(reference, Change.Dependency),
};

export class UniformNode extends UniformResource {
  static override readonly attributes = UNIFORM_ATTRIBUTES;
}

export interface UniformNode extends ValuesOf<typeof UNIFORM_ATTRIBUTES> {}
