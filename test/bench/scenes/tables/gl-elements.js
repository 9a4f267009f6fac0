import { timeLoad } from '../models/layout.js';
import { lens, MARKER_SIZE, TABLE_URL } from './layout.js';

const { size, hasValue } = bench.settings;

const cloud = `<gl-camera position="${lens.position}" fov="${lens.fov}" near="${lens.near}" far="${lens.far}"></gl-camera>
  <gl-mesh mode="points" color="teal"><gl-buffer layout="position:3" src="${TABLE_URL}"></gl-buffer></gl-mesh>`;

const figure = `<gl-camera controls></gl-camera>
  <gl-axes>
    <gl-mesh mode="points" point-size="${MARKER_SIZE}" color-map="viridis">
      <gl-buffer layout="position:3 value:1" src="${TABLE_URL}"></gl-buffer>
    </gl-mesh>
  </gl-axes>`;

const { startedAt, actions, stop } = timeLoad();
document.addEventListener('gl-load', stop, { capture: true });
document.body.insertAdjacentHTML(
  'beforeend',
  `<gl-canvas width="${size}" height="${size}" antialias="off">${hasValue ? figure : cloud}</gl-canvas>`,
);
bench.enter({ actions, startedAt, drawn: document.querySelector('gl-canvas').drawn() });
