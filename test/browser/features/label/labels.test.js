import { expect } from 'chai';
import { PerspectiveCamera, Euler, Vector3 } from 'three';
import { frames, mount, stage, takeError, takeWarnings, until } from '../../support/harness.js';

const CAMERA = '<gl-camera position="0 0 5"></gl-camera>';
const canvasWith = (contents, attributes = '') =>
  `<gl-canvas width="200" height="100" ${attributes}>${contents}</gl-canvas>`;
const isShown = (label) => label.getClientRects().length > 0;

/** Checks a label's middle against three.js's projection of a point. */
function expectAt(label, point, eye = [0, 0, 5]) {
  const frame = label.parentElement.shadowRoot.querySelector('canvas').getBoundingClientRect();
  const camera = new PerspectiveCamera(45, frame.width / frame.height);
  camera.position.set(...eye);
  camera.lookAt(0, 0, 0);
  camera.updateMatrixWorld();
  const { x, y } = new Vector3(...point).project(camera);
  const { left, top, width, height } = label.getBoundingClientRect();
  expect(left + width / 2 - frame.left).to.be.closeTo(((1 + x) * frame.width) / 2, 0.6);
  expect(top + height / 2 - frame.top).to.be.closeTo(((1 - y) * frame.height) / 2, 0.6);
}

describe('<gl-label>', () => {
  it('never shows before it is in place', async () => {
    const canvas = stage(canvasWith(`${CAMERA}<gl-label position="1 1 0">A</gl-label>`)).firstChild;
    await until(() => isShown(canvas.lastChild));
    expectAt(canvas.lastChild, [1, 1, 0]);
  });

  it("follows a point in its mesh's space, the camera and the canvas's size", async () => {
    const canvas = await mount(
      canvasWith(
        `${CAMERA}<gl-group position="1 0 0" rotation="10 20 30"><gl-mesh id="m" shape="box" scale="2"></gl-mesh></gl-group>
        <gl-label for="m" position="0 .5 .25">Top</gl-label>`,
        'style="padding: 7px; border: 3px solid" dir="rtl"',
      ),
    );
    const label = canvas.lastChild;
    const turn = new Euler(...[10, 20, 30].map((degrees) => (degrees * Math.PI) / 180));
    const point = new Vector3(0, 1, 0.5).applyEuler(turn).add(new Vector3(1, 0, 0));
    expect(label.htmlFor).to.equal('m');
    expectAt(label, point);
    canvas.firstChild.position = '3 2 4';
    canvas.width = 300;
    await canvas.drawn();
    expectAt(label, point, [3, 2, 4]);
    label.htmlFor = null;
    await canvas.drawn();
    expectAt(label, [0, 0.5, 0.25], [3, 2, 4]);
    expect(label.hasAttribute('style')).to.equal(false);
  });

  it('hides behind the camera, with its mesh, and until its mesh exists', async () => {
    const canvas = await mount(canvasWith(`${CAMERA}<gl-group></gl-group><gl-label for="m">A</gl-label>`));
    const [, group, label] = canvas.children;
    const showsAfter = async (edit) => (edit(), await canvas.drawn(), isShown(label));
    expect(takeWarnings()).to.have.length(1);
    expect([
      isShown(label),
      await showsAfter(() => (group.innerHTML = '<gl-mesh id="m" shape="box"></gl-mesh>')),
      await showsAfter(() => (group.hidden = true)),
      await showsAfter(() => (group.hidden = false)),
      await showsAfter(() => (group.position = '0 0 6')),
      await showsAfter(() => (group.position = null)),
      await showsAfter(() => (label.hidden = true)),
    ]).to.deep.equal([false, true, false, true, false, true, false]);
  });

  it('is marked and faded behind something solid, but not by the mesh that it stands for', async () => {
    const canvas = await mount(
      canvasWith(`${CAMERA}<gl-mesh id="globe" shape="sphere" scale="2"></gl-mesh>
        <gl-label for="globe">whole</gl-label><gl-label for="globe" position="0 0 .5">near side</gl-label>
        <gl-label for="globe" position="0 0 -.5">far side</gl-label><gl-label position="2 0 -1">beside</gl-label>`),
    );
    const labels = [...canvas.querySelectorAll('gl-label')];
    const marks = () => labels.map((label) => label.hasAttribute('occluded'));
    expect(marks()).to.deep.equal([false, false, true, false]);
    expect(labels.map((label) => getComputedStyle(label).opacity)).to.deep.equal(['1', '1', '0.25', '1']);
    canvas.children[1].rotation = '0 180 0';
    await canvas.drawn();
    expect(marks()).to.deep.equal([false, true, false, false]);
    canvas.children[1].opacity = 0.5;
    await canvas.drawn();
    expect(marks()).to.not.include(true);
    Object.assign(canvas.children[1], { opacity: 1, blend: 'add' });
    await canvas.drawn();
    expect(marks()).to.not.include(true);
  });

  it('gets round to all of 200 labels, with no further frames', async () => {
    const labels = Array.from(
      { length: 200 },
      (_, i) => `<gl-label position="${i / 200} 0 -1">${i}</gl-label>`,
    );
    const canvas = await mount(
      canvasWith(`${CAMERA}<gl-mesh shape="plane" scale="4" hidden></gl-mesh>${labels.join('')}`),
    );
    canvas.children[1].hidden = false;
    await canvas.drawn();
    await until(() => canvas.querySelectorAll('[occluded]').length === 200);
    const drawn = canvas.stats.frames;
    await frames(3);
    expect(canvas.stats.frames).to.equal(drawn);
  });

  it('puts the nearer label on top, where it can be clicked', async () => {
    const canvas = await mount(
      canvasWith(`${CAMERA}<gl-label position="0 0 1"><b>near</b></gl-label><gl-label><b>far</b></gl-label>`),
    );
    const { left, top } = canvas.getBoundingClientRect();
    expect(document.elementFromPoint(left + 100, top + 50).textContent).to.equal('near');
    expect(document.elementFromPoint(left + 5, top + 5)).to.equal(canvas);
  });

  it('says so when it is not a direct child of the canvas, or names the wrong element', async () => {
    await mount(canvasWith('<div><gl-label>A</gl-label></div>'));
    takeError('misplaced-element', 'directly in <gl-canvas>');
    await mount(canvasWith('<gl-camera id="c"></gl-camera><gl-label for="c">A</gl-label>'));
    takeError('wrong-reference', '<gl-mesh>');
  });
});
