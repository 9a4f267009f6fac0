// X3DOM, with `setFieldValue` where the others set a property.
import { x3dBox, x3dOrientation, x3dScene } from '../support/peer-markup.js';
import * as layout from './layout.js';

const { count, size, homeX, homeY, lens } = layout;
const { SFVec3f } = window.x3dom.fields;

const boxMarkup = ({ position, scale, color }) =>
  `<transform translation="${position.join(' ')}" scale="${scale} ${scale} ${scale}">${x3dBox(color)}</transform>`;

// It reads the markup when the page has loaded, which is next.
const startedAt = layout.mount(
  x3dScene(size, lens, `<transform id="group">${layout.allBoxes().map(boxMarkup).join('')}</transform>`),
);
const camera = document.querySelector('viewpoint');
const group = document.getElementById('group');
const boxes = [...group.children];

const actions = {
  moveAll(frame) {
    const shift = layout.shiftAt(frame);
    for (let index = 0; index < count; index++)
      boxes[index].setFieldValue('translation', new SFVec3f(homeX[index] + shift, homeY[index], 0));
  },
  moveAllByAttribute: (frame) => layout.setPositions(boxes, 'translation', frame),
  moveOne: (frame) => boxes[0].setFieldValue('translation', new SFVec3f(...layout.loneBoxAt(frame))),
  orbit(frame) {
    const eye = layout.cameraAt(frame);
    camera.setAttribute('position', eye.join(' '));
    camera.setAttribute('orientation', x3dOrientation(eye));
  },
  turnGroup: (frame) => group.setAttribute('rotation', `0 0 1 ${(layout.turnAt(frame) * Math.PI) / 180}`),
  replaceOne(frame) {
    const { index, ...box } = layout.replacementAt(frame);
    boxes[index].remove();
    group.insertAdjacentHTML('beforeend', boxMarkup(box));
    boxes[index] = group.lastElementChild;
  },
  hideOne: (frame) => boxes[0].setAttribute('render', !layout.isHiddenAt(frame)),
};

bench.enter({ actions, startedAt });
