import { silhouette } from '../../likeness.js';
import { bundledScript, contender, three, threeMeshBvh } from '../libraries.js';
import { ourWays, variantOf } from '../wide/ways.js';

const ours = ourWays('pick/subject.js', { isExtra: true });
const peer = (library, name) =>
  contender(library, bundledScript('pick/three.js'), { name, isReference: true });

const FIRST_PICK = 'First pick, with any build, ms';
const LATER_PICKS = 'Later picks, mean, ms';

const counted =
  (before, after) =>
  ({ count }) =>
    `${before} ${count.toLocaleString('en')} ${after}`;

const common = { firstPictureLabel: 'Objects to first frame, ms', likeness: silhouette };

const pickMeshes = {
  ...common,
  name: 'pick',
  title: ({ count }) => `Picking among ${count.toLocaleString('en')} boxes, scattered in no order`,
  defaults: { subject: 'meshes', count: 10_000, size: 256, rounds: 2, frames: 15 },
  contenders: [...ours, peer(three, `${three.name} Raycaster`)],
  cases: [{ action: 'pick', timesItself: true, picture: 'what was picked' }],
  targets: [{ name: counted('A pick among', 'meshes'), figure: LATER_PICKS, peer: 'three', lead: 2 }],
};

const pickTriangles = {
  ...pickMeshes,
  title: ({ count }) => `Picking on one mesh of ${count.toLocaleString('en')} triangles`,
  defaults: { ...pickMeshes.defaults, subject: 'triangles', count: 1_000_000, rounds: 1 },
  contenders: [...ours, peer(threeMeshBvh, threeMeshBvh.name)],
  targets: [
    { name: counted('First pick on', 'triangles'), figure: FIRST_PICK, peer: 'three-mesh-bvh', lead: 1 },
    { name: counted('Later picks on', 'triangles'), figure: LATER_PICKS, atMost: 0.1 },
  ],
};

export const picks = [
  pickMeshes,
  pickTriangles,
  variantOf(pickMeshes, { count: 200 }),
  variantOf(pickTriangles, { count: 5000 }),
];
