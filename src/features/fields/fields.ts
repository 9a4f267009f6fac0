// The entry point of the `FIELDS` chunk: what the built-in material makes of a buffer's `value`, `scale`, `rotation`
// and `direction`. A mesh's recipe gains the streams, and its batch the GLSL that reads them.

import { warning } from '../../diagnostics/diagnostic.js';
import type { Side } from '../../gpu/state.js';
import { Change, type SceneNode } from '../../kernel/graph/node.js';
import type { Vector2 } from '../../values/parsers.js';
import { ColorMapping, valueBuffer, valuesOf } from '../color-map/index.js';
import type { BufferNode, Geometry, GeometryRecipe, TableInfo, VertexBuffer } from '../geometry/index.js';
import { glyphChunk, isMirroredInPlaces, withGlyphs } from '../glyphs/index.js';
import { materialAt, type Material, type ProgramPart } from '../material/index.js';
import { claimsOf } from './shader-claims.js';

/** What this chunk needs of a `<gl-mesh>`'s node. */
interface FieldsNode extends SceneNode {
  colorMap: unknown;
  colorRange: unknown;
  namedMesh?: FieldsNode;
  addedValues?(): Record<string, unknown> | undefined;
}

interface FieldsMaterial extends Material {
  mapping?: ColorMapping;
  /** Set for glyphs. With mirrored ones, `keptSide` is the side that the fragment stage keeps. */
  glyphs?: { keptSide: Side };
}

interface MeshState {
  /** A key for what the mesh's shaders last claimed. */
  claims?: string;
  mapping?: ColorMapping;
}

/** Only meshes that have had a buffer or a colour map are here. */
const states = new WeakMap<SceneNode, MeshState>();

function tableOf(mesh: FieldsNode | undefined, buffer: VertexBuffer): TableInfo | undefined {
  const own = (mesh?.resources as BufferNode[] | undefined)?.find(({ content }) => content === buffer.data);
  return own ? own.table : mesh && tableOf(mesh.namedMesh, buffer);
}

/** The recipe with the streams that are derived from its fields. */
export function shaped(given: GeometryRecipe & { size?: Vector2 }, node: FieldsNode): GeometryRecipe {
  const hasMap = node.colorMap !== undefined;
  if (!(given.buffers.length || hasMap || states.has(node))) return given;
  const material = materialAt(node);
  const claims = claimsOf(material);
  if (!states.has(node)) states.set(node, {});
  const unused: string[] = [];
  // A subclass's own `size` is not ours.
  const size = node.addedValues?.()?.size === undefined ? given.size : undefined;
  const recipe = claims.glyphs ? given : withGlyphs(given, size, unused);
  const values =
    !material.shader &&
    (hasMap || !claims.value) &&
    valueBuffer(recipe, hasMap, (buffer) => tableOf(node, buffer), unused);
  if (hasMap && material.shader)
    unused.push('color-map does nothing under a shader that replaces the material.');
  node.owner.report(
    'fields',
    unused.map((message) => warning('unused-markup', message)),
  );
  return values ? { ...recipe, buffers: [...recipe.buffers, values] } : recipe;
}

/** Brings a mesh's colour map up to date, and has its recipe made again if its shaders now claim other fields. */
export function followValues(mesh: { node: FieldsNode; geometry?: Geometry; material?: Material }): void {
  const { node, geometry, material } = mesh;
  const state = states.get(node);
  if (!state || !material) return;
  const claims = JSON.stringify(claimsOf(material));
  if (claims !== (state.claims ?? claims)) node.markDirty(Change.Shape);
  state.claims = claims;
  const values = geometry && valuesOf(geometry);
  if (values) state.mapping ??= new ColorMapping(node);
  state.mapping?.update(values);
}

/** Gives a batch the material that reads its geometry's fields. The mesh's own is left as its children inherit it. */
export function resolveMaterial(
  spec: { material: Material; geometry: Geometry; side: Side } | undefined,
  node: SceneNode,
): void {
  const state = states.get(node);
  if (!spec || !state) return;
  const { material, geometry } = spec;
  const mapping = valuesOf(geometry) && !material.shader ? state.mapping : undefined;
  // The GPU culls by winding, which a mirrored instance reverses.
  const keptSide = isMirroredInPlaces(geometry) && !material.code?.fragment ? spec.side : 'both';
  const glyphs = geometry.glyphs && !material.code?.vertex ? { keptSide } : undefined;
  if (!mapping && !glyphs) return;
  if (glyphs && isMirroredInPlaces(geometry)) spec.side = 'both';
  const key = `${mapping?.key} ${glyphs?.keptSide} ${material.key}`;
  spec.material = { ...material, key, mapping, glyphs } satisfies FieldsMaterial as Material;
}

const fields: ProgramPart = {
  chunksFor({ material, options }) {
    const { mapping, glyphs } = material as FieldsMaterial;
    return [...(glyphs ? [glyphChunk(options, glyphs.keptSide)] : []), ...(mapping ? [mapping.chunk] : [])];
  },

  bindUniform: (uniform, { material }) => (material as FieldsMaterial).mapping?.bind(uniform),
};

export default { programs: { fields } };
