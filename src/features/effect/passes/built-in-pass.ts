import { warning } from '../../../diagnostics/diagnostic.js';
import type { FillValues } from '../../../kernel/frame/draw-tools.js';
import type { Frame } from '../../../kernel/frame/frame.js';
import { Order, type NodeDiagnostic } from '../../../kernel/frame/pass.js';
import type { ChainedPass } from '../../texture/index.js';
import { EffectNode } from '../effect-node.js';
import { EffectPass } from './effect-pass.js';

const SHADER_UNUSED = warning(
  'unused-markup',
  'it has a type, so its <gl-shader> does nothing. Put the shader in a <gl-effect> of its own.',
);

/** Draws the effects of one `type`. */
export abstract class BuiltInPass extends EffectPass implements ChainedPass {
  /** After a shader in the effect, and before an add-on's pass. */
  static readonly order = Order.Blended;
  declare static readonly type: EffectNode['type'];

  static isWanted({ layer: { node } }: Frame): unknown {
    return node instanceof EffectNode && node.type === this.type;
  }

  readonly isBuiltIn = true;
  readonly coversTarget = true;

  draw(): void {
    this.fill(this.frame.target, ...this.lastStep());
    this.freeUnused();
  }

  diagnostics(): NodeDiagnostic[] {
    return this.frame.layer.fullScreen ? [[this.node, SHADER_UNUSED]] : [];
  }

  /** Draws all that the effect needs, and gives the shader and values that write its picture. */
  protected abstract lastStep(): [glsl: string, values: FillValues];
}
