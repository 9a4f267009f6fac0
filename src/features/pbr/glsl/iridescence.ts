// Interference in a thin film, by Belcour and Barla's model as glTF simplifies it.

/**
 * `fringes` is the colour of a cosine across the spectrum, for a path difference in nanometres. It is the Fourier
 * transform of four Gaussians that fit the CIE curves: X, Y, Z and the second peak of X.
 *
 * `filmReflectance` is Airy's sum over the bounces inside the film, up to the second harmonic. A bounce off the base
 * turns the phase by half a cycle or not at all, which is the sign of `echo`.
 */
export const THIN_FILM = `
vec3 fringes(float path) {
  const vec4 HEIGHTS = vec4(.84659, 1.00022, 1.00112, .15387), CENTRES = vec4(1.681, 1.7953, 2.2084, 2.2399) * 1e-3;
  const vec4 VARIANCES = vec4(4.3278, 9.3046, 6.6121, 4.5282) * 1e-9;
  float phase = 6.2831853 * path;
  vec4 peaks = HEIGHTS * cos(CENTRES * phase) * exp(-VARIANCES * phase * phase);
  return mat3(3.24045, -.96927, .05564, -1.53714, 1.87601, -.20403, -.49853, .04156, 1.05723) * (peaks.xyz + vec3(peaks.w, 0, 0));
}
float grazing(float facing) { return pow(1. - clamp(facing, 0., .999), 5.); }
vec3 interfaceReflectance(vec3 near, vec3 far, float facing) {
  vec3 amplitude = (far - near) / (far + near);
  return mix(amplitude * amplitude, vec3(1), grazing(facing));
}
vec3 filmReflectance(vec3 f0, float ior, float thickness, float facing) {
  float inside = sqrt(max(1. - (1. - facing * facing) / (ior * ior), 0.)), path = 2. * ior * thickness * inside;
  vec3 root = sqrt(clamp(f0, 0., .9999)), baseIor = (1. + root) / (1. - root);
  vec3 top = interfaceReflectance(vec3(1), vec3(ior), facing), bottom = interfaceReflectance(vec3(ior), baseIor, inside);
  vec3 roundTrip = min(top * bottom, .9999), echo = sqrt(roundTrip) * sign(ior - baseIor);
  vec3 returned = (1. - top) * (1. - top) * bottom / (1. - roundTrip);
  return max(top + returned + 2. * (returned + top - 1.) * echo * (fringes(path) + echo * fringes(2. * path)), 0.);
}
vec3 underFilm(vec3 f0, float ior, float thickness, float facing) {
  return clamp((filmReflectance(f0, ior, thickness, facing) - grazing(facing)) / (1. - grazing(facing)), 0., 1.);
}
`;

/**
 * The film replaces each f0 with the one for which Schlick's formula gives the film's reflectance towards the eye, so
 * every light shows it. Lights take the diffuse colour down channel by channel, which would tint it with the opposite
 * hue. glTF takes it down by the largest channel, and so the last line makes up the difference.
 */
export const IRIDESCENCE = `
float filmDepth = mix(material.iridescenceThicknessMinimum, material.iridescenceThicknessMaximum, iridescenceThicknessMap.g);
float film = clamp(material.iridescence * iridescenceMap.r, 0., 1.) * clamp(filmDepth, 0., 1.);
float filmIor = max(material.iridescenceIor, 1.), filmFacing = clamp(dot(pointNormal, pointToEye), 0., 1.);
pointBase = mix(pointBase, underFilm(pointBase, filmIor, filmDepth, filmFacing), film);
pointF0 = mix(pointF0, underFilm(pointF0, filmIor, filmDepth, filmFacing), film);
pointF90 = mix(pointF90, 1., film);
pointMatt *= mix(vec3(1), (1. - max(pointF0.r, max(pointF0.g, pointF0.b))) / max(1. - pointF0, 1e-4), film);`;
