import { dataUri, Gltf, SQUARE } from '../../support/gltf-files.js';
import { paint, square } from '../../support/markup.js';
import { pixelAt } from '../../support/pixels.js';

export const TYPES = ['bloom', 'ambient-occlusion', 'depth-of-field', 'outline'];

export const toLinear = (byte) => (byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4);
export const toByte = (light) =>
  255 * (light <= 0.0031308 ? 12.92 * light : 1.055 * light ** (1 / 2.4) - 0.055);

export const builtIn = (type, attributes = '') => `<gl-effect type="${type}" ${attributes}></gl-effect>`;

/** A shader in which `t` is the picture so far. */
export const reading = (expression, declarations = '') =>
  paint(
    expression,
    `uniform sampler2D u_source; varying vec2 vUv; ${declarations}\n#define t texture2D(u_source, vUv)`,
  );

export const authors = (expression, attributes = '') =>
  `<gl-effect ${attributes}>${reading(expression)}</gl-effect>`;

/** A square whose shader writes a linear colour, however bright. */
export const lamp = (light, attributes = '') =>
  square(attributes, paint(`vec4(${light.map((channel) => (toByte(channel) / 255).toFixed(6))}, 1)`));

function squareModel(pbr, fields, attributes) {
  const file = new Gltf();
  file.node({
    mesh: file.mesh({ ...SQUARE, material: file.material({ metallicFactor: 0, ...pbr }, fields) }),
  });
  return `<gl-model src="${dataUri(file.glb())}" ${attributes}></gl-model>`;
}

/** A lit square that reflects nothing, and emits this light. */
export function neon(light, attributes = '') {
  const emissiveStrength = Math.max(...light);
  const extensions = {
    KHR_materials_emissive_strength: { emissiveStrength },
    KHR_materials_specular: { specularFactor: 0 },
  };
  const emissiveFactor = light.map((channel) => channel / emissiveStrength);
  return squareModel({ baseColorFactor: [0, 0, 0, 1] }, { emissiveFactor, extensions }, attributes);
}

export const glass = (attributes = '', volume = {}) =>
  squareModel(
    { roughnessFactor: 0 },
    { extensions: { KHR_materials_transmission: { transmissionFactor: 1 }, KHR_materials_volume: volume } },
    attributes,
  );

/** Sees from -1 to 1 at z = 0. */
export const FACING = '<gl-camera position="0 0 4" fov="28.0725"></gl-camera>';

/** Each pixel as `{ x, y, color }`, with x and y measured from the middle. */
export const pixelsOf = (picture) =>
  Array.from({ length: picture.width * picture.height }, (_, i) => {
    const [x, y] = [i % picture.width, Math.floor(i / picture.width)];
    return { x: x + 0.5 - picture.width / 2, y: picture.height / 2 - y - 0.5, color: pixelAt(picture, x, y) };
  });

export const sum = (items, valueOf) => items.reduce((total, item) => total + valueOf(item), 0);
