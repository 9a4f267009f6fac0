import { fontBytes } from '../../../browser/support/web-font.js';
import { bundledScript, contender, troika } from '../libraries.js';
import { ourWays, variantOf } from '../wide/ways.js';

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

const many = {
  name: 'texts',
  title: ({ count, size }) => `${count.toLocaleString('en')} different texts, ${size}²`,
  defaults: { count: 1000, size: 1024, rounds: 3, frames: 5, warmUp: 2 },
  firstPictureLabel: 'To the first two texts, ms',
  likeness: ink,
  routes: () => ({ '/texts/rings.ttf': Buffer.from(fontBytes()) }),
  contenders: [
    ...ourWays('texts/subject.js', { isExtra: true }),
    contender(troika, bundledScript('texts/troika.js'), { isReference: true }),
    contender(troika, batched, { id: 'batched', name: 'with its BatchedText', maxRounds: 1, isExtra: true }),
  ],
  cases: [...timed, { action: 'moveCamera', label: 'The camera moves', isDry: true }],
  targets: timed.map(({ label }) => ({
    name: ({ count }) => `${count.toLocaleString('en')} texts: ${label.toLowerCase()}`,
    figure: `${label}: main thread, ms`,
    peer: 'troika',
    lead: 2,
  })),
};

export const texts = [many, variantOf(many, { count: 20, size: 256, rounds: 1 })];
