// The entry point of the `SHAPING` chunk: it gives a mesh's recipe the builder for its shape and parameters.

import { warning } from '../../diagnostics/diagnostic.js';
import { anyOf } from '../../diagnostics/wording.js';
import { Data } from '../../values/data.js';
import { sameNumbers, type Vector3 } from '../../values/parsers.js';
import { requireFields } from '../fields/index.js';
import { findField, roleOf, SHAPE_NAMES, SHAPES, type GeometryRecipe } from '../geometry/index.js';
import { SHAPE_ATTRIBUTES, type ShapeValues } from './attributes.js';
import { extrusionOf } from './extrusion-source.js';
import { lathe } from './lathe.js';
import { capsule, circle, cone, cylinder, ring, sphere, torus } from './round-shapes.js';
import { box, plane } from './rounded.js';
import { forgetFile } from './shape-file.js';
import { emptyShape, type Builder, type ShapeInput } from './shape-input.js';
import { elementOf, reshapeWhen, type ShapedNode } from './shaped-node.js';
import { surfaceOf } from './surface-source.js';
import { arrow, tube } from './tubes.js';

export { resolveFile } from './shape-file.js';

type Key = keyof ShapeValues;

/** What each shape reads, and its builder. An extrusion's and a surface's are in other chunks. */
const KINDS: Record<string, [reads: Key[], build?: Builder] | undefined> = {
  box: [['radius'], box],
  plane: [['radius'], plane],
  circle: [['arc'], circle],
  sphere: [['arc'], sphere],
  cylinder: [['radius', 'arc'], cylinder],
  cone: [['arc'], cone],
  torus: [['tube', 'arc'], torus],
  capsule: [['tube', 'arc'], capsule],
  ring: [['tube', 'arc'], ring],
  arrow: [['tube', 'path'], arrow],
  tube: [['tube', 'path'], tube],
  lathe: [['path', 'arc'], lathe],
  extrude: [['d', 'src', 'depth', 'bevel']],
  surface: [['heights', 'size', 'src']],
};

/** A shape that is listed has nothing to draw without one of these. */
const NEEDS: Record<string, Key[] | undefined> = {
  tube: ['path'],
  lathe: ['path'],
  extrude: ['d', 'src'],
  surface: ['heights', 'src'],
};

const KEYS = Object.keys(SHAPE_ATTRIBUTES) as Key[];

/** The scale over its shortest side. It is rounded, so that a mesh that grows evenly keeps its geometry. */
function proportionsOf({ scale }: ShapedNode, shape: string): Vector3 {
  const [x, y, z] = scale.map(Math.abs);
  const sides = shape === 'plane' ? [x, y, Math.min(x, y)] : [x, y, shape === 'cylinder' ? x : z];
  const shortest = Math.min(...sides.filter(Boolean));
  return sides.map((side) => Number((side / shortest).toPrecision(4)) || 1) as unknown as Vector3;
}

function unusedMessage(key: Key, shape: string | undefined): string {
  const readers = anyOf(Object.keys(KINDS).filter((name) => KINDS[name]![0].includes(key)));
  const hint = {
    radius: ' To set a size, use scale.',
    size: ' To set a size, use scale.',
    src: ' A model goes in a <gl-model>.',
  }[key as string];
  return `${key} does nothing ${shape ? `on shape="${shape}"` : 'here'}. It is for the shape ${readers}.${hint ?? ''}`;
}

/** The recipe to assemble, or `undefined` while its code or its file is on the way. */
export function shaped(recipe: GeometryRecipe & ShapeValues, node: ShapedNode): GeometryRecipe | undefined {
  const { segments, added } = recipe;
  // A subclass's own attribute of one of these names is not ours.
  const given = KEYS.filter((key) => recipe[key] !== undefined && added?.[key] === undefined);
  const shape = recipe.vertices
    ? undefined
    : (recipe.shape ?? (given.includes('heights') ? 'surface' : undefined));
  // The `size` of a mesh with instances is that of each, which the chunk of glyphs applies.
  const sizesGlyphs = given.includes('size') && recipe.buffers.some(({ perInstance }) => perInstance);
  if (sizesGlyphs) requireFields(node);
  const isAddOn = SHAPES.has(shape!) && !(SHAPE_NAMES as readonly string[]).includes(shape!);
  const [reads = [], build] = isAddOn ? [KEYS] : (KINDS[shape!] ?? []);
  const unused = given.filter((key) => !reads.includes(key) && !(key === 'size' && sizesGlyphs));
  const needs = isAddOn ? undefined : NEEDS[shape!];
  const isSurface = shape === 'surface' && !isAddOn;
  const points = isSurface ? findField(recipe.buffers, (name) => roleOf(name) === 'position') : undefined;
  const isBlank = !points && needs?.every((key) => !given.includes(key));
  const messages = unused.map((key) => unusedMessage(key, shape));
  // A script that fetches the data finds the mesh by its id, and may take any time.
  if (isBlank && !elementOf(node).id)
    messages.push(`shape="${shape}" draws nothing until it has ${needs!.join(' or ')}.`);
  node.owner.report(
    'shape',
    messages.map((message) => warning('unused-markup', message)),
  );
  const used = given.filter((key) => reads.includes(key));
  const input: ShapeInput = Object.fromEntries(used.map((key) => [key, recipe[key]]));
  reshapeWhen(node, undefined);
  if (isSurface && !isBlank) return surfaceOf(recipe, points, node);
  node.owner.report('surface');
  if (shape === 'extrude' && !isAddOn && !isBlank) return extrusionOf(recipe, { ...input, segments }, node);
  forgetFile(node);
  if (isBlank) return { ...recipe, build: emptyShape };
  if (isAddOn) {
    const values = Object.entries(input).map(([key, value]) => [
      key,
      value instanceof Data ? value.array : key === 'heights' ? input.heights!.input : value,
    ]);
    return used.length ? { ...recipe, added: { ...added, ...Object.fromEntries(values) } } : recipe;
  }
  if (!input.radius) delete input.radius;
  if (input.arc === 360) delete input.arc;
  if (!build || (SHAPES.has(shape!) && !Object.keys(input).length)) return recipe;
  if (input.radius) {
    const scale = [...node.scale];
    const proportions = (input.proportions = proportionsOf(node, shape!));
    reshapeWhen(
      node,
      () => !sameNumbers(node.scale, scale) && !sameNumbers(proportionsOf(node, shape!), proportions),
    );
  }
  return {
    ...recipe,
    // What is known of a whole shape, such as that it is convex, does not hold for an arc of it.
    shape: input.arc === undefined || !SHAPES.has(shape!) ? shape : `${shape} arc`,
    added: { ...input, version: input.path?.version },
    build: () => build({ ...input, segments }),
  };
}
