// d3-dsv's row function writes each row's numbers out, so that no array of objects is kept.
import { csvParse } from 'd3-dsv';
import { BufferGeometry, Float32BufferAttribute, Points, PointsMaterial, Scene } from 'three';
import { timeLoad } from '../models/layout.js';
import { createView } from '../support/three-view.js';
import { lens, TABLE_URL } from './layout.js';

const { startedAt, actions, stop } = timeLoad();

async function show() {
  const loading = fetch(TABLE_URL).then((response) => response.text());
  const { renderer, camera } = createView(bench.settings.size, lens);
  const numbers = [];
  csvParse(await loading, ({ x, y, z }) => void numbers.push(+x, +y, +z));
  const geometry = new BufferGeometry().setAttribute('position', new Float32BufferAttribute(numbers, 3));
  stop();
  const material = new PointsMaterial({ color: 'teal', size: 1, sizeAttenuation: false });
  requestAnimationFrame(() => renderer.render(new Scene().add(new Points(geometry, material)), camera));
}

bench.enter({ actions, startedAt, drawn: show() });
