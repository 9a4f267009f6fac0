// A glTF primitive with KHR_gaussian_splatting. Its scales and opacities are stored as they are, and not as logarithms.

import { Diagnostic, type FormatMesh, type GltfPrimitive } from '../../../entries/extend.js';
import { Capture, FLAT_HARMONIC, Splat } from '../capture.js';
import { BATCH } from './progress.js';

const PREFIX = 'KHR_gaussian_splatting:';
const SIZES = { SCALAR: 1, VEC3: 3, VEC4: 4 };

export async function readGltf(primitive: GltfPrimitive, pause: () => Promise<void>): Promise<FormatMesh> {
  const kernel = primitive.text('kernel', 'ellipse');
  if (kernel !== 'ellipse')
    throw new Diagnostic('unsupported', `its splats have the kernel "${kernel}". Only "ellipse" is drawn.`);
  const places = await primitive.attribute('POSITION', 'VEC3');
  if (!places) throw primitive.fault('has splats with no POSITION');
  const count = places.length / 3;
  const capture = new Capture(count);
  capture.hasLinearColors = primitive.text('colorSpace', '').startsWith('lin_');

  async function required(name: string, type: keyof typeof SIZES): Promise<Float32Array> {
    const values = await primitive.attribute(PREFIX + name, type);
    if (values?.length === SIZES[type] * count) return values;
    throw primitive.fault(
      `has ${(values?.length ?? 0) / SIZES[type]} values of ${PREFIX}${name} for ${count} splats`,
    );
  }
  const turns = await required('ROTATION', 'VEC4');
  const scales = await required('SCALE', 'VEC3');
  const opacities = await required('OPACITY', 'SCALAR');
  const colors = await required('SH_DEGREE_0_COEF_0', 'VEC3');
  const harmonics: Float32Array[] = [];
  for (let degree = 1; degree <= 3; degree++) {
    if (!(await primitive.attribute(`${PREFIX}SH_DEGREE_${degree}_COEF_0`, 'VEC3'))) break;
    for (let i = 0; i <= 2 * degree; i++)
      harmonics.push(await required(`SH_DEGREE_${degree}_COEF_${i}`, 'VEC3'));
  }

  const each = harmonics.length;
  const coefficients = new Float32Array(3 * each);
  const splat = new Splat();
  const { position, logScale, rotation, color } = splat;
  for (let index = 0; index < count; index++) {
    if (index % BATCH === 0) await pause();
    for (let axis = 0, at = 3 * index; axis < 3; axis++, at++) {
      position[axis] = places[at];
      logScale[axis] = Math.log(scales[at]);
      color[axis] = 0.5 + FLAT_HARMONIC * colors[at];
      for (let i = 0; i < each; i++) coefficients[axis * each + i] = harmonics[i][at];
    }
    for (let i = 0; i < 4; i++) rotation[i] = turns[4 * index + i];
    color[3] = opacities[index];
    capture.add(splat);
    if (each) capture.addHarmonics(coefficients, each);
  }
  return capture.toMesh();
}
