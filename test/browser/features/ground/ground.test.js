import { expect } from 'chai';
import { liveContexts, loseContext } from '../../support/gl-spy.js';
import { frames, mount, record, scene, until } from '../../support/harness.js';
import { expectColor, expectSamePicture, pictureOf, pixelAt, WHITE } from '../../support/pixels.js';
import { fileUrl } from '../../support/radiance.js';
import { arm, car } from '../../support/sample-models.js';

const SIDE = 128;
const CAMERA = '<gl-camera position="0 4 5" target="0 0 0"></gl-camera>';
const GROUND = '<gl-ground></gl-ground>';
/** It stands on y = 0. */
const box = (attributes = '') =>
  `<gl-mesh shape="box" color="red" ${attributes} position="0 .5 0"></gl-mesh>`;

const onWhite = (contents, attributes = '') =>
  mount(
    `<gl-canvas ${attributes} width="${SIDE}" height="${SIDE}" antialias="off" background="white">${contents}</gl-canvas>`,
  );

/** How much darker than white the picture is at a point of the world, from 0 to 1. */
async function darkness(canvas, point) {
  const picture = await pictureOf(canvas);
  const { x, y } = canvas.project(point);
  return 1 - pixelAt(picture, Math.floor(x), Math.floor(y))[1] / 255;
}

describe('<gl-ground>', () => {
  it('is darkest at the contact, and fades to exactly the page', async () => {
    const canvas = await onWhite(CAMERA + box() + GROUND);
    const row = [];
    for (let z = 0.54; z < 1.5; z += 0.08) row.push(await darkness(canvas, [0, 0, z]));
    expect(row[0]).to.be.above(0.1);
    expect(row).to.deep.equal(row.toSorted((a, b) => b - a));
    expect(row.at(-1)).to.equal(0);
  });

  it('leaves a transparent canvas clear all along its edge, however tightly it is framed', async () => {
    const canvas = await mount(`<gl-canvas width="${SIDE}" height="${SIDE}"><gl-camera pitch="30"></gl-camera>
      ${box()}<gl-ground softness="1" opacity="1"></gl-ground></gl-canvas>`);
    const picture = await pictureOf(canvas);
    const edge = Array.from({ length: SIDE }, (_, i) => [
      [i, 0],
      [0, i],
      [i, SIDE - 1],
      [SIDE - 1, i],
    ]).flat();
    expect(Math.max(...edge.map(([x, y]) => pixelAt(picture, x, y)[3]))).to.be.at.most(1);
  });

  it('changes no pixel of a mesh, nor the framing, the bounds or a pick', async () => {
    const contents = `<gl-camera pitch="40"></gl-camera>${box()}`;
    const [canvas, plain] = [await onWhite(contents + GROUND), await onWhite(contents)];
    const [ours, theirs] = [await pictureOf(canvas), await pictureOf(plain)];
    let shaded = 0;
    for (let i = 0; i < SIDE * SIDE; i++) {
      const [x, y] = [i % SIDE, Math.floor(i / SIDE)];
      if (pixelAt(theirs, x, y)[1] < 255) expectColor(pixelAt(ours, x, y), pixelAt(theirs, x, y), 0);
      else if (pixelAt(ours, x, y)[1] < 250 && !canvas.pick(x + 0.5, y + 0.5)) shaded++;
    }
    expect(shaded).to.be.above(200);
    expect(canvas.getBounds()).to.deep.equal(plain.getBounds());
  });

  it('weakens as a mesh rises from y, and follows the lowest point without one', async () => {
    const canvas = await onWhite(`${CAMERA}${box()}<gl-ground y="0"></gl-ground>`);
    const [camera, mesh, ground] = canvas.children;
    const picture = await pictureOf(canvas);
    const touching = await darkness(canvas, [0, 0, 0.54]);
    mesh.position = [0, 1.1, 0];
    expect(await darkness(canvas, [0, 0, 0.54])).to.be.within(0.02, touching * 0.75);
    ground.y = null;
    Object.assign(camera, { position: [0, 4.6, 5], target: [0, 0.6, 0] });
    expectSamePicture(await pictureOf(canvas), picture, { tolerance: 1 });
  });

  for (const [how, attributes, inside, height] of [
    ['a bounce', '', '<gl-animate attribute="position" to="0 1.5 0"></gl-animate>', 1],
    ['a drop', 'position="0 1.5 0"', '<gl-animate attribute="position" to="0 .5 0"></gl-animate>', 1],
    [
      'an endless bounce',
      'position="0 2 0"',
      '<gl-animate attribute="position" values="0 1 0; 0 .5 0; 0 2 0" duration=".5s" repeat="infinite"></gl-animate>',
      1,
    ],
    ['a rise from below', '', '<gl-animate attribute="position" from="0 -.1 0"></gl-animate>', 0.2],
  ]) {
    it(`stays put under ${how}`, async () => {
      const canvas = await onWhite(
        CAMERA + box(attributes).replace('><', `>${inside}<`) + GROUND,
        'paused time=".5"',
      );
      const still = await onWhite(`${CAMERA}${box(`position="0 ${height} 0"`)}<gl-ground y="0"></gl-ground>`);
      expectSamePicture(await pictureOf(canvas), await pictureOf(still), { tolerance: 1 });
    });
  }

  it('stays put under a transition and after it, and follows a new size', async () => {
    const canvas = await onWhite(CAMERA + box('transition="1000s linear(.5, .5)"') + GROUND);
    const still = await onWhite(`${CAMERA}${box()}<gl-ground y="0"></gl-ground>`);
    const expectAsStill = async (values, y) => {
      Object.assign(still.children[1], values);
      still.lastChild.y = y;
      expectSamePicture(await pictureOf(canvas), await pictureOf(still), { tolerance: 1 });
    };
    const mesh = canvas.children[1];
    mesh.position = [0, 1.5, 0];
    await expectAsStill({ position: [0, 1, 0] }, 0);
    mesh.transition = '1ms';
    await canvas.drawn();
    const ends = record(mesh, 'gl-finish');
    mesh.position = [0, 0.8, 0];
    await until(() => ends.length);
    await expectAsStill({ position: [0, 0.8, 0] }, 0);
    mesh.scale = 0.6;
    await until(() => ends.length > 1);
    await expectAsStill({ scale: 0.6 }, 0.5);
  });

  it('is at the lowest vertex of turned meshes in a turned group', async () => {
    const meshes = `<gl-group rotation="20 30 40" scale="1 .7 1.2"><gl-mesh shape="cone" rotation="70 0 10"></gl-mesh>
    <gl-mesh shape="torus" position="1 -.6 0" rotation="10 50 0"></gl-mesh></gl-group>`;
    const canvas = await onWhite(CAMERA + meshes + GROUND);
    for (const rotation of ['20 30 40', '100 0 0']) {
      canvas.children[1].rotation = rotation;
      canvas.lastChild.y = null;
      const picture = await pictureOf(canvas);
      canvas.lastChild.y = canvas.getBounds().min[1];
      expectSamePicture(await pictureOf(canvas), picture, { tolerance: 1 });
    }
  });

  it('takes color, opacity and softness, and is lighter under a translucent mesh', async () => {
    const canvas = await onWhite(`${CAMERA}${box()}<gl-ground opacity="1"></gl-ground>`);
    const [, mesh, ground] = canvas.children;
    const [near, far] = [
      [0, 0, 0.54],
      [0, 0, 0.75],
    ];
    const [full, spread] = [await darkness(canvas, near), await darkness(canvas, far)];
    ground.opacity = 0.5;
    expect(await darkness(canvas, near)).to.be.closeTo(full / 2, 0.005);
    Object.assign(ground, { opacity: 1, color: 'lime' });
    expect(await darkness(canvas, near)).to.equal(0);
    Object.assign(ground, { color: null, softness: 1 });
    expect(await darkness(canvas, far)).to.be.above(spread + 0.02);
    ground.softness = null;
    mesh.opacity = 0.3;
    expect(await darkness(canvas, near)).to.be.within(0.02, full * 0.75);
  });

  it("catches a light's shadow exactly where a ray to the light meets a mesh", async () => {
    const canvas = await onWhite(`<gl-camera position="0 9 .01" target="0 0 0"></gl-camera>
      <gl-light shadows softness="0" intensity="3" position="-1 1 0"></gl-light><gl-ground y="0"></gl-ground>
      <gl-mesh shape="sphere" position="-2 2.5 0"></gl-mesh><gl-mesh shape="sphere" scale=".5" position="-2 2.5 1.5"></gl-mesh>`);
    for (let x = -0.5; x < 2; x += 0.25)
      for (let z = -1; z < 2.5; z += 0.25) {
        // The distance from each centre to the ray, less the radius.
        const gap = Math.min(
          ...[
            [0, 0.5],
            [1.5, 0.25],
          ].map(([at, radius]) => Math.hypot((x - 0.5) / Math.SQRT2, z - at) - radius),
        );
        if (Math.abs(gap) > 0.08)
          expect((await darkness(canvas, [x, 0, z])) > 0.3, `at ${x}, ${z}`).to.equal(gap < 0);
      }
  });

  it('is the same with z up, at another scale, and far from the origin', async () => {
    const picture = await pictureOf(await onWhite(`<gl-camera pitch="35"></gl-camera>${box()}${GROUND}`));
    for (const [camera, mesh] of [
      ['up="0 0 1"', ''],
      ['', 'scale=".001"'],
      ['', 'position="500000 300 4000000"'],
    ]) {
      const canvas = await onWhite(`<gl-camera pitch="35" ${camera}></gl-camera>${box(mesh)}${GROUND}`);
      expectSamePicture(await pictureOf(canvas), picture, { tolerance: 3, share: 0.999 });
    }
  });

  it('is not seen from below', async () => {
    const contents = `<gl-camera pitch="-50"></gl-camera>${box()}`;
    expectSamePicture(
      await pictureOf(await onWhite(contents + GROUND)),
      await pictureOf(await onWhite(contents)),
    );
  });

  it("follows a model's clip", async () => {
    const model = `<gl-model src="${fileUrl(arm())}" animation="Widen" rotation="-90 0 0" scale="2"></gl-model>`;
    const canvas = await onWhite(`${CAMERA}${model}<gl-ground y="-.5"></gl-ground>`, 'paused');
    expect(await darkness(canvas, [1, -0.5, 0.3])).to.equal(0);
    canvas.time = 0.99;
    expect(await darkness(canvas, [1, -0.5, 0.3])).to.be.above(0.05);
  });

  it('stays put under a clip that moves a node or a joint, and follows a new model', async () => {
    const canvas = await onWhite(`${CAMERA}<gl-model rotation="150 0 0" scale="2"></gl-model>${GROUND}`, 'paused');
    const [, model, ground] = canvas.children;
    for (const [file, animation] of [
      [car(), 'Up'],
      [arm(), 'Reach'],
    ]) {
      Object.assign(model, { src: fileUrl(file), animation: null });
      ground.y = null;
      await canvas.drawn();
      const y = canvas.getBounds().min[1];
      model.animation = animation;
      await canvas.drawn();
      canvas.time = 0.5;
      const picture = await pictureOf(canvas);
      expect(canvas.getBounds().min[1]).to.be.below(y - 0.2);
      ground.y = y;
      expectSamePicture(await pictureOf(canvas), picture, { tolerance: 1 });
    }
  });

  it('redraws its map only when a mesh has moved, and draws no frame at rest', async () => {
    const canvas = await scene(CAMERA + box() + GROUND);
    const [camera, mesh] = canvas.children;
    const callsAfter = async (element) => {
      element.position = [0.1, 3, 3];
      await canvas.drawn();
      return canvas.stats.drawCalls;
    };
    expect(await callsAfter(camera)).to.equal(2);
    expect(await callsAfter(mesh)).to.be.above(2);
    const before = canvas.stats.frames;
    await frames(4);
    expect(canvas.stats.frames).to.equal(before);
  });

  it('comes back after a lost context, and goes when it is hidden', async () => {
    const canvas = await onWhite(CAMERA + box() + GROUND);
    const picture = await pictureOf(canvas);
    const before = canvas.stats.frames;
    liveContexts().forEach(loseContext);
    await until(() => canvas.stats.frames > before);
    expectSamePicture(await pictureOf(canvas), picture);
    canvas.lastChild.hidden = true;
    const { x, y } = canvas.project([0, 0, 0.56]);
    expectColor(pixelAt(await pictureOf(canvas), Math.floor(x), Math.floor(y)), WHITE, 0);
  });
});
