import { expect } from 'chai';
import { contextOf, untilStill } from '../../support/canvases.js';
import { requestLog, serveFile } from '../../support/files.js';
import { loseContext } from '../../support/gl-spy.js';
import { mount, scene, takeError, takeWarnings } from '../../support/harness.js';
import { paint, shader, square } from '../../support/markup.js';
import { encode, swatches } from '../../support/media-files.js';
import {
  BLACK,
  BLUE,
  colorAt,
  expectColor,
  expectSamePicture,
  GREEN,
  imageUrl,
  pictureOf,
  RED,
} from '../../support/pixels.js';
import { drawRaw } from '../../support/raw-screen.js';

const FRAMES = 4;

/** Runs passes as their own tools do: each into the spare one of two textures, which then swap. */
const runPasses = (passes, last, filter) =>
  drawRaw(64, (gl, use) => {
    const target = () => {
      const [texture, framebuffer] = [gl.createTexture(), gl.createFramebuffer()];
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, 64, 64);
      for (const name of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER])
        gl.texParameteri(gl.TEXTURE_2D, name, gl[filter]);
      for (const name of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T])
        gl.texParameteri(gl.TEXTURE_2D, name, gl.CLAMP_TO_EDGE);
      gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
      return { texture, framebuffer };
    };
    const steps = Object.entries(passes).map(([name, code]) => ({
      name,
      program: use(code),
      pair: [target(), target()],
    }));
    const draw = (program, framebuffer) => {
      gl.useProgram(program);
      gl.uniform2f(gl.getUniformLocation(program, 'resolution'), 64, 64);
      steps.forEach(({ name, pair }, unit) => {
        gl.activeTexture(gl.TEXTURE0 + unit);
        gl.bindTexture(gl.TEXTURE_2D, pair[0].texture);
        gl.uniform1i(gl.getUniformLocation(program, name), unit);
      });
      gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
      gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
    };
    for (let frame = 0; frame < FRAMES; frame++)
      for (const { program, pair } of steps) {
        draw(program, pair[1].framebuffer);
        pair.reverse();
      }
    draw(use(last), null);
  });

async function stepped(contents) {
  const canvas = await scene(contents, 'paused');
  for (let frame = 1; frame < FRAMES; frame++) await canvas.step();
  return canvas;
}

describe("glslCanvas's passes", () => {
  // Every value is a whole number of 255ths, so the oracle's bytes lose nothing.
  const PASSES = `precision highp float;
    uniform sampler2D u_buffer0, u_buffer1;
    uniform sampler2D u_doubleBuffer0;
    uniform vec2 resolution;
    varying vec2 v_texcoord;
    void main() {
      vec2 st = gl_FragCoord.xy / resolution, left = st - vec2(4, 0) / resolution;
    #if defined( DOUBLE_BUFFER_0 )
      gl_FragColor = texture2D(u_doubleBuffer0, left) + texture2D(u_buffer1, st).gbra / 2.;
    #elif defined(BUFFER_1)
      gl_FragColor = texture2D(u_buffer0, left) + vec4(0, 20, 0, 0) / 255.;
    #else
    # ifdef BUFFER_0
      gl_FragColor = texture2D(u_buffer1, v_texcoord) + vec4(floor(8. * st.yx) * 4., 0, 2) / 255.;
    # else
      gl_FragColor = vec4(texture2D(u_buffer0, st).r, texture2D(u_buffer1, st).g, texture2D(u_doubleBuffer0, st).r, 1);
    # endif
    #endif
    }`;

  it('match raw WebGL frame by frame, and keep their state through an edit and a mistake', async () => {
    const pass = (macro) => `#define ${macro}\n${PASSES}`;
    const passes = {
      u_buffer0: pass('BUFFER_0'),
      u_buffer1: pass('BUFFER_1'),
      u_doubleBuffer0: pass('DOUBLE_BUFFER_0'),
    };
    const expected = runPasses(passes, PASSES, 'LINEAR');
    const canvas = await stepped(shader({ fragment: PASSES }));
    expectSamePicture(await pictureOf(canvas), expected, { tolerance: 1 });
    canvas.firstChild.fragment = PASSES.replace('.gbra', '.nope');
    expectSamePicture(await pictureOf(canvas), expected, { tolerance: 1 });
    expect(takeError('shader-compile', 'nope').line).to.equal(9);
    canvas.firstChild.fragment = 'void main() { oops }';
    expectSamePicture(await pictureOf(canvas), expected, { tolerance: 1 });
    takeError('shader-compile');
    canvas.firstChild.fragment = 'void main() { gl_FragColor = vec4(0, 0, 1, 1); }';
    expectColor(await colorAt(canvas), BLUE);
    expect(canvas.stats.textures).to.equal(0);
  });

  const STILL = `uniform sampler2D u_buffer0; // 8x4
    uniform vec3 tint; uniform vec2 u_buffer0Resolution;
    #ifdef BUFFER_0
    #include "#far"
    void main() { gl_FragColor = vec4(FAR * tint, 1); }
    #else
    void main() { gl_FragColor = vec4(texture2D(u_buffer0, vec2(.5)).rgb / 4., 1) + vec4(u_buffer0Resolution != vec2(8, 4)); }
    #endif`;

  it("hold floats, take a size, includes and the page's uniforms, rest, and give way to the page's texture", async () => {
    const canvas = await scene(
      `<script id="far" type="x-shader/x-fragment">const float FAR = 4.;</script>
      <gl-uniform name="tint" value="lime"></gl-uniform>${square('', shader({ fragment: STILL }))}`,
    );
    expectColor(await colorAt(canvas), GREEN);
    await untilStill(canvas);
    canvas.querySelector('gl-uniform').value = 'blue';
    loseContext(contextOf(canvas));
    expectColor(await colorAt(canvas), BLUE);
    const red = imageUrl(Array(4).fill(Array(8).fill('red')));
    canvas.insertAdjacentHTML('beforeend', `<gl-texture name="u_buffer0" src="${red}"></gl-texture>`);
    expectColor(await colorAt(canvas), [64, 0, 0]);
  });

  it('refuse more than a GPU could sample', async () => {
    const conditions = Array.from({ length: 17 }, (_, i) => `#ifdef BUFFER_${i}\n#endif`).join('\n');
    await scene(paint('vec4(1)', conditions));
    takeError('limit-exceeded', '17 passes');
  });
});

describe('GLSL Sandbox', () => {
  const TRAIL = `precision highp float; uniform sampler2D backbuffer; uniform vec2 resolution;
    void main() {
      vec2 st = gl_FragCoord.xy / resolution;
      gl_FragColor = vec4(texture2D(backbuffer, st - vec2(3.3, 1.2) / resolution).gbr * 1.5 + .2 * vec3(st, st.x < .3), 1);
    }`;

  it('reads its last frame from backbuffer, as a drawn texture of that name does', async () => {
    const copy = `precision highp float; uniform sampler2D backbuffer; varying vec2 v_texcoord;
      void main() { gl_FragColor = texture2D(backbuffer, v_texcoord); }`;
    const expected = runPasses({ backbuffer: TRAIL }, copy, 'NEAREST');
    const byHand = `<gl-texture name="backbuffer" filter="nearest">${shader({ fragment: TRAIL })}</gl-texture>`;
    for (const contents of [shader({ fragment: TRAIL }), byHand + shader({ fragment: copy })]) {
      const canvas = await stepped(contents);
      expectSamePicture(await pictureOf(canvas), expected, { tolerance: 1 });
      expect(canvas.stats.drawCalls).to.be.at.most(2);
    }
  });

  it('has a surface that is one unit high', async () => {
    const declarations =
      'uniform vec2 surfaceSize; uniform sampler2D backbuffer; varying vec2 surfacePosition;';
    const canvas = await mount(
      `<gl-canvas width="64" height="16">${paint('vec4(surfacePosition / surfaceSize + .5, surfaceSize.x / 5., 1)', declarations)}</gl-canvas>`,
    );
    expectColor(await colorAt(canvas, 0.5, 0.5), [(255 * 48.5) / 64, (255 * 11.5) / 16, 204]);
    await untilStill(canvas);
  });
});

describe('a file that is named in a comment', () => {
  const image = async (options) =>
    serveFile('map.png', await encode(swatches([['red', 'blue']]), 'image/png'), options);
  const naming = (comment) =>
    `uniform sampler2D u_tex0; ${comment}\r\nuniform vec2 u_tex0Resolution; varying vec2 v_texcoord;
    void main() { gl_FragColor = vec4(texture2D(u_tex0, v_texcoord * u_tex0Resolution).rgb, 1); }`;

  it('is loaded, with the options in its query, and follows an edit', async () => {
    const { pathname } = new URL(await image());
    const canvas = await scene(shader({ fragment: naming(`//\t${pathname} is the map`) }));
    expectColor(await colorAt(canvas, -0.9), RED);
    expectColor(await colorAt(canvas, 0.1), BLUE);
    canvas.firstChild.fragment = naming(`// ${pathname}?filtering=nearest&repeat=true`);
    expectColor(await colorAt(canvas, 0.45), RED);
    canvas.firstChild.fragment = naming(`// ${await serveFile('map.png', 'Not here', { status: 404 })}`);
    await canvas.drawn();
    takeError('load-failed', 'map.png');
    canvas.firstChild.fragment = naming(`// ${imageUrl([['lime']])}`);
    expectColor(await colorAt(canvas), GREEN);
    canvas.firstChild.fragment = naming('// see map.png');
    expectColor(await colorAt(canvas), BLACK);
    expect(takeWarnings().join()).to.include('nothing feeds the sampler u_tex0');
  });

  it("is not fetched while the page's own texture feeds the sampler", async () => {
    const url = await image();
    const green = imageUrl([['lime']]);
    for (const name of ['name="u_tex0"', '']) {
      const canvas = await scene(
        `<gl-texture ${name} src="${green}"></gl-texture>${shader({ fragment: naming(`// ${url}`) })}`,
      );
      expectColor(await colorAt(canvas), GREEN);
      expect((await requestLog(url)).requests).to.equal(0);
      if (name) continue;
      canvas.firstChild.remove();
      expectColor(await colorAt(canvas, -0.9), RED);
    }
  });

  it("comes only from the page's host or a fetched shader's own", async () => {
    const foreign = { isForeign: true, cors: true };
    const url = await image(foreign);
    const fetched = async (options) =>
      scene(
        `<gl-shader fragment-src="${await serveFile('a.frag', naming(`// ${url}`), options)}"></gl-shader>`,
      );
    expectColor(await colorAt(await fetched()), BLACK);
    expect(takeWarnings().join())
      .to.include('another host')
      .and.include(`<gl-texture name="u_tex0" src="${url}">`);
    expect((await requestLog(url.replace(testSettings.otherOrigin, ''))).requests).to.equal(0);
    expectColor(await colorAt(await fetched(foreign), -0.9), RED);
  });
});
