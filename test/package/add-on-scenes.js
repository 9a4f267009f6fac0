// For each add-on of add-ons.ts: markup that uses it, and a page that gives the same picture without it.

const canvas = (contents, attributes = 'width="96" height="96"') =>
  `<gl-canvas ${attributes} background="black">${contents}</gl-canvas>`;
const CAMERA = '<gl-camera position="0 0 3"></gl-camera>';

const CORNERS = ['0 1 0 255 0 0', '-1 -1 0 0 255 0', '1 -1 0 0 0 255', '0 0 1 255 255 255'];
const FACES = ['3 0 1 3', '3 1 2 3', '3 2 0 3'];
const properties = (type, names) => names.map((name) => `property ${type} ${name}`);

export const files = {
  'tent.off': ['OFF', '4 3 0', ...CORNERS, ...FACES].join('\n'),
  'tent.ply': [
    ...['ply', 'format ascii 1.0', 'element vertex 4'],
    ...properties('float', ['x', 'y', 'z']),
    ...properties('uchar', ['red', 'green', 'blue']),
    ...['element face 3', 'property list uchar int vertex_indices', 'end_header', ...CORNERS, ...FACES, ''],
  ].join('\n'),
};

const corner = (i) => [Math.cos, Math.sin].map((of) => of((Math.PI * i) / 7) * (i % 2 ? 0.4 : 1)).join(' ');
const STAR = Array.from({ length: 14 }, (_, i) => `0 0, ${corner(i)}, ${corner(i + 1)}`).join(', ');

const BOX = '<gl-mesh shape="box" color="orange" rotation="20 30 0"></gl-mesh>';
const blur = (step) => `<gl-effect><gl-shader>uniform sampler2D u_source;
  vec4 at(ivec2 aside) { return texelFetch(u_source, clamp(ivec2(gl_FragCoord.xy) + aside, 0, 95), 0); }
  void main() { gl_FragColor = (at(-${step}) + at(${step})) / 2.; }
</gl-shader></gl-effect>`;

const VEILED = `${BOX}<gl-mesh shape="torus" scale="2" color="cyan" opacity=".5" rotation="60 0 0"></gl-mesh>`;

export const ADD_ON_SCENES = {
  'a shape': [
    `${CAMERA}<gl-mesh shape="kite" color="gold"></gl-mesh>`,
    canvas(
      `${CAMERA}<gl-mesh vertices="0 1 0, -.5 .3 .2, 0 -1 0, .5 .3 .2" indices="0 1 2 0 2 3" shading="flat" color="gold"></gl-mesh>`,
    ),
  ],
  'a format': [
    `${CAMERA}<gl-model src="/tent.off"></gl-model>`,
    canvas(`${CAMERA}<gl-model src="/tent.ply"></gl-model>`),
  ],
  'a subclass with its own attribute': [
    `${CAMERA}<my-star shape="star" points="7" color="gold"></my-star>`,
    canvas(`${CAMERA}<gl-mesh vertices="${STAR}" shading="flat" color="gold"></gl-mesh>`),
  ],
  'a material chunk': [
    `${CAMERA}<gl-mesh shape="sphere"><gl-shader type="shifted"><gl-uniform name="u_tint" value="0 1 0"></gl-uniform></gl-shader></gl-mesh>`,
    canvas(`${CAMERA}<gl-mesh shape="sphere" position=".5 0 0" color="lime" roughness=".25"></gl-mesh>`),
  ],
  'an effect of several passes': [
    `${CAMERA}${BOX}<my-blur radius="6"></my-blur>`,
    canvas(CAMERA + BOX + blur('ivec2(6, 0)') + blur('ivec2(0, 6)')),
  ],
  'a second view': [
    `${CAMERA}${VEILED}<my-inset position="3 2 0" box=".5 0 .5 .75"></my-inset>`,
    `${canvas(CAMERA + VEILED)}<gl-canvas width="48" height="72" background="blue" style="position: absolute; left: 48px; top: 0">
      <gl-camera position="3 2 0"></gl-camera>${VEILED}</gl-canvas>`,
  ],
};

const box = (id, contents) =>
  `<div id="${id}" style="position: relative; width: 96px; height: 96px; display: flex">${contents}</div>`;

/** A page with the add-on's markup in `#added`, an empty canvas in `#other`, and the picture to match in `#plain`. */
export const addOnPage = ([added, plain]) =>
  box('added', canvas(added)) + box('other', canvas('')) + box('plain', plain);
