import { expect } from 'chai';
import { mount, scene, takeError } from '../../support/harness.js';
import { paint, shader, square } from '../../support/markup.js';
import {
  BLACK,
  BLUE,
  colorAt,
  countPixels,
  expectColor,
  expectSamePicture,
  GREEN,
  pictureOf,
  pixelAtClip,
  RED,
  WHITE,
} from '../../support/pixels.js';

const dot = '<gl-mesh mode="points" vertices=".1 .2 .3" point-size="3"></gl-mesh>';

/** The box around all that is not black, from -1 to 1. */
function litBox({ width, height, data }) {
  const box = { left: 1, right: -1, bottom: 1, top: -1 };
  for (let pixel = 0; pixel < width * height; pixel++) {
    if (!data[4 * pixel]) continue;
    const [x, y] = [
      (((pixel % width) + 0.5) / width) * 2 - 1,
      1 - ((Math.floor(pixel / width) + 0.5) / height) * 2,
    ];
    Object.assign(box, {
      left: Math.min(box.left, x),
      right: Math.max(box.right, x),
      bottom: Math.min(box.bottom, y),
      top: Math.max(box.top, y),
    });
  }
  return box;
}

async function expectDotAt(canvas, x, y) {
  const { left, right, bottom, top } = litBox(await pictureOf(canvas));
  expect(right).to.be.above(left);
  expect((left + right) / 2).to.be.closeTo(x, 1 / 50);
  expect((bottom + top) / 2).to.be.closeTo(y, 1 / 50);
}

describe('transforms', () => {
  const css = ([position, rotation, scale]) =>
    `translate3d(${position.join('px,')}px) ${rotation.map((angle, i) => `rotate${'XYZ'[i]}(${angle}deg)`).join(' ')} scale3d(${scale})`;

  it('nest as CSS transforms do, and follow a change at any level', async () => {
    const levels = [
      [
        [0.1, -0.2, 0],
        [10, 20, 30],
        [1, 0.8, 1],
      ],
      [
        [-0.3, 0.1, 0.2],
        [-40, 0, 70],
        [-1, 1, 2],
      ],
      [
        [0, 0.2, 0],
        [0, 120, 5],
        [0.7, 0.7, 0.7],
      ],
    ];
    const canvas = await scene(`<gl-group><gl-mesh><gl-group>${dot}</gl-group></gl-mesh></gl-group>`);
    const applied = [];
    for (const level of [2, 0, 1]) {
      const [position, rotation, scale] = (applied[level] = levels[level]);
      Object.assign(canvas.querySelectorAll('*')[level], { position, rotation, scale });
      const { x, y } = new DOMMatrix(applied.map(css).join(' ')).transformPoint({ x: 0.1, y: 0.2, z: 0.3 });
      await expectDotAt(canvas, x, y);
    }
  });

  it('takes a quaternion, until rotation is set', async () => {
    const canvas = await scene(dot);
    canvas.firstChild.quaternion = [0, 0, 1, 1];
    await expectDotAt(canvas, -0.2, 0.1);
    canvas.firstChild.rotation = [0, 0, 180];
    await expectDotAt(canvas, -0.1, -0.2);
  });

  it('lights a mirrored mesh as it does the same mesh unmirrored', async () => {
    const of = async (scale) =>
      pictureOf(
        await scene(
          `<gl-group scale="${scale}"><gl-mesh shape="sphere" scale="1.8 1 1"></gl-mesh></gl-group>`,
        ),
      );
    expectSamePicture(await of('-1 1 1'), await of('1'), { tolerance: 3, share: 0.99 });
  });
});

describe('with no camera', () => {
  it('+z is nearer, and nothing is clipped by depth', async () => {
    const canvas = await scene(
      square('color="red" position="0 0 5000"') + square('color="blue" scale="2" position="0 0 -9000"'),
    );
    expectColor(await colorAt(canvas), RED);
    expectColor(await colorAt(canvas, 0.9, 0.9), BLUE);
  });

  it('a shader that ignores the projection keeps raw depth', async () => {
    const raw = shader({ vertex: 'attribute vec4 a_position; void main() { gl_Position = a_position; }' });
    const triangle = (z, color) =>
      `<gl-mesh vertices="0 1 ${z}, -1 -1 ${z}, 1 -1 ${z}" color="${color}"></gl-mesh>`;
    expectColor(
      await colorAt(await scene(raw + triangle(-0.5, 'red') + triangle(0.5, 'blue') + triangle(-2, 'lime'))),
      RED,
    );
  });
});

describe('the camera', () => {
  it('projects by its vertical field of view', async () => {
    const canvas = await mount(
      `<gl-canvas width="200" height="100" antialias="off"><gl-camera position="0 0 1.3" fov="90"></gl-camera>${dot}</gl-canvas>`,
    );
    await expectDotAt(canvas, 0.05, 0.2);
    Object.assign(canvas.firstChild, { position: '2.1 0 0', target: '0 0 0', up: '0 0 1' });
    await expectDotAt(canvas, 0.05, 0.15);
  });

  it('is orthographic on request', async () => {
    await expectDotAt(
      await scene(`<gl-camera position="0 0 .5" fov="90" projection="orthographic"></gl-camera>${dot}`),
      0.2,
      0.4,
    );
  });

  it('looks straight down without help', async () => {
    await expectDotAt(await scene(`<gl-camera position="0 1.2 0" fov="90"></gl-camera>${dot}`), 0.1, -0.3);
  });

  for (const projection of ['perspective', 'orthographic']) {
    for (const scale of [1e-3, 1, 1e5]) {
      it(`frames a scene ${scale} across, in ${projection}, and again when it changes`, async () => {
        const ball = (x) =>
          `<gl-mesh shape="sphere" shading="unlit" position="${x * scale} ${7 * scale} 0" scale="${scale}"></gl-mesh>`;
        const canvas = await mount(
          `<gl-canvas width="60" height="120" antialias="off"><gl-camera projection="${projection}"></gl-camera>${ball(3)}</gl-canvas>`,
        );
        for (const change of [
          () => {},
          () => canvas.insertAdjacentHTML('beforeend', ball(5)),
          () => (canvas.lastChild.position = [0, 7 * scale, 0]),
        ]) {
          change();
          const { left, right } = litBox(await pictureOf(canvas));
          expect(right).to.be.within(0.8, 0.97);
          expect(left).to.be.closeTo(-right, 0.04);
        }
      });
    }
  }

  it('fits near and far around a large scene, and obeys them when given', async () => {
    const canvas = await scene(
      `<gl-camera position="0 0 1"></gl-camera>${square('scale=".1" color="red"')}${square('scale="9000" position="0 0 -3000" color="blue"')}`,
    );
    expectColor(await colorAt(canvas), RED);
    expectColor(await colorAt(canvas, 0.9, 0), BLUE);
    canvas.firstChild.near = 2;
    expectColor(await colorAt(canvas), BLUE);
    canvas.firstChild.far = 100;
    expectColor(await colorAt(canvas), BLACK);
    canvas.firstChild.far = 1;
    await canvas.drawn();
    takeError('invalid-value', 'near to be less than far');
  });

  it('does not clip a small subject under a vast sky', async () => {
    const sky = '<gl-mesh shape="sphere" side="back" shading="unlit" scale="100000" color="blue"></gl-mesh>';
    expectColor(
      await colorAt(
        await scene(
          `<gl-camera position="0 .1 .3"></gl-camera>${sky}<gl-mesh shape="box" scale=".1" shading="unlit" color="red"></gl-mesh>`,
        ),
      ),
      RED,
    );
  });

  it('keeps close surfaces apart under a vertex shader', async () => {
    const vertex = 'void main() { gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1); }';
    const planes = square('color="red" position="0 0 .005" scale="4"') + square('color="blue" scale="4"');
    expectColor(
      await colorAt(await scene(`<gl-camera position="0 0 30"></gl-camera>${shader({ vertex })}${planes}`)),
      RED,
    );
  });

  it('does not clip what a vertex shader moves far away', async () => {
    const vertex =
      'void main() { gl_Position = projectionMatrix * modelViewMatrix * vec4(position * 40. - vec3(0, 0, 60), 1); }';
    expectColor(
      await colorAt(await scene(`<gl-camera position="0 0 2"></gl-camera>${square('', shader({ vertex }))}`)),
      WHITE,
    );
  });
});

describe('equal depth', () => {
  const css = ['red', 'lime', 'blue', 'yellow', 'white', 'fuchsia', 'aqua'];

  for (const [name, camera, opacityOf] of [
    ['opaque', '', () => 1],
    ['translucent', '', () => 0.5],
    ['mixed', '', (i) => (i % 3 ? 1 : 0.5)],
    [
      'mixed, under a camera',
      '<gl-camera position="0 0 1" fov="90" projection="orthographic"></gl-camera>',
      (i) => (i % 3 ? 1 : 0.5),
    ],
  ]) {
    it(`paints in document order as a 2D canvas does, whatever the batching: ${name}`, async () => {
      const context = Object.assign(document.createElement('canvas'), { width: 64, height: 64 }).getContext(
        '2d',
      );
      context.fillRect(0, 0, 64, 64);
      let markup = camera;
      for (let i = 0; i < 120; i++) {
        const [x, y, size] = [(i * 37) % 56, (i * i * 11) % 56, 4 + ((i * 5) % 13)];
        Object.assign(context, { fillStyle: css[i % 7], globalAlpha: opacityOf(i) }).fillRect(
          x,
          y,
          size,
          size,
        );
        // Three geometries for one square make three batches.
        markup +=
          square(`segments="${1 + ((i * i + (i >> 2)) % 3)}" color="${css[i % 7]}" opacity="${opacityOf(i)}"
          scale="${size / 32}" position="${(x + size / 2) / 32 - 1} ${1 - (y + size / 2) / 32}"`);
      }
      const canvas = await scene(markup);
      expectSamePicture(await pictureOf(canvas), context.getImageData(0, 0, 64, 64), { tolerance: 3 });
      if (name === 'opaque') expect(canvas.stats.drawCalls).to.be.below(40);
    });
  }

  it('holds for solids that coincide, and after a move makes them', async () => {
    const box = (attributes, inside = '') =>
      `<gl-mesh shape="box" shading="unlit" ${attributes}>${inside}</gl-mesh>`;
    const canvas = await scene(
      `<gl-camera position="0 0 3"></gl-camera>${box('color="red"')}${box('color="blue" side="both"')}${box('color="lime" position="5 0 0"')}`,
    );
    expectColor(await colorAt(canvas), BLUE);
    canvas.lastChild.position = null;
    expectColor(await colorAt(canvas), GREEN);
  });
});

describe('opacity and blending', () => {
  it('matches CSS for the background and for an unlit colour, exactly', async () => {
    const canvas = await scene(square('color="#1a2b3c"'), 'background="#c8d9ea"');
    expectColor(await colorAt(canvas), [0x1a, 0x2b, 0x3c], 0);
    expectColor(await colorAt(canvas, 0.9, 0.9), [0xc8, 0xd9, 0xea], 0);
  });

  it('is transparent by default, and hands the page straight colours', async () => {
    const canvas = await mount(`<gl-canvas>${square('color="rgb(255 0 0 / .5)"')}</gl-canvas>`);
    expectColor(await colorAt(canvas), [255, 0, 0, 128]);
    expectColor(await colorAt(canvas, 0.9, 0.9), [0, 0, 0, 0]);
  });

  it('sorts from far to near, from either side', async () => {
    const canvas = await scene(`<gl-camera position="0 0 3"></gl-camera>
      ${square('color="red" opacity=".5" position="0 0 .5"')}<gl-mesh shape="circle" shading="unlit" color="blue" opacity=".5"></gl-mesh>`);
    expectColor(await colorAt(canvas), [128, 0, 64]);
    canvas.firstChild.position = '0 0 -3';
    expectColor(await colorAt(canvas), [64, 0, 128]);
  });

  for (const [what, floor] of Object.entries({
    'a shader': paint('u_color', 'uniform vec4 u_color;'),
    'a drawn texture': `<gl-texture width="2">${paint('vec4(1)')}</gl-texture>`,
  })) {
    it(`shows what blends on a floor with ${what}, whose centre is nearer`, async () => {
      const canvas =
        await scene(`<gl-camera position="0 2 4" target="0 .5 -1"></gl-camera>${square('rotation="-90 0 0" scale="20" color="red"', floor)}
        <gl-mesh shape="box" position="0 .5 -1" color="lime" opacity=".5" shading="unlit"></gl-mesh>`);
      expectColor(await colorAt(canvas), [128, 128, 0]);
      Object.assign(canvas.lastChild, { opacity: 1, color: 'rgb(0 0 255)' }).insertAdjacentHTML(
        'beforeend',
        paint('vec4(0, 0, 1, .5)'),
      );
      expectColor(await colorAt(canvas), [128, 0, 128]);
    });
  }

  it('keeps planes apart, however many large ones there are among small ones', async () => {
    const specks = square('scale=".001" position=".9 .9"').repeat(400);
    const veils = square('scale="2" color="black" opacity="0" position="0 0 1"').repeat(10);
    const canvas = await scene(
      specks +
        square('color="red" opacity=".5" position="0 0 .5"') +
        veils +
        square('color="blue" scale=".2" position="0 0 -1"'),
    );
    expectColor(await colorAt(canvas), [128, 0, 128]);
  });

  it('shows the back of a two-sided mesh behind its front', async () => {
    const canvas = await scene(
      '<gl-mesh shape="box" shading="unlit" side="both" opacity=".5" face-colors="red black black black black blue"></gl-mesh>',
    );
    expectColor(await colorAt(canvas), [128, 0, 64]);
  });

  for (const [blend, expected] of [
    ['normal', [150, 50, 100]],
    ['add', [200, 100, 150]],
    ['multiply', [89, 50, 70]],
    ['none', [200, 0, 100]],
  ]) {
    it(`blend="${blend}" applies to built-in and authors' shaders alike`, async () => {
      for (const mesh of [
        square(`blend="${blend}" color="rgb(200 0 100 / .5)"`),
        square(`blend="${blend}"`, paint('vec4(200, 0, 100, 127.5) / 255.')),
      ]) {
        expectColor(await colorAt(await scene(mesh, 'background="rgb(100 100 100)"')), expected);
      }
    });
  }

  it("sorts an author's translucent shader, and applies opacity to it", async () => {
    const canvas = await scene(
      square('position="0 0 1"', paint('vec4(1, 0, 0, .5)')) + square('color="blue"'),
    );
    expectColor(await colorAt(canvas), [128, 0, 128]);
    canvas.firstChild.opacity = 0.5;
    expectColor(await colorAt(canvas), [64, 0, 191]);
  });

  it('side chooses the faces', async () => {
    const canvas = await scene(square('side="back"'));
    expectColor(await colorAt(canvas), BLACK);
    canvas.firstChild.rotation = '0 180 0';
    expectColor(await colorAt(canvas), WHITE);
  });

  it('a screen is a backdrop wherever it stands, under any camera', async () => {
    const canvas = await scene(
      `<gl-camera position="3 2 50"></gl-camera>${square('color="red" scale="9"')}<gl-mesh shape="screen" color="blue"></gl-mesh>`,
    );
    expectColor(await colorAt(canvas), RED);
    expectColor(await colorAt(canvas, -0.99, 0.99), BLUE);
  });
});

describe('the studio light', () => {
  it('shows a face that looks at the viewer in about its own colour', async () => {
    expectColor(
      await colorAt(await scene('<gl-mesh shape="plane" color="#4080c0"></gl-mesh>')),
      [0x40, 0x80, 0xc0],
      16,
    );
  });

  it('tells the three faces of a cube apart', async () => {
    const picture = await pictureOf(
      await scene(
        '<gl-camera position="1.5 1.5 1.5"></gl-camera><gl-mesh shape="box" color="#999"></gl-mesh>',
      ),
    );
    const [top, left, right] = [
      [0, 0.4],
      [-0.3, -0.2],
      [0.3, -0.2],
    ].map(([x, y]) => pixelAtClip(picture, x, y)[0]);
    expect(Math.min(Math.abs(top - left), Math.abs(left - right), Math.abs(top - right))).to.be.above(8);
    expect(Math.min(top, left, right)).to.be.above(70);
  });

  it('makes normals for flat and smooth shading', async () => {
    const roof = (shading) =>
      `<gl-mesh shading="${shading}" color="#999" mode="triangle-strip" vertices="-1 1 0, -1 -1 0, 0 1 1, 0 -1 1, 1 1 0, 1 -1 0"></gl-mesh>`;
    const shades = async (shading) => {
      const found = new Set();
      countPixels(await pictureOf(await scene(roof(shading))), (red) => found.add(red));
      return found.size;
    };
    expect([await shades('unlit'), await shades('flat')]).to.deep.equal([1, 2]);
    expect(await shades('smooth')).to.be.above(10);
  });
});
