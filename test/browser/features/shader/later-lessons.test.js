import { mount } from '../../support/harness.js';
import { expectSamePicture, pictureOf, readPixels } from '../../support/pixels.js';
import { drawLaterLesson, LATER_LESSON_NAMES } from '../../support/raw-later-lessons.js';

const LIKENESS = { tolerance: 3, share: 0.999 };
/** The built-in material reflects a filtered copy of a panorama, which is half as wide as this one. */
const PREFILTERED = [
  { tolerance: 3, share: 0.99 },
  { tolerance: 16, share: 0.999 },
];

async function mountLesson(name, form) {
  const markup = await (await fetch(`/demo/lessons/${name}.${form}.html`)).text();
  return mount(markup.replaceAll('media/', '/demo/media/'));
}

const drawRaw = async (name, options) => readPixels(await drawLaterLesson(name, options));

describe('the later lessons', () => {
  for (const name of LATER_LESSON_NAMES) {
    for (const form of ['short', 'long']) {
      it(`${name}, ${form} form, matches raw WebGL`, async () => {
        const [found, wanted] = [
          await pictureOf(await mountLesson(name, form)),
          await drawRaw(name, { form }),
        ];
        for (const likeness of name === 'skybox' && form === 'short' ? PREFILTERED : [LIKENESS])
          expectSamePicture(found, wanted, likeness);
      });
    }
  }
});
