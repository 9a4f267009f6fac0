import { expect } from 'chai';
import { isPhone } from '../../support/browser.js';
import { recordCalls } from '../../support/gl-spy.js';
import { frames, mount, scene, takeError, until } from '../../support/harness.js';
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
  RED,
  shown,
} from '../../support/pixels.js';

const drawn = (attributes, contents) => `<gl-texture ${attributes}>${contents}</gl-texture>`;
const toy = (body, inside = '') =>
  shader({ fragment: `void mainImage(out vec4 o, vec2 p) { ivec2 at = ivec2(p); ${body} }`, inside });
const show = (expression, name = 'u_a') =>
  paint(expression, `uniform sampler2D ${name}; varying vec2 vUv;\n#define t texture2D(${name}, vUv)`);
const effect = (expression, name = 'u_source') => `<gl-effect>${show(expression, name)}</gl-effect>`;

describe('drawn textures', () => {
  it('show meshes under a camera of their own, upright, as a canvas would', async () => {
    const contents =
      '<gl-camera position="1 2 3"></gl-camera><gl-mesh shape="cone" color="tomato"></gl-mesh><gl-mesh shape="torus" opacity=".5"></gl-mesh>';
    const direct = await pictureOf(await scene(contents));
    expect(countPixels(direct, (red) => red > 0)).to.be.above(300);
    expectSamePicture(
      await pictureOf(await scene(`<gl-mesh shape="screen">${drawn('', contents)}</gl-mesh>`)),
      direct,
      { tolerance: 2, share: 0.995 },
    );
    expectSamePicture(await pictureOf(await scene(drawn('name="u_a"', contents) + show('t'))), direct, {
      tolerance: 2,
      share: 0.995,
    });
  });

  it('take uniforms and named textures from outside, but no shader or colour map', async () => {
    const canvas = await scene(`<gl-uniform name="tint" value="lime"></gl-uniform>
      ${drawn('name="u_a"', paint('tint', 'uniform vec4 tint;'))}${drawn('', paint('vec4(1, 0, 0, 1)'))}
      ${drawn('name="u_b"', square('color="blue" scale="2"') + square('', show('t')))}${show('t', 'u_b')}`);
    expectColor(await colorAt(canvas), GREEN);
    expectColor(await colorAt(canvas, 0.9, 0.9), BLUE);
  });

  for (const [format, value] of [
    ['rgba8', '.2, .4, .6, 0'],
    ['float16', '-2, 1000, .5, -3'],
    ['float32', '1e-20, 16777215., -1, 7'],
  ]) {
    it(`keep all four channels as written, in ${format}`, async () => {
      // The phone draws only to half floats, which lose the first of those numbers and cannot reach the second.
      const kept = isPhone && format === 'float32' ? 't.rba == vec3(0, -1, 7)' : `t == vec4(${value})`;
      const exact = format === 'rgba8' ? `distance(t, vec4(${value})) < .004` : kept;
      const canvas = await scene(
        drawn(`name="u_a" format="${format}" filter="nearest"`, toy(`o = vec4(${value});`)) +
          show(`vec4(0, ${exact}, 0, 1)`),
      );
      expectColor(await colorAt(canvas), GREEN);
    });
  }

  it("have the canvas's size unless given their own", async () => {
    const canvas = await scene(
      drawn('name="u_a"', toy('o = vec4(iResolution.xy / 255., 0, 1);')) + show('t'),
      'width="80" height="40"',
    );
    expectColor(await colorAt(canvas), [80, 40, 0], 0);
    canvas.firstChild.width = 20;
    expectColor(await colorAt(canvas), [20, 10, 0], 0);
    Object.assign(canvas.firstChild, { width: 16384, height: 16384 });
    expectColor(await colorAt(canvas), [20, 10, 0], 0);
    takeError('limit-exceeded');
  });

  it('can be sampled by a vertex shader', async () => {
    const vertex =
      'uniform sampler2D u_a; void main() { gl_Position = vec4(position.xy + texture2D(u_a, vec2(.5)).xy, 0, 1); }';
    const canvas = await scene(
      drawn('name="u_a" format="float32" width="1"', paint('vec4(-.5, .5, 0, 0)')) +
        square('color="red"', shader({ vertex })),
    );
    expectColor(await colorAt(canvas, -0.8, 0.8), RED);
    expectColor(await colorAt(canvas, 0.2, -0.2), BLACK);
  });

  it('redraw only when an input changed, and not at all if nothing reads them', async () => {
    const tinted = (name) =>
      drawn(
        `name="${name}"`,
        paint('tint', 'uniform vec4 tint;', '<gl-uniform name="tint" value="red"></gl-uniform>'),
      );
    const canvas = await scene(
      `${tinted('u_a')}${tinted('u_unread')}${drawn('name="u_b"', show('t.bgra'))}${square('', show('t', 'u_b'))}`,
    );
    const [read, unread] = canvas.querySelectorAll('gl-uniform');
    const drawsAfter = async (change) =>
      (await recordCalls(() => (change(), canvas.drawn()))).count(/^draw(Arrays|Elements)/);
    expect(await drawsAfter(() => (canvas.lastChild.position = '.1 0'))).to.equal(1);
    expect(await drawsAfter(() => (unread.value = 'lime'))).to.equal(1);
    expect(await drawsAfter(() => canvas.append(document.createElement('gl-group')))).to.equal(1);
    expect(await drawsAfter(() => (read.value = 'blue'))).to.equal(3);
    expectColor(await colorAt(canvas), RED);
  });

  it('redraw when what they read is taken away', async () => {
    const tinted = square(
      '',
      paint('tint', 'uniform vec4 tint;', '<gl-uniform name="tint" value="red"></gl-uniform>'),
    );
    // However often the uniform has changed, losing it must not look like no change.
    for (let changes = 0; changes < 4; changes++) {
      const canvas = await scene(drawn('name="u_a"', `<gl-group></gl-group>${tinted}`) + show('t'));
      const uniform = canvas.querySelector('gl-uniform');
      for (let i = 0; i < changes; i++) uniform.value = [1, 0, 0];
      expectColor(await colorAt(canvas), RED);
      canvas.querySelector('gl-mesh').remove();
      expectColor(await colorAt(canvas), BLACK);
    }
  });

  it('see a still texture that comes later, without animating', async () => {
    const canvas = await scene(
      drawn('name="u_b"', show('t')) + drawn('name="u_a"', paint('vec4(0, 1, 0, 1)')) + show('t', 'u_b'),
    );
    expectColor(shown(canvas).data.slice(0, 4), GREEN);
    const before = canvas.stats.frames;
    await frames(4);
    expect(canvas.stats.frames).to.equal(before);
  });

  it("update in document order, each seeing this frame of earlier ones and the last of itself and later ones, as Shadertoy's buffers do", async () => {
    const read = (channel) => `texelFetch(iChannel${channel}, at, 0).r`;
    const canvas = await scene(
      drawn(
        'id="a" format="float32"',
        toy(
          `o = vec4(${read(0)} + ${read(1)} + 1.);`,
          '<gl-texture name="iChannel0" src="#a"></gl-texture><gl-texture name="iChannel1" src="#b"></gl-texture>',
        ),
      ) +
        drawn(
          'id="b" format="float32"',
          toy(`o = vec4(2. * ${read(0)});`, '<gl-texture name="iChannel0" src="#a"></gl-texture>'),
        ) +
        toy(
          `o = vec4(${read(0)}, ${read(1)}, iFrame, 0) / 255.;`,
          '<gl-texture name="iChannel0" src="#a"></gl-texture><gl-texture name="iChannel1" src="#b"></gl-texture>',
        ),
      'paused',
    );
    for (let frame = 0, a = 0, b = 0; frame < 5; frame++) {
      a = a + b + 1;
      b = 2 * a;
      expectColor(await colorAt(canvas), [a, b, frame], 0);
      // An edit redraws the frame, and must not advance it.
      canvas.background = frame % 2 ? 'red' : 'blue';
      expectColor(await colorAt(canvas), [a, b, frame], 0);
      await canvas.step();
    }
  });

  it('animate by themselves when they feed back', async () => {
    const canvas = await scene(drawn('name="u_a"', show('t + vec4(.1, 0, 0, 1)')) + show('t'));
    await until(() => shown(canvas).data[0] === 255);
  });

  it('run the Game of Life as the CPU does, cell by cell, for 100 steps', async () => {
    const size = 48;
    const seed = (x, y) => (x * x * 7 + y * y * 13 + x * y * 3 + x) % 11 < 4;
    const life = toy(`
      int around = 0;
      for (int i = 0; i < 9; i++) if (i != 4) around += int(texture(iChannel0, (p + vec2(i % 3 - 1, i / 3 - 1)) / iResolution.xy).r);
      bool lives = around == 3 || (around == 2 && texelFetch(iChannel0, at, 0).r > .5);
      o = vec4(iFrame == 0 ? (at.x * at.x * 7 + at.y * at.y * 13 + at.x * at.y * 3 + at.x) % 11 < 4 : lives);`);
    const canvas = await scene(
      drawn('name="iChannel0" wrap="repeat" filter="nearest"', life) +
        toy('o = texelFetch(iChannel0, at, 0);'),
      `paused width="${size}" height="${size}"`,
    );

    let cells = Array.from({ length: size * size }, (_, i) => +seed(i % size, Math.floor(i / size)));
    for (let step = 0; step < 100; step++) {
      void canvas.step();
      cells = cells.map((cell, i, old) => {
        let around = -cell;
        for (const dy of [-1, 0, 1])
          for (const dx of [-1, 0, 1])
            around += old[((Math.floor(i / size) + dy + size) % size) * size + ((i + dx + size) % size)];
        return +(around === 3 || (around === 2 && cell === 1));
      });
    }
    const { data } = await pictureOf(canvas);
    expect(cells.filter(Boolean).length).to.be.above(50);
    expect(
      cells.map((_, i) => data[4 * ((size - 1 - Math.floor(i / size)) * size + (i % size))] / 255),
    ).to.deep.equal(cells);
  });
});

describe('effects', () => {
  it('chain in document order, and follow edits', async () => {
    const canvas = await scene(
      effect('t * vec4(.5, .5, .5, 1)') + square('color="red"') + effect('t + vec4(0, 0, 1, 0)', 'u_anyName'),
    );
    expectColor(await colorAt(canvas), [128, 0, 255]);
    canvas.append(canvas.firstChild);
    expectColor(await colorAt(canvas), [128, 0, 128]);
    canvas.querySelector('gl-mesh').color = 'lime';
    expectColor(await colorAt(canvas), [0, 128, 128]);
    for (const element of canvas.querySelectorAll('gl-effect')) element.hidden = true;
    expectColor(await colorAt(canvas), GREEN);
  });

  for (const background of ['#246', 'transparent']) {
    it(`that change nothing keep antialiased edges and alpha, on ${background}`, async () => {
      const of = async (effects) =>
        pictureOf(
          await mount(
            `<gl-canvas width="64" height="64" background="${background}">${square('rotation="0 0 20" color="orange"')}${effects}</gl-canvas>`,
          ),
        );
      const plain = await of('');
      expect(
        countPixels(
          plain,
          (red, green, blue, alpha) => (alpha > 0 && alpha < 255) || (red > 40 && red < 250),
        ),
      ).to.be.above(60);
      const onWhite = ({ width, height, data }) => ({
        width,
        height,
        data: data.map((value, i) => (i % 4 === 3 ? value : 255 + ((value - 255) * data[i | 3]) / 255)),
      });
      const reworked = await of(effect('t') + effect('t'));
      expectSamePicture(onWhite(reworked), onWhite(plain), { tolerance: 2 });
      expect(
        countPixels(
          reworked,
          (red, green, blue, alpha) => (alpha > 0 && alpha < 255) || (red > 40 && red < 250),
        ),
      ).to.be.above(60);
      if (background === 'transparent')
        expect(countPixels(reworked, (red, green, blue, alpha) => alpha > 0 && red < 250)).to.equal(0);
    });
  }

  it('take Shadertoy code, a painted canvas, and the picture before any effect', async () => {
    const canvas =
      await scene(`${paint('vec4(1, 0, 0, 1)')}<gl-effect>${toy('o = texelFetch(iChannel0, at, 0).grba;')}</gl-effect>
      <gl-effect>${paint('texture2D(u_source, vec2(.5)) + texture2D(u_scene, vec2(.5)).gbra', 'uniform sampler2D u_source, u_scene;')}</gl-effect>`);
    expectColor(await colorAt(canvas), [0, 255, 255]);
  });

  for (const antialias of ['on', 'off']) {
    it(`offer depth, with antialias ${antialias}`, async () => {
      const camera = '<gl-camera position="0 0 2" near="1" far="5" projection="orthographic"></gl-camera>';
      const canvas = await scene(
        camera + square() + effect('vec4(t.r, 0, 0, 1)', 'u_depth'),
        `antialias="${antialias}"`,
      );
      expectColor(await colorAt(canvas), [64, 0, 0]);
      expectColor(await colorAt(canvas, 0.95, 0.95), RED);
    });
  }

  it('take a three.js pass with its vertex stage', async () => {
    const vertex =
      'varying vec2 vUv; void main() { vUv = uv; gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.); }';
    const fragment =
      'uniform sampler2D tDiffuse; varying vec2 vUv; void main() { gl_FragColor = texture2D(tDiffuse, vUv).bgra; }';
    const canvas = await scene(
      `${square('color="red" position=".5 .5"')}<gl-effect>${shader({ vertex, fragment })}</gl-effect>`,
    );
    expectColor(await colorAt(canvas, 0.9, 0.9), BLUE);
    expectColor(await colorAt(canvas, -0.1, 0.9), BLACK);
  });

  it('pass the picture on when one does not compile', async () => {
    expectColor(await colorAt(await scene(square('color="red"') + effect('oops') + effect('t.bgra'))), BLUE);
    takeError('shader-compile', 'oops');
  });
});
