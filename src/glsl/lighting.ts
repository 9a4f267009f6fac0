/** GLSL that defines `vec3 shade()`, the linear radiance that leaves the surface point towards the eye. */
export interface Lighting {
  /** Equal for equal text. */
  readonly key: string;
  readonly glsl: string;
}

/**
 * The surface point being shaded. Vectors are in view space. `pointMatt` is the diffuse colour and `pointSheen` the
 * sheen; `pointF0` and `pointF90` are the dielectric's Fresnel reflectances; `pointBend` is added to the normal to
 * mirror the surroundings. They are globals because Adreno drivers keep the members of a struct at 16 bits, whatever
 * their precision.
 *
 * Specular antialiasing: roughness is raised where the normal turns fast from pixel to pixel.
 */
export const SURFACE_POINT = `
in vec3 gle_viewPosition; uniform bool gle_orthographic;
vec3 pointBase, pointMatt, pointSheen, pointBend, pointF0, pointNormal, pointFaceNormal, pointToEye;
float pointF90, pointMetalness, pointRoughness, pointOcclusion;
void beginPoint(vec3 base, float metalness, float roughness, vec3 normal) {
  vec3 turning = max(abs(dFdx(normal)), abs(dFdy(normal)));
  pointRoughness = min(max(roughness, .0525) + max(turning.x, max(turning.y, turning.z)), 1.);
  pointToEye = normalize(mix(-gle_viewPosition, vec3(0, 0, 1), bvec3(gle_orthographic)));
  pointBase = base; pointMetalness = metalness; pointMatt = base * (1. - metalness);
  pointSheen = pointBend = vec3(0); pointF0 = vec3(.04); pointF90 = pointOcclusion = 1.;
  pointNormal = pointFaceNormal = normal;
}`;

/** GLSL for the view-space normal, flipped on back faces. */
export const seenNormal = (shading: string): string =>
  `normalize(${shading === 'flat' ? 'cross(dFdx(gle_viewPosition), dFdy(gle_viewPosition))' : '(2. * float(gl_FrontFacing) - 1.) * gle_viewNormal'})`;

export const COLOR_SPACES = `
vec3 toLinear(vec3 color) {
  return mix(color / 12.92, pow((max(color, 0.) + .055) / 1.055, vec3(2.4)), step(.04045, color));
}
vec3 toSrgb(vec3 color) {
  return mix(color * 12.92, 1.055 * pow(max(color, 0.), vec3(1. / 2.4)) - .055, step(.0031308, color));
}`;

/** Khronos PBR Neutral: colours under ordinary light come out as given, and only highlights are compressed. */
export const TONE_MAPPING = `
vec3 toneMap(vec3 light) {
  const float KNEE = .76, HEADROOM = 1. - KNEE, DESATURATION = .15;
  float darkest = min(min(light.r, .08), min(light.g, light.b));
  light -= darkest - 6.25 * darkest * darkest;
  float brightest = max(max(light.r, KNEE), max(light.g, light.b));
  float limited = 1. - HEADROOM * HEADROOM / (brightest + HEADROOM - KNEE);
  return mix(vec3(limited), light * limited / brightest, 1. / (DESATURATION * (brightest - limited) + 1.));
}`;

/** GLSL for how sharply a surface mirrors a softbox, given its GGX alpha as `spread`. */
export const SOFTBOX_SHARPNESS = '1. / (.55 * spread * spread + .03)';

/**
 * The default light: a sky, a key and a fill that move with the camera. It is balanced so that a matt surface
 * facing the viewer shows its own colour. Directions are in view space. A material may bring its own `softbox`.
 */
export const STUDIO_LIGHT = `
const vec3 KEY = vec3(-.45, .6, .661), FILL = vec3(.8, .05, .598);
const float KEY_POWER = .78, FILL_POWER = .22;
#ifndef softbox
float softbox(vec3 ray, vec3 direction, float sharpness) {
  return .5 * sharpness * exp(sharpness * (dot(ray, direction) - 1.));
}
#endif
vec3 studioLight() {
  float diffuse = .35 + .13 * pointNormal.y + KEY_POWER * max(dot(pointNormal, KEY), 0.) + FILL_POWER * max(dot(pointNormal, FILL), 0.);
  vec3 ray = reflect(-pointToEye, pointNormal + pointBend);
  float spread = pointRoughness * pointRoughness, sharpness = ${SOFTBOX_SHARPNESS};
  float mirrored = mix(.15, .55, smoothstep(-.05 - spread, .05 + spread, ray.y + .15))
    + KEY_POWER * softbox(ray, KEY, sharpness) + FILL_POWER * softbox(ray, FILL, sharpness);
  vec3 f0 = mix(pointF0, pointBase, pointMetalness);
  float slant = 1. - clamp(dot(pointNormal, pointToEye), 0., 1.), fresnel = slant * slant * slant * slant * slant;
  vec3 reflectance = mix(f0, max(vec3(1. - pointRoughness) * mix(pointF90, 1., pointMetalness), f0), fresnel);
  return ((pointMatt + pointSheen) * diffuse + reflectance * mirrored) * pointOcclusion;
}`;

export const STUDIO: Lighting = {
  key: '',
  glsl: `${STUDIO_LIGHT}
vec3 shade() { return studioLight(); }`,
};
