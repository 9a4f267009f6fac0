// The first six lessons in plain WebGL calls, sharing no code with the library. This imports no package, so that the
// whole-page tests can load it as it is.

import {
  createContext,
  feed,
  finish,
  IDENTITY,
  lookAtOrigin,
  perspective,
  setUniforms,
  translation,
  useProgram,
} from './raw-gl.js';

const VERTEX = `
  attribute vec4 position, color;
  attribute vec2 uv;
  uniform mat4 projection, view;
  varying vec4 vColor;
  varying vec2 vUv;
  void main() { vColor = color; vUv = uv; gl_Position = projection * view * position; }`;
const COLORED = 'precision highp float; varying vec4 vColor; void main() { gl_FragColor = vColor; }';
const TEXTURED = `precision highp float; varying vec2 vUv; uniform sampler2D image;
  void main() { gl_FragColor = texture2D(image, vUv); }`;

function begin({ size, background, fragment = COLORED, projection = IDENTITY, view = IDENTITY }) {
  const gl = createContext(size, { antialias: true });
  useProgram(gl, VERTEX, fragment);
  setUniforms(gl, { projection, view });
  gl.enable(gl.DEPTH_TEST);
  gl.clearColor(...background, 1);
  gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
  return gl;
}

function texturedQuad(image, wrapS, wrapT) {
  const gl = begin({ size: [300, 300], background: [0, 0, 1], fragment: TEXTURED });
  feed(gl, { position: 2, pointSize: 1, uv: 2 }, [
    [-0.5, 0.5, 2, -0.3, 1.7],
    [-0.5, -0.5, 2, -0.3, -0.2],
    [0.5, 0.5, 2, 1.7, 1.7],
    [0.5, -0.5, 2, 1.7, -0.2],
  ]);
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl[wrapS]);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl[wrapT]);
  gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
  return gl;
}

/** The corners, in order around it, of the face of the cube on which `axis` is `side`. */
function faceCorners(axis, side) {
  return [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ].map((corner) => corner.toSpliced(axis, 0, side));
}

const LESSONS = {
  triangle() {
    const gl = begin({ size: [300, 300], background: [0.8, 0.8, 0.8] });
    feed(gl, { position: 2, color: 3 }, [
      [-0.5, 0.5, 1, 0, 0],
      [-0.5, -0.5, 1, 0, 0],
      [0, -0.5, 1, 0, 0],
    ]);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    return gl;
  },

  colors() {
    const gl = begin({ size: [300, 300], background: [0, 0, 0] });
    feed(gl, { position: 2, color: 3 }, [
      [0, 0.5, 1, 0, 0],
      [-0.5, -0.5, 0, 1, 0],
      [0.5, -0.5, 0, 0, 1],
    ]);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    return gl;
  },

  perspective() {
    const gl = begin({
      size: [500, 400],
      background: [0, 0, 0],
      projection: perspective(45, 500 / 400, 0.1, 100),
      view: translation(-1.5, 0, -7),
    });
    feed(gl, { position: 3, color: 4 }, [
      [0, 1, 0, 1, 0, 0, 1],
      [-1, -1, 0, 0, 1, 0, 1],
      [1, -1, 0, 0, 0, 1, 1],
    ]);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    return gl;
  },

  'texture-repeat': (image) => texturedQuad(image, 'REPEAT', 'REPEAT'),
  'texture-mirror': (image) => texturedQuad(image, 'CLAMP_TO_EDGE', 'MIRRORED_REPEAT'),

  cube() {
    const gl = begin({
      size: [1200, 800],
      background: [0, 0, 0],
      projection: perspective(30, 1200 / 800, 1, 100),
      view: lookAtOrigin([3, 3, 7]),
    });
    const faces = [
      { axis: 2, side: 1, grey: 0.4 },
      { axis: 0, side: 1, grey: 0.9 },
      { axis: 1, side: 1, grey: 0.6 },
      { axis: 0, side: -1, grey: 0.1 },
      { axis: 1, side: -1, grey: 0.5 },
      { axis: 2, side: -1, grey: 0.8 },
    ];
    const vertices = faces.flatMap(({ axis, side, grey }) =>
      faceCorners(axis, side).map((corner) => [...corner, grey, grey, grey]),
    );
    feed(gl, { position: 3, color: 3 }, vertices);
    const indices = faces.flatMap((face, i) => [0, 1, 2, 0, 2, 3].map((corner) => 4 * i + corner));
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, new Uint8Array(indices), gl.STATIC_DRAW);
    gl.drawElements(gl.TRIANGLES, 36, gl.UNSIGNED_BYTE, 0);
    return gl;
  },
};

/** Each is in demo/lessons/ as NAME.short.html and NAME.long.html. */
export const LESSON_NAMES = Object.keys(LESSONS);

/** The texture, as the markup names it. */
export const LESSON_IMAGE = 'media/boat.png';

/** Draws a lesson, and gives a 2D canvas that holds the picture. */
export async function drawRawLesson(name, imageUrl) {
  const image = Object.assign(new Image(), { src: imageUrl });
  await image.decode();
  return finish(LESSONS[name](image));
}
