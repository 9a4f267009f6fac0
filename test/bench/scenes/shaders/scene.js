import { pixels } from '../../likeness.js';
import { otherWays, variantOf } from '../wide/ways.js';
import { withGlElements, withRawWebGL, withShaderDoodle } from './contenders.js';
import { fourPasses, onePass } from './passes.js';

const wholeFrame = { figure: 'Animating: whole frame, ms', peer: 'raw', within: 1.05 };
const FIRST_PICTURE = 'Cold page to first picture, ms';

// Their clocks start once the script has loaded, so only their frames compare with the others'.
const byScript = otherWays('shaders/subject.js', { isExtra: true }, ['properties', 'react']);

const common = {
  defaults: { size: 512, rounds: 3, frames: 15 },
  firstPictureLabel: FIRST_PICTURE,
  likeness: pixels,
  cases: [
    { action: 'animate', label: 'Animating' },
    { action: 'freeze', picture: 'at a fixed time' },
  ],
};

export const shader = {
  ...common,
  name: 'shader',
  title: ({ size }) => `One full-canvas fragment shader, ${size}²`,
  contenders: [withGlElements(onePass), ...byScript, withRawWebGL(onePass), withShaderDoodle(onePass[0])],
  targets: [{ name: ({ size }) => `A full-canvas shader, ${size}²: whole frame`, ...wholeFrame }],
};

// This version of shader-doodle has no textures, so it sits this one out.
const chain = {
  ...common,
  name: 'chain',
  title: ({ size }) => `A chain of four passes, ${size}²`,
  contenders: [withGlElements(fourPasses), ...byScript, withRawWebGL(fourPasses)],
  defaults: { ...common.defaults, rounds: 2, isChain: true },
  targets: [{ name: ({ size }) => `A chain of four passes, ${size}²: whole frame`, ...wholeFrame }],
};

export const shaders = [shader, chain].flatMap((scene) => [scene, variantOf(scene, { size: 64, rounds: 1 })]);
