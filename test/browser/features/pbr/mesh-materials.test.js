import { expect } from 'chai';
import { recordCalls } from '../../support/gl-spy.js';
import { scene, takeError } from '../../support/harness.js';
import { ballFile, showMesh, showModel } from '../../support/layered-ball.js';
import {
  colorAt,
  expectColor,
  expectSamePicture,
  imageUrl,
  matchingShare,
  pictureOf,
} from '../../support/pixels.js';

const CAMERA = '<gl-camera position="0 0 3" target="0 0 0"></gl-camera>';
const NOTHING = {
  transmission: 0,
  clearcoat: 0,
  sheen: 'black',
  iridescence: 0,
  anisotropy: 0,
  ior: 1.5,
  emissiveIntensity: 1,
};
const EVERYTHING = {
  transmission: 0.5,
  clearcoat: 1,
  sheen: 'red',
  iridescence: 1,
  anisotropy: 1,
  ior: 2,
  emissiveIntensity: 4,
};

describe('the layers of a mesh', () => {
  const map = imageUrl([['#8ac', 'rgb(200 120 40 / .5)']]);
  for (const shading of ['smooth', 'unlit'])
    it(`change no pixel at an amount of 0, with translucent maps and back faces: ${shading}`, async () => {
      const canvas = await scene(
        `${CAMERA}<gl-mesh shape="sphere" scale="2" side="both" color="#c96" emissive="#234" shading="${shading}">
          <gl-texture src="${map}"></gl-texture><gl-texture name="normal" src="${imageUrl([['#a7f']])}"></gl-texture>
        </gl-mesh>`,
        'background="#468"',
      );
      const mesh = canvas.lastElementChild;
      const plain = await pictureOf(canvas);
      Object.assign(mesh, NOTHING);
      expectSamePicture(await pictureOf(canvas), plain);
      // Their code stays after use.
      Object.assign(mesh, EVERYTHING);
      expect(matchingShare(await pictureOf(canvas), plain, 2)).to.be.below(0.8);
      Object.assign(mesh, NOTHING);
      expectSamePicture(await pictureOf(canvas), plain, { tolerance: 1 });
      for (const key in NOTHING) mesh[key] = null;
      expectSamePicture(await pictureOf(canvas), plain);
    });

  it('scale the emission of an unlit mesh in linear light', async () => {
    const canvas = await scene(
      '<gl-mesh shape="plane" shading="unlit" color="black" emissive="#804000" emissive-intensity="3"></gl-mesh>',
    );
    expectColor(await colorAt(canvas), [210, 109, 0, 255]);
  });

  it('let a pick through where alpha-cutoff has cut the surface away', async () => {
    const canvas = await scene(
      `<gl-mesh shape="plane" shading="unlit" alpha-cutoff=".4"><gl-texture src="${imageUrl([['rgb(255 0 0 / .5)']])}"></gl-texture></gl-mesh>`,
    );
    const pick = () => canvas.pick(32, 32)?.element;
    expectColor(await colorAt(canvas), [255, 0, 0, 255]);
    expect(pick()).to.equal(canvas.firstChild);
    canvas.firstChild.alphaCutoff = 0.6;
    expectColor(await colorAt(canvas), [0, 0, 0, 255]);
    expect(pick()).to.equal(undefined);
  });

  it('do not pass to the meshes inside it', async () => {
    const inner = '<gl-group><gl-mesh shape="sphere" emissive="#400"></gl-mesh></gl-group>';
    const show = async (attributes) =>
      pictureOf(await scene(`${CAMERA}<gl-mesh ${attributes}>${inner}</gl-mesh>`));
    expectSamePicture(await show('emissive-intensity="9"'), await show(''));
  });

  it('are drawn in one call where they are equal, and one mesh can leave the others', async () => {
    const balls = (values) =>
      values
        .map(
          (value, i) =>
            `<gl-mesh shape="sphere" position="${i - 1} 0 0" emissive="#400" emissive-intensity="${value}"></gl-mesh>`,
        )
        .join('');
    const canvas = await scene(CAMERA + balls([2, 2, 2]));
    const meshes = [...canvas.querySelectorAll('gl-mesh')];
    for (const [values, draws] of [
      [[5, 5, 5], 1],
      [[5, 9, 5], 2],
      [[5, 3, 5], 2],
      [[9, 3, 5], 3],
      [[3, 3, 3], 1],
    ]) {
      const calls = await recordCalls(async () => {
        meshes.forEach((mesh, i) => (mesh.emissiveIntensity = values[i]));
        await canvas.drawn();
      });
      expect(calls.count(/^drawElements/), String(values)).to.equal(draws);
      expect(calls.count(/^compileShader/), String(values)).to.equal(0);
      expectSamePicture(await pictureOf(canvas), await pictureOf(await scene(CAMERA + balls(values))));
    }
  });

  for (const [kind, show] of Object.entries({
    mesh: showMesh,
    model: (...rest) =>
      showModel(
        ballFile(() => ({})),
        ...rest,
      ),
  }))
    it(`follow an animation through 0 without compiling, on a ${kind}`, async () => {
      const { canvas } = await show(
        '',
        '<gl-animate attribute="iridescence" values="1; 0; 1" duration="4s" easing="linear"></gl-animate>',
      );
      canvas.paused = true;
      const pictures = [];
      const calls = await recordCalls(async () => {
        for (const time of [2, 3]) {
          canvas.time = time;
          pictures.push(await pictureOf(canvas));
        }
      });
      expect(calls.count(/^compileShader/)).to.equal(0);
      expectSamePicture(pictures[0], (await show()).picture, { tolerance: 1 });
      expectSamePicture(pictures[1], (await show('iridescence=".5"')).picture, { tolerance: 1 });
      expect(matchingShare(...pictures, 1)).to.be.below(0.99);
    });

  it('read `material` as CSS, as JSON, as an object and from a custom property', async () => {
    const { canvas, element, picture } = await showMesh(
      'color="black" material="specular: .5; specular-color: rgb(255, 0, 0)" ior="4"',
    );
    canvas.style.setProperty('--tint', 'red');
    for (const material of [
      '{"specular": 0.5, "specularColor": "rgb(255, 0, 0)"}',
      'Specular : 50%\n specular-color: var(--tint);',
      { specular: 0.5, specularColor: [1, 0, 0], dispersion: undefined },
    ]) {
      element.material = null;
      expect(matchingShare(await pictureOf(canvas), picture, 2)).to.be.below(0.9);
      element.material = material;
      expectSamePicture(await pictureOf(canvas), picture);
    }
  });

  it('lose only the entry of `material` that is wrong, and name it', async () => {
    const { canvas, element, picture } = await showMesh('material="specular: 0"');
    for (const [entry, ...fragments] of [
      ['sheen-roughnes: 1', 'sheen-roughness'],
      ['sheen-roughness: 2', 'sheen-roughness', 'from 0 to 1'],
      ['clearcoat: 1', 'an attribute of its own'],
      ['glass', 'a name and a value'],
    ]) {
      element.material = `${entry}; specular: 0`;
      expectSamePicture(await pictureOf(canvas), picture);
      takeError('invalid-value', ...fragments);
    }
  });
});
