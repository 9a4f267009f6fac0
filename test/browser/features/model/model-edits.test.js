import { expect } from 'chai';
import { letGo, serveFile } from '../../support/files.js';
import { liveObjects } from '../../support/gl-spy.js';
import { Gltf } from '../../support/gltf-files.js';
import { frames, nextTask, scene, takeError, takeErrors, until } from '../../support/harness.js';
import {
  BLACK,
  BLUE,
  colorAt,
  countPixels,
  expectColor,
  GREEN,
  pictureOf,
  RED,
  WHITE,
  YELLOW,
} from '../../support/pixels.js';
import { preferReducedMotion } from '../../support/reduced-motion.js';
import { arm, car, square } from '../../support/sample-models.js';

const CAR = await serveFile('car.glb', car());
const ARM = await serveFile('arm.glb', arm());

/** Adds a white mesh whose vertices all follow the first joint of a skin. */
function skinnedMesh(file, fields) {
  const vertices = Array.from({ length: fields.POSITION.length / 3 });
  return file.mesh({
    ...fields,
    material: file.unlit([1, 1, 1, 1]),
    JOINTS_0: new Uint8Array(4 * vertices.length),
    WEIGHTS_0: vertices.flatMap(() => [1, 0, 0, 0]),
  });
}

/** A file of one such mesh. Each clip holds its joint at a place. */
function onOneJoint(fields, clips) {
  const file = new Gltf();
  const joint = file.node({});
  file.node({ mesh: skinnedMesh(file, fields), skin: file.skin([joint]) });
  for (const [name, place] of Object.entries(clips))
    file.animation(name, { node: joint, path: 'translation', times: [0, 1], values: [...place, ...place] });
  return serveFile('joint.glb', file.glb());
}

describe('editing a page with models', () => {
  it('gives a part to the model that it has moved to, whatever else changes in the two', async () => {
    const canvas = await scene(
      `<gl-model src="${CAR}" position="0 .5"><gl-part name="roof" color="yellow"></gl-part><gl-part name="paint"></gl-part></gl-model>
       <gl-model src="${CAR}" position="0 -.5"></gl-model>`,
    );
    const [from, to] = canvas.children;
    const [roof, door] = from.children;
    to.append(document.createElement('gl-group'));
    to.append(roof);
    door.hidden = true;
    expectColor(await colorAt(canvas, 0.5, -0.5), YELLOW);
    expectColor(await colorAt(canvas, 0.5, 0.5), GREEN);
    expectColor(await colorAt(canvas, -0.5, 0.5), BLACK);
    roof.color = 'blue';
    expectColor(await colorAt(canvas, 0.5, -0.5), BLUE);
  });

  it('keeps the files of an input that is cleared straight after', async () => {
    const canvas = await scene('<gl-model></gl-model>');
    const input = Object.assign(document.createElement('input'), { type: 'file' });
    const chosen = new DataTransfer();
    chosen.items.add(new File([car()], 'car.glb'));
    input.files = chosen.files;
    canvas.firstChild.source = input.files;
    input.value = '';
    expectColor(await colorAt(canvas, -0.5, 0), RED);
  });

  it('skins a mesh that an earlier node shows without a skin', async () => {
    const file = new Gltf();
    const mesh = skinnedMesh(file, square(0.2));
    file.node({ mesh, translation: [-0.5, 0, 0] });
    file.node({ mesh, skin: file.skin([file.node({ translation: [0.5, 0, 0] })]) });
    file.node({ mesh, translation: [0, 0.5, 0] });
    const canvas = await scene(`<gl-model src="${await serveFile('a.glb', file.glb())}"></gl-model>`);
    for (const place of [
      [-0.5, 0],
      [0.5, 0],
      [0, 0.5],
    ])
      expectColor(await colorAt(canvas, ...place), WHITE);
    expectColor(await colorAt(canvas), BLACK);
  });

  it('shows a model that is put back as it was, and holds no more after many have come and gone', async () => {
    const markup = `<gl-model src="${ARM}" animation="Reach"><gl-part name="arm" color="red"></gl-part></gl-model>`;
    const canvas = await scene(markup, 'paused time=".5"');
    const model = canvas.firstChild;
    const before = liveObjects();
    for (let round = 0; round < 3; round++) {
      canvas.insertAdjacentHTML('beforeend', `<gl-group position=".5 0">${markup.repeat(200)}</gl-group>`);
      expectColor(await colorAt(canvas, 0.5, 0.45), RED);
      expectColor(await colorAt(canvas, 0.5, 0.55), BLACK);
      canvas.replaceChildren();
      await canvas.drawn();
      await nextTask();
      canvas.append(model);
      expectColor(await colorAt(canvas, 0, 0.45), RED);
      expectColor(await colorAt(canvas, 0, 0.55), BLACK);
    }
    expect(liveObjects()).to.deep.equal(before);
  });

  it("keeps the page's lights when copies of a file bring too many", async () => {
    const file = new Gltf();
    file.json.extensions = { KHR_lights_punctual: { lights: [{ type: 'point', intensity: 0 }] } };
    const speck = file.mesh({ POSITION: [9, 9, 0], mode: 0 });
    file.node({ mesh: speck, extensions: { KHR_lights_punctual: { light: 0 } } });
    const lamps = `<gl-model src="${await serveFile('lamp.glb', file.glb())}"></gl-model>`.repeat(33);
    const lit = '<gl-light type="ambient"></gl-light><gl-mesh shape="plane"></gl-mesh>';
    const alone = await colorAt(await scene(lit));
    expect(alone[0]).to.be.above(50);
    expectColor(await colorAt(await scene(lamps + lit)), alone);
    expect(takeErrors().map(({ message }) => message)).to.deep.equal(
      Array(2).fill('<gl-model>: it is past the limit of 32 lights in one scene.'),
    );
  });

  it('refuses a small file that multiplies out to too many meshes', async () => {
    const file = new Gltf();
    const mesh = file.mesh(Array(100).fill(square(0.2)));
    const attributes = { TRANSLATION: file.accessor(new Float32Array(3 * 2501), 'VEC3') };
    file.node({ mesh, extensions: { EXT_mesh_gpu_instancing: { attributes } } });
    await scene(`<gl-model src="${await serveFile('a.glb', file.glb())}"></gl-model>`);
    takeError('limit-exceeded', '250100 meshes');
  });

  it('shares out its meshes no more often for a hundred parts that are hidden than for one', async () => {
    const file = new Gltf();
    const mesh = file.mesh(square(0.2, { material: file.unlit([1, 1, 1, 1]) }));
    for (let i = 0; i < 200; i++) file.node({ name: `bolt ${i}`, mesh });
    const url = await serveFile('bolts.glb', file.glb());
    const markup = Array.from({ length: 101 }, (_, i) => `<gl-part name="bolt ${i}"></gl-part>`).join('');
    const canvas = await scene(`<gl-model src="${url}">${markup}</gl-model>`);
    const { node, children } = canvas.firstChild;
    const { setContents } = node;
    async function sharingsToHide(parts) {
      let count = 0;
      node.setContents = (contents) => (count++, setContents.call(node, contents));
      for (const part of parts) part.hidden = true;
      await canvas.drawn();
      return count;
    }
    const [first, ...rest] = children;
    const forOne = await sharingsToHide([first]);
    expect(forOne).to.be.above(0);
    expect(await sharingsToHide(rest)).to.equal(forOne);
    expect(canvas.stats.meshes).to.equal(99);
  });

  it('shows the end of a clip that has one under reduced motion, and holds an endless one still', async () => {
    preferReducedMotion();
      const canvas = await scene(`<gl-model src="${CAR}" animation="Up" repeat="1"></gl-model>`);
      expectColor(await colorAt(canvas, -0.5, 0.8), RED);
      canvas.firstChild.repeat = 'infinite';
      expectColor(await colorAt(canvas, -0.5, 0), RED);
    
  });

  it('does not wait for a hidden model', async () => {
    const url = await serveFile('slow.glb', car(), { held: true });
    const canvas = await scene(`<gl-model hidden src="${url}"></gl-model>`);
    canvas.firstChild.hidden = false;
    await letGo(url);
    expectColor(await colorAt(canvas, -0.5, 0), RED);
  });

  it('moves the shadow of a skinned mesh with its clip', async () => {
    const canvas = await scene(
      `<gl-light shadows position="1 0 1"></gl-light><gl-mesh shape="plane" scale="2"></gl-mesh>
       <gl-model src="${ARM}" position="0 0 .6" animation="Reach" repeat="1"></gl-model>`,
      'paused',
    );
    expect((await colorAt(canvas, -0.6, 0.6))[0]).to.be.above(50);
    canvas.time = 1;
    expectColor(await colorAt(canvas, -0.6, 0.6), BLACK);
  });

  for (const [where, place] of Object.entries({
    aside: [30, 0, 0],
    behind: [0, 0, 30],
    ahead: [0, 0, -90],
  })) {
    it(`shows a skinned mesh, its shadow and its hits as it starts to fade to a clip far ${where}`, async () => {
      const url = await onOneJoint(square(0.2), { Here: [0, 0, 0], Away: place });
      const canvas = await scene(
        `<gl-camera position="0 0 2"></gl-camera><gl-light shadows position="1 0 1" intensity="2"></gl-light>
         <gl-model src="${url}" animation="Here" fade="100000s"></gl-model>
         <gl-mesh shape="plane" color="red" scale="3" position="0 0 -.5" hidden></gl-mesh>`,
        'motion="always"',
      );
      const model = canvas.querySelector('gl-model');
      await frames(2);
      model.animation = 'Away';
      await frames(3);
      expectColor(await colorAt(canvas), WHITE);
      expect(canvas.pick(32, 32)?.element).to.equal(model);
      canvas.lastChild.hidden = false;
      expect((await colorAt(canvas, 0.5, 0))[0]).to.be.above(50);
      expect((await colorAt(canvas, -0.5, 0))[0]).to.be.below(10);
    });
  }

  it('shows a mesh wherever a brief move or an extreme morph weight of its clip takes it', async () => {
    const file = new Gltf();
    const joint = file.node({});
    const mesh = skinnedMesh(
      file,
      square(0.2, { targets: [{ POSITION: [0, 0, 0, 0].flatMap(() => [1, 0, 0]) }] }),
    );
    const node = file.node({ mesh, skin: file.skin([joint]) });
    const times = [0, 0.9, 1, 1.1, 64];
    const peak = (value) => times.map((time) => (time === 1 ? value : 0));
    file.animation('Jump', {
      node: joint,
      path: 'translation',
      times,
      values: peak(9).flatMap((x) => [x, 0, 0]),
    });
    file.animation('Over', { node, path: 'weights', times: [0, 2], values: [9, 9] });
    file.animation('Under', { node, path: 'weights', times: [0, 2], values: [-9, -9] });
    const canvas = await scene(
      `<gl-camera></gl-camera><gl-model src="${await serveFile('far.glb', file.glb())}"></gl-model>`,
      'paused time="1"',
    );
    const [camera, model] = canvas.children;
    for (const [animation, x] of Object.entries({ Jump: 9, Over: 9, Under: -9 })) {
      Object.assign(camera, { position: [x, 0, 2], target: [x, 0, 0] });
      model.animation = animation;
      expectColor(await colorAt(canvas), WHITE);
      expect(canvas.pick(32, 32)?.element, animation).to.equal(model);
    }
  });

  it('gives skinned points the point-size of their own copy, at rest and in a clip', async () => {
    const url = await onOneJoint({ POSITION: [0, 0, 0], mode: 0 }, { Up: [0, 0.5, 0] });
    const canvas = await scene(
      `<gl-model src="${url}" point-size="4" position="-.5 0"></gl-model>
       <gl-model src="${url}" point-size="8" position=".5 0"></gl-model>`,
      'paused',
    );
    const covered = async () => countPixels(await pictureOf(canvas), (red) => red > 128);
    expect(await covered()).to.equal(4 * 4 + 8 * 8);
    Object.assign(canvas.firstChild, { animation: 'Up', pointSize: 6 });
    expect(await covered()).to.equal(6 * 6 + 8 * 8);
    expectColor(await colorAt(canvas, -0.5, 0.5), WHITE);
    canvas.firstChild.animation = null;
    expect(await covered()).to.equal(6 * 6 + 8 * 8);
    canvas.insertAdjacentHTML(
      'beforeend',
      `<gl-shader vertex="attribute vec4 a_position; attribute float a_pointSize;
         uniform mat4 mvp; void main() { gl_Position = mvp * a_position; gl_PointSize = 2. * a_pointSize; }"
         fragment="void main() { gl_FragColor = vec4(1); }"></gl-shader>`,
    );
    expect(await covered()).to.equal(12 * 12 + 16 * 16);
  });

  it('gives the morphed points of one node the point-size of their own part', async () => {
    const file = new Gltf();
    const point = (x, name) => ({
      POSITION: [x, 0, 0],
      mode: 0,
      targets: [{ POSITION: [0, 1, 0] }],
      material: file.unlit([1, 1, 1, 1], undefined, { name }),
    });
    file.node({ mesh: file.mesh([point(-0.5, 'Left'), point(0.5, 'Right')], { weights: [0.5] }) });
    const canvas = await scene(
      `<gl-model src="${await serveFile('points.glb', file.glb())}" point-size="4">
         <gl-part name="Right" point-size="8"></gl-part></gl-model>`,
    );
    expect(countPixels(await pictureOf(canvas), (red) => red > 128)).to.equal(4 * 4 + 8 * 8);
    for (const x of [-0.5, 0.5]) expectColor(await colorAt(canvas, x, 0.5), WHITE);
  });

  it('rings a labelled model where its skin has put it', async () => {
    const canvas = await scene(
      `<gl-model src="${ARM}" label="Arm" animation="Reach" repeat="1"></gl-model>`,
      'paused time="1"',
    );
    await until(() => canvas.shadowRoot.querySelector('button'));
    canvas.firstChild.focus();
    // Its top edge is at y = 0.8, and the ring keeps 2 pixels from that.
    expect(parseFloat(canvas.shadowRoot.querySelector('button').style.top)).to.be.closeTo(6.4 - 2, 0.1);
  });

  it('lets <gl-animate> move and colour a model and its parts', async () => {
    const canvas = await scene(
      `<gl-model src="${CAR}"><gl-animate attribute="position" from="0 0" to="0 1" duration="2s"></gl-animate>
         <gl-part name="roof"><gl-animate attribute="color" from="blue" to="blue" duration="2s"></gl-animate></gl-part>
       </gl-model>`,
      'paused time="1"',
    );
    expectColor(await colorAt(canvas, -0.5, 0.5), RED);
    expectColor(await colorAt(canvas, 0.5, 0.5), BLUE);
    for (const animate of canvas.querySelectorAll('gl-animate')) animate.remove();
    expectColor(await colorAt(canvas, 0.5, 0), GREEN);
  });
});
