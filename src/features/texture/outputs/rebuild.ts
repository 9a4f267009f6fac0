import type { Frame } from '../../../kernel/frame/frame.js';
import { NONE } from '../../../support/collections.js';

/** Makes a frame's passes and their programs anew, and keeps its targets. A pass may call it as it regroups. */
export function rebuild(frame: Frame): void {
  frame.passes.dispose();
  frame.programs = NONE;
  frame.regroup();
}
