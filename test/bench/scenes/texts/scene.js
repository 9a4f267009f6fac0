import { fontBytes } from '../../../browser/support/web-font.js';
import { bundledScript, contender, glElements, moduleScript, troika } from '../libraries.js';

/** Libraries smooth the edges of small letters differently, so pictures are compared by how much ink each pixel has. */
const ink = {
  name: 'shared ink',
  passMark: 0.85,
  measure({ data: a }, { data: b }) {
    let [shared, either] = [0, 0];
    for (let alpha = 3; alpha < a.length; alpha += 4) {
      shared += Math.min(a[alpha], b[alpha]);
      either += Math.max(a[alpha], b[alpha]);
    }
    return either && shared / either;
  },
};

const timed = [
  { action: 'appear', label: 'They appear', timesMainThread: true, picture: 'as they appeared' },
  { action: 'change', label: 'All change', timesMainThread: true, picture: 'changed' },
];

const batched = `<script>bench.settings.isBatched = true</script>${bundledScript('texts/troika.js')}`;

export const texts = {
  name: 'texts',
  title: ({ count, size }) => `${count.toLocaleString('en')} different texts, ${size}²`,
  defaults: { count: 1000, size: 1024, rounds: 3, frames: 5, warmUp: 2 },
  firstPictureLabel: 'A cold page to its first two texts, ms',
  likeness: ink,
  routes: () => ({ '/texts/rings.ttf': Buffer.from(fontBytes()) }),
  contenders: [
    contender(glElements, moduleScript('texts/gl-elements.js')),
    contender(troika, bundledScript('texts/troika.js'), { isReference: true }),
    contender(troika, batched, { id: 'batched', name: 'with its BatchedText', maxRounds: 1 }),
  ],
  cases: [...timed, { action: 'moveCamera', label: 'The camera moves' }],
  targets: timed.map(({ label }) => ({
    name: `1,000 texts: ${label.toLowerCase()}`,
    figure: `${label}: main thread, ms`,
    peer: 'troika',
    lead: 2,
  })),
};
