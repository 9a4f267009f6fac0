// What the random-edit test builds scenes from. Every combination is valid, since the last good state that a
// mistake leaves behind is history by nature. A new element or attribute belongs in these tables.

import { imageUrl } from './pixels.js';
import { fileUrl } from './radiance.js';
import { arm, car } from './sample-models.js';

const IMAGES = [
  imageUrl([
    ['red', 'yellow'],
    ['blue', 'white'],
  ]),
  imageUrl([['lime', 'transparent', '#f0f8']]),
];

const [CAR, ARM] = [car(), arm()].map(fileUrl);

const FRAGMENTS = [
  'uniform vec4 u_tint; void main() { gl_FragColor = u_tint; }',
  'uniform sampler2D u_a; varying vec2 vUv; void main() { gl_FragColor = texture2D(u_a, vUv * 1.5).gbra; }',
  'uniform vec3 u_color; varying vec3 vNormal; void main() { gl_FragColor = vec4(abs(vNormal) * u_color + .2, 1.); }',
  'void mainImage(out vec4 o, vec2 p) { o = vec4(p / iResolution.xy, .5, .7) + texture(iChannel0, p / 50.) * .5; }',
  'uniform Look { vec4 u_tint; vec3 u_color; }; void main() { gl_FragColor = vec4(u_tint.rgb * u_color, 1.);\n#include <colorspace_fragment>\n}',
  'uniform sampler2D u_buffer0; varying vec2 vUv; void main() {\n#ifdef BUFFER_0\ngl_FragColor = vec4(vUv, 0, 1);\n#else\ngl_FragColor = texture2D(u_buffer0, vUv.yx);\n#endif\n}',
];

const transform = {
  hidden: [''],
  position: ['.4 .2 0', '-.4 0 .3', '0 -.4 -.3', '.1 .1'],
  rotation: ['0 0 30', '30 40 0', '0 180 0'],
  scale: ['.5', '-1 1 1', '1.4 .6 1'],
  shader: ['#s1', '#s2'],
  texture: ['#t1', '#t2'],
  transition: ['0s'],
};

export const ATTRIBUTES = {
  div: { hidden: [''] },
  'gl-canvas': {
    background: ['navy', '#8888'],
    width: ['32', '48'],
    antialias: ['off', 'on'],
    exposure: ['.5', '2'],
    'tone-mapping': ['aces', 'none'],
    xr: ['ar vr'],
  },
  'gl-ground': { hidden: [''], y: ['-1'], color: ['purple'], softness: ['1'] },
  'gl-group': transform,
  'gl-axes': {
    ...transform,
    'x-title': ['', 'Time'],
    'y-title': ['a'],
    'z-title': ['b'],
    'color-title': ['c'],
    'x-range': ['0 auto', '-2 2'],
    'y-range': ['1 -1'],
    'z-range': ['auto .1'],
    equal: [''],
    grid: ['off'],
    legend: ['off'],
    tooltip: [''],
  },
  'gl-model': {
    ...transform,
    src: [CAR, ARM],
    loading: ['lazy', 'eager'],
    animation: ['0', '1', '*', '1, 0'],
    'clip-time': ['.5s', '100%'],
    up: ['z', 'y'],
    lights: ['on', 'off'],
    'ios-src': ['car.usdz'],
    speed: ['-1'],
    color: ['gold', '#0ff8'],
  },
  'gl-part': {
    ...transform,
    name: ['roof', 'paint', 'car', 'arm'],
    color: ['pink'],
    opacity: ['.5'],
    weights: ['.5', '0: 2'],
  },
  'gl-defs': { hidden: [''] },
  'gl-effect': {
    hidden: [''],
    type: ['bloom', 'ambient-occlusion', 'depth-of-field', 'outline'],
    intensity: ['0', '3'],
    threshold: ['.3'],
    focus: ['1', '#m1'],
    for: ['#m1'],
    'high-range': [''],
    scale: ['.5'],
  },
  'gl-mesh': {
    ...transform,
    shape: ['box', 'plane', 'circle', 'sphere', 'cone', 'screen', 'arrow', 'lathe', 'extrude', 'surface'],
    id: ['m1'],
    segments: ['3', '6'],
    radius: ['0', '.3'],
    tube: ['.2'],
    arc: ['100', '360'],
    path: ['0 -.5, .4 0, .1 .5'],
    d: ['M0 0h9v9zM6 1h2v2z'],
    depth: ['0', '.5'],
    bevel: ['.05'],
    heights: ['0 .3 0, .2 NaN .1, 0 -.2 .4', '0 .5, .5 0'],
    size: ['1 .6', '.5'],
    'color-map': ['magma', 'red transparent'],
    'color-range': ['0 1', 'auto .2'],
    mode: ['triangles', 'lines', 'points'],
    color: ['red', 'lime', '#00f8', 'gold'],
    opacity: ['.5', '0', '.99', '.2'],
    shading: ['unlit', 'flat', 'smooth'],
    side: ['front', 'back', 'both'],
    blend: ['add', 'multiply', 'none'],
    metalness: ['1'],
    emissive: ['#400'],
    'emissive-intensity': ['4'],
    clearcoat: ['1', '0'],
    transmission: ['.8'],
    'alpha-cutoff': ['.5'],
    'depth-test': ['off', 'greater'],
    'depth-write': ['off'],
    'color-write': ['off', 'rga'],
    stencil: ['write 1', 'not-equal 1'],
    'cast-shadow': ['off'],
    'receive-shadow': ['off'],
    'point-size': ['4'],
    'point-shape': ['round'],
    'line-width': ['3'],
  },
  'gl-camera': {
    hidden: [''],
    position: ['1 1 3', '0 0 -3'],
    fov: ['30', '80'],
    projection: ['orthographic'],
    target: ['.3 0 0'],
    controls: ['', 'look', 'fly'],
    'auto-rotate': [''],
    'min-pitch': ['30'],
    yaw: ['40', '-120'],
    pitch: ['25'],
    distance: ['5'],
    margin: ['.4'],
  },
  'gl-shader': {
    hidden: [''],
    id: ['s1', 's2'],
    fragment: FRAGMENTS,
    vertex: [
      `varying vec2 vUv; varying vec3 vNormal; void main() { vUv = position.xy; vNormal = position;
        gl_Position = projectionMatrix * modelViewMatrix * vec4(position * .8, 1); }`,
    ],
  },
  'gl-light': {
    hidden: [''],
    type: ['ambient', 'point', 'spot', 'environment'],
    shadows: [''],
    softness: ['0', '1'],
    position: ['0 0 2', '-1 1 1'],
    color: ['orange'],
    intensity: ['4'],
    angle: ['20'],
  },
  'gl-uniform': { hidden: [''], name: ['u_tint', 'u_color'], value: ['orange', '#0ff8', '.2 .9 .4'] },
  'gl-texture': {
    hidden: [''],
    scale: ['.5'],
    id: ['t1', 't2'],
    src: [...IMAGES, 'noise', 'keyboard'],
    name: ['u_a', 'iChannel0', 'normal', 'emissive', 'metalness-roughness'],
    wrap: ['repeat', 'mirror clamp'],
    filter: ['nearest', 'mipmap'],
    'flip-y': ['off'],
    fit: ['cover', 'contain'],
    width: ['8'],
    format: ['float16'],
    depth: ['2'],
    output: ['0'],
    repeat: ['2', '3 1'],
    offset: ['.25 0'],
    rotation: ['30'],
    still: [''],
    camera: ['mirror'],
  },
  'gl-fog': { hidden: [''], color: ['gray'], far: ['3'], density: ['.4'] },
  'gl-clip': { hidden: [''], position: ['.1 0 .2'], normal: ['1 1 0'], cap: ['red'] },
  'gl-decal': { hidden: [''], position: ['.1 0 0'], normal: ['0 1 1'], size: ['.8'], opacity: ['.5'] },
  'gl-buffer': { hidden: [''] },
  'gl-animate': {
    hidden: [''],
    values: ['.5 .5 1; -.3 .2 2; .4 0 1'],
    duration: ['2s', '300ms'],
    delay: ['-.4s', '1s'],
    easing: ['ease-in', 'steps(3)'],
    repeat: ['2.5', 'infinite'],
    direction: ['reverse', 'alternate'],
  },
  'gl-text': {
    ...transform,
    size: ['.3', '3'],
    font: ['bold serif'],
    color: ['red', '#0ff8'],
    align: ['left'],
    'max-width': ['1em'],
    outline: ['', '.05 navy'],
    depth: ['.2'],
    billboard: [''],
    shading: ['smooth'],
  },
  'gl-label': { hidden: [''], for: ['m1'], position: ['0 .5 0', '0 0 -1'] },
};

const contents = [
  'gl-mesh',
  'gl-mesh',
  'gl-mesh',
  'gl-group',
  'gl-shader',
  'gl-texture',
  'gl-uniform',
  'gl-light',
  'gl-model',
  'gl-text',
  'div',
];

export const CHILDREN = {
  'gl-canvas': [
    ...contents,
    'gl-camera',
    'gl-defs',
    'gl-effect',
    'gl-label',
    'gl-ground',
    'gl-axes',
    'gl-fog',
    'gl-clip',
  ],
  'gl-axes': [...contents, 'gl-animate'],
  'gl-group': [...contents, 'gl-animate', 'gl-fog', 'gl-clip'],
  'gl-mesh': [...contents, 'gl-animate', 'gl-buffer', 'gl-decal'],
  'gl-model': [...contents, 'gl-part', 'gl-part', 'gl-animate', 'gl-decal'],
  'gl-part': [...contents, 'gl-animate'],
  'gl-defs': contents,
  'gl-texture': [...contents, 'gl-camera'],
  'gl-effect': ['gl-shader', 'gl-uniform', 'gl-texture'],
  'gl-shader': ['gl-uniform', 'gl-texture'],
  'gl-camera': ['gl-animate'],
  'gl-animate': [],
  'gl-label': [],
  'gl-text': ['gl-shader', 'gl-texture', 'gl-animate'],
  'gl-ground': [],
  'gl-decal': ['gl-texture'],
  'gl-fog': [],
  'gl-clip': [],
  'gl-light': [],
  'gl-uniform': [],
  'gl-buffer': [],
};

const shader = (fragment, id = '') => `<gl-shader id="${id}" fragment="${fragment}"></gl-shader>`;

export const PARTS = {
  div: ['<div></div>'],
  'gl-mesh': ATTRIBUTES['gl-mesh'].shape.map(
    (shape, i) =>
      `<gl-mesh shape="${shape}" color="hsl(${60 * i} 70% 60%)" position="${(i % 3) * 0.3 - 0.3} ${i / 10 - 0.3}"></gl-mesh>`,
  ),
  'gl-group': [
    '<gl-group scale=".8"></gl-group>',
    '<gl-group shader="#s1" texture="#t1"><gl-mesh shape="circle" position="-.4 .4"></gl-mesh></gl-group>',
  ],
  'gl-model': [
    `<gl-model src="${CAR}" position="0 .5"></gl-model>`,
    `<gl-model src="${ARM}" animation="0" speed="-1"><gl-part name="arm" color="tan"></gl-part></gl-model>`,
  ],
  'gl-part': [
    '<gl-part name="roof" color="orange"></gl-part>',
    '<gl-part name="car" rotation="0 0 45"></gl-part>',
  ],
  'gl-defs': [
    `<gl-defs>${shader(FRAGMENTS[1], 's1')}<gl-texture id="t1" src="${IMAGES[0]}"></gl-texture></gl-defs>`,
  ],
  'gl-camera': ['<gl-camera></gl-camera>', '<gl-camera position="1 1 2"></gl-camera>'],
  'gl-effect': FRAGMENTS.slice(1).map((fragment) => `<gl-effect>${shader(fragment)}</gl-effect>`),
  'gl-shader': FRAGMENTS.map((fragment) => shader(fragment)),
  'gl-light': [
    '<gl-light intensity="3" shadows></gl-light>',
    '<gl-light type="ambient" intensity="2"></gl-light>',
  ],
  'gl-uniform': ['<gl-uniform name="u_tint" value="#f808"></gl-uniform>'],
  'gl-texture': [
    ...IMAGES.map((src) => `<gl-texture src="${src}"></gl-texture>`),
    `<gl-texture name="u_a">${shader(FRAGMENTS[3])}</gl-texture>`,
    '<gl-texture><gl-mesh shape="torus" color="pink" scale="2"></gl-mesh></gl-texture>',
  ],
  'gl-animate': ['<gl-animate attribute="position" from="0 0 1" to=".5 -.4 .2" delay="-.5s"></gl-animate>'],
  'gl-axes': [
    '<gl-axes></gl-axes>',
    '<gl-axes><gl-mesh shape="sphere" position="2 0 0"></gl-mesh><gl-mesh shape="box" scale="1 5 .2"></gl-mesh></gl-axes>',
  ],
  'gl-ground': ['<gl-ground></gl-ground>'],
  'gl-fog': ['<gl-fog></gl-fog>'],
  'gl-clip': ['<gl-clip cap="teal"></gl-clip>'],
  'gl-decal': [`<gl-decal><gl-texture src="${IMAGES[0]}"></gl-texture></gl-decal>`],
  'gl-text': ['<gl-text size=".7" color="gold">a b</gl-text>'],
  'gl-label': ['<gl-label>A label</gl-label>'],
  'gl-buffer': [
    '<gl-buffer per="instance" layout="offset:2" data=".3 .3 -.3 -.3"></gl-buffer>',
    '<gl-buffer per="instance" columns="b a">name,a,b\nn,.3,.3\ns,-.3,-.2</gl-buffer>',
    '<gl-buffer per="instance" layout="scale:1 direction:2 value:1" data=".6 1 1 0 -.4 0 -1 2"></gl-buffer>',
  ],
};

const TWO_MESHES = `<gl-mesh shape="plane" color="teal"></gl-mesh><gl-group position=".3 .3"><gl-mesh shape="box" scale=".7" rotation="20 30 0"></gl-mesh></gl-group>`;

/** A shell around a ring, and a sheet in the plane of `TWO_MESHES`' own. */
const TRANSLUCENT = `<gl-mesh shape="box" side="both" color="#f808"><gl-mesh shape="torus" segments="6" opacity=".7" scale=".8"></gl-mesh></gl-mesh>
  <gl-mesh shape="circle" color="blue" opacity=".5" position="-.4 0 0"></gl-mesh>`;

/** Scenes to start from, so that even a short sequence has something of every kind to break. */
export const STARTS = [
  `<gl-camera></gl-camera><gl-axes>${TWO_MESHES}${PARTS['gl-mesh'][3]}</gl-axes>`,
  TWO_MESHES,
  `<gl-camera></gl-camera>${TWO_MESHES}${PARTS['gl-light'][1]}<div>${PARTS['gl-mesh'][3]}</div>`,
  `${PARTS['gl-defs'][0]}${PARTS['gl-texture'][2]}${PARTS['gl-group'][1]}${TWO_MESHES}`,
  `${TWO_MESHES}${PARTS['gl-texture'][3]}${PARTS['gl-effect'][0]}`,
  `${PARTS['gl-model'].join('')}${TWO_MESHES}`,
  `${PARTS['gl-camera'][1]}${TWO_MESHES}${TRANSLUCENT}`,
];

export function createPart(markup) {
  return document.createRange().createContextualFragment(markup).firstChild;
}
