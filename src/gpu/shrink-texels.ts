/**
 * Scales an image down and keeps the file's values. A 2D canvas would apply the colour profile, and lose the colour of
 * transparent pixels. The image is too large for a texture, so it goes through the GPU in tiles. The context's bindings
 * are restored, since this happens in the middle of a draw. Returns nothing if the browser will not upload the tiles.
 */
export function shrinkTexels(
  gl: WebGL2RenderingContext,
  image: TexImageSource,
  from: { width: number; height: number },
  width: number,
  height: number,
): ImageData | undefined {
  const { TEXTURE_2D, READ_FRAMEBUFFER, DRAW_FRAMEBUFFER, COLOR_ATTACHMENT0, RGBA, UNSIGNED_BYTE } = gl;
  const texture = gl.getParameter(gl.TEXTURE_BINDING_2D) as WebGLTexture | null;
  const read = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null;
  const draw = gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null;
  const [small, tile] = [gl.createTexture(), gl.createTexture()];
  const [reader, writer] = [gl.createFramebuffer(), gl.createFramebuffer()];
  const side = Math.max(width, height);
  // A blit blends only neighbouring texels, so it reads the mipmap level that is less than twice the wanted size.
  const level = Math.floor(Math.log2(Math.max(from.width, from.height) / side));
  const unpackFrom = (x: number, y: number, conversion: GLenum): void => {
    gl.pixelStorei(gl.UNPACK_SKIP_PIXELS, x);
    gl.pixelStorei(gl.UNPACK_SKIP_ROWS, y);
    gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, conversion);
  };
  try {
    gl.bindTexture(TEXTURE_2D, small);
    gl.texStorage2D(TEXTURE_2D, 1, gl.RGBA8, width, height);
    gl.bindFramebuffer(DRAW_FRAMEBUFFER, writer);
    gl.framebufferTexture2D(DRAW_FRAMEBUFFER, COLOR_ATTACHMENT0, TEXTURE_2D, small, 0);
    gl.bindFramebuffer(READ_FRAMEBUFFER, reader);
    gl.bindTexture(TEXTURE_2D, tile);
    for (const [y, down, top, bottom] of spans(from.height, height, side)) {
      for (const [x, across, left, right] of spans(from.width, width, side)) {
        unpackFrom(x, y, gl.NONE);
        gl.texImage2D(TEXTURE_2D, 0, gl.RGBA8, across, down, 0, RGBA, UNSIGNED_BYTE, image);
        // Chromium refuses even a tile of an <img> that is larger than a texture can be.
        if (gl.getError()) return undefined;
        if (level) gl.generateMipmap(TEXTURE_2D);
        gl.framebufferTexture2D(READ_FRAMEBUFFER, COLOR_ATTACHMENT0, TEXTURE_2D, tile, level);
        const [columns, rows] = [across >> level || 1, down >> level || 1];
        gl.blitFramebuffer(0, 0, columns, rows, left, top, right, bottom, gl.COLOR_BUFFER_BIT, gl.LINEAR);
      }
    }
    const texels = new ImageData(width, height);
    gl.bindFramebuffer(READ_FRAMEBUFFER, writer);
    gl.readPixels(0, 0, width, height, RGBA, UNSIGNED_BYTE, new Uint8Array(texels.data.buffer));
    return texels;
  } finally {
    unpackFrom(0, 0, gl.BROWSER_DEFAULT_WEBGL);
    gl.bindTexture(TEXTURE_2D, texture);
    gl.bindFramebuffer(READ_FRAMEBUFFER, read);
    gl.bindFramebuffer(DRAW_FRAMEBUFFER, draw);
    for (const framebuffer of [reader, writer]) gl.deleteFramebuffer(framebuffer);
    for (const own of [small, tile]) gl.deleteTexture(own);
  }
}

/** Cuts a length into equal spans of at most `longest`: the start and length of each, and its ends once shrunk. */
function spans(length: number, shrunk: number, longest: number): number[][] {
  const count = Math.ceil(length / longest);
  return Array.from({ length: count }, (_, i) => {
    const [start, end] = [i, i + 1].map((cut) => Math.round((cut * length) / count));
    return [start, end - start, ...[start, end].map((at) => Math.round((at * shrunk) / length))];
  });
}
