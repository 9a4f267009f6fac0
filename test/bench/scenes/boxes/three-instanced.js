// three.js tuned by hand: one InstancedMesh, which uploads only the instances that changed.
import * as THREE from 'three';
import * as layout from './layout.js';
import { enterWithThree } from './three-stage.js';

const { count, homeX, homeY } = layout;

enterWithThree((group) => {
  const material = new THREE.MeshStandardMaterial({ roughness: 0.6 });
  const boxes = new THREE.InstancedMesh(new THREE.BoxGeometry(), material, count);
  boxes.instanceMatrix.setUsage(THREE.DynamicDrawUsage);
  // Culling would need the bounds worked out again after every move.
  boxes.frustumCulled = false;
  group.add(boxes);

  const matrix = new THREE.Matrix4();
  const tint = new THREE.Color();

  function place(index, scale, x, y, z) {
    boxes.setMatrixAt(index, matrix.makeScale(scale, scale, scale).setPosition(x, y, z));
  }

  function setBox(index, { position, scale, color }) {
    place(index, scale, ...position);
    boxes.setColorAt(index, tint.set(color));
  }

  function uploadOne(attribute, index) {
    attribute.addUpdateRange(index * attribute.itemSize, attribute.itemSize);
    attribute.needsUpdate = true;
  }

  for (let index = 0; index < count; index++) setBox(index, layout.boxAt(index));

  return {
    moveAll(frame) {
      const shift = layout.shiftAt(frame);
      for (let index = 0; index < count; index++)
        place(index, layout.scaleOf(index), homeX[index] + shift, homeY[index], 0);
      boxes.instanceMatrix.needsUpdate = true;
    },
    moveOne(frame) {
      place(0, layout.scaleOf(0), ...layout.loneBoxAt(frame));
      uploadOne(boxes.instanceMatrix, 0);
    },
    replaceOne(frame) {
      const { index, ...box } = layout.replacementAt(frame);
      setBox(index, box);
      uploadOne(boxes.instanceMatrix, index);
      uploadOne(boxes.instanceColor, index);
    },
    hideOne(frame) {
      boxes.getMatrixAt(0, matrix);
      place(0, layout.isHiddenAt(frame) ? 0 : layout.scaleOf(0), ...matrix.elements.slice(12, 15));
      uploadOne(boxes.instanceMatrix, 0);
    },
  };
});
