// Plain WebGL calls and matrices for the oracles, sharing no code with the library.

export const translation = (x, y, z) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1];
export const IDENTITY = translation(0, 0, 0);

export function perspective(degrees, aspect, near, far) {
  const zoom = 1 / Math.tan((degrees * Math.PI) / 360);
  const depth = near - far;
  return [
    [zoom / aspect, 0, 0, 0],
    [0, zoom, 0, 0],
    [0, 0, (near + far) / depth, -1],
    [0, 0, (2 * near * far) / depth, 0],
  ].flat();
}

export function lookAtOrigin(eye) {
  const unit = (vector) => vector.map((part) => part / Math.hypot(...vector));
  const back = unit(eye);
  const right = unit([back[2], 0, -back[0]]);
  const up = [back[1] * right[2], back[2] * right[0] - back[0] * right[2], -back[1] * right[0]];
  return [...[0, 1, 2].flatMap((i) => [right[i], up[i], back[i], 0]), 0, 0, -Math.hypot(...eye), 1];
}

export const scaling = (x, y = x, z = x) => [x, 0, 0, 0, 0, y, 0, 0, 0, 0, z, 0, 0, 0, 0, 1];

/** A turn about x, y or z, which are 0, 1 and 2. */
export function rotation(axis, degrees) {
  const [sine, cosine] = [Math.sin, Math.cos].map((of) => of((degrees * Math.PI) / 180));
  const [a, b] = [(axis + 1) % 3, (axis + 2) % 3];
  return Object.assign([...IDENTITY], {
    [5 * a]: cosine,
    [5 * b]: cosine,
    [4 * a + b]: sine,
    [4 * b + a]: -sine,
  });
}

export const product = (...matrices) =>
  matrices.reduce((a, b) =>
    a.map((_, i) => [0, 1, 2, 3].reduce((sum, k) => sum + a[4 * k + (i % 4)] * b[i - (i % 4) + k], 0)),
  );

export function createContext([width, height], options) {
  return Object.assign(document.createElement('canvas'), { width, height }).getContext('webgl2', options);
}

export function useProgram(gl, vertex, fragment) {
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, vertex],
    [gl.FRAGMENT_SHADER, fragment],
  ]) {
    const stage = gl.createShader(type);
    gl.shaderSource(stage, source);
    gl.compileShader(stage);
    gl.attachShader(program, stage);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(gl.getProgramInfoLog(program));
  gl.useProgram(program);
}

/** Sets vectors and 4 × 4 matrices of the present program, by name. */
export function setUniforms(gl, values) {
  for (const [name, numbers] of Object.entries(values)) {
    const location = gl.getUniformLocation(gl.getParameter(gl.CURRENT_PROGRAM), name);
    if (numbers.length === 16) gl.uniformMatrix4fv(location, false, numbers);
    else gl[`uniform${numbers.length}fv`](location, numbers);
  }
}

/** Uploads one buffer. `fields` gives the size of each attribute in a row, in order; unused names are skipped. */
export function feed(gl, fields, rows) {
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(rows.flat()), gl.STATIC_DRAW);
  let offset = 0;
  for (const [name, size] of Object.entries(fields)) {
    const location = gl.getAttribLocation(gl.getParameter(gl.CURRENT_PROGRAM), name);
    if (location >= 0) {
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, size, gl.FLOAT, false, 4 * rows[0].length, 4 * offset);
    }
    offset += size;
  }
}

/** Ends a context, and gives a 2D canvas that holds its picture. */
export function finish(gl) {
  const { width, height } = gl.canvas;
  const copy = Object.assign(document.createElement('canvas'), { width, height });
  copy.getContext('2d').drawImage(gl.canvas, 0, 0);
  const error = gl.getError();
  gl.getExtension('WEBGL_lose_context').loseContext();
  if (error) throw new Error(`The oracle made GL error ${error}.`);
  return copy;
}
