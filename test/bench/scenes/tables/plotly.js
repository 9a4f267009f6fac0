// plotly.js reads no CSV, so d3-dsv does, as in its own examples.
import { csvParse } from 'd3-dsv';
import { timeLoad } from '../models/layout.js';
import { MARKER_SIZE, TABLE_URL } from './layout.js';

const { size } = bench.settings;
const { startedAt, actions, stop } = timeLoad();

async function show() {
  const [x, y, z, color] = [[], [], [], []];
  csvParse(await (await fetch(TABLE_URL)).text(), (row) => {
    x.push(+row.x);
    y.push(+row.y);
    z.push(+row.z);
    color.push(+row.value);
  });
  stop();
  const marker = { size: MARKER_SIZE / 2, color, colorscale: 'Viridis', showscale: true };
  await window.Plotly.newPlot(
    document.body.appendChild(document.createElement('div')),
    [{ type: 'scatter3d', mode: 'markers', x, y, z, marker }],
    { width: size, height: size, margin: { l: 0, r: 0, t: 0, b: 0 } },
    { displayModeBar: false, plotGlPixelRatio: 1 },
  );
}

bench.enter({ actions, startedAt, drawn: show() });
