// One program for walls, lines, dots and labels. `shape.xy` is the offset from a line or a dot's centre in pixels, and
// `shape.z` the radius. A negative radius makes `shape.xy` a texel of the atlas instead.

export const VERTEX = `#version 300 es
layout(location = 0) in vec4 position;
layout(location = 1) in vec3 shape;
layout(location = 2) in vec4 color;
out vec3 vShape;
out vec4 vColor;
void main() {
  gl_Position = position;
  vShape = shape;
  vColor = color;
}`;

export const FRAGMENT = `#version 300 es
precision highp float;
uniform sampler2D atlas;
in vec3 vShape;
in vec4 vColor;
layout(location = 0) out vec4 result;
void main() {
  result = vColor;
  result.a *= vShape.z < 0.
    ? texelFetch(atlas, ivec2(vShape.xy), 0).a
    : clamp(vShape.z + .5 - length(vShape.xy), 0., 1.);
}`;
