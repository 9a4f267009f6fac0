import { COLOR_SPACES } from '../../../glsl/lighting.js';

/** Writes a texture's top row first, as an image file has it. Sampling an sRGB texture has decoded it. */
export const COPY_TEXELS = `${COLOR_SPACES}
uniform bool isFromTop, isSrgb, isPremultiplied;
void main() {
  result = textureLod(source, vec2(uv.x, isFromTop ? uv.y : 1. - uv.y), 0.);
  if (isPremultiplied && result.a > 0.) result.rgb /= result.a;
  if (isSrgb) result.rgb = toSrgb(result.rgb);
}`;
