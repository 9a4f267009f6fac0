import { asDiagnostic, Diagnostic } from '../../diagnostics/diagnostic.js';
import { Change, Readiness, type SceneNode } from '../../kernel/graph/node.js';
import { getOrAdd, NONE } from '../../support/collections.js';
import { Interned } from '../../support/identity.js';
import { Data } from '../../values/data.js';
import { FIELDS, requireFields } from '../fields/index.js';
import {
  assemble,
  DATA_FIELD,
  DERIVED_GEOMETRY,
  DERIVERS,
  MeshGeometry,
  optionsKey,
  roleOf,
  SHAPES,
  type BufferNode,
  type Geometry,
  type GeometryRecipe,
} from '../geometry/index.js';
import { SHAPE_ATTRIBUTES, SHAPING, type ShapeValues } from '../shapes/index.js';
import type { MeshNode } from './mesh-node.js';

type Recipe = GeometryRecipe & ShapeValues;

const SHAPE_FIELDS = Object.keys(SHAPE_ATTRIBUTES) as (keyof ShapeValues)[];

const RECIPE_FIELDS = [
  'shape',
  'segments',
  'vertices',
  'vertexSize',
  'count',
  'indices',
  'colors',
  'faceColors',
  'normals',
  'uvs',
  'mode',
  ...SHAPE_FIELDS,
] as const;

function listsOf(recipe: Recipe): Data[] {
  const lists = recipe.buffers.map(({ data }) => data);
  for (const field of RECIPE_FIELDS) if (recipe[field] instanceof Data) lists.push(recipe[field]);
  return lists;
}

/** A recipe and the geometry or diagnostic that it gave. Meshes with equal recipes share one, and so can batch. */
class Outcome {
  readonly #lists: Data[];
  #madeAt = -1;
  #result?: Geometry | Diagnostic;

  constructor(readonly recipe: Recipe) {
    this.#lists = listsOf(recipe);
  }

  get #version(): number {
    return this.#lists.reduce((sum, { version }) => sum + version, 0);
  }

  get result(): Geometry | Diagnostic {
    const version = this.#version;
    if (version !== this.#madeAt) {
      this.#madeAt = version;
      try {
        this.#result = new MeshGeometry(assemble(this.recipe), this);
      } catch (caught) {
        this.#result = asDiagnostic(caught);
      }
    }
    return this.#result!;
  }
}

const outcomes = new Interned<Outcome>();

function geometryFor(given: Recipe | undefined, mesh: MeshNode): Geometry | Diagnostic | undefined {
  if (!given) return undefined;
  const recipe: Recipe = FIELDS.module?.shaped(given, mesh) ?? given;
  let key = '';
  for (const field of RECIPE_FIELDS) {
    const value = recipe[field];
    if (value !== undefined) key += `${field}=${value instanceof Data ? value.id : value} `;
  }
  for (const { data, layout, perInstance } of recipe.buffers)
    key += `${data.id}:${layout.key}:${perInstance} `;
  if (recipe.faceColors) key += DERIVERS.size;
  if (recipe.added) key += optionsKey(recipe.added);
  return outcomes.get(key, () => new Outcome(recipe)).result;
}

const ROLES: Partial<Record<keyof Recipe, string>> = {
  shape: 'position',
  vertices: 'position',
  colors: 'color',
  faceColors: 'color',
  normals: 'normal',
  uvs: 'uv',
};

function rolesGiven(recipe: Recipe, buffers: Recipe['buffers']): (string | undefined)[] {
  const inBuffers = buffers.flatMap(({ layout }) => layout.fields.map(({ name }) => roleOf(name)));
  return [
    ...inBuffers,
    ...RECIPE_FIELDS.map((field) => (recipe[field] !== undefined ? ROLES[field] : undefined)),
  ].filter(Boolean);
}

const isBuffer = (node: SceneNode): node is BufferNode => 'toVertexBuffer' in node;

/** A mesh's geometry attributes, with gaps filled from the mesh it names. `undefined` if a buffer is not ready. */
function recipeOf(start: MeshNode): Recipe | Diagnostic | undefined {
  const recipe: Partial<Record<keyof Recipe, unknown>> = {};
  const buffers: Recipe['buffers'] = [];
  const chain: MeshNode[] = [];
  for (let mesh: MeshNode | undefined = start; mesh; mesh = mesh.namedMesh) {
    if (chain.includes(mesh))
      return new Diagnostic('reference-cycle', `geometry="#${start.geometry}" leads back to itself.`);
    chain.push(mesh);
    recipe.added ??= mesh.addedValues?.();
    const given: readonly (string | undefined)[] =
      mesh === start ? NONE : rolesGiven(recipe as Recipe, buffers);
    for (const field of RECIPE_FIELDS) {
      if (mesh[field] !== undefined && !(given.length && given.includes(ROLES[field])))
        recipe[field] ??= mesh[field];
    }
    for (let i = mesh.resources.length; i--;) {
      const buffer = mesh.resources[i];
      if (!isBuffer(buffer) || buffer.hidden) continue;
      // The chunk is fetched while the buffer's file is.
      if ((buffer.table ?? buffer).layout?.key.match(DATA_FIELD)) requireFields(start);
      const entry = buffer.toVertexBuffer(given);
      if (entry) buffers.unshift(entry);
      else if (buffer.isLoading || buffer.isBroken) return undefined;
    }
  }
  recipe.buffers = buffers;

  return recipe as Recipe;
}

const reshapers = new WeakMap<MeshNode, { reshape: () => void; weakly: WeakRef<() => void> }>();

/** An array that is changed in place must update every mesh that was given it, in any canvas. */
function watchArrays(mesh: MeshNode, recipe: Recipe): void {
  for (const list of listsOf(recipe)) {
    if (!list.isShared) continue;
    const { weakly } = getOrAdd(reshapers, mesh, () => {
      const reshape = (): void => mesh.markDirty(Change.Shape);
      return { reshape, weakly: new WeakRef(reshape) };
    });
    list.watchOnce(weakly);
  }
}

/** The recipe with what its shape's parameters make of it, or `undefined` while that is on the way. */
function withParameters(recipe: Recipe, mesh: MeshNode): Recipe | undefined {
  if (SHAPING.module) return SHAPING.module.shaped(recipe, mesh);
  const isPlain = SHAPE_FIELDS.every(
    (field) => recipe[field] === undefined || recipe.added?.[field] !== undefined,
  );
  if (isPlain && SHAPES.has(recipe.shape ?? 'box')) return recipe;
  mesh.owner.require(SHAPING, Readiness.Loading, () => mesh.markDirty(Change.Shape));
}

/** The geometry that a mesh describes or, if the description is invalid, its last good geometry. */
export function geometryOf(mesh: MeshNode): Geometry | undefined {
  if (mesh.colorMap) requireFields(mesh);
  const recipe = recipeOf(mesh);
  if (recipe && !(recipe instanceof Diagnostic)) watchArrays(mesh, recipe);
  const result =
    !recipe || recipe instanceof Diagnostic ? recipe : geometryFor(withParameters(recipe, mesh), mesh);
  mesh.owner.report('vertex data', result instanceof Diagnostic ? result : undefined);
  if (result && !(result instanceof Diagnostic)) mesh.lastGoodGeometry = result;
  const geometry = mesh.lastGoodGeometry;
  const lacksNormals = mesh.shading === 'smooth' && !geometry?.roles.normal;
  // While the chunk loads the mesh has its plain geometry, and so can be picked.
  if (!DERIVERS.size && (lacksNormals || (recipe as Recipe)?.faceColors || mesh.lineWidth !== undefined))
    mesh.owner.require(DERIVED_GEOMETRY, Readiness.Blocking, () => mesh.markDirty(Change.Shape));
  return (
    (geometry && mesh.lineWidth !== undefined && DERIVERS.ask(({ thickLines }) => thickLines(geometry))) ||
    geometry
  );
}
