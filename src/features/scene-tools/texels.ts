import { Diagnostic } from '../../diagnostics/diagnostic.js';
import { Holdings } from '../../gpu/cache.js';
import { Picture } from '../../gpu/picture.js';
import { ScreenProgram } from '../../gpu/screen-program.js';
import { Target } from '../../gpu/targets.js';
import { PictureTexture } from '../../gpu/textures.js';
import type { Renderer } from '../../kernel/frame/renderer.js';
import type { Sampled } from '../material/index.js';
import { COPY_TEXELS } from './glsl/copy-texels.js';

/** An unfiltered picture is enlarged to about this many pixels, so that it stays sharp where it will be filtered. */
const SHARP_SIDE = 512;
/** The page's colours are filtered in sRGB, and elsewhere in linear light. That shows in a tiny picture, which is enlarged to this. */
const SMOOTH_SIDE = 128;

/** Reads a texture through the GPU, which serves alike for an image, a video, a compressed file and a drawn texture. */
export function readTexels(
  renderer: Renderer,
  sampled: Sampled,
  { largestSide, isColor, isFromTop }: { largestSide: number; isColor: boolean; isFromTop: boolean },
): ImageData {
  const { device } = renderer;
  const image = sampled.image!;
  const briefly = new Holdings();
  const picture = image instanceof Picture ? image : undefined;
  const isData = !isColor && picture?.faces[0] instanceof HTMLImageElement;
  const source =
    image instanceof Picture
      ? PictureTexture.take(briefly, device, image, sampled.flipY, false, isData)
      : renderer.frameOf(image).output!.read(false, false, sampled);
  const size = picture ?? source;
  const longest = Math.max(size.width, size.height);
  const isSharp = sampled.filter.startsWith('nearest');
  const growth = Math.ceil((isSharp ? SHARP_SIDE : isColor && !picture?.isSrgb ? SMOOTH_SIDE : 1) / longest);
  const scale = Math.min(growth, Math.min(largestSide, device.largestSide) / longest);
  const [width, height] = [size.width, size.height].map((side) => Math.round(side * scale) || 1);
  const copy = new Target(device, { width, height, format: 'rgba8' });
  const filter = (scale < 1 || !isSharp) && size.format === 'rgba8' ? 'linear' : 'nearest';
  const program = new ScreenProgram(device, COPY_TEXELS, sampled.wrap, filter);
  device.drawTo(copy, width, height);
  program.draw(source, {
    isFromTop: +isFromTop,
    isSrgb: +!!picture?.isSrgb,
    isPremultiplied: +source.isPremultiplied,
  });
  const { texels } = copy.save();
  program.dispose();
  copy.dispose();
  briefly.release();
  device.sweep();
  if (device.isLost) throw new Diagnostic('no-webgl', 'the WebGL context was lost.');
  return new ImageData(new Uint8ClampedArray(texels.buffer as ArrayBuffer), width, height);
}
