// gl-elements from React state, with memoised components. Each update is flushed, so that it is on the clock.
import { createElement as h, memo } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import * as layout from './layout.js';

const { count, size, homeX, homeY, lens } = layout;

const Box = memo(({ box: { position, scale, color, hidden } }) =>
  h('gl-mesh', { shape: 'box', position, scale, color, hidden }),
);

const Boxes = memo(({ boxes }) => boxes.map((box) => h(Box, { key: box.id, box })));

const App = ({ boxes, eye, turn }) =>
  h(
    'gl-canvas',
    { width: size, height: size, antialias: 'off' },
    h('gl-camera', { ...lens, position: eye }),
    h('gl-group', { rotation: `0 0 ${turn}` }, h(Boxes, { boxes })),
  );

let state = { boxes: layout.allBoxes().map((box, id) => ({ ...box, id })), eye: lens.position, turn: 0 };
const startedAt = performance.now();
const root = createRoot(document.body.appendChild(document.createElement('div')));

function setState(changes) {
  state = { ...state, ...changes };
  flushSync(() => root.render(h(App, state)));
}

const actions = {
  moveAll(frame) {
    const shift = layout.shiftAt(frame);
    setState({
      boxes: state.boxes.map((box, index) => ({ ...box, position: [homeX[index] + shift, homeY[index], 0] })),
    });
  },
  moveOne: (frame) =>
    setState({ boxes: state.boxes.with(0, { ...state.boxes[0], position: layout.loneBoxAt(frame) }) }),
  orbit: (frame) => setState({ eye: layout.cameraAt(frame) }),
  turnGroup: (frame) => setState({ turn: layout.turnAt(frame) }),
  replaceOne(frame) {
    const { index, ...box } = layout.replacementAt(frame);
    setState({ boxes: state.boxes.with(index, { ...box, id: count + frame }) });
  },
  hideOne: (frame) =>
    setState({ boxes: state.boxes.with(0, { ...state.boxes[0], hidden: layout.isHiddenAt(frame) }) }),
};

setState();
bench.enter({ actions, startedAt, drawn: document.querySelector('gl-canvas').drawn() });
