// <gl-model up="z">, beside the same model turned by the page.

import { expect } from 'chai';
import { Gltf, utf8 } from '../../support/gltf-files.js';
import { countPixels, expectSamePicture, pictureOf } from '../../support/pixels.js';
import { arm, car, square } from '../../support/sample-models.js';
import { showSource } from '../../support/show-model.js';

const stl = (x, y, z) =>
  utf8(`solid a\nfacet normal 0 0 0\nouter loop\nvertex ${x} ${y} ${z}\nvertex ${x + 1} ${y + 0.25} ${z}
    vertex ${x} ${y + 0.5} ${z + 2}\nendloop\nendfacet\nendsolid a\n`);

function lamp() {
  const file = new Gltf();
  file.json.extensions = { KHR_lights_punctual: { lights: [{ type: 'point', intensity: 0.2 }] } };
  file.node({ mesh: file.mesh(square(0.5, { material: file.material({ metallicFactor: 0 }) })) });
  file.node({ translation: [0.2, 0.3, 0.3], extensions: { KHR_lights_punctual: { light: 0 } } });
  return file.glb();
}

const expectNear = (a, b) => a.forEach((value, i) => expect(value).to.be.closeTo(b[i], 1e-5));

describe('a model with z up', () => {
  for (const [what, source, model, target = '0 0 0'] of [
    ['an STL', stl(0, 0, 0), ''],
    ['an STL far from the origin', stl(5e6, 4e6, 300), '', '5e6 300 -4e6'],
    ['a skin that a clip moves', arm(), 'animation="*"'],
    ['a skin at rest', arm(), ''],
    ["a file's light", lamp(), ''],
  ])
    it(`is stood upright: ${what}`, async () => {
      const beside = `<gl-camera target="${target}" yaw="20" pitch="50" distance="3"></gl-camera>`;
      const show = (more) =>
        showSource(source, { model: `${model} ${more}`, beside, canvas: 'paused time=".5"' });
      const [canvas, turned] = [await show('up="z"'), await show('rotation="-90 0 0"')];
      const expectSame = async () => {
        expectSamePicture(await pictureOf(canvas), await pictureOf(turned), { tolerance: 1 });
        for (const end of ['min', 'max']) expectNear(canvas.getBounds()[end], turned.getBounds()[end]);
      };
      expect(countPixels(await pictureOf(canvas), (red) => red > 50)).to.be.above(40);
      await expectSame();
      canvas.firstChild.up = 'y';
      turned.firstChild.rotation = null;
      await expectSame();
    });

  it("moves its parts along the scene's axes, and is picked and labelled there", async () => {
    const canvas = await showSource(car(), {
      model: 'up="z" animation="Up"',
      inside: '<gl-part id="door" name="Left Door" position="0 .25 0"></gl-part>',
      beside: '<gl-camera position="0 4 1"></gl-camera><gl-label for="door">x</gl-label>',
      canvas: 'paused time="1"',
    });
    const part = canvas.querySelector('gl-part');
    const place = [-0.5, 0.25, -0.4];
    expectNear(part.getBounds().center, place);
    const { x, y } = canvas.project(place);
    expect(canvas.pick(x, y).element).to.equal(part);
    const [label, frame] = [canvas.lastChild, canvas].map((element) => element.getBoundingClientRect());
    expect(label.x + label.width / 2 - frame.x).to.be.closeTo(x, 1);
    expect(label.y + label.height / 2 - frame.y).to.be.closeTo(y, 1);
  });
});
