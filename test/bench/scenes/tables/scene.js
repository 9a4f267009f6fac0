import { silhouette } from '../../likeness.js';
import { bundledScript, contender, glElements, plotly, threeWithDsv } from '../libraries.js';
import { random } from '../support/random.js';
import { TABLE_URL } from './layout.js';

const FROM_URL = 'URL to first picture, ms';

/** A thin ring, so that a misread number fails the picture check, with six decimals as most programs write. */
function tableFile({ count, hasValue }) {
  const rows = Array.from({ length: count }, () => {
    const [angle, reach] = [2 * Math.PI * random(), 1 + 0.2 * random()];
    const place = [reach * Math.cos(angle), reach * Math.sin(angle), 0.2 * random()];
    return [...place, ...(hasValue ? [angle] : [])].map((number) => number.toFixed(6)).join();
  });
  return Buffer.from(`x,y,z${hasValue ? ',value' : ''}\n${rows.join('\n')}\n`);
}

const common = {
  firstPictureLabel: FROM_URL,
  likeness: silhouette,
  cases: [{ action: 'load', timesItself: true }, { picture: 'the points' }],
  routes(settings) {
    const file = tableFile(settings);
    return { [TABLE_URL]: (request, response) => response.end(file) };
  },
};

const rows = (count) => `A CSV file of ${count.toLocaleString('en')} rows`;
const ours = contender(glElements, bundledScript('tables/gl-elements.js'));

export const table = {
  ...common,
  name: 'table',
  title: ({ count, size }) => `${rows(count)}, as points, ${size}²`,
  defaults: { count: 1_000_000, size: 256, rounds: 3 },
  contenders: [ours, contender(threeWithDsv, bundledScript('tables/three.js'), { isReference: true })],
  targets: [{ name: '1M rows, to the first picture', figure: FROM_URL, peer: 'three', lead: 2 }],
};

export const scatter = {
  ...common,
  name: 'scatter',
  title: ({ count, size }) => `${rows(count)}, as a scatter plot with axes and a colour bar, ${size}²`,
  defaults: { count: 100_000, size: 512, rounds: 3, hasValue: true },
  // Each lays out its own figure.
  contenders: [
    { ...ours, isReference: true },
    contender(plotly, bundledScript('tables/plotly.js'), { mayDiffer: true }),
  ],
  targets: [{ name: '100,000 rows, to a figure', figure: FROM_URL, peer: 'plotly', lead: 3 }],
};
