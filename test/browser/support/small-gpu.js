// Takes limits and extensions away from the real WebGL 2. A call past a limit is refused as such a GPU would refuse
// it, with a GL error, and that fails the test. Every other call goes to the browser.

export const FLOAT_EXTENSIONS = ['EXT_color_buffer_float', 'OES_texture_float_linear', 'EXT_float_blend'];

/** The least that phones in use offer. The browser itself is told of the limit on contexts. */
export const PHONE = { largestSide: 4096, units: 16, hidden: FLOAT_EXTENSIONS };

const GL = WebGL2RenderingContext;
const { prototype } = GL;
const { getParameter, getActiveUniform, getAttachedShaders, getShaderSource } = prototype;
const SAMPLERS = Object.keys(GL).flatMap((name) => (/SAMPLER_(2D|3D|CUBE)/.test(name) ? GL[name] : []));

const sideOf = (image) =>
  Math.max(
    image.naturalWidth ?? image.videoWidth ?? image.width,
    image.naturalHeight ?? image.videoHeight ?? image.height,
  );

/** For each call that allocates or draws to a surface, the longer side of that. */
const SIDES = {
  texImage2D: (gl, args) => (args.length === 6 ? sideOf(args[5]) : Math.max(args[3], args[4])),
  texImage3D: (gl, args) => Math.max(args[3], args[4]),
  texStorage2D: (gl, args) => Math.max(args[3], args[4]),
  texStorage3D: (gl, args) => Math.max(args[3], args[4]),
  compressedTexImage2D: (gl, args) => Math.max(args[3], args[4]),
  renderbufferStorage: (gl, args) => Math.max(args[2], args[3]),
  renderbufferStorageMultisample: (gl, args) => Math.max(args[3], args[4]),
  // A device would give a smaller drawing buffer than the canvas asks for, and crop the picture.
  viewport: (gl, args) => Math.max(args[2], args[3]),
};

/** The samplers of whichever stage has more. */
function samplersIn(gl, program, count) {
  const active = Array.from({ length: count }, (_, i) => getActiveUniform.call(gl, program, i));
  const samplers = active.filter((uniform) => SAMPLERS.includes(uniform?.type));
  const inStage = (shader) => {
    const words = new Set(getShaderSource.call(gl, shader).match(/\w+/g));
    return samplers.reduce((sum, { name, size }) => sum + (words.has(/\w+/.exec(name)[0]) ? size : 0), 0);
  };
  return Math.max(0, ...(getAttachedShaders.call(gl, program) ?? []).map(inStage));
}

/** Applies to every context until the function that it returns is called. Those made before keep their extensions. */
export function limitGpu({
  largestSide = Infinity,
  refusedPast = largestSide,
  units = Infinity,
  hidden = [],
}) {
  const originals = {};
  const errors = new WeakMap();
  const overfull = new WeakSet();
  const wrap = (name, replacement) => {
    const original = prototype[name];
    originals[name] ??= original;
    prototype[name] = function (...args) {
      return replacement(this, args, (others = args) => original.apply(this, others));
    };
  };
  const refuse = (name, error, isPast) =>
    wrap(name, (gl, args, call) => (isPast(gl, args) ? void errors.set(gl, error) : call()));

  const most = {
    [GL.MAX_TEXTURE_SIZE]: largestSide,
    [GL.MAX_CUBE_MAP_TEXTURE_SIZE]: largestSide,
    [GL.MAX_RENDERBUFFER_SIZE]: largestSide,
    [GL.MAX_TEXTURE_IMAGE_UNITS]: units,
    [GL.MAX_VERTEX_TEXTURE_IMAGE_UNITS]: units,
    [GL.MAX_COMBINED_TEXTURE_IMAGE_UNITS]: 2 * units,
  };
  wrap('getParameter', (gl, [name], call) =>
    name in most ? call() && Math.min(call(), most[name]) : call(),
  );
  wrap('getError', (gl, args, call) => {
    const error = errors.get(gl);
    errors.delete(gl);
    return error ?? call();
  });
  for (const [name, side] of Object.entries(SIDES))
    refuse(name, GL.INVALID_VALUE, (gl, args) => side(gl, args) > refusedPast);

  refuse('activeTexture', GL.INVALID_ENUM, (gl, [unit]) => unit - GL.TEXTURE0 >= 2 * units);
  refuse('bindSampler', GL.INVALID_VALUE, (gl, [unit]) => unit >= 2 * units);
  wrap('getProgramParameter', (gl, [program, name], call) => {
    if (name !== GL.LINK_STATUS || !call()) return call();
    if (samplersIn(gl, program, call([program, GL.ACTIVE_UNIFORMS])) > units) overfull.add(program);
    return !overfull.has(program);
  });
  wrap('getProgramInfoLog', (gl, [program], call) =>
    overfull.has(program) ? `texture image units count exceeds MAX_TEXTURE_IMAGE_UNITS(${units})` : call(),
  );
  refuse('useProgram', GL.INVALID_OPERATION, (gl, [program]) => overfull.has(program));

  // An extension that is never switched on is enforced by the browser.
  wrap('getExtension', (gl, [name], call) => (hidden.includes(name) ? null : call()));
  wrap(
    'getSupportedExtensions',
    (gl, args, call) => call()?.filter((name) => !hidden.includes(name)) ?? null,
  );
  // The exception: EXT_color_buffer_float switches this one on too.
  if (hidden.includes('EXT_float_blend') && !hidden.includes('EXT_color_buffer_float')) {
    const blendsFloat32 = (gl) =>
      gl.isEnabled(GL.BLEND) &&
      getParameter.call(gl, GL.DRAW_FRAMEBUFFER_BINDING) &&
      gl.getFramebufferAttachmentParameter(
        GL.DRAW_FRAMEBUFFER,
        GL.COLOR_ATTACHMENT0,
        GL.FRAMEBUFFER_ATTACHMENT_RED_SIZE,
      ) === 32;
    for (const name of ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced'])
      refuse(name, GL.INVALID_OPERATION, blendsFloat32);
  }
  return () => Object.assign(prototype, originals);
}
