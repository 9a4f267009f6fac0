import type { Texture } from '../../../gpu/textures.js';
import type { Frame } from '../../../kernel/frame/frame.js';
import type { Pass, TextureBinding } from '../../../kernel/frame/pass.js';
import type { SceneNode } from '../../../kernel/graph/node.js';

/** The pass of an effect, as the chain of effects and the shaders in it see it. */
export interface ChainedPass extends Pass {
  /** Whether the pass draws the effect itself, with no shader of an author's. */
  readonly isBuiltIn: boolean;
  readonly readsDepth?: boolean;
  /** In the high range, what shaders read in place of a frame's picture. */
  lightOf?(frame: Frame): Texture | undefined;
  /** Makes the textures of `lightOf`, before a frame that reads them is drawn. */
  readyFor?(reader: Frame): void;
}

export const chainedPassOf = ({ passes }: Frame): ChainedPass | undefined =>
  passes.all.find((pass): pass is ChainedPass => 'isBuiltIn' in pass);

/** What an effect reads: the picture so far, the picture before any effect, or the depth of that. */
export type EffectInput = 'source' | 'scene' | 'depth';

/** Its `source` is the frame of the effect. */
export interface EffectBinding extends TextureBinding {
  input: EffectInput;
  source: Frame;
}

export const isEffectBinding = (binding: TextureBinding): binding is EffectBinding => 'input' in binding;

export const effectBindingsOf = ({ programs }: Frame): EffectBinding[] =>
  programs.flatMap(({ textures }) => textures.filter(isEffectBinding));

/** The effect that a node is, or is in. */
export const effectAround = (node: SceneNode | undefined): SceneNode | undefined =>
  node && (node.reworksPicture ? node : effectAround(node.parent));

/** There is nothing to read while the effect is left out of the chain. */
export function readInput(effect: Frame, input: EffectInput): Texture | undefined {
  const frame = effect.before && (input === 'source' ? effect.before : effect.context.sceneFrame);
  if (!frame) return undefined;
  if (input === 'depth') return frame.output!.depth;
  return chainedPassOf(effect)?.lightOf?.(frame) ?? frame.output!.read(false, true);
}
