import { mat4, vec3 } from 'gl-matrix';
import type { Layer } from '../../kernel/graph/layer.js';
import { DEGREE } from '../../support/numbers.js';
import type { Vector3 } from '../../values/parsers.js';
import { measuredFrom } from '../geometry/index.js';
import type { Material } from '../material/index.js';
import { spaceMatrix, spaceOf, worldMatrix } from '../mesh/index.js';
import type { DecalNode } from './decal-node.js';

const doubles = (): mat4 => new Float64Array(16);
const [toParent, world, turn] = [doubles(), doubles(), doubles()];
const ORIGIN: Vector3 = [0, 0, 0];

/**
 * Writes the matrix from the points that the vertex stage passes on to the decal's own space, in which the decal is one
 * unit wide and is projected along -z. Returns -1 if the world mirrors that space, 0 if the space is flat, and else 1.
 */
export function writeProjector(out: mat4, decal: DecalNode, { restPlace }: Material, layer: Layer): number {
  const { position = ORIGIN, normal, rotation, size } = decal;
  const parent = spaceOf(layer).objectOf(decal.parent);
  if (!parent || !size || !vec3.length(normal) || !mat4.invert(toParent, spaceMatrix(world, parent)))
    return 0;
  const handedness = Math.sign(mat4.determinant(world));
  const isLevel = Math.hypot(normal[0], normal[2]) < 1e-3 * Math.abs(normal[1]);
  mat4.lookAt(
    turn,
    ORIGIN,
    vec3.normalize([], vec3.negate([], normal)),
    isLevel ? [0, 0, -Math.sign(normal[1])] : [0, 1, 0],
  );
  mat4.fromScaling(out, [1 / size, 1 / size, 1 / size]);
  mat4.multiply(out, mat4.rotateZ(out, out, -rotation * DEGREE), turn);
  mat4.translate(out, out, vec3.negate([], measuredFrom(parent.anchor, position)));
  mat4.multiply(out, out, toParent);
  const rest = restPlace?.(decal.parent!);
  const space = rest && spaceOf(layer).objectOf(rest.space);
  if (!space) return handedness;
  // Far from the origin, a world matrix and a mesh's vertices are each measured from their object's anchor.
  mat4.multiply(out, out, worldMatrix(world, space));
  mat4.translate(out, out, measuredFrom(space.anchor, ORIGIN));
  mat4.multiply(out, out, rest.matrix);
  mat4.translate(out, out, spaceOf(layer).objectOf(rest.mesh)?.anchor ?? ORIGIN);
  return handedness;
}
