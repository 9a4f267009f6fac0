import { Diagnostic } from '../diagnostics/diagnostic.js';
import { checkPixels } from '../diagnostics/pixel-limit.js';

export interface DecodedImage {
  width: number;
  height: number;
  /** r g b a for each pixel, the top row first. */
  data: Uint8Array;
}

/**
 * The very bytes that images hold, or nothing for one that does not decode. A 2D canvas would multiply them by alpha,
 * so they go through a context that is made for the purpose.
 */
export async function decodeImages(
  files: readonly Blob[],
  pause: () => Promise<void>,
): Promise<(DecodedImage | undefined)[]> {
  const options = { premultiplyAlpha: 'none', colorSpaceConversion: 'none' } as const;
  const bitmaps = await Promise.all(
    files.map((file) => createImageBitmap(file, options).catch(() => undefined)),
  );
  const gl = Object.assign(document.createElement('canvas'), { width: 1, height: 1 }).getContext('webgl2');
  const noContext = new Diagnostic('no-webgl', 'there is no WebGL 2 context to decode its images with.');
  try {
    if (!gl) throw noContext;
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
    const images = [];
    for (const bitmap of bitmaps) {
      await pause();
      if (gl.isContextLost()) break;
      images.push(bitmap && readBitmap(gl, texture, bitmap));
    }
    if (gl.isContextLost()) throw noContext;
    return images;
  } finally {
    for (const bitmap of bitmaps) bitmap?.close();
    gl?.getExtension('WEBGL_lose_context')?.loseContext();
  }
}

function readBitmap(gl: WebGL2RenderingContext, texture: WebGLTexture, bitmap: ImageBitmap): DecodedImage {
  const { width, height } = bitmap;
  checkPixels(width, height, gl.getParameter(gl.MAX_TEXTURE_SIZE) as number);
  const data = new Uint8Array(4 * width * height);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, data);
  return { width, height, data };
}
