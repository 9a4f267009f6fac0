import * as layout from './layout.js';

const { count, size, homeX, homeY, lens } = layout;

function boxMarkup({ position, scale, color }) {
  return `<gl-mesh shape="box" position="${position.join(' ')}" scale="${scale}" color="${color}"></gl-mesh>`;
}

const startedAt = layout.mount(`<gl-canvas width="${size}" height="${size}" antialias="off">
    <gl-camera position="${lens.position.join(' ')}" fov="${lens.fov}" near="${lens.near}" far="${lens.far}"></gl-camera>
    ${layout.shadows ? `<gl-light position="${layout.sunAt.join(' ')}" intensity="2" shadows></gl-light><gl-light type="ambient"></gl-light>` : ''}
    <gl-group>${layout.allBoxes().map(boxMarkup).join('')}</gl-group>
  </gl-canvas>`);
const camera = document.querySelector('gl-camera');
const group = document.querySelector('gl-group');
const boxes = [...group.children];

function add({ index, ...properties }) {
  boxes[index] = Object.assign(document.createElement('gl-mesh'), { shape: 'box' }, properties);
  group.append(boxes[index]);
}

const actions = {
  moveAll(frame) {
    const shift = layout.shiftAt(frame);
    // Vectors are copied on assignment, so one array serves all.
    const position = [0, 0, 0];
    for (let index = 0; index < count; index++) {
      position[0] = homeX[index] + shift;
      position[1] = homeY[index];
      boxes[index].position = position;
    }
  },
  moveAllByAttribute: (frame) => layout.setPositions(boxes, 'position', frame),
  moveOne(frame) {
    boxes[0].position = layout.loneBoxAt(frame);
  },
  orbit(frame) {
    camera.position = layout.cameraAt(frame);
  },
  turnGroup(frame) {
    group.rotation = [0, 0, layout.turnAt(frame)];
  },
  replaceOne(frame) {
    const box = layout.replacementAt(frame);
    boxes[box.index].remove();
    add(box);
  },
  removeOne: (frame) => boxes[layout.removalAt(frame)].remove(),
  addOne: (frame) => add(layout.additionAt(frame)),
  hideOne(frame) {
    boxes[0].hidden = layout.isHiddenAt(frame);
  },
};

bench.enter({ actions, startedAt, drawn: document.querySelector('gl-canvas').drawn() });
