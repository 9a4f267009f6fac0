// Textures of every type in plain WebGL calls, sharing no code with the library.

import { readPixels } from './pixels.js';

const HEAD = `#version 300 es
precision highp float; precision highp int;
${['', 'i', 'u'].flatMap((sign) => ['2D', '3D', 'Cube', '2DArray'].map((shape) => `precision highp ${sign}sampler${shape};`)).join('')}
`;

const TRIANGLE =
  'void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }';

export const SIDE = 64;

/** Runs `work` with a context of its own. Its programs are kept, so that many cases cost one compile. */
export async function withRawGl(work) {
  const canvas = Object.assign(document.createElement('canvas'), { width: SIDE, height: SIDE });
  const gl = canvas.getContext('webgl2', { antialias: false, preserveDrawingBuffer: true });
  for (const name of ['EXT_color_buffer_float', 'EXT_color_buffer_half_float', 'OES_texture_float_linear'])
    gl.getExtension(name);
  gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
  const programs = new Map();

  function use(fragment, vertex) {
    if (!programs.has(vertex + fragment)) {
      const program = gl.createProgram();
      [vertex, fragment].forEach((source, index) => {
        const stage = gl.createShader(index ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER);
        gl.shaderSource(stage, HEAD + source);
        gl.compileShader(stage);
        if (!gl.getShaderParameter(stage, gl.COMPILE_STATUS)) throw new Error(gl.getShaderInfoLog(stage));
        gl.attachShader(program, stage);
      });
      gl.linkProgram(program);
      programs.set(vertex + fragment, program);
    }
    gl.useProgram(programs.get(vertex + fragment));
    return programs.get(vertex + fragment);
  }

  /** `layout` is the names of the internal format, the format and the type. A cube's `data` has its six faces. */
  function texture(kind, layout, [width, height, depth], data = null, { filter = 'LINEAR', wrap = [] } = {}) {
    const made = { target: gl[`TEXTURE_${kind}`], handle: gl.createTexture(), width, height };
    const [internal, format, type] = layout.split(' ').map((name) => gl[name]);
    gl.bindTexture(made.target, made.handle);
    if (kind === '3D' || kind === '2D_ARRAY')
      gl.texImage3D(made.target, 0, internal, width, height, depth, 0, format, type, data);
    else if (kind === '2D') gl.texImage2D(made.target, 0, internal, width, height, 0, format, type, data);
    else
      for (let face = 0; face < 6; face++) {
        const part = data && data.subarray((face * data.length) / 6);
        gl.texImage2D(
          gl.TEXTURE_CUBE_MAP_POSITIVE_X + face,
          0,
          internal,
          width,
          height,
          0,
          format,
          type,
          part,
        );
      }
    if (filter.includes('MIPMAP')) gl.generateMipmap(made.target);
    gl.texParameteri(made.target, gl.TEXTURE_MIN_FILTER, gl[filter]);
    gl.texParameteri(made.target, gl.TEXTURE_MAG_FILTER, gl[filter.split('_')[0]]);
    [...'STR'].forEach((axis, index) =>
      gl.texParameteri(made.target, gl[`TEXTURE_WRAP_${axis}`], gl[wrap[index] ?? 'CLAMP_TO_EDGE']),
    );
    return made;
  }

  /** Directs drawing to one layer of each of the textures, cleared, with a depth buffer. With none, to the canvas. */
  function drawTo(textures = [], layer = 0) {
    const { width, height } = textures[0] ?? canvas;
    gl.bindFramebuffer(gl.FRAMEBUFFER, textures.length ? gl.createFramebuffer() : null);
    gl.viewport(0, 0, width, height);
    if (!textures.length) return;
    textures.forEach(({ target, handle }, index) => {
      const attachment = gl.COLOR_ATTACHMENT0 + index;
      const face = target === gl.TEXTURE_CUBE_MAP ? gl.TEXTURE_CUBE_MAP_POSITIVE_X + layer : target;
      if (target === gl.TEXTURE_3D || target === gl.TEXTURE_2D_ARRAY)
        gl.framebufferTextureLayer(gl.FRAMEBUFFER, attachment, handle, 0, layer);
      else gl.framebufferTexture2D(gl.FRAMEBUFFER, attachment, face, handle, 0);
    });
    gl.drawBuffers(textures.map((_, index) => gl.COLOR_ATTACHMENT0 + index));
    const depth = gl.createRenderbuffer();
    gl.bindRenderbuffer(gl.RENDERBUFFER, depth);
    gl.renderbufferStorage(gl.RENDERBUFFER, gl.DEPTH_COMPONENT24, width, height);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.RENDERBUFFER, depth);
    gl.clear(gl.DEPTH_BUFFER_BIT);
  }

  /** `values` are textures, whole numbers for `int` uniforms, and lists for `vec` and `mat4` ones. */
  function draw(fragment, values = {}, vertex = TRIANGLE, count = 3) {
    const program = use(fragment, vertex);
    Object.entries(values).forEach(([name, value], unit) => {
      const location = gl.getUniformLocation(program, name);
      if (value.length === 16) return gl.uniformMatrix4fv(location, false, value);
      if (value.length) return gl[`uniform${value.length}fv`](location, value);
      if (!value.handle) return gl.uniform1i(location, value);
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(value.target, value.handle);
      gl.uniform1i(location, unit);
    });
    gl.drawArrays(gl.TRIANGLES, 0, count);
  }

  function picture(fragment, values) {
    drawTo();
    gl.disable(gl.DEPTH_TEST);
    draw(fragment, values);
    return readPixels(canvas);
  }

  try {
    await work({ gl, texture, drawTo, draw, picture });
    if (gl.getError()) throw new Error('the raw WebGL has an error');
  } finally {
    gl.getExtension('WEBGL_lose_context').loseContext();
  }
}

/** A fragment stage, for both raw WebGL and the library, that paints `color`. That may use `uv`. */
export const showing = (declarations, color) =>
  `${declarations} out vec4 result;
  void main() { vec2 uv = gl_FragCoord.xy / ${SIDE}.; result = vec4(vec3(${color}), 1); }`;

/** GLSL for a direction for each `uv`, which covers the whole sphere. */
export const ALL_ROUND =
  'vec3(sin(6.2832 * uv.x) * sin(3.1416 * uv.y), -cos(3.1416 * uv.y), cos(6.2832 * uv.x) * sin(3.1416 * uv.y))';

/** Numbers with no pattern, from `least` up to and without `most`, and the same on each run. */
export const scrambled = (Numbers, length, most = 256, least = 0) =>
  Numbers.from(
    { length },
    (_, i) => least + ((Math.imul(i + 1, 2654435761) >>> 8) / 2 ** 24) * (most - least),
  );
