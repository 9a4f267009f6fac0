// The entry point of the chunk for built-in effects, the high range, and effects at a smaller size.

import { AmbientOcclusionPass } from './ambient-occlusion.js';
import { AuthorsEffectPass } from './authors-effect.js';
import { BloomPass } from './bloom.js';
import { DepthOfFieldPass } from './depth-of-field.js';
import { takeExcessBehind } from './excess-buffer.js';
import { excessPart } from './excess-part.js';
import { EXCESS_PASS, ExcessPass } from './excess-pass.js';
import { EXCESS_BEHIND } from './glsl/excess.js';
import { OutlinePass } from './outline.js';

export { findNamed } from './named.js';

export default {
  passes: {
    [EXCESS_PASS]: ExcessPass,
    bloom: BloomPass,
    'ambient occlusion': AmbientOcclusionPass,
    'depth of field': DepthOfFieldPass,
    outline: OutlinePass,
    "author's effect": AuthorsEffectPass,
  },
  programs: { excess: excessPart },
  samplers: { [EXCESS_BEHIND]: takeExcessBehind },
};
