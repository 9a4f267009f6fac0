export const MOST_BEAMS = 2;

/**
 * Copies an eye's picture over the colour `behind`, and draws the beams of controllers on top. A beam is found where it
 * passes nearest to the pixel's line of sight. It is white with a dark edge, so that it shows against anything.
 */
export const EYE = `
uniform vec4 lens, behind, beams[${2 * MOST_BEAMS}];
uniform float pixel;
void cover(vec3 sight, vec3 point, float radius, float strength) {
  float depth = dot(point, sight);
  if (depth <= 0.) return;
  float gap = (length(point - depth * sight) - max(radius, .5 * pixel * depth)) / (pixel * depth);
  result = mix(result, vec4(0, 0, 0, 1), .5 * strength * clamp(1.5 - gap, 0., 1.));
  result = mix(result, vec4(1), strength * clamp(.5 - gap, 0., 1.));
}
void main() {
  result = texture(source, uv);
  result += (1. - result.a) * behind;
  vec3 sight = normalize(vec3((2. * uv - 1. + lens.zw) / lens.xy, -1));
  for (int i = 0; i < ${2 * MOST_BEAMS}; i += 2) {
    vec4 start = beams[i], end = beams[i + 1];
    if (start.w == 0.) continue;
    vec3 span = end.xyz - start.xyz, aside = span - dot(span, sight) * sight;
    float share = clamp(-dot(start.xyz, aside) / max(dot(aside, aside), 1e-12), 0., 1.);
    cover(sight, start.xyz + share * span, .0015, end.w > 0. ? 1. : 1. - share);
    if (end.w > 0.) cover(sight, end.xyz, .006 * length(end.xyz), 1.);
  }
}`;
