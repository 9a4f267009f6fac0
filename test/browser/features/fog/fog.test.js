import { expect } from 'chai';
import * as THREE from 'three';
import { mount, scene } from '../../support/harness.js';
import { paint } from '../../support/markup.js';
import { colorAt, expectColor, expectSamePicture, imageUrl, pictureOf, WHITE } from '../../support/pixels.js';
import { CAMERA, drawWithThree, sized } from '../../support/three-lighting.js';

const FLOOR =
  '<gl-mesh shape="plane" rotation="-90 0 0" position="0 -1 -10" scale="6 30 1" color="tomato"></gl-mesh>';

/** A white card that is 4 from the camera, where `HALF` hides half of it. */
const card = (attributes = '', inside = '') =>
  `<gl-mesh shape="plane" scale="2" shading="unlit" ${attributes}>${inside}</gl-mesh>`;
const HALF = '<gl-camera position="0 0 4"></gl-camera><gl-fog near="3" far="5"></gl-fog>';

describe('<gl-fog>', () => {
  for (const [attributes, fog] of [
    ['near="5" far="22"', new THREE.Fog('#88aacc', 5, 22)],
    ['density=".08" color="lime"', new THREE.FogExp2('lime', 0.08)],
  ]) {
    it(`with ${attributes} matches three.js`, async () => {
      const canvas = await mount(`<gl-canvas ${sized} antialias="off" background="#88aacc">${CAMERA}
        <gl-light position="-2 3 4" intensity="3"></gl-light>${FLOOR}<gl-fog ${attributes}></gl-fog></gl-canvas>`);
      const expected = drawWithThree((world) => {
        const floor = new THREE.Mesh(
          new THREE.PlaneGeometry(6, 30),
          new THREE.MeshStandardMaterial({ color: 'tomato', roughness: 0.6 }),
        );
        floor.rotateX(-Math.PI / 2).position.set(0, -1, -10);
        const light = new THREE.DirectionalLight('white', 3);
        light.position.set(-2, 3, 4);
        Object.assign(world, { fog, background: new THREE.Color('#88aacc') }).add(floor, light);
      });
      expectSamePicture(await pictureOf(canvas), expected, { tolerance: 3, share: 0.9995 });
    });
  }

  it('goes by depth under an orthographic camera too, follows its attributes, and goes when hidden', async () => {
    const canvas = await scene(HALF.replace('position', 'projection="orthographic" position') + card());
    const fog = canvas.querySelector('gl-fog');
    expectColor(await colorAt(canvas, 0.3, 0.3), [128, 128, 128]);
    canvas.background = 'red';
    expectColor(await colorAt(canvas), [255, 128, 128]);
    fog.far = 4;
    expectColor(await colorAt(canvas), [255, 0, 0]);
    fog.hidden = true;
    expectColor(await colorAt(canvas), WHITE);
  });

  for (const [what, contents, alpha] of [
    ['an opaque mesh', card(), 128],
    ['a faded mesh', card('opacity=".5"'), 64],
    [
      'the solid part of a mesh with clear vertices',
      '<gl-mesh vertices="-1 -1, 1 -1, 0 1, 2 0, 3 0, 2 1" colors="#fff #fff #fff #fff0 #fff0 #fff0"></gl-mesh>',
      128,
    ],
    [
      'a texture with clear pixels',
      card(
        '',
        `<gl-texture filter="nearest" src="${imageUrl([['white', 'white', 'transparent']])}"></gl-texture>`,
      ),
      128,
    ],
    [
      "an author's shader",
      card(
        '',
        paint(
          'vec4(1, 1, 1, u_one)',
          'uniform float u_one;',
          '<gl-uniform name="u_one" value="1"></gl-uniform>',
        ),
      ),
      128,
    ],
  ]) {
    it(`fades ${what} into the page, on a transparent canvas`, async () => {
      for (const beside of ['', card('position="9 0 0" opacity=".5"')])
        expectColor(
          await colorAt(await scene(HALF + contents + beside, 'background="transparent"')),
          [255, 255, 255, alpha],
          2,
        );
    });
  }

  it('fades added light to nothing, and leaves a backdrop alone', async () => {
    const backdrop = '<gl-mesh shape="screen" color="#0000ff"></gl-mesh>';
    const canvas = await scene(
      HALF.replace('near', 'color="lime" near') + backdrop + card('color="red" blend="add"'),
    );
    expectColor(await colorAt(canvas), [128, 0, 255]);
  });

  it('cuts no hole in a backdrop on a transparent canvas', async () => {
    const canvas = await scene(
      `${HALF}<gl-mesh shape="screen" color="blue"></gl-mesh>${card('color="black"')}`,
      'background="transparent"',
    );
    expectColor(await colorAt(canvas), [102, 107, 112, 255]);
  });

  it('applies only under its parent, where it takes the place of an outer one', async () => {
    const inner = `<gl-group position="1 0 0"><gl-fog near="9" far="10"></gl-fog>${card()}</gl-group>`;
    const canvas = await scene(HALF + card('position="-1 0 0"') + inner);
    expectColor(await colorAt(canvas, -0.3), [128, 128, 128]);
    expectColor(await colorAt(canvas, 0.3), WHITE);
  });

  it('with no attributes leaves the front clear and nearly hides the back, at any scale', async () => {
    for (const scale of [0.01, 100]) {
      const row = [-4, 0, 4]
        .map((z, i) => card(`position="${i - 1} 0 ${z}"`).replace('scale="2"', ''))
        .join('');
      const canvas =
        await scene(`<gl-camera projection="orthographic" position="0 0 ${9 * scale}"></gl-camera>
        <gl-fog></gl-fog><gl-group scale="${scale}">${row}</gl-group>`);
      const [back, middle, front] = await Promise.all(
        [-1, 0, 1].map(async (x) => (await colorAt(canvas, canvas.project([x * scale, 0, 0]).x / 32 - 1))[0]),
      );
      expect(back).to.be.below(30);
      expect(middle).to.be.within(150, 230);
      expect(front).to.equal(255);
    }
  });
});
