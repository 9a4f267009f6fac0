import { silhouette } from '../../likeness.js';
import { LONGEST_TASK } from '../../tasks.js';
import { contender, glElements } from '../libraries.js';
import { bare, interleaved, manyMeshes, skinned, textured } from './glb-files.js';
import { obj, ply, stl, threeMf, zip } from './plain-files.js';

/** The file of the scene that is running. The server keeps its routes, and must not keep every file. */
let file;

const viewer = (url) => (settings) =>
  `<gl-canvas width="${settings.size}" height="${settings.size}" antialias="off" paused>
    <gl-camera controls></gl-camera><gl-model src="${url}" animation="*"></gl-model>
  </gl-canvas>
  <script>bench.enter({ actions: {}, drawn: document.querySelector('gl-canvas').drawn() });</script>`;

const bigFile = (what, ending, write) => ({
  name: 'big',
  title: ({ count }) => `${what}, of ${count} MB`,
  defaults: { count: 100, size: 128, rounds: 1 },
  firstPictureLabel: 'Cold page to first picture, ms',
  likeness: silhouette,
  measuresTasks: true,
  cases: [{ picture: 'the model' }],
  routes({ count }) {
    file = write(1e6 * count);
    return { [`/big.${ending}`]: (request, response) => response.end(file) };
  },
  contenders: [contender(glElements, viewer(`/big.${ending}`))],
  targets: [{ name: `${what}: the longest task`, figure: LONGEST_TASK, atMost: 50 }],
});

export const big = [
  bigFile('An interleaved GLB', 'glb', interleaved),
  bigFile('A GLB with no normals or indices', 'glb', bare),
  bigFile('A GLB with many small meshes', 'glb', manyMeshes),
  bigFile('A GLB with large textures', 'glb', textured),
  bigFile('A skinned GLB', 'glb', skinned),
  bigFile('An OBJ', 'obj', obj),
  bigFile('A binary STL', 'stl', stl),
  bigFile('A binary PLY', 'ply', ply),
  bigFile('A zipped STL', 'zip', zip),
  bigFile('A 3MF', '3mf', threeMf),
];
