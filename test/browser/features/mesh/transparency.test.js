// Fades, glass, wide lines and coplanar meshes. transparency-oracle.test.js has the random scenes.

import { expect } from 'chai';
import { Gltf, SQUARE } from '../../support/gltf-files.js';
import { clearStage, frames, mount, nextFrame, scene, until } from '../../support/harness.js';
import { liveObjects } from '../../support/gl-spy.js';
import { paint, square } from '../../support/markup.js';
import {
  colorAt,
  countPixels,
  expectColor,
  expectSamePicture,
  matchingShare,
  pictureOf,
  pixelAtClip,
  shown,
} from '../../support/pixels.js';
import { fileUrl } from '../../support/radiance.js';

const camera = (position, more = '') => `<gl-camera position="${position}" ${more}></gl-camera>`;
const model = (file) => `<gl-model src="${fileUrl(file.glb())}"></gl-model>`;

describe('a fade', () => {
  const FLOOR = `${camera('0 3 4')}<gl-light position="0 3 0" intensity="2" shadows></gl-light>
    <gl-light type="ambient" intensity=".4"></gl-light>
    <gl-mesh shape="plane" rotation="-90 0 0" scale="8"></gl-mesh>`;

  it('starts from the opaque picture, shadow included', async () => {
    const canvas = await scene(
      `${FLOOR}<gl-mesh shape="torus" color="red" position="0 1 0" scale="2.5" rotation="20 70 0"></gl-mesh>`,
    );
    const opaque = await pictureOf(canvas);
    canvas.lastChild.opacity = 0.99;
    expectSamePicture(await pictureOf(canvas), opaque, { tolerance: 4 });
  });

  it('leaves no seams between triangles when it is antialiased', async () => {
    const sphere = (attributes) =>
      `<gl-mesh shape="sphere" shading="unlit" segments="12" ${attributes}></gl-mesh>`;
    const canvas = await mount(`<gl-canvas width="96" height="96" background="black">${camera('1 1 3')}
      ${sphere('color="red" opacity=".8" side="back" scale="2"')}
      ${sphere('color="blue" opacity=".8" side="back" scale="9"')}</gl-canvas>`);
    const picture = await pictureOf(canvas);
    for (let i = 0; i < 900; i++)
      expectColor(
        pixelAtClip(picture, ((i % 30) - 15) / 40, (Math.floor(i / 30) - 15) / 40),
        [204, 0, 41],
        2,
      );
  });

  it('takes the shadow with it, evenly', async () => {
    const canvas = await scene(`${FLOOR}<gl-mesh shape="box" position="0 2.5 0" scale="2 .1 2"></gl-mesh>`);
    const lightAt = async (opacity) => {
      canvas.lastChild.opacity = opacity;
      const picture = await pictureOf(canvas);
      return [-0.2, -0.1, 0, 0.1, 0.2].map(
        (x) => ((pixelAtClip(picture, x, 0)[0] / 255 + 0.055) / 1.055) ** 2.4,
      );
    };
    const [[lit], [dark]] = [await lightAt(0), await lightAt(1)];
    expect(lit - dark).to.be.above(0.4);
    for (const opacity of [0.25, 0.5, 0.75])
      for (const light of await lightAt(opacity))
        expect((lit - light) / (lit - dark), `opacity ${opacity}`).to.be.closeTo(opacity, 0.06);
  });
});

describe("a model's translucent parts", () => {
  const at = (z) => SQUARE.POSITION.map((value, i) => (i % 3 === 2 ? z : value));

  it('cut no hole in the rest of their mesh', async () => {
    const file = new Gltf();
    const [fin, body] = [
      [0, 1, 0, 0.5],
      [0, 0, 1, 1],
    ].map((color) => Array(4).fill(color).flat());
    file.node({
      mesh: file.mesh({
        POSITION: [...at(0.5), ...at(0)],
        COLOR_0: [...fin, ...body],
        indices: [...SQUARE.indices, ...SQUARE.indices.map((index) => index + 4)],
        material: file.unlit([1, 1, 1, 1], undefined, { alphaMode: 'BLEND' }),
      }),
    });
    expectColor(await colorAt(await scene(camera('0 0 3') + model(file), 'background="red"')), [0, 128, 128]);
  });

  it('show glass behind glass', async () => {
    const panes = (...colors) => {
      const file = new Gltf();
      for (const [z, baseColorFactor] of colors) {
        const material = file.material(
          { baseColorFactor, metallicFactor: 0, roughnessFactor: 0 },
          {
            extensions: { KHR_materials_transmission: { transmissionFactor: 1 } },
          },
        );
        file.node({ mesh: file.mesh({ ...SQUARE, POSITION: at(z), material }) });
      }
      return scene(camera('0 0 3') + model(file), 'background="#ccc"').then(colorAt);
    };
    const [red, clear] = [
      [0, [1, 0.1, 0.1, 1]],
      [0.5, [1, 1, 1, 1]],
    ];
    const alone = await panes(red);
    expect(alone[0] - alone[1]).to.be.above(100);
    // The clear pane adds its own faint reflection.
    expectColor(await panes(red, clear), alone, 14);
    expectColor(await panes(clear, red), alone, 14);
  });
});

describe('a translucent wide line', () => {
  const isOneCoat = (red) => red === 0 || Math.abs(red - 128) <= 1;

  it('is as even as a stroke on a 2D canvas, and still blends with the next line', async () => {
    const line = (vertices) =>
      `<gl-mesh mode="line-strip" vertices="${vertices}" line-width="8" color="red" opacity=".5"></gl-mesh>`;
    const canvas = await scene(line('-.8 0, -.4 0, -.38 .02, 0 .5, .4 0, .8 0'));
    const picture = await pictureOf(canvas);
    expect(countPixels(picture, (red) => red > 0)).to.be.above(500);
    expect(countPixels(picture, (red) => !isOneCoat(red))).to.equal(0);
    canvas.insertAdjacentHTML('beforeend', line('.6 -.5, .6 0, .6 .5'));
    expectColor(await colorAt(canvas, 0.6, 0), [191, 0, 0]);
  });

  it('has no beads in depth, and its nearer part covers its farther one', async () => {
    const steps = Array.from({ length: 30 }, (_, i) => [
      i / 18 - 0.8,
      0.3 * Math.sin(i / 3),
      0.3 * Math.cos(i / 3),
    ]);
    const canvas = await scene(
      `${camera('0 0 3')}<gl-mesh mode="line-strip" line-width="5" color="red" opacity=".5"></gl-mesh>`,
    );
    canvas.lastChild.vertices = steps;
    const picture = await pictureOf(canvas);
    expect(countPixels(picture, (red) => red > 0)).to.be.above(200);
    expect(countPixels(picture, (red) => !isOneCoat(red))).to.equal(0);

    const [near, far] = [
      [-1, 0, 1, 1, 0, 1],
      [0, -1, -1, 0, 1, -1],
    ];
    for (const [vertices, colors] of [
      [[...near, ...far], 'red red blue blue'],
      [[...far, ...near], 'blue blue red red'],
    ]) {
      Object.assign(canvas.lastChild, { mode: 'lines', color: null, vertices, colors });
      expectColor(await colorAt(canvas), [128, 0, 64]);
    }
  });
});

describe('opaque meshes in one plane paint in document order', () => {
  const disc =
    '<gl-mesh shape="circle" shading="unlit" color="lime" position=".1 .13 0" scale=".7"></gl-mesh>';
  const box =
    '<gl-mesh shape="box" shading="unlit" color="red" position="0 0 -.5" scale="1.3 1.3 1"></gl-mesh>';
  const ripples = Array.from(
    { length: 100 },
    (_, i) => `${i / 99} ${i % 2} ${-1 - Math.sin(i) ** 2}, ${i / 99} .5 -1, 0 0 -2`,
  );
  const specks = '<gl-mesh shape="box" scale=".001" position="0 0 -.1"></gl-mesh>'.repeat(300);
  const backs = {
    'a plane': square('color="red" scale="1.3"'),
    'a plane and another disc':
      square('color="red" scale="1.3"') + disc.replace('lime', 'blue').replace('.1 .13', '-.1 0'),
    'a box': box,
    'a detailed mesh': `<gl-mesh color="red" vertices="-1 -1 0, 2 -1 0, -1 2 0, ${ripples}"></gl-mesh>`,
    'a box in a crowd': box + specks,
  };
  const isLime = (red, green) => green > 200 && red < 50;

  for (const [what, back] of Object.entries(backs)) {
    it(`a disc on ${what}, from any side`, async () => {
      const canvas = await scene('');
      const show = (contents) => ((canvas.innerHTML = contents), pictureOf(canvas));
      for (const [eye, rotation] of [
        ['0 0 2', '0 0 0'],
        ['1 .7 1.5', '0 0 0'],
        ['2 1 .6', '0 0 20'],
        ['0 1.5 1.5', '-90 0 0'],
        [undefined, '30 40 0'],
      ]) {
        const turned = (meshes) =>
          `${eye ? camera(eye) : ''}<gl-group rotation="${rotation}">${meshes}</gl-group>`;
        const alone = countPixels(await show(turned(disc)), isLime);
        expect(alone).to.be.above(80);
        expect(countPixels(await show(turned(back + disc)), isLime), `from ${eye}`).to.equal(alone);
      }
    });
  }

  it('so a later plane hides the disc', async () => {
    const canvas = await scene(camera('1 .7 1.5') + disc + backs['a plane']);
    expect(countPixels(await pictureOf(canvas), isLime)).to.equal(0);
  });
});

describe('depth peeling', () => {
  /** Eight sheets in one mesh, listed from near to far, of which one or all lie over a pixel as the camera moves. */
  const STACK = `<gl-mesh opacity=".3" face-colors="red lime blue yellow red lime blue yellow"
    vertices="${Array.from({ length: 8 }, (_, i) => `-.2 -.2 ${-i}, .2 -.2 ${-i}, 0 .2 ${-i}`)}"></gl-mesh>`;
  const [ASIDE, IN_LINE] = ['9 0 6', '0 0 1'];

  async function orbitAside(canvas) {
    const all = canvas.stats.drawCalls;
    let step = 0;
    await until(
      () => ((canvas.firstChild.position = [9, 0, 6 + (step++ % 2) / 100]), canvas.stats.drawCalls < all / 3),
    );
  }

  it('peels only the layers that a moving scene has, and all of them again after a jump', async () => {
    const right = await pictureOf(await scene(camera(IN_LINE) + STACK));
    await clearStage();
    const canvas = await scene(camera(ASIDE) + STACK);
    await orbitAside(canvas);
    canvas.firstChild.position = IN_LINE;
    await nextFrame();
    await until(() => matchingShare(shown(canvas), right, 0) === 1, 'the picture to come right by itself');
  });

  it('is exact whenever drawn() settles, and then rests', async () => {
    const right = await pictureOf(await scene(camera(IN_LINE) + STACK));
    await clearStage();
    const canvas = await scene(camera(ASIDE) + STACK);
    await orbitAside(canvas);
    canvas.firstChild.position = IN_LINE;
    await frames(2);
    expectSamePicture(await pictureOf(canvas), right);
    const drawnFrames = canvas.stats.frames;
    await new Promise((resolve) => setTimeout(resolve, 250));
    expect(canvas.stats.frames).to.equal(drawnFrames);
  });

  it('is not used where sorting is certain, and gives back all that it took', async () => {
    const ball = (x) => `<gl-mesh shape="sphere" opacity=".5" position="${x} 0 0"></gl-mesh>`;
    const canvas = await scene(camera('4 0 2') + ball(-1) + ball(1));
    const objects = liveObjects();
    expect(canvas.stats.drawCalls).to.equal(1);
    canvas.lastChild.position = '-.8 0 0';
    await canvas.drawn();
    expect(canvas.stats.drawCalls).to.be.above(1);
    canvas.lastChild.position = '1 0 0';
    await canvas.drawn();
    expect(liveObjects()).to.deep.equal(objects);
  });

  it("sees through a tutorial's shader to the alpha of the vertex colours", async () => {
    const passOn = `<gl-shader vertex="attribute vec4 a_Position, a_Color; varying vec4 v_Color;
      void main() { v_Color = a_Color; gl_Position = a_Position; }"
      fragment="varying vec4 v_Color; void main() { gl_FragColor = v_Color; }"></gl-shader>`;
    const canvas = await scene(
      `<gl-mesh vertices="-1 -1 -.5, 1 -1 -.5, 0 1 -.5, -1 -1 0, 1 -1 0, 0 1 0" face-colors="red blue">${passOn}</gl-mesh>`,
    );
    expect(canvas.stats.drawCalls).to.equal(1);
    canvas.firstChild.faceColors = '#ff000080 blue';
    expectColor(await colorAt(canvas), [128, 0, 127]);
  });
});

describe('a GPU that interpolates an opacity of 1 to a little more', () => {
  const { shaderSource } = WebGL2RenderingContext.prototype;
  after(() => void (WebGL2RenderingContext.prototype.shaderSource = shaderSource));

  it('leaves no holes', async () => {
    let altered = 0;
    WebGL2RenderingContext.prototype.shaderSource = function (shader, text) {
      const raise = (_, varying) => (
        altered++,
        `gle_meshOpacity = uintBitsToFloat(floatBitsToUint(${varying}) + 1u);`
      );
      shaderSource.call(this, shader, text.replace(/gle_meshOpacity ?= ?(gle_mesh\d+);/, raise));
    };
    const canvas = await scene(
      `<gl-mesh shape="box" color="teal">${paint('abs(u_color)', 'uniform vec4 u_color;')}</gl-mesh>`,
    );
    expect(altered).to.be.above(0);
    expectColor(await colorAt(canvas), [0, 128, 128]);
  });
});
