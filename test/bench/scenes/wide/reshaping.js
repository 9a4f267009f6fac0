// Meshes whose geometry is made again from its parameters. `shapeAt(index, frame)` gives ours, as properties.
import { addMesh, fitting, lens, scatter, standard } from './cloud.js';
import { canvasNode, node } from './tree.js';

const items = scatter(() => ({ scale: 1.5 * fitting }));

const actionsOf = (reshape) => ({
  reshapeOne: (frame) => reshape(0, -frame),
  reshapeAll: (frame) => items.forEach((_, index) => reshape(index, frame)),
});

export function reshapedElements(set, shapeAt) {
  const meshes = items.map((item, index) => node('gl-mesh', { ...item, ...shapeAt(index, 0) }));
  function reshape(index, frame) {
    for (const [name, value] of Object.entries(shapeAt(index, frame)))
      if (name !== 'shape') set(meshes[index], name, value);
  }
  return { tree: canvasNode([node('gl-camera', { ...lens }), ...meshes]), actions: actionsOf(reshape) };
}

export function reshapedThree(THREE, scene, geometryAt) {
  const meshes = items.map((item, index) =>
    addMesh(THREE, scene, geometryAt(index, 0), standard(THREE, item, { side: THREE.DoubleSide }), item),
  );
  return actionsOf((index, frame) => {
    meshes[index].geometry.dispose();
    meshes[index].geometry = geometryAt(index, frame);
  });
}
