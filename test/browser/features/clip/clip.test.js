import { expect } from 'chai';
import * as THREE from 'three';
import { frames, mount, scene, takeError } from '../../support/harness.js';
import { paint, shader } from '../../support/markup.js';
import {
  BLACK,
  colorAt,
  expectColor,
  expectSamePicture,
  pictureOf,
  pixelAt,
  WHITE,
} from '../../support/pixels.js';
import { arm } from '../../support/sample-models.js';
import { showSource } from '../../support/show-model.js';
import { CAMERA, drawWithThree, sized } from '../../support/three-lighting.js';

const card = (inside = '', attributes = '') =>
  `<gl-mesh shape="plane" scale="2" shading="unlit" ${attributes}>${inside}</gl-mesh>`;
const KEEP_RIGHT = '<gl-clip normal="1 0 0"></gl-clip>';

/** Checks that the pixels of a red cap are those whose points of the plane z = 0 are `isInside`. With no camera, those are the pixels' own. */
async function expectCap(canvas, isInside) {
  const picture = await pictureOf(canvas);
  let inside = 0;
  for (let y = 0; y < 64; y++)
    for (let x = 0; x < 64; x++) {
      const answers = [0, 0.5, 1].flatMap((dx) =>
        [0, 0.5, 1].map((dy) => isInside((x + dx) / 32 - 1, 1 - (y + dy) / 32)),
      );
      if (new Set(answers).size > 1) continue;
      const [red, green] = pixelAt(picture, x, y);
      expect(red > 150 && green < 60, `the cap at ${x} ${y}`).to.equal(answers[0]);
      inside += answers[0];
    }
  return inside;
}

describe('<gl-clip>', () => {
  it('cuts as three.js does, with two planes in a turned and stretched group', async () => {
    const canvas = await mount(`<gl-canvas ${sized} antialias="off" background="black">${CAMERA}
      <gl-light position="-2 3 4" intensity="3"></gl-light>
      <gl-group rotation="10 30 0" scale="4 3 4"><gl-mesh shape="box" side="both" color="gold"></gl-mesh>
        <gl-clip position="0 0 .3" normal=".3 0 -1"></gl-clip><gl-clip position="0 .2 0" normal="-1 -2 0"></gl-clip>
      </gl-group></gl-canvas>`);
    const expected = drawWithThree((world, renderer) => {
      const material = new THREE.MeshStandardMaterial({
        color: 'gold',
        roughness: 0.6,
        side: THREE.DoubleSide,
      });
      const box = new THREE.Mesh(new THREE.BoxGeometry(), material);
      box.rotation.set(Math.PI / 18, Math.PI / 6, 0);
      box.scale.set(4, 3, 4);
      box.updateMatrix();
      const plane = (normal, point) =>
        new THREE.Plane()
          .setFromNormalAndCoplanarPoint(
            new THREE.Vector3(...normal).normalize(),
            new THREE.Vector3(...point),
          )
          .applyMatrix4(box.matrix);
      material.clippingPlanes = [plane([0.3, 0, -1], [0, 0, 0.3]), plane([-1, -2, 0], [0, 0.2, 0])];
      renderer.localClippingEnabled = true;
      const light = new THREE.DirectionalLight('white', 3);
      light.position.set(-2, 3, 4);
      world.background = new THREE.Color('black');
      world.add(box, light);
    });
    expectSamePicture(await pictureOf(canvas), expected, { tolerance: 3, share: 0.9995 });
  });

  it("cuts only what is under its parent, an author's vertices too, and picking follows", async () => {
    const shifted = shader({
      vertex: 'attribute vec4 position; void main() { gl_Position = position + vec4(0, .5, 0, 0); }',
      fragment: 'void main() { gl_FragColor = vec4(1); }',
    });
    const canvas = await scene(
      `<gl-group>${KEEP_RIGHT}${card(shifted)}</gl-group>${card('', 'position="0 -1.5 0"')}`,
    );
    expectColor(await colorAt(canvas, -0.25, 0.75), BLACK);
    expectColor(await colorAt(canvas, 0.25, 0.75), WHITE);
    expectColor(await colorAt(canvas, -0.25, -0.75), WHITE);
    canvas.innerHTML = card(KEEP_RIGHT);
    await canvas.drawn();
    expect([28, 36].map((x) => !!canvas.pick(x, 32))).to.deep.equal([false, true]);
    canvas.querySelector('gl-clip').position = [-0.25, 0, 0];
    expect([12, 20].map((x) => !!canvas.pick(x, 32))).to.deep.equal([false, true]);
  });

  it('keeps all of a face that lies in its plane', async () => {
    const contents = (inside) =>
      `<gl-camera position="2 1 3"></gl-camera>${card(inside, 'rotation="20 30 40"')}`;
    expectSamePicture(
      await pictureOf(await scene(contents('<gl-clip></gl-clip>'))),
      await pictureOf(await scene(contents(''))),
    );
  });

  it('casts the shadow of what is left, also after the plane has moved', async () => {
    const lit = (caster) =>
      scene(`<gl-camera position="0 0 3"></gl-camera><gl-light position="0 3 3" intensity="3" shadows softness="0"></gl-light>
        <gl-mesh shape="plane" scale="3"></gl-mesh>${caster}`);
    const canvas = await lit(`<gl-mesh shape="plane" position="0 .6 1">${KEEP_RIGHT}</gl-mesh>`);
    canvas.querySelector('gl-clip').position = [-0.25, 0, 0];
    const narrow = await lit('<gl-mesh shape="plane" position=".125 .6 1" scale=".75 1 1"></gl-mesh>');
    expectSamePicture(await pictureOf(canvas), await pictureOf(narrow), { tolerance: 8, share: 0.99 });
  });

  it('holds far from the origin', async () => {
    const at = (x) =>
      scene(`<gl-camera position="${x + 1} 1 2" target="${x} 0 0"></gl-camera>
        <gl-clip position="${x + 0.125} 0 0" normal="-1 0 0" cap="red"></gl-clip><gl-mesh shape="box" position="${x} 0 0"></gl-mesh>`);
    const far = await at(5e6);
    expect(far.pick(38, 32).element.localName).to.equal('gl-clip');
    expectSamePicture(await pictureOf(far), await pictureOf(await at(0)), {
      tolerance: 2,
      share: 0.999,
    });
  });

  it('refuses more than 16 on a mesh', async () => {
    await scene(card(KEEP_RIGHT.repeat(17)));
    takeError('limit-exceeded', '17 clips');
  });
});

describe("a clip's cap", () => {
  const CAPPED = '<gl-clip cap="red"></gl-clip>';

  it('fills solids that overlap or are mirrored, leaves a hole open, and follows the meshes', async () => {
    const canvas = await scene(`${CAPPED}<gl-mesh shape="torus" segments="128" scale="1.6"></gl-mesh>
      <gl-mesh shape="sphere" segments="128" position=".6 .6 .15" scale="-.6 .6 .6"></gl-mesh>
      <gl-mesh shape="plane" rotation="60 0 0" scale=".3"></gl-mesh>`);
    const { size } = canvas.querySelector('[shape=torus]').getBounds();
    const [outer, inner] = [size[0] / 2, size[0] / 2 - Math.min(...size)];
    const inRing = (x, y) => Math.hypot(x, y) < outer && Math.hypot(x, y) > inner;
    expect(
      await expectCap(canvas, (x, y) => inRing(x, y) || Math.hypot(x - 0.6, y - 0.6, 0.15) < 0.3),
    ).to.be.above(1000);
    canvas.querySelector('[shape=sphere]').position = [-0.6, 0.6, 0];
    await expectCap(canvas, (x, y) => inRing(x, y) || Math.hypot(x + 0.6, y - 0.6) < 0.3);
    canvas.querySelector('gl-clip').cap = null;
    await expectCap(canvas, () => false);
  });

  it('is cut by another clip, is picked as its clip, and goes when that is hidden', async () => {
    const canvas = await scene(`<gl-mesh shape="box">${CAPPED}${KEEP_RIGHT}</gl-mesh>`);
    await expectCap(canvas, (x, y) => x > 0 && x < 0.5 && Math.abs(y) < 0.5);
    const clip = canvas.querySelector('gl-clip');
    const { element, point, normal } = canvas.pick(40, 32);
    expect(element).to.equal(clip);
    expect(point[2]).to.be.closeTo(0, 1e-6);
    expect(normal[2]).to.be.closeTo(1, 1e-6);
    clip.hidden = true;
    await expectCap(canvas, () => false);
  });

  it("is cut by a clip that is deeper in the tree, but only where it closes that clip's mesh", async () => {
    const box = (y, inside = '') =>
      `<gl-mesh shape="box" position="0 ${y} 0" scale="1 .5 1">${inside}</gl-mesh>`;
    const canvas = await scene(CAPPED + box(0.5, KEEP_RIGHT) + box(-0.5));
    const from = (left) => (x, y) =>
      x > (y > 0 ? left : -0.5) && x < 0.5 && Math.abs(Math.abs(y) - 0.5) < 0.25;
    await expectCap(canvas, from(0));
    const deeper = canvas.querySelector('gl-mesh gl-clip');
    deeper.position = [0.25, 0, 0];
    await expectCap(canvas, from(0.25));
    deeper.remove();
    await expectCap(canvas, from(-0.5));
  });

  it('is lit as a face of that colour, holds the framing still, and lets the page rest', async () => {
    const canvas = await scene(
      `<gl-camera></gl-camera><gl-mesh shape="box" rotation="20 30 0"><gl-clip position="0 0 .25" cap="teal"></gl-clip></gl-mesh>`,
    );
    const plain = await scene(
      '<gl-camera></gl-camera><gl-mesh shape="box" rotation="20 30 0" color="teal"></gl-mesh>',
    );
    expectColor(await colorAt(canvas), await colorAt(plain));
    for (const z of [0.45, -0.4]) {
      canvas.querySelector('gl-clip').position = [0, 0, z];
      await canvas.drawn();
      expect(canvas.firstChild.getView().distance).to.be.closeTo(plain.firstChild.getView().distance, 1e-5);
    }
    await frames(3);
    const before = canvas.stats.frames;
    await frames(4);
    expect(canvas.stats.frames).to.equal(before);
  });

  it("is exact however far the clip's own point is from the solid", async () => {
    const at = (x) =>
      scene(`<gl-camera position="${x + 0.3} 0 2" target="${x + 0.3} 0 0"></gl-camera>${CAPPED}
        <gl-mesh shape="sphere" position="${x + 0.3} 0 0"></gl-mesh>`);
    const far = await at(5e6);
    expect(far.pick(32, 32).element.localName).to.equal('gl-clip');
    expectSamePicture(await pictureOf(far), await pictureOf(await at(0)), { tolerance: 2, share: 0.999 });
  });

  it('keeps no trace of a mesh that has gone, and leaves a backdrop and a full-canvas shader alone', async () => {
    const contents = `<gl-camera></gl-camera>${CAPPED}<gl-mesh shape="box"></gl-mesh><gl-mesh shape="screen" color="navy"></gl-mesh>`;
    const canvas = await scene(`${contents}<gl-mesh shape="box" position="0 0 -10"></gl-mesh>`);
    canvas.lastChild.remove();
    expectSamePicture(await pictureOf(canvas), await pictureOf(await scene(contents)));
    canvas.querySelector('gl-clip').normal = [0, 0, 1];
    expect(canvas.pick(1, 1).element.shape).to.equal('screen');
    expectColor(await colorAt(await scene(CAPPED + paint('vec4(1)'))), WHITE);
  });

  it('is not made for a sheet, such as a posed model of one square', async () => {
    const canvas = await showSource(arm(), {
      inside: '<gl-clip position="0 .5 0" normal="0 -1 0" cap="red"></gl-clip>',
      model: 'animation="Reach" repeat="1"',
      canvas: 'paused time="1"',
    });
    expectColor(await colorAt(canvas, 0, 0.4), WHITE);
    expectColor(await colorAt(canvas, 0, 0.6), BLACK);
    await expectCap(canvas, () => false);
  });
});
