/** Normal mapping. The tangent frame comes from screen-space derivatives, so the mesh needs no tangents. */
export const BUMPING = `
vec3 bumped(vec3 normal, vec3 bump, vec2 uv) {
  mat2x3 tangents = mat2x3(cross(dFdy(gle_viewPosition), normal), cross(normal, dFdx(gle_viewPosition))) * transpose(mat2(dFdx(uv), dFdy(uv)));
  float longest = max(length(tangents[0]), length(tangents[1]));
  return longest > 0. ? normalize(tangents * bump.xy / longest + normal * bump.z) : normal;
}`;
