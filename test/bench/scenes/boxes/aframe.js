// A-Frame as its guide to performance advises: moves go to `object3D`, around `setAttribute`.
import { aFrameRotation, aFrameScene } from '../support/peer-markup.js';
import * as layout from './layout.js';

const { count, size, homeX, homeY, lens } = layout;

const boxMarkup = ({ position, scale, color }) =>
  `<a-box position="${position.join(' ')}" scale="${scale} ${scale} ${scale}" color="${color}"></a-box>`;

const startedAt = layout.mount(
  aFrameScene(size, lens, `<a-entity id="group">${layout.allBoxes().map(boxMarkup).join('')}</a-entity>`),
);
const camera = document.querySelector('[camera]');
const group = document.getElementById('group');
const boxes = [...group.children];

const actions = {
  moveAll(frame) {
    const shift = layout.shiftAt(frame);
    for (let index = 0; index < count; index++)
      boxes[index].object3D.position.set(homeX[index] + shift, homeY[index], 0);
  },
  moveAllByAttribute: (frame) => layout.setPositions(boxes, 'position', frame),
  moveOne: (frame) => boxes[0].object3D.position.fromArray(layout.loneBoxAt(frame)),
  orbit(frame) {
    const eye = layout.cameraAt(frame);
    camera.object3D.position.fromArray(eye);
    camera.setAttribute('rotation', aFrameRotation(eye));
  },
  turnGroup: (frame) => (group.object3D.rotation.z = (layout.turnAt(frame) * Math.PI) / 180),
  replaceOne(frame) {
    const { index, ...box } = layout.replacementAt(frame);
    boxes[index].remove();
    group.insertAdjacentHTML('beforeend', boxMarkup(box));
    boxes[index] = group.lastElementChild;
  },
  hideOne: (frame) => (boxes[0].object3D.visible = !layout.isHiddenAt(frame)),
};

const drawn = new Promise((resolve) =>
  document.querySelector('a-scene').addEventListener('renderstart', resolve),
);
bench.enter({ actions, startedAt, drawn });
