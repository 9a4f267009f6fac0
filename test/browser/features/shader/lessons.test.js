import { expect } from 'chai';
import { mount } from '../../support/harness.js';
import { expectSamePicture, matchingShare, pictureOf, readPixels } from '../../support/pixels.js';
import { drawRawLesson, LESSON_IMAGE, LESSON_NAMES } from '../../support/raw-lessons.js';

const IMAGE_URL = `/demo/${LESSON_IMAGE}`;
const LIKENESS = { tolerance: 3, share: 0.999 };

async function drawLesson(name, form) {
  const markup = await (await fetch(`/demo/lessons/${name}.${form}.html`)).text();
  return pictureOf(await mount(markup.replace(LESSON_IMAGE, IMAGE_URL)));
}

const drawRaw = async (name) => readPixels(await drawRawLesson(name, IMAGE_URL));

describe('the lessons', () => {
  for (const name of LESSON_NAMES) {
    for (const form of ['short', 'long']) {
      it(`${name}, ${form} form, matches raw WebGL`, async () => {
        expectSamePicture(await drawLesson(name, form), await drawRaw(name), LIKENESS);
      });
    }
  }

  it('use an image that tells one wrap from the other', async () => {
    const [repeated, mirrored] = [await drawRaw('texture-repeat'), await drawRaw('texture-mirror')];
    expect(matchingShare(repeated, mirrored, LIKENESS.tolerance)).to.be.below(0.9);
  });
});
