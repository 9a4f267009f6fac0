// Three pages as a visitor first gets them on a phone's network.
import { silhouette } from '../../likeness.js';
import { cube } from '../cube/scene.js';
import { bundledScript, contender, glElements, modelViewer, three } from '../libraries.js';
import { shader } from '../shaders/scene.js';
import { GZIPPED, gzipped, gzippedRoutes } from './gzipped.js';
import { modelFile, modelLens, modelName } from './model.js';

const FIRST_PICTURE = 'Navigation to first picture, ms';
const MODEL = '/model.glb';

/** In bytes a second, and milliseconds for each round trip. */
const network = { download: 1.6e6 / 8, upload: 0.75e6 / 8, latency: 150 };

const withPreset = (ours, preset) => ({
  id: 'preset',
  name: `the ${preset} preset`,
  html: (settings) => ours.html(settings).replace('gl-elements.min', `gl-elements.${preset}.min`),
});

/** `leads` has the target against each peer, which holds for the default script and for the preset. */
function page({ name, what, preset, contenders: [ours, ...peers], leads, defaults, files, ...rest }) {
  const contenders = [ours, withPreset(ours, preset), ...peers].map(gzipped);
  return {
    ...rest,
    name: `network-${name}`,
    title: ({ size }) => `${what} at 1.6 Mbit/s, with 150 ms round trips and gzip, ${size}²`,
    defaults: { size: 256, rounds: 3, ...defaults },
    firstPictureLabel: FIRST_PICTURE,
    measuresScript: true,
    network,
    routes: (settings) => gzippedRoutes(contenders.map(({ html }) => html(settings)).join(), files),
    contenders,
    targets: Object.entries(leads).flatMap(([peer, lead]) => {
      const target = { figure: FIRST_PICTURE, peer, ...(lead < 1 ? { within: 1 / lead } : { lead }) };
      return [
        { ...target, name: `${what}, slow network` },
        { ...target, name: `The same with the ${preset} preset`, ours: 'preset' },
      ];
    }),
  };
}

const from = (scene, id, more) => ({ ...scene.contenders.find((other) => other.id === id), ...more });

const ourViewer = ({ size, lens }) => `<gl-canvas width="${size}" height="${size}" antialias="off">
    <gl-camera position="${lens.position.join(' ')}" target="${lens.target.join(' ')}" fov="${lens.fov}" controls></gl-camera>
    <gl-model src="${MODEL}"></gl-model>
  </gl-canvas>
  <script>bench.enter({ actions: {}, drawn: document.querySelector('gl-canvas').drawn() });</script>`;

const theirViewer = ({
  size,
  lens,
}) => `<style>model-viewer::part(default-progress-bar) { display: none }</style>
  <model-viewer src="${MODEL}" camera-controls interaction-prompt="none" style="width: ${size}px; height: ${size}px"
    camera-target="${lens.target.join('m ')}m" camera-orbit="0deg 90deg ${lens.distance}m"
    min-camera-orbit="auto auto 0m" max-camera-orbit="auto auto ${lens.distance}m"
    field-of-view="${lens.fov}deg" max-field-of-view="${lens.fov}deg"></model-viewer>
  <script>
    const ready = (resolve) => document.querySelector('model-viewer').addEventListener('before-render', resolve);
    bench.enter({ actions: {}, drawn: new Promise(ready).then(() => new Promise(requestAnimationFrame)) });
  </script>`;

export const slowNetwork = [
  page({
    name: 'cube',
    what: 'A lit cube',
    preset: 'mesh',
    contenders: [from(cube, 'ours'), from(cube, 'three'), from(cube, 'aframe', { maxRounds: 2 })],
    leads: { three: 1.6, aframe: 3 },
    likeness: cube.likeness,
    cases: cube.cases,
  }),
  page({
    name: 'model',
    what: `${modelName}, with controls`,
    preset: 'viewer',
    contenders: [
      contender(glElements, ourViewer),
      contender({ ...three, tag: '' }, bundledScript('network/three.js'), {
        name: `${three.name}, bundled`,
        isReference: true,
      }),
      contender(modelViewer, theirViewer, { maxRounds: 2 }),
    ],
    leads: { three: 1.3, 'model-viewer': 3.5 },
    defaults: { size: 512, lens: modelLens(), url: GZIPPED + MODEL },
    files: { [MODEL]: modelFile },
    likeness: silhouette,
    cases: [{ picture: 'the model' }],
  }),
  page({
    name: 'shader',
    what: 'A full-canvas shader',
    preset: 'shader',
    contenders: [from(shader, 'ours'), from(shader, 'shader-doodle', { isReference: true })],
    leads: { 'shader-doodle': 0.8 },
    defaults: { size: 512 },
    likeness: shader.likeness,
    cases: shader.cases.filter(({ picture }) => picture),
  }),
];
