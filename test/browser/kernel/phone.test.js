// That the limits of `npm run test:phone` are in force, in raw WebGL.

import { expect } from 'chai';
import { isPhone } from '../support/browser.js';
import { liveContexts, loseContext } from '../support/gl-spy.js';
import { until } from '../support/harness.js';
import { FLOAT_EXTENSIONS } from '../support/small-gpu.js';

const newContext = () => document.createElement('canvas').getContext('webgl2');

function texture(gl, format, width) {
  const handle = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, handle);
  gl.texStorage2D(gl.TEXTURE_2D, 1, format, width, 1);
  return handle;
}

function canDrawTo(gl, format) {
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture(gl, format, 1), 0);
  return gl.checkFramebufferStatus(gl.FRAMEBUFFER) === gl.FRAMEBUFFER_COMPLETE;
}

function linksWithSamplers(gl, count) {
  const sum = Array.from({ length: count }, (_, i) => `texture2D(maps[${i}], vec2(0))`).join('+');
  const program = gl.createProgram();
  for (const [stage, text] of [
    [gl.VERTEX_SHADER, 'void main() { gl_Position = vec4(0); }'],
    [gl.FRAGMENT_SHADER, `uniform sampler2D maps[${count}]; void main() { gl_FragColor = ${sum}; }`],
  ]) {
    const shader = gl.createShader(stage);
    gl.shaderSource(shader, text);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  return gl.getProgramParameter(program, gl.LINK_STATUS);
}

describe(isPhone ? 'the small phone' : 'a desktop, unlike the small phone,', () => {
  const onContext = (test) => async () => {
    await test(newContext());
    liveContexts().forEach(loseContext);
  };
  const [has, hasNo] = isPhone ? ['has no', 'has'] : ['has', 'has no'];

  it(
    `${has} textures past 4,096 texels`,
    onContext((gl) => {
      const errorsAt = (width) =>
        [
          () => texture(gl, gl.RGBA8, width),
          () => {
            gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
            gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, new ImageData(1, width));
          },
          () => {
            gl.bindRenderbuffer(gl.RENDERBUFFER, gl.createRenderbuffer());
            gl.renderbufferStorage(gl.RENDERBUFFER, gl.RGBA8, width, 1);
          },
        ].map((call) => (call(), gl.getError()));
      expect(gl.getParameter(gl.MAX_TEXTURE_SIZE) === 4096).to.equal(isPhone);
      expect(errorsAt(4096)).to.deep.equal([0, 0, 0]);
      expect(errorsAt(4097)).to.deep.equal(Array(3).fill(isPhone ? gl.INVALID_VALUE : 0));
    }),
  );

  it(
    `${has} 32-bit float targets or filtering`,
    onContext((gl) => {
      for (const name of gl.getSupportedExtensions()) gl.getExtension(name);
      for (const name of FLOAT_EXTENSIONS) expect(!gl.getExtension(name), name).to.equal(isPhone);
      expect(canDrawTo(gl, gl.RGBA16F)).to.equal(true);
      expect(canDrawTo(gl, gl.RGBA32F)).to.equal(!isPhone);
      gl.generateMipmap(gl.TEXTURE_2D);
      expect(gl.getError()).to.equal(isPhone ? gl.INVALID_OPERATION : 0);
    }),
  );

  it(
    `${hasNo} limit of 8 contexts`,
    onContext(async (first) => {
      const others = Array.from({ length: 7 }, newContext);
      expect([first, ...others].filter((gl) => gl.isContextLost())).to.have.length(0);
      others.push(newContext());
      await until(() => [first, ...others].filter((gl) => gl.isContextLost()).length === +isPhone);
    }),
  );

  // Some desktops have only 16 as well.
  if (isPhone) {
    it(
      'has 16 texture units in a stage, and 32 in all',
      onContext((gl) => {
        expect(gl.getParameter(gl.MAX_TEXTURE_IMAGE_UNITS)).to.equal(16);
        expect([16, 17].map((count) => linksWithSamplers(gl, count))).to.deep.equal([true, false]);
        const errors = [31, 32].map((unit) => (gl.activeTexture(gl.TEXTURE0 + unit), gl.getError()));
        expect(errors).to.deep.equal([0, gl.INVALID_ENUM]);
      }),
    );
  }
});
