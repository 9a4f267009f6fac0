// The entry point of the `DRAW_STATE` chunk, for meshes with `depth-test`, `depth-write`, `color-write` or `stencil`.

import { sequenceOf } from './sequence.js';
import { EarlySteps, LateSteps } from './step-passes.js';
import { pickThroughTests } from './tested-pick.js';

export default {
  sequencers: { meshes: sequenceOf },
  pickers: { meshes: pickThroughTests },
  passes: { 'early steps': EarlySteps, 'late steps': LateSteps },
};
