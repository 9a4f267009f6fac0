// Scenes that each lean on one feature. A module in subjects/ holds our side of one and three's, and ours runs three
// times: by properties, by attributes and by React.
import { bundleUrl } from '../../bundles.js';
import { mostPixels, silhouette, solidSilhouette } from '../../likeness.js';
import { contender, glElements, react, three } from '../libraries.js';
import { SKINNED_MODEL_URL, skinnedModel } from '../support/skinned-model.js';

const MOUNT = 'Markup (or objects) to first frame, ms';

const page = (subject, way) => `<script type="module">
  import * as subject from '/test/bench/scenes/wide/subjects/${subject}.js';
  import { enter } from '${bundleUrl(`wide/by-${way}.js`)}';
  enter(subject);
</script>`;

/** Each timed case has a target, against three: its `lead` in JavaScript, or else to take no more. */
function wideScene({ name, what, count, cases, defaults, targets = [], ...more }) {
  const title = (number) => `${number.toLocaleString('en')} ${what}`;
  const againstThree = (label, figure, lead) => ({
    name: `${title(count)}: ${label}`,
    figure,
    peer: 'three',
    lead,
  });
  return {
    name,
    title: (settings) => `${title(settings.count)}, ${settings.size}²`,
    defaults: { count, size: 256, rounds: 2, frames: 7, warmUp: 12, ...defaults },
    firstPictureLabel: MOUNT,
    likeness: silhouette,
    contenders: [
      contender(glElements, page(name, 'properties'), { name: 'gl-elements by properties' }),
      contender(glElements, page(name, 'attributes'), {
        id: 'attributes',
        name: 'by attributes',
        maxRounds: 1,
      }),
      contender(react, page(name, 'react'), { name: 'by React', maxRounds: 1 }),
      contender(three, page(name, 'three'), { isReference: true }),
    ],
    cases,
    targets: [
      ...cases
        .filter(({ label }) => label)
        .map(({ label, lead }) =>
          againstThree(`${label.toLowerCase()}, JavaScript`, `${label}: JavaScript, ms`, lead),
        ),
      ...targets.map(({ label, figure }) => againstThree(label, figure)),
    ],
    ...more,
  };
}

const timed = (action, label, lead) => ({ action, label, picture: label, lead });
const playing = [
  { action: 'play', label: 'Playing' },
  { action: 'freeze', picture: 'at a fixed time' },
];

export const wide = [
  {
    name: 'geometries',
    what: 'meshes of distinct geometry',
    count: 2000,
    cases: [timed('moveAll', 'All move', 2), timed('orbit', 'Camera orbits', 2)],
  },
  {
    name: 'uniforms',
    what: 'meshes with a custom shader and their own uniforms',
    count: 2000,
    likeness: mostPixels,
    cases: [timed('changeAll', 'All change', 2), timed('orbit', 'Camera orbits', 2)],
  },
  {
    name: 'transparent',
    what: 'transparent boxes',
    count: 5000,
    likeness: mostPixels,
    cases: [timed('orbit', 'Camera orbits'), timed('moveAll', 'All move')],
  },
  {
    name: 'outside',
    what: 'boxes, most outside the view',
    count: 10_000,
    cases: [timed('fly', 'Camera flies')],
    targets: [{ label: 'whole frame', figure: 'Camera flies: whole frame, ms' }],
  },
  {
    name: 'deep',
    what: 'boxes in a tree 100 deep',
    count: 1000,
    cases: [
      timed('bendAll', 'All groups turn'),
      timed('turnRoot', 'The root turns'),
      timed('turnDeepest', 'The deepest turns'),
    ],
  },
  {
    name: 'flags',
    what: 'meshes with changing vertices, among still boxes',
    count: 300,
    cases: [timed('waveAll', 'All wave'), timed('waveOne', 'One waves')],
  },
  {
    name: 'looks',
    what: 'boxes under a filter',
    count: 3000,
    cases: [
      timed('recolor', 'All recoloured'),
      timed('fade', 'A quarter fade'),
      timed('hide', 'A quarter hide'),
    ],
  },
  { name: 'animate', what: 'animations', count: 1000, cases: playing },
  {
    name: 'text',
    what: 'vertices given as text',
    count: 100_000,
    defaults: { warmUp: 3, frames: 5 },
    cases: [timed('replace', 'All replaced')],
  },
  {
    name: 'labels',
    what: 'labels',
    count: 200,
    likeness: solidSilhouette,
    cases: [timed('orbit', 'Camera orbits'), timed('moveOne', 'One moves')],
    targets: [{ label: 'camera orbits, whole frame', figure: 'Camera orbits: whole frame, ms' }],
  },
  {
    name: 'skinned',
    what: 'skinned models of 24 joints',
    count: 100,
    defaults: { modelUrl: SKINNED_MODEL_URL },
    routes: () => ({ [SKINNED_MODEL_URL]: skinnedModel() }),
    cases: [...playing, { action: 'fade', label: 'Fading between clips' }],
  },
].map(wideScene);
