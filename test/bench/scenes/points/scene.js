import { silhouette } from '../../likeness.js';
import { bundledScript, contender, glElements, rawWebGL, react } from '../libraries.js';

const ours = (way) =>
  `<script type="module">import { ${way} } from '/test/bench/scenes/points/gl-elements.js'; ${way}();</script>`;

const cases = [
  { action: 'replaceAll', label: 'All replaced', picture: 'all replaced' },
  { action: 'replaceRun', label: '1% replaced', picture: '1% replaced' },
];

export const points = {
  name: 'points',
  title: ({ count, size }) => `${count.toLocaleString('en')} points in a typed array, ${size}²`,
  // An odd number of frames in all, so that each case ends on other points than it began with.
  defaults: { count: 1_000_000, size: 128, rounds: 2, frames: 3 },
  firstPictureLabel: 'Array to first frame, ms',
  likeness: silhouette,
  contenders: [
    contender(glElements, ours('byBuffer'), { name: 'gl-elements by `<gl-buffer>`' }),
    contender(glElements, ours('byVertices'), {
      id: 'vertices',
      name: 'by `vertices`',
      maxRounds: 1,
      isExtra: true,
    }),
    contender(react, bundledScript('points/react.js'), {
      name: 'by React',
      way: 'react',
      maxRounds: 1,
      isExtra: true,
    }),
    contender(rawWebGL, bundledScript('points/raw.js'), { isReference: true }),
  ],
  cases,
  targets: cases.flatMap(({ label }) =>
    ['JavaScript', 'whole frame'].map((part) => ({
      name: `1M points: ${label.toLowerCase()}, ${part}`,
      figure: `${label}: ${part}, ms`,
      peer: 'raw',
      within: part === 'JavaScript' ? undefined : 1.2,
    })),
  ),
};
