import { COMPARISONS, type Comparison, type StencilRule } from '../values/draw-state.js';
import type { Device } from './device.js';
import { stencilOf } from './stencil.js';

/** The per-fragment tests and write masks that a page has chosen for a mesh. */
export interface FragmentTests {
  depthTest: Comparison;
  writesDepth: boolean;
  /** Red, green, blue and alpha. */
  channels: readonly boolean[];
  stencil: StencilRule | undefined;
}

const ACTION_NAMES = {
  keep: 'KEEP',
  zero: 'ZERO',
  write: 'REPLACE',
  increment: 'INCR',
  decrement: 'DECR',
  invert: 'INVERT',
  'increment-wrap': 'INCR_WRAP',
  'decrement-wrap': 'DECR_WRAP',
} as const;

/** Runs `draw` with these tests, and then leaves the context as its `State` takes it to be. */
export function drawWithTests(device: Device, tests: FragmentTests, draw: () => void): void {
  const { gl, state } = device;
  const { depthTest, writesDepth, channels, stencil: rule } = tests;
  const functionOf = (test: Comparison): GLenum => gl.NEVER + COMPARISONS.indexOf(test);
  state.setDepth('write');
  gl.depthFunc(functionOf(depthTest));
  gl.depthMask(writesDepth);
  gl.colorMask(channels[0], channels[1], channels[2], channels[3]);
  if (rule)
    stencilOf(device).set(
      [functionOf(rule.test), rule.reference, rule.mask],
      [gl[ACTION_NAMES[rule.fail]], gl[ACTION_NAMES[rule['depth-fail']]], gl[ACTION_NAMES[rule.pass]]],
      rule['write-mask'],
    );
  draw();
  stencilOf(device).switchOff();
  // A change of depth use sets the function and both masks again.
  state.setDepth('ignore');
}
