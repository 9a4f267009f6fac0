// One ball, as a <gl-mesh> and as a glTF file, in front of a striped wall.

import { Gltf, imageFile } from './gltf-files.js';
import { scene } from './harness.js';
import { BALL } from './material-ball.js';
import { imageUrl, pictureOf } from './pixels.js';

const PATCHES = [
  ['#f2c', '#cff', '#48f', '#fa8'],
  ['#48f', '#fa8', '#86f', '#f2c'],
];
const PATCHES_FILE = await imageFile(PATCHES);

/** A `<gl-texture>` with the picture that `ballFile` gives its maps. */
export const patches = (name, attributes = '') =>
  `<gl-texture ${name ? `name="${name}"` : ''} src="${imageUrl(PATCHES)}" filter="nearest" wrap="repeat" ${attributes}></gl-texture>`;

export const LAMPS =
  '<gl-light type="directional" position="1 2 2" intensity="2.5"></gl-light><gl-light type="ambient" intensity=".6"></gl-light>';

const SET = `<gl-camera position="0 0 4" target="0 0 0" fov="35"></gl-camera>
  <gl-mesh shape="plane" position="0 0 -2" scale="5" shading="unlit">
    <gl-texture src="${imageUrl([['#222', '#eee', '#e33', '#222', '#3c6', '#eee', '#222']])}" filter="nearest"></gl-texture>
  </gl-mesh>`;

/** Only 0 and 1 are the same in sRGB and in linear light. */
export const YELLOW_PLASTIC = { baseColorFactor: [1, 1, 0, 1], metallicFactor: 0, roughnessFactor: 0.3 };

/** `fieldsWith` is given a function that makes a map, and returns the fields of the ball's material. */
export function ballFile(fieldsWith, streams) {
  const file = new Gltf();
  const index = file.texture(PATCHES_FILE);
  const material = file.material(
    YELLOW_PLASTIC,
    fieldsWith((fields) => ({ index, ...fields })),
  );
  file.node({ name: 'ball', mesh: file.mesh({ ...BALL, ...streams, material }) });
  return file.glb();
}

async function show(markup, beside, fill) {
  const canvas = await scene(SET + beside + markup, 'background="#456"');
  const element = canvas.lastElementChild;
  fill(element);
  return { canvas, element, picture: await pictureOf(canvas) };
}

export const showModel = (source, attributes = '', inside = '', beside = '') =>
  show(`<gl-model ${attributes}>${inside}</gl-model>`, beside, (model) => (model.source = source));

export const showMesh = (attributes = '', inside = '', beside = '') =>
  show(
    `<gl-mesh ${attributes} shape="sphere" color="yellow" roughness=".3" side="front">${inside}</gl-mesh>`,
    beside,
    (mesh) =>
      Object.assign(mesh, {
        shape: null,
        vertices: BALL.POSITION,
        normals: BALL.NORMAL,
        // A file's v runs down the picture, and a page's up.
        uvs: BALL.TEXCOORD_0.map((value, i) => (i % 2 ? 1 - value : value)),
        indices: BALL.indices,
      }),
  );
