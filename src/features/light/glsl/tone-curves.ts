// Each curve has an inverse, for glass: what shows through it has been tone-mapped already.

export const EXPOSURE = 'gle_exposure';

/** Stephen Hill's fit of the ACES reference rendering, brightened by 1 / 0.6 as in three.js and model-viewer. */
const ACES = `
const mat3 INTO = mat3(.59719, .076, .0284, .35458, .90834, .13383, .04823, .01566, .83777) / .6;
const mat3 OUT_OF = mat3(1.60475, -.10208, -.00327, -.53108, 1.10813, -.07276, -.07367, -.00605, 1.07602);
const vec3 ABOVE = vec3(1, .0245786, -.000090537), BELOW = vec3(.983729, .432951, .238081);
vec3 gle_curve(vec3 light) {
  vec3 x = INTO * light;
  return OUT_OF * (((x + ABOVE.y) * x + ABOVE.z) / ((BELOW.x * x + BELOW.y) * x + BELOW.z));
}
vec3 gle_uncurve(vec3 shown) {
  vec3 y = clamp(inverse(OUT_OF) * shown, 0., .98);
  vec3 a = 1. - BELOW.x * y, b = ABOVE.y - BELOW.y * y, c = ABOVE.z - BELOW.z * y;
  return inverse(INTO) * ((sqrt(b * b - 4. * a * c) - b) / (2. * a));
}`;

/** Troy Sobotka's AgX in Rec. 2020, with Benjamin Wrensch's polynomial for its sigmoid, over 16.5 stops. */
const AGX = `
const mat3 INTO = mat3(.856627, .137319, .111898, .095121, .761242, .076799, .048252, .101439, .811302)
  * mat3(.6274, .0691, .0164, .3293, .9195, .088, .0433, .0113, .8956);
const mat3 OUTSET = mat3(1.127101, -.14133, -.14133, -.110607, 1.157824, -.110607, -.016494, -.016494, 1.251936);
const mat3 OUT_OF = mat3(1.6605, -.1246, -.0182, -.5876, 1.1329, -.1006, -.0728, -.0083, 1.1187);
const float LOWEST = -12.47393, STOPS = 16.5;
vec3 gle_sigmoid(vec3 x) { return (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + .4298) * x + .1191) * x - .00232; }
vec3 gle_curve(vec3 light) {
  vec3 stops = clamp((log2(max(INTO * light, 1e-10)) - LOWEST) / STOPS, 0., 1.);
  return OUT_OF * pow(max(OUTSET * gle_sigmoid(stops), 0.), vec3(2.2));
}
vec3 gle_uncurve(vec3 shown) {
  vec3 y = inverse(OUTSET) * pow(max(inverse(OUT_OF) * shown, 0.), vec3(1. / 2.2)), x = vec3(.5);
  for (float stride = .25; stride > 2e-4; stride /= 2.) x += stride * sign(y - gle_sigmoid(x));
  return inverse(INTO) * exp2(LOWEST + STOPS * x);
}`;

export const TONE_CURVES = {
  neutral: `vec3 gle_curve(vec3 light) { return toneMap(light); }
#define gle_uncurve undoToneMap`,
  aces: ACES,
  agx: AGX,
  none: `vec3 gle_curve(vec3 light) { return light; }
vec3 gle_uncurve(vec3 shown) { return shown; }`,
};

/** Takes the place of the default `toneMap`, and of glass's `LIGHT_BEHIND`, in the text that follows it. */
export const gradingGlsl = (curve: keyof typeof TONE_CURVES): string => `
uniform float ${EXPOSURE};
${TONE_CURVES[curve]}
vec3 gle_graded(vec3 light) { return clamp(gle_curve(light * ${EXPOSURE}), 0., 1.); }
#define toneMap gle_graded
#undef LIGHT_BEHIND
#define LIGHT_BEHIND(shown) max(gle_uncurve(shown) / max(${EXPOSURE}, 1e-6), 0.)
`;
