import { expect } from 'chai';
import * as THREE from 'three';
import { Reflector } from 'three/addons/objects/Reflector.js';
import { contextOf, innerCanvas, untilStill } from '../../support/canvases.js';
import { liveObjects, loseContext } from '../../support/gl-spy.js';
import { scene, takeError, takeWarnings, until } from '../../support/harness.js';
import { paint, square } from '../../support/markup.js';
import {
  BLUE,
  colorAt,
  countPixels,
  expectColor,
  expectSamePicture,
  GREEN,
  matchingShare,
  pictureOf,
  readPixels,
  RED,
} from '../../support/pixels.js';
import { CAMERA, drawWithThree, sized } from '../../support/three-lighting.js';

const MIRROR = '<gl-texture camera="mirror"></gl-texture>';
const FACES = ['red', 'lime', 'blue', 'yellow', 'cyan', 'magenta'];

const box = (attributes) =>
  `<gl-mesh shape="box" shading="unlit" face-colors="${FACES.join(' ')}" ${attributes}></gl-mesh>`;
const floor = (inside = MIRROR) => `<gl-mesh shape="plane" rotation="-90 0 0" scale="40">${inside}</gl-mesh>`;
const flipped = (markup) => `<gl-group scale="1 -1 1">${markup}</gl-group>`;

const EYE = '<gl-camera position="1 2 4"></gl-camera>';
const THINGS = box('position="0 .8 0" rotation="20 30 0"');

/** Only pixels on edges may differ. */
const ALIKE = { tolerance: 3, share: 0.995 };

async function show(canvas, markup) {
  canvas.innerHTML = markup;
  return pictureOf(canvas);
}

describe('a mirror', () => {
  it('matches three.js’s Reflector, and cuts what is behind it', async () => {
    // In front of the mirror, through it, and behind it.
    const places = [
      [1.2, 0.3, 1.5],
      [-0.8, -0.9, 0.5],
      [0.5, 1, -2],
    ];
    const wanted = drawWithThree((world, renderer) => {
      renderer.toneMapping = THREE.NoToneMapping;
      world.background = new THREE.Color('navy');
      const colors = [1, 3, 2, 4, 0, 5].map((face) => new THREE.MeshBasicMaterial({ color: FACES[face] }));
      for (const place of places)
        world.add(
          new THREE.Mesh(new THREE.BoxGeometry(), colors).translateOnAxis(new THREE.Vector3(...place), 1),
        );
      // Its overlay blend leaves colours alone at a linear .5.
      const options = {
        color: new THREE.Color(0.5, 0.5, 0.5),
        textureWidth: 800,
        textureHeight: 800,
        multisample: 0,
      };
      const mirror = new Reflector(new THREE.PlaneGeometry(4, 4), options);
      mirror.rotation.set(-Math.PI / 9, Math.PI / 6, 0);
      world.add(mirror);
    });
    const canvas = await scene(
      `${CAMERA}${places.map((place) => box(`position="${place}"`)).join('')}
      <gl-mesh shape="plane" scale="4" rotation="-20 30 0">${MIRROR}</gl-mesh>`,
      `${sized} background="navy"`,
    );
    expectSamePicture(await pictureOf(canvas), wanted, ALIKE);
    canvas.querySelector('gl-texture').hidden = true;
    canvas.lastElementChild.color = 'navy';
    canvas.lastElementChild.shading = 'unlit';
    expect(matchingShare(await pictureOf(canvas), wanted, 3)).to.be.below(0.98);
  });

  it('equals a mirrored copy of the scene, through each change of view, mesh and background', async () => {
    const things = `${THINGS}<gl-mesh shape="plane" shading="unlit" color="#fff8" position="-.8 .6 .9"></gl-mesh>`;
    const [canvas, copy] = [await scene(EYE + things + floor()), await scene(EYE + things + flipped(things))];
    for (const [selector, values] of [
      ['gl-camera', {}],
      ['gl-camera', { position: '-3 1 2' }],
      ['[shape=box]', { rotation: '0 10 40' }],
      ['gl-camera', { projection: 'orthographic', position: '2 3 2' }],
      [undefined, { background: 'teal' }],
    ]) {
      for (const root of [canvas, copy])
        for (const element of selector ? root.querySelectorAll(selector) : [root])
          Object.assign(element, values);
      expectSamePicture(await pictureOf(canvas), await pictureOf(copy), ALIKE);
    }
    await untilStill(canvas);
  });

  it('works for any flat mesh or slab, from either side, with contents, and far from the origin', async () => {
    const canvas = await scene(EYE + THINGS + flipped(THINGS));
    const wanted = await pictureOf(canvas);
    const far = (markup) => `<gl-camera position="1000001 2 4" target="1e6 0 0"></gl-camera>${markup}`;
    const away = (markup) => `<gl-group position="1e6 0 0">${markup}</gl-group>`;
    const mirrors = {
      'from behind': `<gl-mesh shape="circle" rotation="90 0 0" scale="-30 30 0">${MIRROR}</gl-mesh>`,
      slab: `<gl-mesh shape="box" position="0 -.5 0" scale="30 1 30">${MIRROR}</gl-mesh>`,
      tilted: `<gl-mesh vertices="-20 9 9, 20 9 9, 0 -20 -20" uvs="0 0, 0 0, 0 0" rotation="45 0 0">${MIRROR}</gl-mesh>`,
      named: `<gl-defs><gl-texture id="glass" camera="Mirror"></gl-texture></gl-defs>${floor('').replace('shape', 'texture="#glass" shape')}`,
      contents: floor(`<gl-texture camera="mirror">${THINGS}${box('position="0 -.6 0"')}</gl-texture>`),
      shader: floor(
        MIRROR +
          paint(
            'texture2D(u_map, gl_FragCoord.xy / u_resolution)',
            'uniform sampler2D u_map; uniform vec2 u_resolution;',
          ),
      ),
    };
    const scenes = Object.entries(mirrors).map(([name, mirror]) => [name, EYE + THINGS + mirror]);
    for (const [name, markup] of [...scenes, ['far', far(away(THINGS + floor()))]])
      expect(matchingShare(await show(canvas, markup), wanted, 3), name).to.be.at.least(ALIKE.share);
  });

  it('reflects light, shadows and the studio light as they are, also if it comes late', async () => {
    const ball = '<gl-mesh shape="sphere" position="0 .6 0" color="gray" material="specular: 0"></gl-mesh>';
    // A wall at 45 degrees shows the ball's left side, which the studio's key light is on.
    const wall = '<gl-mesh shape="plane" position="-1 .6 0" rotation="0 45 0" scale="1.4"></gl-mesh>';
    const side = '<gl-camera position="0 1e-3 9" fov="16" projection="orthographic"></gl-camera>';
    const canvas = await scene(side + ball + wall, 'tone-mapping="none"');
    canvas.lastElementChild.innerHTML = MIRROR;
    const half = 9 * Math.tan((8 * Math.PI) / 180);
    // The studio light on a normal of -x: the sky's .35, and .78 of the key's .45.
    const light = 0.2159 * (0.35 + 0.78 * 0.45);
    const grey = 255 * (1.055 * light ** (1 / 2.4) - 0.055);
    expectColor(await colorAt(canvas, -1 / half, 0.6 / half), [grey, grey, grey], 3);

    const lit = (sign) =>
      `<gl-light position="1 ${3 * sign} 3" intensity="3" shadows softness="0"></gl-light>`;
    const things = `<gl-mesh shape="box" position="0 1 0" scale="2 1.6 .2"></gl-mesh>
      <gl-mesh shape="box" position="0 1.4 .5" scale=".4" color="red"></gl-mesh>`;
    const lowerPart = ({ width, data }) => ({ width, height: 26, data: data.subarray(4 * width * 38) });
    const wanted = lowerPart(await show(canvas, EYE + lit(-1) + flipped(things)));
    expect(countPixels(wanted, (red) => red > 100)).to.be.above(200);
    const found = lowerPart(await show(canvas, EYE + lit(1) + things + floor()));
    expectSamePicture(found, wanted, { tolerance: 6, share: 0.98 });
  });

  it('hides what is behind it on a clear canvas, and is picked there', async () => {
    const canvas = await scene(EYE + floor() + box('position="0 -1 0"'), 'background="transparent"');
    expect(countPixels(await pictureOf(canvas), (r, g, b, alpha) => alpha > 0)).to.equal(0);
    expect(canvas.pick(32, 44).element.shape).to.equal('plane');
  });

  it('rests beside another mirror, survives an export and a lost context, and leaves nothing behind', async () => {
    const canvas = await scene(EYE + THINGS, 'antialias="on"');
    const before = liveObjects();
    const wall = `<gl-mesh shape="plane" position="0 1 -1" scale="2">${MIRROR}</gl-mesh>`;
    canvas.insertAdjacentHTML('beforeend', floor() + wall);
    const wanted = await pictureOf(canvas);
    await untilStill(canvas);
    const exported = readPixels(await createImageBitmap(await canvas.toBlob({ width: 128, height: 128 })));
    const painted = (picture) => countPixels(picture, (r, g, b) => Math.max(r, g, b) > 127);
    expect(painted(exported) / painted(wanted)).to.be.within(3.8, 4.2);
    const lost = contextOf(canvas);
    loseContext(lost);
    await until(async () => (await canvas.drawn(), innerCanvas(canvas) !== lost.canvas));
    expectSamePicture(await pictureOf(canvas), wanted);
    for (const mesh of canvas.querySelectorAll('[shape=plane]')) mesh.remove();
    await canvas.drawn();
    await untilStill(canvas);
    const { WebGLTexture, WebGLFramebuffer, WebGLRenderbuffer, WebGLBuffer } = liveObjects();
    expect([WebGLTexture, WebGLFramebuffer, WebGLRenderbuffer, WebGLBuffer]).to.deep.equal(
      ['Texture', 'Framebuffer', 'Renderbuffer', 'Buffer'].map((kind) => before[`WebGL${kind}`]),
    );
  });

  it('follows what the scene follows: a uniform, and another drawn texture', async () => {
    const tint = paint(
      'vec4(u_tint, 1.)',
      'uniform vec3 u_tint;',
      '<gl-uniform name="u_tint" value="red"></gl-uniform>',
    );
    const canvas = await scene(`<gl-camera position="0 2 4"></gl-camera>${floor()}
      ${square('position="0 1.1 0" scale="2"', `<gl-texture>${tint}</gl-texture>`)}`);
    expectColor(await colorAt(canvas, 0, -0.4), RED);
    canvas.querySelector('gl-uniform').value = 'lime';
    expectColor(await colorAt(canvas, 0, -0.4), GREEN);
  });

  it('shows a skybox that is drawn with the supplied inverse, and adds to a surface as its emissive map', async () => {
    const sky = paint(
      'vec4(step(0., ray().y), 0., step(ray().y, 0.), 1.)',
      `uniform mat4 u_viewDirectionProjectionInverse; varying vec2 vUv;
      vec3 ray() { vec4 far = u_viewDirectionProjectionInverse * vec4(2. * vUv - 1., 1., 1.); return far.xyz / far.w; }`,
    );
    const canvas = await scene(`${EYE}<gl-mesh shape="screen">${sky}</gl-mesh>`);
    expectColor(await colorAt(canvas), BLUE);
    canvas.insertAdjacentHTML('beforeend', floor());
    expectColor(await colorAt(canvas), RED);
    Object.assign(canvas.lastElementChild, { shading: 'unlit', color: 'lime', emissive: 'gray' });
    canvas.querySelector('gl-texture').name = 'emissive';
    expectColor(await colorAt(canvas), [128, 255, 0]);
  });

  it('says so if it has no mesh', async () => {
    await scene(
      `<gl-texture camera="mirror"></gl-texture>${paint('texture2D(u_map, vec2(0))', 'uniform sampler2D u_map;')}`,
    );
    expect(takeWarnings().join()).to.include('needs a mesh');
  });
});

describe('a texture with the id of a camera', () => {
  it('draws its contents as that camera sees, at any depth, and follows it', async () => {
    const things = THINGS + box('position="-9 -18 -40" scale="8"');
    const camera = '<gl-camera id="eye" position="1 2 4" yaw="20"></gl-camera>';
    const copy = await scene(camera + things);
    const canvas = await scene(
      `${camera}<gl-mesh shape="screen"><gl-texture camera="#eye">${things}</gl-texture></gl-mesh>`,
    );
    for (const yaw of [20, -10]) {
      for (const root of [canvas, copy]) root.firstElementChild.yaw = yaw;
      expectSamePicture(await pictureOf(canvas), await pictureOf(copy), ALIKE);
    }
    await untilStill(canvas);
  });

  it('shows the scene around it if it is empty, also through a hidden camera that sees the screen', async () => {
    const canvas = await scene(
      `<gl-camera position="0 0 3"></gl-camera><gl-camera id="spy" position="9 0 2" target="9 0 0" hidden></gl-camera>
      ${square('position="9 0 0" color="red"')}${square('position="-9 0 0" color="lime"')}
      ${square('scale="2"', '<gl-texture camera="#spy"></gl-texture>')}`,
      'background="blue"',
    );
    const spy = canvas.querySelector('#spy');
    expectColor(await colorAt(canvas), RED);
    Object.assign(spy, { position: '-9 0 2', target: '-9 0 0' });
    expectColor(await colorAt(canvas), GREEN);
    spy.target = '0 0 0';
    expectColor(await colorAt(canvas), BLUE);
    await untilStill(canvas);
  });

  it('reports an id that is not a camera’s', async () => {
    await scene(square('id="card"', '<gl-texture camera="#card"></gl-texture>'));
    takeError('wrong-reference', '<gl-camera>');
  });
});
