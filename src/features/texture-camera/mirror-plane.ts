import { mat4, vec3, vec4 } from 'gl-matrix';
import type { Layer } from '../../kernel/graph/layer.js';
import type { SceneNode } from '../../kernel/graph/node.js';
import type { View } from '../../kernel/graph/view.js';
import { getOrAdd } from '../../support/collections.js';
import { readPoints, type Geometry } from '../geometry/index.js';
import { spaceOf, worldMatrix, worldSphere, type MeshObject } from '../mesh/index.js';

/** Vertices lie in one plane if none is farther from it than this share of their radius. */
const FLATNESS = 1e-4;
/** How far the cut is in front of a mirror, as a share of its distance and size: enough to cut the mirror itself. */
const CLEARANCE = 1e-5;

export interface MirrorPlane {
  /** In world space: a unit normal towards the viewer, and an offset. */
  plane: vec4;
  /** Only what is farther than this in front of the plane is reflected. */
  clearance: number;
}

/** The mesh that a texture is in, or else the first of a layer that has the texture. */
export function mirrorMeshOf(texture: SceneNode, layer: Layer): MeshObject | undefined {
  const space = spaceOf(layer);
  for (let node = texture.parent; node; node = node.parent)
    if (node.hasGeometry) return space.objectOf(node) as MeshObject | undefined;
  return space.meshes.find(({ material }) =>
    [...(material?.textures.values() ?? [])].some(({ image }) => image === texture),
  );
}

/** The plane that all of a geometry's vertices lie in, if there is one. */
function commonPlane({ roles, bounds }: Geometry): vec4 | undefined {
  const points = readPoints(roles.position!);
  const first = points.subarray(0, 3);
  const way = vec3.create();
  const farthest = (measure: () => number): [distance: number, way: vec3] => {
    let best: [number, vec3] = [0, vec3.create()];
    for (let at = 0; at < points.length; at += 3) {
      vec3.subtract(way, points.subarray(at, at + 3), first);
      const distance = measure();
      if (distance > best[0]) best = [distance, vec3.clone(way)];
    }
    return best;
  };
  const normal = vec3.create();
  const [, along] = farthest(() => vec3.length(way));
  const [area, across] = farthest(() => vec3.length(vec3.cross(normal, along, way)));
  vec3.normalize(normal, vec3.cross(normal, along, across));
  const [thickness] = farthest(() => Math.abs(vec3.dot(normal, way)));
  if (!area || thickness > FLATNESS * bounds!.radius) return undefined;
  return [normal[0], normal[1], normal[2], -vec3.dot(normal, first)];
}

const commonPlanes = new WeakMap<Geometry, [vec4 | undefined]>();

/** A mesh's two outermost planes, in its own space and facing away from each other. A slab's are its broad faces. */
function facesOf(geometry: Geometry, world: mat4): vec4[] {
  const [common] = getOrAdd(commonPlanes, geometry, () => [commonPlane(geometry)]);
  if (common) return [common, vec4.negate([0, 0, 0, 0], common)];
  const { min, max } = geometry.bounds!;
  const sizes = [0, 1, 2].map(
    (axis) => (max[axis] - min[axis]) * Math.hypot(world[4 * axis], world[4 * axis + 1], world[4 * axis + 2]),
  );
  const thinnest = sizes.lastIndexOf(Math.min(...sizes));
  return [1, -1].map((sign) => {
    const face: vec4 = [0, 0, 0, sign > 0 ? -max[thinnest] : min[thinnest]];
    face[thinnest] = sign;
    return face;
  });
}

const world = new Float64Array(16);
const forPlanes = new Float64Array(16);

/** The plane in which a mesh reflects what a view sees. */
export function planeOf(mesh: MeshObject, { view, eye, isOrthographic }: View): MirrorPlane | undefined {
  const { geometry } = mesh;
  if (!geometry?.bounds || !geometry.roles.position) return undefined;
  worldMatrix(world, mesh);
  // The cofactors take planes to the world, as the inverse does, and still exist if the mesh is scaled flat.
  mat4.transpose(forPlanes, mat4.adjoint(forPlanes, world));
  const viewer: vec4 = isOrthographic ? [view[2], view[6], view[10], 0] : [eye[0], eye[1], eye[2], 1];
  const [front, back] = facesOf(geometry, world).map((face) => {
    const plane = vec4.transformMat4([0, 0, 0, 0], face, forPlanes);
    return vec4.scale(plane, plane, (mesh.isMirrored ? -1 : 1) / vec3.length(plane));
  });
  const plane = vec4.dot(front, viewer) > vec4.dot(back, viewer) ? front : back;
  if (!(vec4.dot(plane, viewer) > 0)) return undefined;
  const { center, radius } = worldSphere(mesh);
  return { plane, clearance: CLEARANCE * (vec3.distance(center, eye) + vec3.length(center) + radius) };
}
