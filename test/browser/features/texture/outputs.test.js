import { expect } from 'chai';
import { contextOf } from '../../support/canvases.js';
import { liveObjects } from '../../support/gl-spy.js';
import { mount, scene, stage, takeError, until } from '../../support/harness.js';
import { paint, shader, square } from '../../support/markup.js';
import { colorAt, expectColor, expectSamePicture, pictureOf, pixelAt } from '../../support/pixels.js';
import { ALL_ROUND, showing, withRawGl } from '../../support/raw-textures.js';

const RGBA8 = 'RGBA8 RGBA UNSIGNED_BYTE';
const HALVES = 'RGBA16F RGBA FLOAT';
const UINTS = 'RGBA32UI RGBA_INTEGER UNSIGNED_INT';
const NEAREST = { filter: 'NEAREST' };

const reader = (name, output, attributes = '') =>
  `<gl-texture name="${name}" src="#g" output="${output}" ${attributes}></gl-texture>`;

const SHOW_ALL = showing(
  'uniform sampler2D a, b; uniform usampler2D c;',
  `uv.y < .25 ? texture(a, uv * vec2(1, 4)).rga : uv.y < .5 ? texture(b, uv * vec2(1, 4) - vec2(0, 1)).rga / 8. + .5
    : vec3(texture(c, uv * vec2(1, 2) - vec2(0, 1)).xyw % 251u) / 255.`,
);
const READERS =
  reader('b', 1, 'format="float16"') + reader('c', 2, 'format="uint32"') + shader({ fragment: SHOW_ALL });

const threeTargets = (raw, side) =>
  [RGBA8, HALVES, UINTS].map((layout) =>
    raw.texture('2D', layout, [side, side], null, layout === UINTS ? NEAREST : {}),
  );

describe('several outputs of one pass', () => {
  const THREE = `layout(location = 2) out uvec4 id; layout(location = 0) out vec4 color; layout(location = 1) out vec4 wide;
    void main() {
      vec2 p = gl_FragCoord.xy;
      color = vec4(p / 32., 0, .25); wide = vec4(p / 4. - 4., 0, -2); id = uvec4(p.xyxy) * 123456789u;
    }`;

  it('match raw WebGL, in one draw call, at any scale', async () => {
    const canvas = await scene(
      `<gl-texture id="g" name="a" scale=".5">${shader({ fragment: THREE })}</gl-texture>${READERS}`,
    );
    expect(canvas.stats.drawCalls).to.equal(2);
    await withRawGl(async (raw) => {
      for (const scale of [0.5, 0.25]) {
        canvas.querySelector('#g').scale = scale;
        const [a, b, c] = threeTargets(raw, 64 * scale);
        raw.drawTo([a, b, c]);
        raw.draw(THREE);
        expectSamePicture(await pictureOf(canvas), raw.picture(SHOW_ALL, { a, b, c }));
      }
    });
  });

  it('hold what the nearest mesh wrote, unblended, as a G-buffer', async () => {
    const fragment = `uniform vec4 tint; layout(location = 0) out vec4 color;
      layout(location = 1) out vec4 wide; layout(location = 2) out uvec4 id;
      void main() { color = tint; wide = 4. * tint - 2.; id = uvec4(tint * 8.) + 4000000000u; }`;
    const squares = [
      { at: [-0.25, 0.25, 0.5], tint: [1, 0.5, 0, 0.25] },
      { at: [0.25, 0, 0], tint: [0, 0.25, 1, 0] },
      { at: [0, -0.25, 0.25], tint: [0.5, 1, 0, 1] },
    ];
    const meshes = squares.map(({ at, tint }) =>
      square(`position="${at}"`, `<gl-uniform name="tint" value="${tint}"></gl-uniform>`),
    );
    const canvas = await mount(`<gl-canvas width="64" height="64">
      <gl-texture id="g" name="a" width="16">${shader({ fragment })}${meshes.join('')}</gl-texture>${READERS}</gl-canvas>`);
    await withRawGl(async (raw) => {
      const [a, b, c] = threeTargets(raw, 16);
      const vertex = `uniform vec3 at; void main() { int i = int[](0, 1, 2, 2, 1, 3)[gl_VertexID];
        gl_Position = vec4(at.xy + vec2(i & 1, i >> 1) - .5, -at.z, 1); }`;
      raw.drawTo([a, b, c]);
      raw.gl.enable(raw.gl.DEPTH_TEST);
      for (const values of squares) raw.draw(fragment, values, vertex, 6);
      expectSamePicture(await pictureOf(canvas), raw.picture(SHOW_ALL, { a, b, c }));
    });

    // The built-in material has one output, and hides the others.
    canvas.querySelector('#g').innerHTML = `<gl-group>${shader({ fragment })}${meshes.join('')}</gl-group>
      ${square('position="0 0 1" scale="2" color="red"')}`;
    const picture = await pictureOf(canvas);
    expectColor(pixelAt(picture, 32, 56), [255, 0, 255]);
    expectColor(pixelAt(picture, 32, 40), [128, 128, 128]);
    expectColor(pixelAt(picture, 32, 16), [0, 0, 0]);
  });

  const SPRING = `<gl-texture id="g" name="place" format="float16" width="2" height="2">${shader({
    fragment: `#extension GL_EXT_draw_buffers : require
      uniform sampler2D place; uniform isampler2D speed;
      void main() {
        float v = float(texelFetch(speed, ivec2(0), 0).r) + 3.;
        gl_FragData[0] = texture2D(place, vec2(.5)) + v; gl_FragData[1] = vec4(v);
      }`,
  })}</gl-texture>${reader('speed', 1, 'format="int16"')}${shader({
    fragment: showing(
      'uniform sampler2D place; uniform isampler2D speed;',
      'vec3(texture(place, uv).a, texture(speed, uv).a, 0) / 255.',
    ),
  })}`;
  const afterSteps = (count) => [(3 * count * (count + 1)) / 2, 3 * count, 0];

  it('feed back, as gl_FragData too, through a resize, a restart and a move to another context', async () => {
    const tile = (size, contents) =>
      `<gl-canvas width="${size}" height="${size}" paused>${contents}</gl-canvas>`;
    const canvases = [...stage(tile(16, SPRING).repeat(4)).children];
    for (const canvas of canvases) {
      await canvas.drawn();
      for (let i = 0; i < 3; i++) await canvas.step();
      expectColor(await colorAt(canvas), afterSteps(4), 0);
    }
    const large = await mount(tile(150, square()));
    const moved = canvases.find(({ stats }) => stats.context === 'shared');
    await moved.step();
    expectColor(await colorAt(moved), afterSteps(5), 0);
    large.remove();
    await until(() => large.stats.context === 'none');
    moved.querySelector('#g').width = 1;
    await moved.step();
    expectColor(await colorAt(moved), afterSteps(6), 0);
    moved.time = 0;
    expectColor(await colorAt(moved), afterSteps(1), 0);
  });

  it('follow their readers, and name an output that is missing or past the limit', async () => {
    const fragment = `#define LAST 2
      layout(location = 0) out vec4 pair[2]; layout(location = LAST) out float third;
      void main() { pair[0] = vec4(1, 0, 0, 1); pair[1] = vec4(0, 1, 0, 1); third = .4; }`;
    const canvas = await scene(`<gl-texture id="g" name="a">${shader({ fragment })}</gl-texture>
      ${reader('b', 0)}${paint('vec4(texture2D(b, vec2(.5)).rgb, 1)', 'uniform sampler2D b;')}`);
    const b = canvas.querySelector('[name=b]');
    const before = liveObjects();
    for (const [output, color] of [
      [1, [0, 255, 0]],
      [2, [102, 0, 0]],
      [3, [0, 0, 0]],
      [null, [255, 0, 0]],
    ]) {
      b.output = output;
      expectColor(await colorAt(canvas), color, 0);
      if (output === 3) expect(takeError('invalid-value', 'location = 3').element).to.equal(b);
    }
    expect(liveObjects()).to.deep.equal(before);

    // Each format of an output takes a buffer.
    const most = contextOf(canvas).getParameter(WebGL2RenderingContext.MAX_DRAW_BUFFERS);
    const formats = ['rgba8', 'float16', 'int8', 'int16', 'int32', 'uint8', 'uint16', 'uint32'];
    const readers = Array.from({ length: most }, (_, i) =>
      reader(`r${i}`, 1 + (i >> 3), `format="${formats[i % 8]}"`),
    );
    canvas.insertAdjacentHTML('beforeend', readers.join(''));
    expectColor(await colorAt(canvas), [255, 0, 0], 0);
    takeError('limit-exceeded', `at most ${most} outputs`);
  });
});

describe('drawn layers', () => {
  for (const [type, kind, sampler, format, layout, at] of [
    ['3d', '3D', 'sampler3D', 'float16', HALVES, 'uv.xyx'],
    ['array', '2D_ARRAY', 'isampler2DArray', 'int32', 'RGBA32I RGBA_INTEGER INT', 'vec3(uv, 3. * uv.x)'],
    ['cube', 'CUBE_MAP', 'usamplerCube', 'uint32', UINTS, ALL_ROUND],
    ['2d', '2D', 'usampler2D', 'uint32', UINTS, 'uv'],
  ]) {
    it(`make a ${sampler} as raw WebGL does`, async () => {
      const output = `${/^[iu]?/.exec(sampler)}vec4`;
      const [declared, layer] = type === '2d' ? ['', '5'] : ['uniform int u_layer;', 'u_layer'];
      const fragment = `${declared} out ${output} o; void main() { o = ${output}(30. * gl_FragCoord.xy, 40 * ${layer}, 0); }`;
      const show = showing(`uniform ${sampler} v;`, `vec3(texture(v, ${at})) / 255.`);
      const canvas = await scene(`${shader({ fragment: show })}
        <gl-texture type="${type}" format="${format}" scale=".125" depth="4">${shader({ fragment })}</gl-texture>`);
      await withRawGl(async (raw) => {
        const v = raw.texture(kind, layout, [8, 8, 4], null, type === '3d' ? {} : NEAREST);
        for (let u_layer = 0; u_layer < ({ cube: 6, '2d': 1 }[type] ?? 4); u_layer++) {
          raw.drawTo([v], u_layer);
          raw.draw(fragment, { u_layer });
        }
        expectSamePicture(await pictureOf(canvas), raw.picture(show, { v }));
      });
    });
  }

  it('need a size that the GPU can hold', async () => {
    const canvas = await scene(`<gl-texture name="v" type="3d" depth="2">${paint('vec4(1)')}</gl-texture>
      ${shader({ fragment: showing('uniform sampler3D v; uniform ivec3 vSize;', 'texture(v, uv.xyx).r * vec3(vSize) / 255.') })}`);
    expectColor(await colorAt(canvas), [2, 2, 2], 0);
    for (const [depth, code, text] of [
      [null, 'invalid-value', 'expected a depth'],
      [4000, 'limit-exceeded', 'numbers in a texture'],
    ]) {
      canvas.querySelector('gl-texture').depth = depth;
      await canvas.drawn();
      takeError(code, text);
    }
    Object.assign(canvas.querySelector('gl-texture'), { width: 3, height: 4, depth: 5 });
    expectColor(await colorAt(canvas), [3, 4, 5], 0);
  });
});
