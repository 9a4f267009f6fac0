// `cast-shadow` and `receive-shadow`, beside scenes that are built without the caster or without shadows.

import { expect } from 'chai';
import { scene } from '../../support/harness.js';
import { ballFile } from '../../support/layered-ball.js';
import { expectSamePicture, imageUrl, matchingShare, pictureOf } from '../../support/pixels.js';

/** Looks down from under the casters, so that only their shadows are in view. */
const CAMERA = '<gl-camera position="0 1.5 .01" target="0 0 0" fov="100"></gl-camera>';
const sun = (shadows = 'shadows') => `<gl-light position="0 5 .2" intensity="3" ${shadows}></gl-light>`;
const floor = (attributes = '') =>
  `<gl-mesh shape="plane" rotation="-90 0 0" scale="8" ${attributes}></gl-mesh>`;
const box = (attributes = '') => `<gl-mesh id="box" shape="box" position="0 3 0" ${attributes}></gl-mesh>`;
const show = (markup, light = sun()) => scene(CAMERA + light + markup);
const picture = async (...parts) => pictureOf(await show(...parts));

describe('shadow switches', () => {
  it('cast-shadow="off" takes a mesh’s shadow away, and is live', async () => {
    const canvas = await show(floor() + box());
    const [shadowed, bare] = [await pictureOf(canvas), await picture(floor())];
    expect(matchingShare(shadowed, bare, 8)).to.be.below(0.95);
    canvas.lastElementChild.castShadow = 'off';
    expectSamePicture(await pictureOf(canvas), bare);
    canvas.lastElementChild.castShadow = true;
    expectSamePicture(await pictureOf(canvas), shadowed);
  });

  it('a floor that casts nothing still receives', async () => {
    expectSamePicture(await picture(floor('cast-shadow="off"') + box()), await picture(floor() + box()), {
      tolerance: 1,
    });
  });

  it('receive-shadow="off" lights a mesh as a light without shadows does', async () => {
    expectSamePicture(
      await picture(floor('receive-shadow="off"') + box()),
      await picture(floor() + box(), sun('')),
    );
  });

  it('a part can cast where its model does not, on the ground too', async () => {
    const ground = '<gl-ground y="0"></gl-ground>';
    const canvas = await scene(
      `${CAMERA}${sun()}${ground}<gl-model position="0 3 0" cast-shadow="off"><gl-part name="ball"></gl-part></gl-model>`,
      'background="white"',
    );
    const model = canvas.lastElementChild;
    const empty = await pictureOf(canvas);
    model.source = ballFile(() => ({}));
    expectSamePicture(await pictureOf(canvas), empty);
    model.firstChild.castShadow = 'on';
    const cast = await pictureOf(canvas);
    expect(matchingShare(cast, empty, 8)).to.be.below(0.9);
    model.castShadow = model.firstChild.castShadow = null;
    expectSamePicture(await pictureOf(canvas), cast);
  });

  it('a shadow follows alpha-cutoff', async () => {
    const leaf = (cutoff) =>
      `${floor()}<gl-mesh shape="plane" position="0 3 0" rotation="-90 0 0" alpha-cutoff="${cutoff}">
        <gl-texture src="${imageUrl([['rgb(0 0 0 / .5)']])}"></gl-texture></gl-mesh>`;
    const canvas = await show(leaf(0.4));
    const solid = '<gl-mesh shape="plane" position="0 3 0" rotation="-90 0 0"></gl-mesh>';
    expectSamePicture(await pictureOf(canvas), await picture(floor() + solid));
    canvas.lastElementChild.alphaCutoff = 0.6;
    expectSamePicture(await pictureOf(canvas), await picture(floor()));
  });
});
