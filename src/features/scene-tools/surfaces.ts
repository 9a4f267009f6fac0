import { mat4 } from 'gl-matrix';
import type { CanvasSession } from '../../kernel/canvas/canvas-session.js';
import { ownerOf } from '../../kernel/element/contents.js';
import type { Renderer } from '../../kernel/frame/renderer.js';
import { getOrAdd } from '../../support/collections.js';
import { toLinear } from '../../values/srgb.js';
import { readFloats, readPoints, triangleCorners, type Geometry } from '../geometry/index.js';
import { batchOf, spaceOf, worldMatrix, type MeshObject } from '../mesh/index.js';
import type { FileMesh } from '../model/index.js';
import { pickableOf, pickedGeometry } from '../picking/index.js';
import { presentLayer } from './present-layer.js';
import { fitOf } from './surface-maps.js';
import { materialOf, shadingOf, type SurfaceMaterial } from './surface-material.js';

/** The triangles of one mesh, or of one primitive of a model, as they are posed. Its arrays must not be changed. */
export interface Surface {
  element: Element;
  /** 16 numbers for each copy: from the surface's space to the world. */
  matrices: number[][];
  vertices: Float32Array;
  /** Three for each triangle, counter-clockwise from its front. */
  indices: ArrayLike<number>;
  /** A surface that is shaded flat has none. */
  normals: Float32Array | undefined;
  /** Linear RGBA for each vertex. */
  colors: Float32Array | undefined;
  /** Whether they blend across a triangle in sRGB, as on a `<gl-mesh>`, and not in linear light. */
  mixesInSrgb: boolean;
  side: 'front' | 'back' | 'both';
  material: SurfaceMaterial;
}

/** Flat text, a mask and the cap of a cut have triangles that are not what is seen. */
function isPlainSurface({ node }: MeshObject): boolean {
  const isMask = /^\s*(off|false|none)\s*$/i.test(String(node.colorWrite));
  return !isMask && !(node as { ink?: object }).ink && ownerOf(node).localName !== 'gl-clip';
}

/** Linear RGBA for each of a geometry's colours, which are those of its vertices or else of its instances. */
function colorsOf({ node, material }: MeshObject, { roles: { color } }: Geometry): Float32Array | undefined {
  if (!color || material!.pbr?.ignoresColors) return undefined;
  const isLinear = (node.file as FileMesh | undefined)?.asset.model.hasLinearColors;
  const floats = readFloats(color);
  return new Float32Array(4 * color.count).map((_, i) => {
    const value = i % 4 < color.size ? floats[(i >> 2) * color.size + (i % 4)] : 1;
    return isLinear || i % 4 === 3 ? value : toLinear(value);
  });
}

function matricesOf(mesh: MeshObject, geometry: Geometry): number[][] {
  const world = worldMatrix([], mesh) as number[];
  spaceOf(mesh.layer!).root.anchor?.forEach((value, axis) => (world[12 + axis] += value));
  const { fit, shares } = fitOf(mesh) ?? {};
  if (fit === 'contain') mat4.scale(world, world, [1 / shares![0], 1 / shares![1], 1]);
  const offsets = geometry.roles.offset?.perInstance && readPoints(geometry.roles.offset);
  if (!offsets) return [world];
  return Array.from({ length: geometry.instanceCount! }, (_, copy) => {
    const matrix = mat4.translate(new Float64Array(16), world, offsets.subarray(3 * copy, 3 * copy + 3));
    geometry.glyphs?.transform(matrix as Float64Array, copy);
    return Array.from(matrix);
  });
}

function surfacesOf(
  mesh: MeshObject,
  renderer: Renderer,
  colorLists: Map<Geometry, Float32Array | undefined>,
): Surface[] {
  const geometry = mesh.batch && isPlainSurface(mesh) && pickedGeometry(mesh);
  if (!geometry || !geometry.isTriangles || geometry.shape === 'screen') return [];
  const { mode, indices, vertexCount, roles } = geometry;
  const normals = shadingOf(mesh, geometry) === 'smooth' && geometry.normals;
  const colors = getOrAdd(colorLists, geometry, () => colorsOf(mesh, geometry));
  const surface: Surface = {
    element: ownerOf(mesh.node),
    matrices: matricesOf(mesh, geometry),
    vertices: pickableOf(geometry).primitives.points,
    indices: triangleCorners(mode, indices, vertexCount),
    normals: normals ? readPoints(normals) : undefined,
    colors,
    mixesInSrgb: !mesh.node.file,
    side: batchOf(mesh).spec.side,
    material: materialOf(mesh, geometry, renderer),
  };
  if (!colors || !roles.color!.perInstance) return [surface];
  return surface.matrices.map((matrix, copy) => {
    const color = surface.material.color.map((value, i) => value * colors[4 * copy + i]);
    return { ...surface, matrices: [matrix], colors: undefined, material: { ...surface.material, color } };
  });
}

/** The surfaces that a canvas last drew. Call it after `drawn()`. */
export function readSurfaces(host: CanvasSession): Surface[] {
  const layer = presentLayer(host);
  const { renderer } = host.display;
  const colorLists = new Map<Geometry, Float32Array | undefined>();
  return layer && renderer
    ? spaceOf(layer).meshes.flatMap((mesh) => surfacesOf(mesh, renderer, colorLists))
    : [];
}
