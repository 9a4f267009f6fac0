// Meshes that a format leaves to a pass of its own to draw. Their vertices only stand in for them, in bounds and framing.

import { mat4, vec3, vec4 } from 'gl-matrix';
import type { CustomMeshes, Drawing, PlacedMesh } from '../../../kernel/frame/placed-mesh.js';
import { getOrAdd } from '../../../support/collections.js';
import { Data } from '../../../values/data.js';
import type { CameraNode } from '../../camera/index.js';
import { measuredFrom, MeshGeometry, plainStream } from '../../geometry/index.js';
import { batchOf, spaceOf, worldMatrix, type MeshInFile, type MeshObject } from '../../mesh/index.js';
import type { CustomMesh } from '../formats/format.js';

/** A matrix for the mesh's own coordinates, from one for coordinates that are measured from its anchor. */
const unanchored = (matrix: mat4, { anchor }: MeshObject): mat4 =>
  mat4.translate([], matrix, measuredFrom(anchor, [0, 0, 0]));

const ownToWorld = (mesh: MeshObject): mat4 => unanchored(worldMatrix([], mesh), mesh);

/** A plane of the space that `matrix` leads to, in the space that it comes from. */
const pulledBack = (plane: vec4, matrix: mat4): vec4 =>
  vec4.transformMat4([], plane, mat4.transpose([], matrix));

const clipsOf = ({ material, layer }: MeshObject, toWorld: mat4): vec4[] =>
  material!.modifiers.flatMap((modifier) =>
    modifier.planeIn ? [pulledBack(modifier.planeIn(layer!), toWorld)] : [],
  );

/** Picks a custom mesh as one point, which is where its `cast` says that the ray stops. */
export const standIn = (source: CustomMesh): MeshInFile['custom'] => ({
  source,
  geometryAt(toProbe, mesh) {
    const fromProbe = source.cast && mat4.invert([], unanchored(toProbe, mesh));
    if (!fromProbe) return undefined;
    const [from, to] = [-1, 1].map((depth) => vec3.transformMat4([], [0, 0, depth], fromProbe));
    const share = source.cast!(from, to, clipsOf(mesh, ownToWorld(mesh)));
    const point = vec3.subtract([], vec3.lerp([], from, to, share ?? NaN), mesh.anchor ?? [0, 0, 0]);
    const position = plainStream('position', new Data(Float32Array.from(point)), 3);
    return new MeshGeometry({ mode: 'points', streams: [position], vertexCount: 1 });
  },
});

interface Survey {
  version: number;
  custom: MeshObject[];
  hasBlended: boolean;
}

/** By a layer's list of meshes, so that it keeps none that have gone. */
const surveys = new WeakMap<object, Survey>();

function survey({ layer }: Drawing): Survey {
  const { meshes } = spaceOf(layer);
  const known = getOrAdd(surveys, meshes, () => ({ version: -1, custom: [], hasBlended: false }));
  if (known.version === layer.membersVersion) return known;
  known.version = layer.membersVersion;
  known.custom = meshes.filter(({ node }) => node.file?.custom);
  known.hasBlended = meshes.some((mesh) => batchOf(mesh)?.blends(mesh));
  return known;
}

/** The camera's `near` and `far`, where the page gives them. Those that are fitted go by the stand-in, and may be too close. */
function statedPlanes({ layer, view, mainView }: Drawing): vec4[] {
  const { near, far } = (view === mainView && (layer.camera as CameraNode | undefined)) || {};
  return [near === undefined ? [] : [[0, 0, -1, -near]], far === undefined ? [] : [[0, 0, 1, far]]].flat();
}

function place(mesh: MeshObject, frame: Drawing): PlacedMesh {
  const { view, isOrthographic } = frame.view;
  const { color, opacity, owner, file } = mesh.node;
  const toWorld = ownToWorld(mesh);
  const modelView = mat4.multiply([], view, toWorld);
  const toOwn = mat4.invert([], modelView) ?? mat4.create();
  return {
    custom: file!.custom!.source,
    element: owner as unknown as Element,
    modelView,
    eye: vec4.transformMat4([], isOrthographic ? [0, 0, 1, 0] : [0, 0, 0, 1], toOwn),
    color: [color[0], color[1], color[2], color[3] * opacity],
    clips: [...clipsOf(mesh, toWorld), ...statedPlanes(frame).map((plane) => pulledBack(plane, modelView))],
    report: (problem) => owner.report('custom mesh', problem),
  };
}

export const CUSTOM: CustomMeshes = {
  placedIn: (frame) => survey(frame).custom.map((mesh) => place(mesh, frame)),
  hasBlended: (frame) => survey(frame).hasBlended,
};
