import { silhouette } from '../../likeness.js';
import { SCRIPT_FETCHED } from '../../script-size.js';
import { aFrame, bundledScript, contender, glElements, rawWebGL, three, x3dom } from '../libraries.js';
import { aFrameScene, x3dBox, x3dScene } from '../support/peer-markup.js';
import { bundleCore, CORE_URL } from './core-bundle.js';
import { color, lens } from './layout.js';

const FIRST_PICTURE = 'Cold page to first picture, ms';

const markup = ({ size }) => `<gl-canvas width="${size}" height="${size}" antialias="off">
    <gl-camera position="${lens.position.join(' ')}" fov="${lens.fov}"></gl-camera>
    <gl-mesh shape="box" color="${color}"></gl-mesh>
  </gl-canvas>`;

const entering = (drawn) => `bench.enter({ actions: {}, drawn: ${drawn} });`;
const enter = (drawn) => `<script>${entering(drawn)}</script>`;
const OURS_DRAWN = `document.querySelector('gl-canvas').drawn()`;

export const cube = {
  name: 'cube',
  title: ({ size }) => `One lit cube on a cold page, ${size}²`,
  defaults: { size: 256, rounds: 3 },
  firstPictureLabel: FIRST_PICTURE,
  measuresScript: true,
  routes: bundleCore,
  likeness: silhouette,
  contenders: [
    contender(glElements, (settings) => markup(settings) + enter(OURS_DRAWN), { way: 'attributes' }),
    {
      id: 'core',
      way: 'attributes',
      name: 'gl-elements/core, bundled',
      html: (settings) =>
        `${markup(settings)}<script type="module">import '${CORE_URL}'; ${entering(OURS_DRAWN)}</script>`,
      maxRounds: 1,
    },
    contender(rawWebGL, bundledScript('cube/raw.js'), { isExtra: true }),
    contender(three, bundledScript('cube/three.js'), { name: `${three.name}, bundled`, isReference: true }),
    contender(aFrame, ({ size }) => aFrameScene(size, lens, `<a-box color="${color}"></a-box>`) + enter()),
    contender(x3dom, ({ size }) => x3dScene(size, lens, x3dBox(color)) + enter(), { isExtra: true }),
  ],
  cases: [{ picture: 'the cube' }],
  targets: [
    { name: 'One lit cube, cold page', figure: FIRST_PICTURE, peer: 'three' },
    { name: 'One lit cube, cold page', figure: FIRST_PICTURE, peer: 'aframe' },
    { name: 'Script fetched for that cube', figure: SCRIPT_FETCHED },
    { name: 'Script for a cube with `gl-elements/core`', figure: SCRIPT_FETCHED, ours: 'core', atMost: 28 },
  ],
};
