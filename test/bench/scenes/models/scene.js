import { silhouette } from '../../likeness.js';
import { SCRIPT_FETCHED } from '../../script-size.js';
import { bundledScript, contender, glElements, modelViewer, three } from '../libraries.js';
import { ourWays, variantOf } from '../wide/ways.js';
import { modelFile } from './files.js';
import { lens, modelUrl } from './layout.js';

const FROM_URL = 'URL to first picture, ms';
const COLD_PAGE = 'Cold page to first picture, ms';

const common = {
  likeness: silhouette,
  cases: [{ picture: 'the model' }],
  routes(settings) {
    const file = modelFile(settings);
    // Sent in one piece, it has a Content-Length, as a static file does.
    return { [modelUrl(settings)]: (request, response) => response.end(file) };
  },
};

const triangles = (count) => `${count.toLocaleString('en')} triangles`;

const plainFormat = (name, what, file, lead) => ({
  ...common,
  name,
  title: ({ count }) => `${what} of ${triangles(count)}`,
  defaults: { file, count: 1_000_000, size: 256, rounds: lead ? 2 : 1 },
  firstPictureLabel: FROM_URL,
  cases: [{ action: 'load', timesItself: true }, ...common.cases],
  contenders: [
    ...ourWays('models/subject.js', { isExtra: true }),
    contender({ ...three, tag: '' }, bundledScript('models/three.js'), { isReference: true }),
  ],
  targets: [
    {
      name: ({ count }) => `${what} of ${triangles(count)}, to the first picture`,
      figure: FROM_URL,
      peer: 'three',
      lead,
    },
  ],
});

// Both keep their own default light, and smooth their edges.
const ourViewer = (settings) => `<gl-canvas width="${settings.size}" height="${settings.size}">
    <gl-camera position="0 0 ${lens.distance}" fov="${lens.fov}" controls></gl-camera>
    <gl-model src="${modelUrl(settings)}"></gl-model>
  </gl-canvas>
  <script>bench.enter({ actions: {}, drawn: document.querySelector('gl-canvas').drawn() });</script>`;

const theirViewer = (settings) => `<style>model-viewer::part(default-progress-bar) { display: none }</style>
  <model-viewer src="${modelUrl(settings)}" camera-controls interaction-prompt="none"
    style="width: ${settings.size}px; height: ${settings.size}px"
    camera-target="0m 0m 0m" camera-orbit="0deg 90deg ${lens.distance}m" max-camera-orbit="auto auto ${lens.distance}m"
    field-of-view="${lens.fov}deg" max-field-of-view="${lens.fov}deg"></model-viewer>
  <script>
    // This comes once the model and its light are ready. Its "load" waits two frames more.
    const ready = (resolve) => document.querySelector('model-viewer').addEventListener('before-render', resolve);
    bench.enter({ actions: {}, drawn: new Promise(ready).then(() => new Promise(requestAnimationFrame)) });
  </script>`;

const viewer = (name, what, defaults) => ({
  ...common,
  name,
  title: ({ count, textureSize }) =>
    `${what} on a cold page: ${triangles(count)} and three ${textureSize}² maps`,
  defaults: { file: 'binary.glb', size: 512, rounds: 3, ...defaults },
  firstPictureLabel: COLD_PAGE,
  measuresScript: true,
  contenders: [
    contender(glElements, ourViewer, { way: 'attributes' }),
    contender(modelViewer, theirViewer, { isReference: true, maxRounds: 1 }),
  ],
  targets: [
    { name: `${what}, cold page`, figure: COLD_PAGE, peer: 'model-viewer', lead: 2 },
    { name: 'Script fetched for it', figure: SCRIPT_FETCHED, atMost: 100 },
  ],
});

const plainFormats = [
  plainFormat('obj', 'An OBJ', 'text.obj', 2),
  plainFormat('stl', 'A binary STL', 'binary.stl'),
  plainFormat('stl', 'A text STL', 'text.stl', 2),
  plainFormat('ply', 'A binary PLY', 'binary.ply'),
  plainFormat('ply', 'A text PLY', 'text.ply', 2),
];

export const models = [
  viewer('glb', 'A small GLB', { count: 5000, textureSize: 256 }),
  viewer('glb', 'A large GLB', { count: 500_000, textureSize: 2048 }),
  ...plainFormats,
  ...plainFormats.map((scene) => variantOf(scene, { count: 5000, rounds: 3 })),
];
