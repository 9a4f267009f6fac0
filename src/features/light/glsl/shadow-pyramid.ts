// A shadow map is a pyramid of levels. Each texel holds four depths, and the share of the texel that is at each: the
// depth in the top 24 bits of a channel, and the share in the low 8. So a few texels of a coarse level say exactly how
// much of a wide area is covered, and by things how far away.

export const SHADOW_MAPS = 'gle_shadowMaps';

/** Texels across the depth map that casters are drawn to. The finest level has half as many. */
export const DEPTH_SIDE = 1024;
export const LEVELS = 7;

/** The 24-bit depth of a texel that has no caster. */
export const NO_CASTER = 2 ** 24 - 1;

/** Shares add up to 240, which the dither's 16 steps divide. */
export const FIRST_LEVEL = `
float depthAt(int x, int y) { return texelFetch(source, 2 * ivec2(gl_FragCoord) + ivec2(x, y), 0).r; }
void main() {
  result = uvec4(round(vec4(depthAt(0, 0), depthAt(1, 0), depthAt(0, 1), depthAt(1, 1)) * ${NO_CASTER}.)) << 8 | 60u;
}`;

/**
 * Merges the 16 depths of four texels into four, by farthest-point clustering. "No caster" is moved far off so that it
 * merges with nothing, and a share is never rounded to 0, so that a thin caster is not lost.
 */
export const NEXT_LEVEL = `
precision highp int;
uniform highp usampler2DArray ${SHADOW_MAPS};
uniform int layer;
float least(vec4 of) { return min(min(of.x, of.y), min(of.z, of.w)); }
void main() {
  mat4 depths, shares;
  for (int i = 0; i < 4; i++) {
    uvec4 texel = texelFetch(${SHADOW_MAPS}, ivec3(2 * ivec2(gl_FragCoord) + ivec2(i & 1, i >> 1), layer), 0);
    depths[i] = vec4(texel >> 8);
    depths[i] += 1e8 * step(${NO_CASTER}., depths[i]);
    shares[i] = vec4(texel & 255u);
  }
  vec4 seeds = vec4(least(min(min(depths[0], depths[1]), min(depths[2], depths[3]))));
  if (seeds.x > 1e8) { result = uvec4(${NO_CASTER}u << 8 | 60u); return; }
  mat4 gaps = depths - seeds.x, owners = mat4(0);
  for (int seed = 1; seed < 4; seed++) {
    float widest = -least(-max(max(gaps[0], gaps[1]), max(gaps[2], gaps[3]))), depth = 1e9;
    for (int i = 0; i < 4; i++) depth = min(depth, least(mix(depths[i], vec4(1e9), lessThan(gaps[i], vec4(widest)))));
    seeds[seed] = depth;
    for (int i = 0; i < 4; i++) {
      vec4 gap = abs(depths[i] - depth);
      owners[i] = mix(owners[i], vec4(seed), lessThan(gap, gaps[i]));
      gaps[i] = min(gaps[i], gap);
    }
  }
  vec4 sums = vec4(0), totals = vec4(0);
  for (int seed = 0; seed < 4; seed++)
    for (int i = 0; i < 4; i++) {
      vec4 share = shares[i] * vec4(equal(owners[i], vec4(seed)));
      totals[seed] += dot(share, vec4(1));
      sums[seed] += dot(share, depths[i] - seeds[seed]);
    }
  result = uvec4(min(seeds + sums / max(totals, 1.), ${NO_CASTER}.)) << 8 | uvec4(max(round(totals / 4.), sign(totals)));
}`;
