// <gl-part weights>, beside a file that has the same weights written in.

import { expect } from 'chai';
import { untilStill } from '../../support/canvases.js';
import { serveFile } from '../../support/files.js';
import { Gltf } from '../../support/gltf-files.js';
import { record, scene, takeError, takeWarnings, until } from '../../support/harness.js';
import { BLACK, colorAt, expectColor, expectSamePicture, pictureOf, WHITE } from '../../support/pixels.js';
import { car, square } from '../../support/sample-models.js';
import { showSource } from '../../support/show-model.js';

const TARGETS = {
  smile: [0, 0, 0, 0.5, 0, 0, 0.5, 0, 0, 0, 0, 0],
  'Face:Blink Left': [0, 0, 0, 0, 0, 0, 0, 0.5, 0, 0, 0.5, 0],
  slide: [0, 0, 0, 0].flatMap(() => [-0.5, 0, 0]),
};

/** A white square whose right edge "smile" moves out, and whose top "Face:Blink Left" lifts. "Talk" drives both. */
function face(weights = [0, 0.2, 0]) {
  const file = new Gltf();
  const targets = Object.values(TARGETS).map((POSITION) => ({ POSITION }));
  const extras = { targetNames: Object.keys(TARGETS) };
  const mesh = file.mesh(square(0.2, { material: file.unlit([1, 1, 1, 1]), targets }), { weights, extras });
  const node = file.node({ name: 'face', mesh });
  file.node({ name: 'head', children: [node] });
  file.animation('Talk', { node, path: 'weights', times: [0, 2], values: [0, 0, 0, 1, 1, 0] });
  return file.glb();
}

async function show(attributes, { inside = '', source = face(), ...rest } = {}) {
  const canvas = await showSource(source, { inside: `<gl-part ${attributes}>${inside}</gl-part>`, ...rest });
  return [canvas, canvas.querySelector('gl-part')];
}

/** The first two weights, from how far the square reaches. */
const weightsOf = (part) =>
  part
    .getBounds()
    .max.slice(0, 2)
    .map((end) => +(2 * (end - 0.2)).toFixed(4) + 0);

describe('the weights of a part', () => {
  it("show as a file's own do, in every way of writing them", async () => {
    const [canvas, part] = await show('name="head"');
    const still = await showSource(face());
    for (const [weights, same] of [
      ['1 .5 .25', [1, 0.5, 0.25]],
      [0.7, [0.7, 0.2, 0]],
      [Float32Array.of(1.5, -0.25), [1.5, -0.25, 0]],
      ['smile: 1; Face:Blink Left: .5;', [1, 0.5, 0]],
      ['SLIDE = 50%,\nface_blink_left:0 smile: .1', [0.1, 0, 0.5]],
      ['{"smile": 0.3, "2": 1}', [0.3, 0.2, 1]],
      [{ slide: 1 }, [0, 0.2, 1]],
      [null, [0, 0.2, 0]],
    ]) {
      part.weights = weights;
      still.firstChild.source = face(same);
      expectSamePicture(await pictureOf(canvas), await pictureOf(still));
      expect(canvas.getBounds()).to.deep.equal(still.getBounds());
    }
  });

  it("override a clip's and an earlier part's, only for the targets that they give", async () => {
    const options = { model: 'animation="Talk"', canvas: 'paused time="1"' };
    const [, part] = await show('name="head" weights="smile: .1"', options);
    const model = part.parentElement;
    expect(weightsOf(model)).to.deep.equal([0.1, 0.5]);
    part.insertAdjacentHTML('afterend', '<gl-part name="face" weights=".8"></gl-part>');
    expect(weightsOf(model)).to.deep.equal([0.8, 0.5]);
    model.replaceChildren();
    expect(weightsOf(model)).to.deep.equal([0.5, 0.5]);
  });

  it('belong to one copy, are picked, are not culled however large, and let the page rest', async () => {
    const url = await serveFile('face.glb', face());
    const canvas = await scene(
      `<gl-model src="${url}" position="20 .5"><gl-part name="face" weights="1 0 40"></gl-part></gl-model>
       <gl-model src="${url}" position="0 -.5"></gl-model>`,
      'motion="always"',
    );
    expectColor(await colorAt(canvas, 0.6, 0.5), WHITE);
    expectColor(await colorAt(canvas, 0.6, -0.5), BLACK);
    expect(canvas.pick(51, 16).element).to.equal(canvas.querySelector('gl-part'));
    expect(canvas.pick(51, 48)).to.equal(null);
    await untilStill(canvas);
  });

  it('leave a framing camera still from 0 to 1, with the mesh in view', async () => {
    const [canvas, part] = await show('name="face" weights="0 0 0"', { beside: '<gl-camera></gl-camera>' });
    const view = canvas.lastChild.getView();
    part.weights = '1 1 0';
    expect(canvas.lastChild.getView()).to.deep.equal(view);
    expect(canvas.project([0.7, 0.7, 0]).visible).to.equal(true);
  });

  it('move a shadow', async () => {
    const beside = `<gl-light shadows position="1 0 1"></gl-light><gl-mesh shape="plane" scale="3" position="0 0 -.6"></gl-mesh>`;
    const [canvas, part] = await show('name="face" weights="0 0"', { beside });
    const [lit] = await colorAt(canvas, -0.6, 0.55);
    part.weights = '0 1';
    expect((await colorAt(canvas, -0.6, 0.55))[0]).to.be.below(lit / 2);
  });

  it('follow <gl-animate>, as lists or by name, and a CSS variable', async () => {
    const inside = '<gl-animate attribute="weights" from="0 1" to="1 0"></gl-animate>';
    const [canvas, part] = await show('name="face"', {
      inside,
      canvas: 'paused time=".25" style="--w: 60%"',
    });
    expect(weightsOf(part)).to.deep.equal([0.25, 0.75]);
    part.firstChild.values = 'smile: 0; smile: 1, 1: 1; smile: 0';
    expect(weightsOf(part)).to.deep.equal([0.5, 0.5]);
    part.replaceChildren();
    part.weights = 'smile: var(--w)';
    await canvas.drawn();
    expect(weightsOf(part)).to.deep.equal([0.6, 0.2]);
  });

  it('ease in a transition, from a list to names too', async () => {
    const [canvas, part] = await show('name="face" weights="1 0" transition="300ms steps(2, jump-start)"', {
      canvas: 'motion="always"',
    });
    const finishes = record(part, 'gl-finish');
    part.weights = { smile: 0.5, 'Face:Blink Left': 1 };
    expect(weightsOf(part)).to.deep.equal([0.75, 0.5]);
    await until(() => finishes.length);
    expect(weightsOf(part)).to.deep.equal([0.5, 1]);
    part.weights = 'smile: much';
    await canvas.drawn();
    takeError('invalid-value', 'weights="smile: much"', 'a name and a number');
    expect(weightsOf(part)).to.deep.equal([0.5, 1]);
  });

  it('warn of a target that is not there, and apply the rest', async () => {
    const [canvas, part] = await show('name="face" weights="smile: 1; slyde: 1"');
    expect(takeWarnings().join()).to.include('no morph target named "slyde". Did you mean "slide"');
    expect(weightsOf(part)).to.deep.equal([1, 0.2]);
    part.weights = '0 0 0 1';
    await canvas.drawn();
    expect(takeWarnings().join()).to.include('more weights than morph targets, of which it has 3');
    const still = new Gltf();
    still.node({ name: 'roof', mesh: still.mesh(square(1)) });
    for (const source of [car(), still.glb()]) {
      await show('name="roof" weights="1"', { source });
      expect(takeWarnings().join()).to.include('no morph targets');
    }
  });
});
