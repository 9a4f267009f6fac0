// The fragment shaders. A pass paints the texture named `target`, or else the canvas, and may sample `input`.
// Each `body` leaves out the declarations, because shader-doodle insists on writing its own.

export const FROZEN_TIME = 1.5;

const plasma = `
void main() {
  vec2 p = (2. * gl_FragCoord.xy - u_resolution) / u_resolution.y;
  for (int i = 1; i < 6; i++) p += .4 / float(i) * sin(float(i) * 2. * p.yx + u_time);
  gl_FragColor = vec4(.5 + .5 * sin(p.xyx * 2. + vec3(0., 2., 4.)), 1.);
}`;

/** Ripples and softens the pass before, and turns its hues, so that a skipped pass shows. */
const ripple = (input) => `
void main() {
  vec2 uv = gl_FragCoord.xy / u_resolution;
  uv += .02 * sin(uv.yx * 12. + u_time);
  vec2 reach = 1.5 / u_resolution;
  vec4 sum = texture2D(${input}, uv + reach) + texture2D(${input}, uv - reach);
  gl_FragColor = vec4(sum.gbr * .45 + .05, 1.);
}`;

function pass({ input, target }) {
  const body = input ? ripple(input) : plasma;
  const sampler = input ? `uniform sampler2D ${input};` : '';
  const source = `precision highp float; uniform vec2 u_resolution; uniform float u_time; ${sampler}${body}`;
  return { input, target, body, source };
}

export const onePass = [pass({})];

export const fourPasses = [
  pass({ target: 'u_a' }),
  pass({ input: 'u_a', target: 'u_b' }),
  pass({ input: 'u_b', target: 'u_c' }),
  pass({ input: 'u_c' }),
];
