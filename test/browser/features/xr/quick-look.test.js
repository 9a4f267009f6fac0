import { expect } from 'chai';
import { unzipSync } from 'fflate';
import * as THREE from 'three';
import { USDLoader } from 'three/addons/loaders/USDLoader.js';
import { liveObjects } from '../../support/gl-spy.js';
import { ETC1S_FILE, ktx2Map } from '../../support/gltf-compressed.js';
import { Gltf, imageFile } from '../../support/gltf-files.js';
import { clearStage, mount, record, until } from '../../support/harness.js';
import { paint } from '../../support/markup.js';
import { countPixels, expectSamePicture, imageUrl, pictureOf } from '../../support/pixels.js';
import { fileUrl } from '../../support/radiance.js';
import { arm, car, square } from '../../support/sample-models.js';
import { QUARTERS } from '../../support/textures.js';
import { CAMERA, drawWithThree, sized } from '../../support/three-lighting.js';

const { supports } = DOMTokenList.prototype;

/** A USD file cannot ask for unfiltered texels. */
const FILTERED = { magFilter: 9729, minFilter: 9729 };

/** The links that were followed. */
let links;

async function exported(canvas) {
  await canvas.enterXr('ar');
  return new Uint8Array(await (await fetch(links.at(-1).href)).arrayBuffer());
}

/** What three.js makes of a file, put back where the scene was. */
async function drawUsdz(bytes, { center, min }, addLights = () => {}, toneMapping = THREE.NoToneMapping) {
  const group = await new Promise((resolve, reject) =>
    new USDLoader().parse(bytes.slice().buffer, '', resolve, reject),
  );
  group.position.set(center[0], min[1], center[2]);
  return drawWithThree((world, renderer) => {
    renderer.toneMapping = toneMapping;
    world.background = new THREE.Color('black');
    addLights(world.add(group));
  });
}

const sceneOf = (contents, attributes = '') =>
  mount(
    `<gl-canvas ${sized} ${attributes} max-pixel-ratio="1" background="black" antialias="off">${CAMERA}${contents}</gl-canvas>`,
  );

describe('Quick Look', () => {
  beforeEach(() => {
    links = [];
    // Safari on iOS says that it has Quick Look in this way, and opens it when such a link is followed.
    DOMTokenList.prototype.supports = (token) => token === 'ar';
    HTMLAnchorElement.prototype.click = function () {
      links.push(this);
    };
  });
  afterEach(() => {
    DOMTokenList.prototype.supports = supports;
    delete HTMLAnchorElement.prototype.click;
  });

  it('has an AR button, which hands over ios-src as it is', async () => {
    const canvas = await sceneOf(
      `<gl-model hidden ios-src="no.usdz"></gl-model><gl-model src="${fileUrl(car())}" ios-src="car.usdz#allowsContentScaling=0"></gl-model>`,
      'xr="ar vr"',
    );
    const events = record(canvas, 'gl-xr');
    await until(() => canvas.shadowRoot.querySelector('button'));
    const buttons = [...canvas.shadowRoot.querySelectorAll('button')];
    expect(buttons.map(({ value }) => value)).to.deep.equal(['ar']);
    buttons[0].click();
    await until(() => events.length);
    expect(events[0].detail).to.deep.equal({ mode: 'ar', state: 'quick-look' });
    expect(links.map(({ href, rel, children }) => [href, rel, children[0].localName])).to.deep.equal([
      [new URL('car.usdz#allowsContentScaling=0', document.baseURI).href, 'ar', 'img'],
    ]);
  });

  it("packs a file by USDZ's rules, which three.js draws with the variant, pose, colours and textures that are shown", async () => {
    const file = new Gltf();
    file.require('KHR_texture_transform');
    const extensions = { KHR_texture_transform: { rotation: Math.PI / 2, scale: [2, 1] } };
    const map = { index: file.texture(await imageFile(QUARTERS), FILTERED), extensions };
    file.node({ mesh: file.mesh(square(0.5, { material: file.unlit([0.5, 1, 1, 1], map) })) });
    const holes = imageUrl([
      ['#ff00ff', '#00000000'],
      ['#00ffff80', '#ffffff'],
    ]);
    const canvas = await sceneOf(`
      <gl-model src="${fileUrl(car())}" variant="night" position="-1.2 2 0" scale="1.5"><gl-part name="roof" color="orange"></gl-part></gl-model>
      <gl-model src="${fileUrl(arm())}" animation="Reach" clip-time="100%" color="pink" position="1.5 1.4 0" scale="1.5"></gl-model>
      <gl-model src="${fileUrl(file.glb())}" position="-1.8 .3 0" scale="1.3"></gl-model>
      <gl-mesh shape="plane" shading="unlit" position="0 .3 0" rotation="0 180 0" scale="1.3">
        <gl-texture src="${imageUrl(QUARTERS)}" filter="linear" repeat="2 1"></gl-texture>
      </gl-mesh>
      <gl-mesh shape="plane" shading="unlit" position="1.8 .3 0" scale=".5"><gl-texture src="${holes}" filter="nearest"></gl-texture></gl-mesh>
      <gl-mesh shape="box" shading="unlit" face-colors="red lime blue gold cyan magenta" position="-1.8 -1.5 0" rotation="20 30 0" scale="-1 1 1"></gl-mesh>
      <gl-mesh vertices="-.6 -2 0, .6 -2 0, 0 -.8 0" colors="#c04040 #c0c040 #404080"></gl-mesh>
      <gl-mesh shape="box" shading="unlit" color="teal" scale=".4" position="1.5 -1.8 0">
        <gl-buffer per="instance" layout="offset:3" data="0 0 0, 2 2 0"></gl-buffer>
      </gl-mesh>
      <gl-mesh shape="box" hidden scale="9"></gl-mesh>`);
    const objects = liveObjects();
    const bytes = await exported(canvas);
    expect(liveObjects()).to.deep.equal(objects);

    const data = new DataView(bytes.buffer);
    const files = unzipSync(bytes);
    const names = [];
    for (let at = 0; data.getUint32(at, true) === 0x04034b50;) {
      const [flags, method, nameLength, extraLength] = [6, 8, 26, 28].map((offset) =>
        data.getUint16(at + offset, true),
      );
      const name = new TextDecoder().decode(bytes.subarray(at + 30, at + 30 + nameLength));
      const start = at + 30 + nameLength + extraLength;
      expect({ flags, method, misalignment: start % 64 }, name).to.deep.equal({
        flags: 0,
        method: 0,
        misalignment: 0,
      });
      // A gzip stream ends with the same checksum.
      const gzip = await new Response(
        new Blob([files[name]]).stream().pipeThrough(new CompressionStream('gzip')),
      ).arrayBuffer();
      expect(data.getUint32(at + 14, true), name).to.equal(
        new DataView(gzip).getUint32(gzip.byteLength - 8, true),
      );
      names.push(name);
      at = start + data.getUint32(at + 18, true);
    }
    expect(names).to.deep.equal(Object.keys(files));
    expect(names[0]).to.match(/\.usda$/);
    const layer = new TextDecoder().decode(files[names[0]]);
    expect(names.slice(1)).to.have.members([...new Set(layer.match(/(?<=@)[\w/]+\.png(?=@)/g))]).and.not.be
      .empty;

    const shown = await pictureOf(canvas);
    expect(countPixels(shown, (r, g, b) => r + g + b)).to.be.above(8000);
    expectSamePicture(await drawUsdz(bytes, canvas.getBounds()), shown, { tolerance: 4, share: 0.99 });

    await clearStage();
    expect(
      await fetch(links[0].href).then(
        () => 'kept',
        () => 'revoked',
      ),
    ).to.equal('revoked');
  }).timeout(60_000);

  it('keeps drawn, fitted and compressed textures', async () => {
    const file = new Gltf();
    const map = ktx2Map(file, ETC1S_FILE);
    file.node({ mesh: file.mesh(square(0.5, { material: file.unlit([1, 1, 1, 1], map) })) });
    const plane = (position, texture) =>
      `<gl-mesh shape="plane" shading="unlit" position="${position}" scale="2 1 1">${texture}</gl-mesh>`;
    const gradient = paint('vec4(vUv, 0, 1)', 'varying vec2 vUv;');
    const canvas = await sceneOf(`
      ${plane('-1.2 1.5 0', `<gl-texture width="32" height="32">${gradient}</gl-texture>`)}
      ${plane('1.2 1.5 0', `<gl-texture src="${imageUrl(QUARTERS)}" fit="cover"></gl-texture>`)}
      ${plane('-1.2 0 0', `<gl-texture src="${imageUrl(QUARTERS)}" fit="contain"></gl-texture>`)}
      <gl-model src="${fileUrl(file.glb())}" position="1.2 0 0"></gl-model>`);
    const drawn = await drawUsdz(await exported(canvas), canvas.getBounds());
    expectSamePicture(drawn, await pictureOf(canvas), { tolerance: 4, share: 0.99 });
  }).timeout(60_000);

  it('keeps lit materials, with their normal, metal and emissive maps', async () => {
    const file = new Gltf();
    const mapOf = async (...rows) => ({ index: file.texture(await imageFile(rows), FILTERED) });
    const bumps = [
      ['#c880e6', '#80c8e6'],
      ['#8032e6', '#8080ff'],
    ];
    const material = file.material(
      {
        baseColorFactor: [1, 0.6, 0.3, 1],
        roughnessFactor: 0.8,
        metallicFactor: 0.5,
        metallicRoughnessTexture: await mapOf(['#00ff00', '#00a0ff']),
      },
      {
        normalTexture: await mapOf(...bumps),
        emissiveFactor: [0, 0, 0.3],
        emissiveTexture: await mapOf(['#0000ff'], ['#000000']),
      },
    );
    file.node({ mesh: file.mesh(square(1, { material })) });
    const canvas = await sceneOf(`<gl-light intensity="2.5" position="1 2 1.5"></gl-light>
      <gl-model src="${fileUrl(file.glb())}" position="-1.3 1 0"></gl-model>
      <gl-mesh shape="sphere" color="tomato" position="1.3 1 0" scale="2 1.2 1" rotation="0 0 30"></gl-mesh>
      <gl-mesh shape="cone" segments="6" shading="flat" color="teal" position="0 -1.3 0" scale="2 2 -2"></gl-mesh>`);
    const light = new THREE.DirectionalLight('white', 2.5);
    light.position.set(1, 2, 1.5);
    const drawn = await drawUsdz(
      await exported(canvas),
      canvas.getBounds(),
      (world) => world.add(light),
      THREE.NeutralToneMapping,
    );
    expectSamePicture(drawn, await pictureOf(canvas), { tolerance: 8, share: 0.99 });
  }).timeout(60_000);

  it('stands a scene with z up on the floor, in metres', async () => {
    const canvas = await mount(
      '<gl-canvas><gl-camera up="0 0 1"></gl-camera><gl-mesh shape="box" shading="unlit" position="400000 5000000 9" scale="1 2 3"></gl-mesh></gl-canvas>',
    );
    const { min, max } = new THREE.Box3().setFromObject(
      new USDLoader().parse((await exported(canvas)).buffer),
    );
    [...min, ...max].forEach((value, i) => expect(value).to.be.closeTo([-0.5, 0, -1, 0.5, 3, 1][i], 1e-4));
  });

  it('refuses a scene with no triangles, or too many', async () => {
    const canvas = await sceneOf('<gl-mesh mode="points" vertices="0 0 0"></gl-mesh>');
    const failure = () => canvas.enterXr('ar').catch(({ code, message }) => `${code}: ${message}`);
    expect(await failure()).to.match(/^unsupported: .*no triangles/);
    canvas.insertAdjacentHTML(
      'beforeend',
      '<gl-mesh shape="plane" shading="unlit" segments="100" position="0 0 99"></gl-mesh>'.repeat(26),
    );
    expect(await failure()).to.match(/^limit-exceeded: .*ios-src/);
    expect(links).to.deep.equal([]);
  });
});
