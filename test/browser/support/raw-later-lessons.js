// The lessons from lighting on, in plain WebGL calls that share no code with the library or with the lessons' shaders.

import {
  createContext,
  feed,
  finish,
  IDENTITY,
  lookAtOrigin,
  perspective,
  product,
  rotation,
  scaling,
  setUniforms,
  translation,
  useProgram,
} from './raw-gl.js';

const [WIDTH, HEIGHT] = [400, 300];

const VERTEX = `#version 300 es
  in vec3 position, normal, color; in vec2 uv;
  uniform mat4 toClip, model;
  out vec3 point, facing, tint; out vec2 at;
  void main() {
    point = (model * vec4(position, 1)).xyz; facing = mat3(model) * normal; tint = color; at = uv;
    gl_Position = toClip * vec4(point, 1);
  }`;

const fragment = (declarations, color) => `#version 300 es
  precision highp float;
  in vec3 point, facing, tint; in vec2 at; out vec4 result;
  uniform vec3 paint, eye;
  vec3 matt(float lux) {
    vec3 light = mix(paint / 12.92, pow((paint + .055) / 1.055, vec3(2.4)), step(.04045, paint)) * lux / radians(180.);
    return mix(12.92 * light, 1.055 * pow(light, vec3(1. / 2.4)) - .055, step(.0031308, light));
  }
  ${declarations}
  void main() { result = vec4(${color}, 1); }`;

const TINTED = fragment('', 'paint * tint');

const rgb = (hex) => [16, 8, 0].map((shift) => ((hex >> shift) & 255) / 255);
const [WHITE, TOMATO, TEAL, GOLD] = [0xffffff, 0xff6347, 0x008080, 0xffd700].map(rgb);

/** Two triangles about a point on their normal, as rows of position, normal, colour and uv. */
function face(normal, across, up, distance, color) {
  return [0, 1, 3, 0, 3, 2].map((corner) => {
    const [u, v] = [corner & 1, corner >> 1];
    const position = normal.map((part, i) => distance * part + (u - 0.5) * across[i] + (v - 0.5) * up[i]);
    return [...position, ...normal, ...color, u, v];
  });
}

const PLANE = face([0, 0, 1], [1, 0, 0], [0, 1, 0], 0, WHITE);

/** The colours run front, right, top, left, bottom, back. */
// prettier-ignore
const box = (colors = []) => [
  [[0, 0, 1], [1, 0, 0], [0, 1, 0]], [[1, 0, 0], [0, 0, -1], [0, 1, 0]], [[0, 1, 0], [1, 0, 0], [0, 0, -1]],
  [[-1, 0, 0], [0, 0, 1], [0, 1, 0]], [[0, -1, 0], [1, 0, 0], [0, 0, 1]], [[0, 0, -1], [-1, 0, 0], [0, 1, 0]],
].flatMap((axes, i) => face(...axes, 0.5, colors[i] ?? WHITE));

function draw(gl, rows, uniforms) {
  feed(gl, { position: 3, normal: 3, color: 3, uv: 2 }, rows);
  setUniforms(gl, { model: IDENTITY, paint: WHITE, ...uniforms });
  gl.drawArrays(gl.TRIANGLES, 0, rows.length);
}

function clear(gl, framebuffer, [width, height], color = [0, 0, 0]) {
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.viewport(0, 0, width, height);
  gl.clearColor(...color, 1);
  gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT);
}

function texture(gl, target, filter) {
  const made = gl.createTexture();
  gl.bindTexture(target, made);
  for (const name of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) gl.texParameteri(target, name, filter);
  for (const name of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(target, name, gl.CLAMP_TO_EDGE);
  return made;
}

/** Binds a new framebuffer, with a texture at each attachment. The last texture stays bound. */
function framebuffer(gl, size, filter, ...attachments) {
  const made = gl.createFramebuffer();
  gl.bindFramebuffer(gl.FRAMEBUFFER, made);
  for (const [attachment, format] of attachments) {
    const image = texture(gl, gl.TEXTURE_2D, filter);
    gl.texStorage2D(gl.TEXTURE_2D, 1, format, ...size);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, attachment, gl.TEXTURE_2D, image, 0);
  }
  return made;
}

const camera = (eye, fov) => product(perspective(fov, WIDTH / HEIGHT, 0.5, 20), lookAtOrigin(eye));

async function load(url) {
  const image = Object.assign(new Image(), { src: url });
  await image.decode();
  return image;
}

const LESSONS = {
  lighting(gl) {
    const lamp = 'vec3 way() { return vec3(.8, 1, 1.4) - point; }';
    useProgram(
      gl,
      VERTEX,
      fragment(lamp, 'matt(.3 + 4. * max(dot(facing, way()), 0.) / pow(length(way()), 3.))'),
    );
    draw(gl, box(), { toClip: camera([2, 1.5, 3], 30), paint: TOMATO });
  },

  'render-to-texture'(gl) {
    const size = [128, 128];
    const resolved = framebuffer(gl, size, gl.LINEAR, [gl.COLOR_ATTACHMENT0, gl.RGBA8]);
    const [sampled, samples] = [framebuffer(gl, size), gl.createRenderbuffer()];
    gl.bindRenderbuffer(gl.RENDERBUFFER, samples);
    gl.renderbufferStorageMultisample(gl.RENDERBUFFER, 4, gl.RGBA8, ...size);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, samples);
    clear(gl, sampled, size, rgb(0x000080));
    useProgram(gl, VERTEX, TINTED);
    const corner = (x, y, color) => [x, y, 0, 0, 0, 1, ...color, 0, 0];
    const triangle = [corner(0, 0.8, [1, 0, 0]), corner(-0.7, -0.4, [0, 1, 0]), corner(0.7, -0.4, WHITE)];
    draw(gl, triangle, { toClip: rotation(2, 15) });
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, resolved);
    gl.blitFramebuffer(0, 0, ...size, 0, 0, ...size, gl.COLOR_BUFFER_BIT, gl.NEAREST);

    clear(gl, null, [WIDTH, HEIGHT]);
    useProgram(gl, VERTEX, fragment('uniform sampler2D image;', 'texture(image, at).rgb'));
    draw(gl, box(), { toClip: camera([2, 1.5, 3], 30) });
  },

  /** With a depth texture, whose texels lie where those of the long form do. */
  shadows(gl) {
    const sun = [-2, 4, 2].map((part) => part / Math.hypot(-2, 4, 2));
    const across = [-sun[1], sun[0], 0].map((part) => part / Math.hypot(sun[0], sun[1]));
    const up = [0, 1, 2].map(
      (i) => sun[(i + 1) % 3] * across[(i + 2) % 3] - sun[(i + 2) % 3] * across[(i + 1) % 3],
    );
    const toMap = [...[0, 1, 2].flatMap((i) => [across[i] / 3, up[i] / 3, -sun[i] / 3, 0]), 0, 0, 0, 1];
    const model = product(translation(0, 0.7, 0), scaling(0.8));
    const size = [1024, 1024];
    clear(gl, framebuffer(gl, size, gl.NEAREST, [gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT24]), size);
    useProgram(gl, VERTEX, TINTED);
    draw(gl, box(), { toClip: toMap, model });

    clear(gl, null, [WIDTH, HEIGHT]);
    const lookUp = `uniform sampler2D depths; uniform mat4 toMap; uniform vec3 sun;
      float lit() { vec3 p = (toMap * vec4(point, 1)).xyz * .5 + .5; return step(p.z - .005, texture(depths, p.xy).r); }`;
    useProgram(gl, VERTEX, fragment(lookUp, 'matt(.6 + 2.5 * lit() * max(dot(normalize(facing), sun), 0.))'));
    draw(gl, box(), { toClip: camera([2, 3, 5], 35), toMap, sun, model, paint: TOMATO });
    draw(gl, PLANE, { model: product(rotation(0, -90), scaling(4)), paint: rgb(0xc0c0c0) });
  },

  /** The sky is a box around the eye. Each form has its own files: six faces, or a panorama. */
  async skybox(gl, { form }) {
    let sky = 'uniform samplerCube image; vec3 sky(vec3 ray) { return texture(image, ray).rgb; }';
    if (form === 'long') {
      const faces = await Promise.all(
        'px nx py ny pz nz'.split(' ').map((name) => load(`/demo/media/sky-${name}.jpg`)),
      );
      texture(gl, gl.TEXTURE_CUBE_MAP, gl.LINEAR);
      faces.forEach((image, i) =>
        gl.texImage2D(gl.TEXTURE_CUBE_MAP_POSITIVE_X + i, 0, gl.RGB, gl.RGB, gl.UNSIGNED_BYTE, image),
      );
    } else {
      const image = await load('/demo/media/sky.jpg');
      texture(gl, gl.TEXTURE_2D, gl.LINEAR);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGB, gl.RGB, gl.UNSIGNED_BYTE, image);
      sky = `uniform sampler2D image; vec3 sky(vec3 ray) {
        return texture(image, .5 + vec2(atan(ray.z, ray.x) / 2., -atan(ray.y, length(ray.xz))) / radians(180.)).rgb; }`;
    }
    const eye = [0, 0.3, 3];
    const toClip = camera(eye, 50);
    clear(gl, null, [WIDTH, HEIGHT]);
    useProgram(gl, VERTEX, fragment(sky, 'sky(reflect(point - eye, normalize(facing)))'));
    draw(gl, box(), { toClip, eye, model: product(rotation(0, 10), rotation(1, 35)) });
    gl.cullFace(gl.FRONT);
    useProgram(gl, VERTEX, fragment(sky, 'sky(point - eye)'));
    draw(gl, box(), { toClip, eye, model: product(translation(...eye), scaling(16)) });
  },

  'stencil-mirror'(gl) {
    const cube = box([TOMATO, TEAL, GOLD, TOMATO, TEAL, GOLD]);
    const model = translation(0, 0.6, 0);
    clear(gl, null, [WIDTH, HEIGHT], WHITE);
    useProgram(gl, VERTEX, TINTED);
    draw(gl, cube, { toClip: camera([3, 2.2, 4], 35), model });
    gl.enable(gl.STENCIL_TEST);
    gl.stencilFunc(gl.ALWAYS, 1, 255);
    gl.stencilOp(gl.KEEP, gl.KEEP, gl.REPLACE);
    gl.depthMask(false);
    draw(gl, PLANE, { model: product(rotation(0, -90), scaling(2.2)), paint: [0, 0, 0] });
    gl.stencilFunc(gl.EQUAL, 1, 255);
    gl.depthMask(true);
    gl.frontFace(gl.CW);
    draw(gl, cube, { model: product(scaling(1, -1, 1), model), paint: rgb(0x808080) });
  },

  /** Reads the id under the pointer back from a framebuffer. */
  picking(gl, { pointer: [x, y] = [0, 0] }) {
    const size = [WIDTH, HEIGHT];
    const colors = [0xb22222, 0x008000, 0x0000cd].map(rgb);
    const drawCards = (paintOf) =>
      [-1, 0, 1].forEach((step, id) =>
        draw(gl, PLANE, {
          toClip: camera([1, 0.5, 3], 40),
          model: translation(0.6 * step, -0.2 * step, 0.4 * step),
          paint: paintOf(id),
        }),
      );
    useProgram(gl, VERTEX, TINTED);
    clear(
      gl,
      framebuffer(
        gl,
        size,
        gl.NEAREST,
        [gl.COLOR_ATTACHMENT0, gl.RGBA8],
        [gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT24],
      ),
      size,
    );
    drawCards((id) => [(id + 1) / 255, 0, 0]);
    const pixel = new Uint8Array(4);
    gl.readPixels(x, HEIGHT - 1 - y, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    clear(gl, null, size);
    drawCards((id) => colors[id].map((part) => part + (id === pixel[0] - 1 ? 105 / 255 : 0)));
  },
};

/** Each is in demo/lessons/ as NAME.short.html and NAME.long.html. */
export const LATER_LESSON_NAMES = Object.keys(LESSONS);

/** Draws a lesson, and gives a 2D canvas that holds the picture. */
export async function drawLaterLesson(name, options = {}) {
  const gl = createContext([WIDTH, HEIGHT], { antialias: true, stencil: true });
  gl.enable(gl.DEPTH_TEST);
  gl.enable(gl.CULL_FACE);
  clear(gl, null, [WIDTH, HEIGHT]);
  await LESSONS[name](gl, options);
  return finish(gl);
}
