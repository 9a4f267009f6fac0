// Full-screen shaders in raw WebGL, as an oracle.

import { loseContext } from './gl-spy.js';
import { readPixels } from './pixels.js';

/** A vertex stage in GLSL ES 1.00 that covers the target from the attribute `corner`. */
const QUAD = `attribute vec2 corner; varying vec2 v_texcoord;
void main() { v_texcoord = .5 + .5 * corner; gl_Position = vec4(corner, 0, 1); }`;

/** The picture that `draw` leaves on a square canvas. It gets the context, and a function that links and uses a program. */
export function drawRaw(side, draw) {
  const canvas = Object.assign(document.createElement('canvas'), { width: side, height: side });
  const gl = canvas.getContext('webgl2', { antialias: false, alpha: false });
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, Float32Array.of(-1, -1, 1, -1, -1, 1, 1, 1), gl.STATIC_DRAW);
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  gl.enableVertexAttribArray(0);
  draw(gl, (fragment, vertex = QUAD) => {
    const program = gl.createProgram();
    for (const [type, source] of [
      [gl.VERTEX_SHADER, vertex],
      [gl.FRAGMENT_SHADER, fragment],
    ]) {
      const stage = gl.createShader(type);
      gl.shaderSource(stage, source);
      gl.compileShader(stage);
      if (!gl.getShaderParameter(stage, gl.COMPILE_STATUS)) throw new Error(gl.getShaderInfoLog(stage));
      gl.attachShader(program, stage);
    }
    gl.linkProgram(program);
    gl.useProgram(program);
    return program;
  });
  const error = gl.getError();
  const picture = readPixels(canvas);
  loseContext(gl);
  if (error) throw new Error(`The oracle has the GL error ${error}`);
  return picture;
}
