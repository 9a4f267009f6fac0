import { LIMITS } from '../../diagnostics/limits.js';
import { attribute, property, type ValuesOf } from '../../kernel/graph/attribute.js';
import { Change, Readiness, type SceneNode } from '../../kernel/graph/node.js';
import { color } from '../../values/color.js';
import { colorList, numberList } from '../../values/lists.js';
import { count, factor, keyword, number, openKeyword, reference, vertexSize } from '../../values/parsers.js';
import { uniformValues } from '../../values/uniform-value.js';
import { COLOR_MAP_ATTRIBUTES, FIELDS } from '../fields/index.js';
import { SHAPE_NAMES, SHAPES, type Geometry } from '../geometry/index.js';
import type { Material, UniformResource } from '../material/index.js';
import { LAYERED, PBR_ATTRIBUTES, requireLayers, type MaterialInFile } from '../pbr/index.js';
import { LAZY_SHAPE_NAMES, SHAPE_ATTRIBUTES } from '../shapes/index.js';
import { FEW_VERTICES, VERTEX_INDEXERS } from './vertex-indexers.js';
import { DRAW_STATE_ATTRIBUTES } from './draw-state-attributes.js';
import { writePaint } from './paint.js';
import { markExtentStale } from './space/extent.js';
import { SPATIAL_ATTRIBUTES, SpatialNode } from './space/spatial-node.js';
import type { SpatialObject } from './space/spatial-object.js';

export type Shading = 'unlit' | 'flat' | 'smooth';

const anyShape = openKeyword(SHAPES, ...SHAPE_NAMES, ...LAZY_SHAPE_NAMES);
const shapeName: typeof anyShape = Object.assign(
  (input: unknown) => anyShape(String(input).replace(/^\s*cube\s*$/i, 'box')),
  anyShape,
);

export const MESH_ATTRIBUTES = {
  ...SPATIAL_ATTRIBUTES,
  /** A built-in shape. It fits the unit cube around the origin, unless it follows a `path`. `screen` fills the canvas, behind all else. */
  shape: attribute(shapeName, Change.Shape),
  /** How finely `shape` is divided: 1 along each side of a flat one, and 48 around a round one, unless given. */
  segments: attribute(count('segments', 1, LIMITS.segments), Change.Shape),
  ...SHAPE_ATTRIBUTES,
  /** The positions of the vertices. They take the place of `shape`. */
  vertices: attribute(numberList, Change.Shape),
  /** The numbers in each vertex, where the punctuation of `vertices` does not say. Otherwise 3. */
  vertexSize: attribute(vertexSize, Change.Shape),
  /** The number of vertices, for a mesh with no per-vertex data whose shader works from `gl_VertexID`. */
  count: attribute(count('vertices', 0, LIMITS.numbers), Change.Shape),
  /** The order in which to use the vertices, counted from 0. */
  indices: attribute(numberList, Change.Shape),
  /** One colour for each vertex: CSS colours, numbers from 0 to 1, or a `Uint8Array`. */
  colors: attribute(colorList, Change.Shape),
  /** One colour for each equal run of triangles. A box's run front, right, top, left, bottom, back. */
  faceColors: attribute(colorList, Change.Shape),
  /** x y z for each vertex. */
  normals: attribute(numberList, Change.Shape),
  /** u v for each vertex, with 0 0 at the bottom left of a texture. */
  uvs: attribute(numberList, Change.Shape),
  /** How the vertices join up: `triangles` unless given. A shape in a line mode is drawn as a wireframe. */
  mode: attribute(
    keyword('triangles', 'triangle-strip', 'triangle-fan', 'lines', 'line-strip', 'line-loop', 'points'),
    Change.Shape,
  ),
  /** The `#id` of another mesh, whose geometry this one takes wherever it gives none of its own. */
  geometry: attribute(reference, Change.Dependency),
  /** Multiplies the vertex colours and the texture. */
  color: attribute(color, Change.Paint, 'white'),
  ...COLOR_MAP_ATTRIBUTES,
  /** From 0 to 1. */
  opacity: attribute(number(0, 1), Change.Paint, '1'),
  /** How it takes light: `smooth` if it has normals and `unlit` if not, unless given. */
  shading: attribute(keyword('unlit', 'flat', 'smooth'), Change.Shape),
  /** Which faces are drawn: `front` for a closed shape and otherwise `both`, unless given. */
  side: attribute(keyword('front', 'back', 'both'), Change.Shape),
  /** How it combines with what is behind. `none` is opaque, whatever its alpha. */
  blend: attribute(keyword('normal', 'add', 'multiply', 'none'), Change.Shape, 'normal'),
  ...DRAW_STATE_ATTRIBUTES,
  /** The width of a point, in CSS pixels. */
  pointSize: attribute(number(0, Infinity, 'px'), Change.Paint, '1'),
  /** The outline of a point, unless a fragment shader of your own draws it. */
  pointShape: attribute(keyword('square', 'round'), Change.Shape, 'square'),
  /** The width of a line, in CSS pixels, with round ends. Without it, lines are one device pixel wide. */
  lineWidth: attribute(number(0, Infinity, 'px'), Change.Paint | Change.Shape),
  /** From 0, such as paint or plastic, to 1, a metal. */
  metalness: attribute(factor, Change.Paint, '0'),
  /** From 0, a mirror, to 1, matt. */
  roughness: attribute(factor, Change.Paint, '0.6'),
  /** Light that the surface gives off. */
  emissive: attribute(color, Change.Paint, 'black'),
  ...PBR_ATTRIBUTES,
  /** Values for its shader's uniforms, by name. */
  uniforms: property(uniformValues, Change.Redraw),
};

/** The data that a model file gives for one of its meshes. */
export interface MeshInFile extends MaterialInFile {
  readonly geometry: Geometry;
  /** The offset of its pose in the pose table, if it has one. Stored in place of point size in the instance data. */
  readonly poseAt: number | undefined;
  readonly names: { part: string; material: string };
  /** The same mesh in the file's rest pose. It is in no scene. */
  readonly atRest: MeshInFile & { readonly node: MeshNode };
  /** Set if a pass of its format draws it. `geometryAt` gives what to pick, for a matrix to the probe's space. */
  readonly custom?: {
    source: object;
    geometryAt(toProbe: Float64Array, mesh: MeshObject): Geometry | undefined;
  };
  /** Its geometry after skinning and morphing, if it has a skin or morph targets. */
  posedGeometry(): Geometry | undefined;
}

export class MeshNode extends SpatialNode {
  static override readonly attributes = MESH_ATTRIBUTES;

  override readonly hasGeometry = true;
  /** The `uniforms` property, as one node for each name. */
  declare propertyUniforms: UniformResource[] | undefined;
  /** The mesh that the `geometry` attribute refers to. */
  declare namedMesh: MeshNode | undefined;
  lastGoodGeometry: Geometry | undefined = undefined;
  /** Set for a mesh of a model, which has no element of its own. */
  declare file: MeshInFile | undefined;

  /** The values of a subclass's own attributes, for the shape's builder. */
  addedValues?(): Record<string, unknown> | undefined;

  /** The geometry to draw, after a `Change.Shape`. */
  findGeometry(): Geometry | undefined {
    return this.file?.geometry;
  }

  override addReferences(named: Set<SceneNode>): void {
    super.addReferences(named);
    if (this.namedMesh) named.add(this.namedMesh);
  }

  override resolveMaterial(inherited: Material): Material {
    return (
      LAYERED.module?.resolveMaterial(this, inherited) ?? this.file?.resolveMaterial(inherited) ?? inherited
    );
  }

  override update(mesh: MeshObject, changes: number): void {
    if (changes & (Change.Redraw | Change.Shape)) {
      requireLayers(this);
      LAYERED.module?.followValues(mesh);
    }
    const geometry = changes & Change.Shape ? this.findGeometry() : mesh.geometry;
    const isReshaped = geometry !== mesh.geometry;
    if (isReshaped) {
      mesh.geometry = geometry;
      mesh.rebatch();
      markExtentStale(mesh);
      if (geometry && geometry.vertexCount * (geometry.instanceCount ?? 1) > FEW_VERTICES)
        for (const indexer of VERTEX_INDEXERS.values())
          this.owner.require(indexer, Readiness.Ready, ({ prepare }) => prepare(mesh));
    }
    FIELDS.module?.followValues(mesh);
    if (!isReshaped && !(changes & Change.Paint)) return;
    writePaint(mesh, MESH_ATTRIBUTES);
    const isFaded = this.color[3] * this.opacity < 1;
    if (isFaded === mesh.isFaded) return;
    mesh.isFaded = isFaded;
    mesh.layer!.regroup();
  }
}

export interface MeshNode extends Omit<ValuesOf<typeof MESH_ATTRIBUTES>, 'size'> {
  /** A subclass may have a `size` of its own, as a text does. */
  size: unknown;
}

export type MeshObject = SpatialObject<MeshNode>;
