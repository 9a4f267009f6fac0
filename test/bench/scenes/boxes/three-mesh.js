// three.js as most people write it: a Mesh and a material for each box, with one geometry.
import * as THREE from 'three';
import * as layout from './layout.js';
import { enterWithThree } from './three-stage.js';

const { count, homeX, homeY } = layout;

enterWithThree((group) => {
  const geometry = new THREE.BoxGeometry();

  function addBox({ position, scale, color }) {
    const box = new THREE.Mesh(geometry, new THREE.MeshStandardMaterial({ color, roughness: 0.6 }));
    box.position.fromArray(position);
    box.scale.setScalar(scale);
    box.castShadow = box.receiveShadow = !!layout.shadows;
    group.add(box);
    return box;
  }

  const boxes = Array.from({ length: count }, (_, index) => addBox(layout.boxAt(index)));

  return {
    moveAll(frame) {
      const shift = layout.shiftAt(frame);
      for (let index = 0; index < count; index++)
        boxes[index].position.set(homeX[index] + shift, homeY[index], 0);
    },
    moveOne(frame) {
      boxes[0].position.fromArray(layout.loneBoxAt(frame));
    },
    replaceOne(frame) {
      const { index, ...box } = layout.replacementAt(frame);
      boxes[index].removeFromParent();
      boxes[index].material.dispose();
      boxes[index] = addBox(box);
    },
    hideOne: (frame) => (boxes[0].visible = !layout.isHiddenAt(frame)),
  };
});
