// Dusk over a lake among mountains. scripts/demo-media.js makes the panorama and the cube faces from it.

// -1 for an equirectangular panorama, or a cube face from 0 to 5: +x, -x, +y, -y, +z, -z.
uniform int u_face;

const float PI = 3.14159265;
const vec3 SUN = normalize(vec3(-.4, .17, -1));

vec3 directionAt(vec2 uv) {
  float s = 2. * uv.x - 1., t = 2. * uv.y - 1.;
  if (u_face >= 0)
    return normalize(vec3[](
      vec3(1, t, -s), vec3(-1, t, s), vec3(s, 1, -t), vec3(s, -1, t), vec3(s, t, 1), vec3(-s, t, -1))[u_face]);
  float longitude = PI * s, latitude = .5 * PI * t;
  return vec3(cos(latitude) * cos(longitude), sin(latitude), cos(latitude) * sin(longitude));
}

// Whole numbers of waves, so that the skyline meets itself.
float ridge(float bearing, float seed) {
  float height = 0.;
  for (float waves = 3.; waves < 90.; waves = 2. * waves + 1.)
    height += (1. - abs(sin(waves * bearing + seed * waves))) / waves;
  return height;
}

vec3 aboveHorizon(vec3 ray) {
  float towardsSun = max(dot(ray, SUN), 0.);
  vec3 color = mix(vec3(1, .74, .5), vec3(.85, .5, .62), smoothstep(0., .25, ray.y));
  color = mix(color, vec3(.27, .36, .72), smoothstep(.1, .7, ray.y));
  color += vec3(.5, .32, .1) * pow(towardsSun, 24.);
  color = mix(color, vec3(1, .98, .86), smoothstep(.9986, .999, towardsSun));

  vec2 overhead = ray.xz / (ray.y + .25);
  float cloud = sin(2.1 * overhead.x + 1.7 * sin(1.3 * overhead.y)) * sin(4.3 * overhead.y + sin(2.9 * overhead.x));
  color = mix(color, vec3(1, .86, .8), .5 * smoothstep(.3, 1., cloud) * smoothstep(.1, .3, ray.y));

  float bearing = atan(ray.z, ray.x);
  for (float range = 0.; range < 3.; range++) {
    float skyline = (.26 - .08 * range) * ridge(bearing, 1.3 + range);
    vec3 rock = mix(vec3(.66, .42, .58), vec3(.2, .17, .38), range / 2.);
    color = mix(color, rock, smoothstep(-.002, .002, skyline - ray.y));
  }
  return color;
}

void mainImage(out vec4 result, in vec2 pixel) {
  vec3 ray = directionAt(pixel / iResolution.xy);
  vec3 color = aboveHorizon(vec3(ray.x, abs(ray.y), ray.z));
  if (ray.y < 0.) color = mix(color, vec3(.05, .13, .3), .3 + .55 * smoothstep(0., .6, -ray.y));
  result = vec4(color, 1);
}
