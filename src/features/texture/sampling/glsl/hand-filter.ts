import { authorsNames } from '../../../../glsl/names.js';

// Bilinear filtering in GLSL, for textures that the GPU can only sample with `nearest`.

/**
 * The sampler still does the wrapping. Weights have 8 bits, as in hardware, so that a lookup at the middle of a texel
 * gives exactly that texel.
 */
const FILTER = `
vec4 gle_between(vec4 a, vec4 b, float share) { return a + (b - a) * share; }
vec4 gle_filtered(sampler2D image, vec2 uv) {
  vec2 size = vec2(textureSize(image, 0)), at = round((uv * size - .5) * 256.) / 256., share = fract(at);
  vec4 box = vec4(floor(at) + .5, ceil(at) + .5) / size.xyxy;
  return gle_between(
    gle_between(textureLod(image, box.xy, 0.), textureLod(image, box.zy, 0.), share.x),
    gle_between(textureLod(image, box.xw, 0.), textureLod(image, box.zw, 0.), share.x), share.y);
}
vec4 gle_filtered(sampler2D image, vec2 uv, float level) { return gle_filtered(image, uv); }
vec4 gle_filtered(sampler2D image, vec2 uv, vec2 across, vec2 up) { return gle_filtered(image, uv); }
`;

const LOOKUP = /\btexture((?:Proj)?(?:Lod|Grad)?(?:Offset)?)(?=\s*\(\s*(\w+(?:\[\w+\])?))/g;

const wordsIn = (text: string, declaration: RegExp): Set<string> =>
  new Set(text.match(declaration)?.join().match(/\w+/g));

/**
 * A stage's whole text, with the lookups of some samplers filtered by hand. `wantsFilter` is told the sampler's name,
 * or none for a parameter of a function or a macro, and returns undefined if it cannot tell.
 */
export function filterByHand(
  text: string,
  wantsFilter: (uniform: string | undefined) => boolean | undefined,
  onMissed: () => void,
): string {
  const uniforms = wordsIn(text, /\buniform\b[^;]*/g);
  const notFlat = wordsIn(text, /\b\w?sampler(?!2D\b)\w+\s[^;)]*/g);
  const start = text.indexOf('#line 1');
  const body = text.slice(start).replace(LOOKUP, (lookup, variant: string, sampler: string) => {
    const [word] = sampler.split('[');
    const isWanted =
      !notFlat.has(word) && wantsFilter(uniforms.has(word) ? authorsNames(sampler) : undefined);
    if (isWanted && !/Proj|Offset/.test(variant)) return 'gle_filtered';
    if (isWanted !== false) onMissed();
    return lookup;
  });
  return text.slice(0, start) + FILTER + body;
}
