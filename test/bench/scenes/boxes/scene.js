import { silhouette } from '../../likeness.js';
import { JS_HEAP } from '../../memory.js';
import {
  aFrame,
  babylon,
  bundledScript,
  contender,
  glElements,
  moduleScript,
  playCanvas,
  rawWebGL,
  react,
  three,
  x3dom,
} from '../libraries.js';

const MOUNT = 'Markup (or objects) to first frame, ms';
const countOf = (count) => count.toLocaleString('en');

const ours = contender(glElements, moduleScript('boxes/gl-elements.js'));
const raw = contender(rawWebGL, bundledScript('boxes/raw.js'));
const threeMesh = contender(three, bundledScript('boxes/three-mesh.js'), {
  name: `${three.name} Mesh`,
  isReference: true,
  caseRounds: 1,
});
const threeInstanced = contender(three, bundledScript('boxes/three-instanced.js'), {
  id: 'instanced',
  name: `${three.name} InstancedMesh`,
});
const once = (entry) => ({ ...entry, maxRounds: 1 });

const extra = (entry) => ({ ...once(entry), isExtra: true });

// The rasteriser takes as long whatever has changed, so two cases time it and the others are dry.
const moveAll = { action: 'moveAll', label: 'All move', picture: 'all moved' };
const orbit = { action: 'orbit', label: 'Camera orbits', picture: 'camera moved' };
const dry = (action, label, picture) => ({ action, label, picture, isDry: true });
// Not all take part, so this ends where the case before did, and the next starts level.
const moveAllByAttribute = dry('moveAllByAttribute', 'All move by `setAttribute`');
const moveOne = dry('moveOne', 'One moves', 'one moved');
const turnGroup = dry('turnGroup', 'Parent group turns', 'group turned');
const replaceOne = dry('replaceOne', 'One removed and one added', 'boxes replaced');
const hideOne = dry('hideOne', 'One hidden or shown', 'one hidden');
const removeOne = dry('removeOne', 'One removed');
const addOne = dry('addOne', 'One added');

const named =
  (label) =>
  ({ count }) =>
    `${countOf(count)} boxes: ${label[0].toLowerCase()}${label.slice(1)}`;

const row = ({ label }, part, more) => ({
  name: named(`${label}, ${part}`),
  figure: `${label}: ${part}, ms`,
  ...more,
});

const mountRow = (more) => ({ name: named('markup to first frame'), figure: MOUNT, ...more });

export const boxes = {
  name: 'boxes',
  title: ({ count, size }) => `${countOf(count)} lit boxes of differing colours, ${size}², no antialiasing`,
  defaults: { count: 10_000, size: 256, rounds: 5, caseRounds: 2, frames: 8 },
  firstPictureLabel: MOUNT,
  measuresHeap: true,
  likeness: silhouette,
  contenders: [
    ours,
    once(contender(react, bundledScript('boxes/react.js'), { way: 'react' })),
    once(raw),
    threeMesh,
    { ...threeInstanced, maxRounds: 3 },
    contender(babylon, bundledScript('boxes/babylon.js'), { name: `${babylon.name} instances` }),
    once(contender(playCanvas, moduleScript('boxes/playcanvas.js'))),
    once(contender(aFrame, moduleScript('boxes/aframe.js'))),
    extra(contender(x3dom, moduleScript('boxes/x3dom.js'))),
  ],
  cases: [moveAll, moveAllByAttribute, moveOne, orbit, turnGroup, replaceOne, hideOne],
  targets: [
    row(moveAll, 'JavaScript', { peer: 'babylon', lead: 6 }),
    row(moveAll, 'JavaScript', { peer: 'instanced', within: 2 }),
    ...[moveAll, orbit].flatMap((testCase) => [
      row(testCase, 'whole frame', { peer: 'babylon', lead: 1 }),
      row(testCase, 'whole frame', { peer: 'instanced', within: 1.05 }),
    ]),
    mountRow({ peer: 'babylon', lead: 1.2 }),
    mountRow({ peer: 'three', lead: 1.1 }),
    mountRow({ peer: 'instanced' }),
    row(moveAllByAttribute, 'JavaScript', { peer: 'aframe' }),
    ...[moveOne, orbit, replaceOne, hideOne].map((each) => row(each, 'JavaScript', { peer: 'babylon' })),
    { name: named('heap'), figure: JS_HEAP, peer: 'babylon' },
  ],
};

export const shadows = {
  ...boxes,
  name: 'shadows',
  title: (settings) => `${boxes.title(settings)}, casting shadows from one light`,
  defaults: { ...boxes.defaults, rounds: 1, frames: 5, shadows: true },
  measuresHeap: false,
  contenders: [ours, threeMesh],
  cases: [{ ...moveAll, isDry: true }, orbit],
  targets: [
    { ...row(moveAll, 'JavaScript', { peer: 'three' }), name: named('all move with shadows, JavaScript') },
  ],
};

function atCount(count, isExtra) {
  const shared = { settings: { count }, isExtra };
  return [
    { ...ours, ...shared, id: `ours-${count}`, name: `${countOf(count)} boxes` },
    {
      ...once(raw),
      ...shared,
      id: `raw-${count}`,
      name: `${raw.name}, ${countOf(count)}`,
      isReference: true,
    },
  ];
}
const counts = [atCount(500), atCount(30_000), atCount(100_000, true)];

const flatRow = ({ label }, within) => ({
  name: `${label} among 30,000, JavaScript`,
  figure: `${label}: JavaScript, ms`,
  ours: 'ours-30000',
  peer: 'ours-500',
  within,
});

export const scaling = {
  name: 'scaling',
  title: () => 'Few and many boxes, with nothing rasterised in the timed frames',
  defaults: { size: 256, rounds: 2, frames: 16 },
  firstPictureLabel: MOUNT,
  likeness: silhouette,
  contenders: [0, 1].flatMap((side) => counts.map((pair) => pair[side])),
  cases: [
    ...[moveAll, moveOne, orbit, turnGroup, replaceOne, removeOne, addOne].map(({ action, label }) =>
      dry(action, label),
    ),
    hideOne,
  ],
  targets: [
    ...[addOne, removeOne, hideOne].map((testCase) => flatRow(testCase, 2)),
    ...[moveOne, orbit].map((testCase) => flatRow(testCase)),
  ],
};

export const garbage = {
  name: 'garbage',
  title: ({ count }) => `Garbage in a steady frame of ${countOf(count)} boxes`,
  // Code that has not been optimised yet allocates its fractions.
  defaults: { count: 10_000, size: 256, rounds: 1, warmUp: 120, frames: 30 },
  firstPictureLabel: MOUNT,
  likeness: silhouette,
  contenders: [ours, { ...raw, isReference: true }, extra(threeInstanced)],
  cases: [
    ...[moveAll, orbit].map(({ action, label }) => ({ action, label, measuresGarbage: true })),
    { action: 'orbit', picture: 'after all changes' },
  ],
  // Raw WebGL2 shows what the page and the measuring leave.
  targets: [moveAll, orbit].map(({ label }) => ({
    name: named(`${label}, garbage`),
    figure: `${label}: garbage, kB a frame`,
    peer: 'raw',
  })),
};
