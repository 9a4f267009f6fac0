import { LIMITS } from '../../diagnostics/limits.js';
import { SHAPE_NAMES } from '../geometry/shapes.js';
import type { DrawMode, ShapeName } from '../../kernel/graph/geometry.js';
import { Change } from '../../kernel/graph/node.js';
import { syncPropertyUniforms } from '../../kernel/graph/resource-nodes.js';
import { MeshNode, type Blend, type Shading, type Side } from '../../kernel/graph/spatial-nodes.js';
import { color, type ColorInput } from '../../values/color.js';
import { colorList, numberList, type ColorListInput, type ListInput } from '../../values/lists.js';
import {
  count,
  factor,
  keyword,
  number,
  reference,
  vertexSize,
  type NumberInput,
  type TextInput,
} from '../../values/parsers.js';
import { uniformValues, type UniformsInput } from '../../values/uniform-value.js';
import { attribute, property } from '../../kernel/element/attributes.js';
import type { Dependencies } from '../../kernel/element/dependencies.js';
import { SpatialElement } from '../../kernel/graph/spatial-element.js';

const anyShape = keyword(...SHAPE_NAMES);
const shapeName = Object.assign(
  (input: unknown) => anyShape(String(input).replace(/^\s*cube\s*$/i, 'box')),
  anyShape,
);

/**
 * Something to draw: a shape, a list of vertices, or the `<gl-buffer>`s inside it. Meshes nest.
 *
 * @tag gl-mesh
 */
export class GlMesh extends SpatialElement {
  /** @internal */
  static readonly tag = 'gl-mesh';
  /** @internal */
  static readonly Node = MeshNode;
  /** @internal */
  readonly node = new MeshNode(this);

  /** A built-in shape that fits the unit cube around the origin. `screen` fills the canvas, behind all else. */
  @attribute(shapeName) shape: ShapeName | null | undefined;

  /** How finely `shape` is divided: 1 along each side of a flat one, and 48 around a round one, unless given. */
  @attribute(count('segments', 1, LIMITS.segments)) segments: NumberInput;

  /** The positions of the vertices. They take the place of `shape`. */
  @attribute(numberList) vertices: ListInput;

  /** The numbers in each vertex, where the punctuation of `vertices` does not say. Otherwise 3. */
  @attribute(vertexSize) vertexSize: NumberInput;

  /** The number of vertices, for a mesh with no per-vertex data whose shader works from `gl_VertexID`. */
  @attribute(count('vertices', 0, LIMITS.numbers)) count: NumberInput;

  /** The order in which to use the vertices, counted from 0. */
  @attribute(numberList) indices: ListInput;

  /** One colour for each vertex: CSS colours, numbers from 0 to 1, or a `Uint8Array`. */
  @attribute(colorList) colors: ColorListInput;

  /** One colour for each equal run of triangles. A box's run front, right, top, left, bottom, back. */
  @attribute(colorList) faceColors: ColorListInput;

  /** x y z for each vertex. */
  @attribute(numberList) normals: ListInput;

  /** u v for each vertex, with 0 0 at the bottom left of a texture. */
  @attribute(numberList) uvs: ListInput;

  /** How the vertices join up: `triangles` unless given. A shape in a line mode is drawn as a wireframe. */
  @attribute(
    keyword('triangles', 'triangle-strip', 'triangle-fan', 'lines', 'line-strip', 'line-loop', 'points'),
  )
  mode: DrawMode | null | undefined;

  /** The `#id` of another mesh, whose geometry this one takes wherever it gives none of its own. */
  @attribute(reference) geometry: TextInput;

  /** Multiplies the vertex colours and the texture. */
  @attribute(color, 'white') color: ColorInput;

  /** From 0 to 1. */
  @attribute(number(0, 1), '1') opacity: NumberInput;

  /** How it takes light: `smooth` if it has normals and `unlit` if not, unless given. */
  @attribute(keyword('unlit', 'flat', 'smooth')) shading: Shading | null | undefined;

  /** Which faces are drawn: `front` for a closed shape and otherwise `both`, unless given. */
  @attribute(keyword('front', 'back', 'both')) side: Side | null | undefined;

  /** How it combines with what is behind. `none` is opaque, whatever its alpha. */
  @attribute(keyword('normal', 'add', 'multiply', 'none'), 'normal') blend: Blend | null | undefined;

  /** The width of a point, in CSS pixels. */
  @attribute(number(0, Infinity, 'px'), '1') pointSize: NumberInput;

  /** The outline of a point, unless a fragment shader of your own draws it. */
  @attribute(keyword('square', 'round'), 'square') pointShape: 'square' | 'round' | null | undefined;

  /** The width of a line, in CSS pixels, with round ends. Without it, lines are one device pixel wide. */
  @attribute(number(0, Infinity, 'px')) lineWidth: NumberInput;

  /** From 0, such as paint or plastic, to 1, a metal. */
  @attribute(factor, '0') metalness: NumberInput;

  /** From 0, a mirror, to 1, matt. */
  @attribute(factor, '0.6') roughness: NumberInput;

  /** Light that the surface gives off. */
  @attribute(color, 'black') emissive: ColorInput;

  /** Values for its shader's uniforms, by name. */
  @property(uniformValues) uniforms: UniformsInput;

  protected override valueChanged(key: string): void {
    if (key === 'uniforms') syncPropertyUniforms(this.node);
    else super.valueChanged(key);
  }

  protected override resolve(deps: Dependencies): void {
    super.resolve(deps);
    const { node } = this;
    const named = node.geometry ? deps.elementOfKind('geometry', node.geometry, 'gl-mesh')?.node : undefined;
    if (named === node.namedMesh) return;
    node.namedMesh = named;
    node.markDirty(Change.Shape | Change.Structure);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'gl-mesh': GlMesh;
  }
}
