// The features that scene.js times. `count` is the large size, and `subject` is `name` unless given.
// Attributes and React take part only with `--all`, unless a feature `isEditHeavy`, so that the interface matters most.
import { brightness, mostPixels, roughSilhouette, solidSilhouette } from '../../likeness.js';
import { png } from '../support/png.js';
import { SKINNED_MODEL_URL, skinnedModel } from '../support/skinned-model.js';

/** A case that times the rasteriser too. */
const drawn = (action, label) => ({ action, label, picture: label });
/** A case that times JavaScript alone. */
const timed = (action, label) => ({ ...drawn(action, label), isDry: true });
const withoutPicture = (testCase) => ({ ...testCase, picture: undefined });

const orbit = timed('orbit', 'Camera orbits');
const drawnOrbit = drawn('orbit', 'Camera orbits');
const playing = [withoutPicture(timed('play', 'Playing')), { action: 'freeze', picture: 'at a fixed time' }];
const changes = [drawnOrbit, timed('changeOne', 'One changes'), timed('changeAll', 'All change')];
const reshapes = [timed('reshapeAll', 'All are reshaped'), timed('reshapeOne', 'One is reshaped')];

const withImage = {
  defaults: { imageUrl: '/wide/image.png' },
  routes: ({ imageUrl }) => ({ [imageUrl]: png(64, (u, v) => [255 * u, 255 * v, 0]) }),
};

const effect = (name, what, more) => ({
  name,
  subject: 'effect',
  what: `boxes with ${what}`,
  count: 500,
  defaults: { effect: name, size: 512, frames: 5, warmUp: 5 },
  likeness: brightness,
  cases: [drawnOrbit],
  ...more,
});

export const features = [
  {
    name: 'geometries',
    what: 'meshes of distinct geometry',
    count: 2000,
    cases: [timed('moveAll', 'All move'), orbit],
  },
  {
    name: 'uniforms',
    isEditHeavy: true,
    what: 'meshes with a custom shader and their own uniforms',
    count: 2000,
    likeness: mostPixels,
    cases: [timed('changeAll', 'All change'), orbit],
  },
  {
    name: 'transparent',
    what: 'transparent boxes',
    count: 5000,
    likeness: mostPixels,
    cases: [orbit, timed('moveAll', 'All move')],
  },
  {
    name: 'outside',
    what: 'boxes, most outside the view',
    count: 10_000,
    cases: [drawn('fly', 'Camera flies')],
  },
  {
    name: 'deep',
    what: 'boxes in a tree 100 deep',
    count: 1000,
    cases: [
      timed('bendAll', 'All groups turn'),
      timed('turnRoot', 'The root turns'),
      timed('turnDeepest', 'The deepest turns'),
    ],
  },
  {
    name: 'flags',
    what: 'meshes with changing vertices, among still boxes',
    count: 300,
    cases: [timed('waveAll', 'All wave'), timed('waveOne', 'One waves')],
  },
  {
    name: 'looks',
    isEditHeavy: true,
    what: 'boxes under a filter',
    count: 3000,
    cases: [
      timed('recolor', 'All recoloured'),
      timed('fade', 'A quarter fade'),
      timed('hide', 'A quarter hide'),
    ],
  },
  { name: 'animate', what: 'animations', count: 1000, cases: playing },
  {
    name: 'vertices',
    what: 'vertices given as text',
    count: 100_000,
    defaults: { warmUp: 3, frames: 5 },
    cases: [timed('replace', 'All replaced')],
  },
  {
    name: 'labels',
    what: 'labels',
    count: 200,
    likeness: solidSilhouette,
    cases: [drawnOrbit, timed('moveOne', 'One moves')],
  },
  {
    name: 'skinned',
    what: 'skinned models of 24 joints',
    count: 100,
    defaults: { modelUrl: SKINNED_MODEL_URL },
    routes: () => ({ [SKINNED_MODEL_URL]: skinnedModel() }),
    cases: [...playing, { action: 'fade', label: 'Fading between clips', isDry: true }],
  },
  {
    name: 'transitions',
    isEditHeavy: true,
    what: 'bars with a transition',
    count: 2000,
    cases: [
      orbit,
      ...[
        timed('easeOne', 'One eases'),
        timed('easeAll', 'All ease'),
        timed('redirect', 'All get new goals'),
      ].map(withoutPicture),
      { action: 'arrive', picture: 'at their goals' },
    ],
  },
  {
    name: 'ground',
    what: 'boxes and a dense ball over a ground',
    count: 1000,
    likeness: solidSilhouette,
    cases: [
      orbit,
      drawn('moveOne', 'One moves'),
      timed('moveAll', 'All move'),
      timed('tumble', 'The ball tumbles'),
    ],
  },
  {
    name: 'reading',
    what: 'boxes that a script reads',
    count: 1000,
    cases: [
      timed('bounds', 'Their bounds'),
      timed('matrices', 'A matrix for each'),
      timed('project', 'Each projected'),
      timed('rays', 'A ray for each'),
    ],
  },
  {
    name: 'poses',
    what: 'models with two clips and 8 morph targets',
    count: 100,
    defaults: { modelUrl: '/morphing.glb', morphTargets: 8 },
    routes: (settings) => ({ [settings.modelUrl]: skinnedModel(settings) }),
    cases: [playing[0], timed('scrub', 'All scrubbed'), timed('morph', 'All weights set')],
  },
  {
    name: 'decals',
    what: 'balls with a decal',
    count: 100,
    ...withImage,
    likeness: roughSilhouette,
    cases: [drawnOrbit, timed('slideOne', 'One slides'), timed('slideAll', 'All slide')],
  },
  {
    name: 'tiles',
    what: 'boxes with a repeated texture',
    count: 300,
    ...withImage,
    cases: [orbit, timed('scroll', 'All scroll')],
  },
  {
    name: 'hooks',
    what: 'balls with `displace` and `surface`',
    count: 500,
    likeness: roughSilhouette,
    cases: [timed('changeAll', 'All change'), drawnOrbit],
  },
  {
    name: 'materials',
    isEditHeavy: true,
    what: 'boxes with clearcoat, iridescence or anisotropy',
    count: 300,
    defaults: { layers: ['clearcoat', 'iridescence', 'anisotropy'] },
    cases: changes,
  },
  {
    name: 'glass',
    subject: 'materials',
    what: 'boxes of glass',
    count: 100,
    defaults: { layers: ['transmission'] },
    cases: changes,
  },
  {
    name: 'shapes',
    what: 'shapes with parameters',
    count: 100,
    defaults: { warmUp: 3, frames: 5 },
    likeness: roughSilhouette,
    cases: reshapes,
  },
  {
    name: 'extrusions',
    what: 'bevelled extrusions',
    count: 50,
    defaults: { warmUp: 3, frames: 5 },
    likeness: roughSilhouette,
    cases: reshapes,
  },
  {
    name: 'fog',
    what: 'boxes under fog and a clip',
    count: 2000,
    cases: [drawnOrbit, timed('thicken', 'The fog thickens'), timed('cut', 'The clip moves')],
  },
  {
    name: 'caps',
    what: 'rings under a clip with a cap',
    count: 50,
    likeness: roughSilhouette,
    cases: [orbit, drawn('cut', 'The clip moves')],
  },
  effect('outline', 'an outline'),
  effect('depth-of-field', 'depth of field'),
  // three has no pass for this on WebGL.
  effect('ambient-occlusion', 'ambient occlusion', { hasPeer: false }),
];
