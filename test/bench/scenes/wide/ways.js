// A subject is a module that describes our side of a scene once (see tree.js). These contenders each run it in one way.
import { bundleUrl } from '../../bundles.js';
import { contender, glElements, react } from '../libraries.js';

export const subjectPage = (subject, way) => `<script type="module">
  import * as subject from '/test/bench/scenes/${subject}';
  import { enter } from '${bundleUrl(`wide/by-${way}.js`)}';
  enter(subject);
</script>`;

const NAMES = { properties: 'by properties', attributes: 'by attributes', react: 'by React' };

/** The contenders for `ways` besides a scene's first. */
export const otherWays = (subject, more, ways = ['attributes', 'react']) =>
  ways.map((way) =>
    contender(way === 'react' ? react : glElements, subjectPage(subject, way), {
      id: way,
      name: NAMES[way],
      way,
      maxRounds: 1,
      ...more,
    }),
  );

/** Ours by properties, by attributes and by React. `more` is added to the last two. */
export const ourWays = (subject, more) => [
  contender(glElements, subjectPage(subject, 'properties'), { name: `gl-elements ${NAMES.properties}` }),
  ...otherWays(subject, more),
];

/** A scene again with other settings, for `--all`. It has no targets of its own, only figures. */
export const variantOf = (scene, settings) => ({
  ...scene,
  isExtra: true,
  defaults: { ...scene.defaults, ...settings },
  targets: scene.targets?.map(({ name, figure, peer }) => ({ name, figure, peer })),
});
