// Follows the build's items and their components through the model parts. A few lines of XML can nest into billions
// of meshes, so this counts them before any is made.

import { checkLimit, LIMITS } from '../../../../diagnostics/limits.js';
import { getOrAdd } from '../../../../support/collections.js';
import type { ZipEntry } from '../packed/zip-entry.js';
import { invalidModel } from '../reading.js';
import { readModelPart, type ModelPart, type PartObject, type Placement } from './model-part.js';
import type { Package } from './package.js';

/** An object, with its components looked up. */
export interface Assembly extends Totals {
  part: ModelPart;
  object: PartObject;
  children: Placed[];
}

export interface Placed {
  assembly: Assembly;
  matrix: readonly number[];
}

/** With each use of an object counted. */
interface Totals {
  objects: number;
  triangles: number;
  depth: number;
}

function totalsOf(placed: readonly Placed[]): Totals {
  const totals = { objects: 0, triangles: 0, depth: 0 };
  for (const { assembly } of placed) {
    totals.objects += assembly.objects;
    totals.triangles += assembly.triangles;
    totals.depth = Math.max(totals.depth, assembly.depth);
  }
  checkLimit('objects in one model', totals.objects, LIMITS.modelMeshes);
  checkLimit('triangles in one model', totals.triangles, LIMITS.numbers);
  checkLimit('levels of components', totals.depth, LIMITS.nesting);
  return totals;
}

/** The root part and its build. Only the parts that the build uses are unpacked. */
export async function readBuild(file: Package): Promise<{ root: ModelPart; items: Placed[] }> {
  const parts = new Map<ZipEntry, Promise<ModelPart>>();
  /** An object is there without its assembly while its own components are being looked up. */
  const assemblies = new Map<PartObject, Assembly | undefined>();
  const partAt = (entry: ZipEntry): Promise<ModelPart> =>
    getOrAdd(parts, entry, () => readModelPart(file, entry));

  async function assemblyOf(
    { objectId, path }: Placement,
    from: ModelPart,
    depth: number,
  ): Promise<Assembly> {
    await file.reading.pause();
    const entry = path === undefined ? undefined : file.part(path);
    if (path && !entry) throw invalidModel(`it uses the part "${path}", which it does not hold`);
    const part = entry ? await partAt(entry) : from;
    const object = part.objects.get(objectId);
    if (!object) throw invalidModel(`it uses object ${objectId}, which "${part.path}" does not define`);
    if (!assemblies.has(object)) {
      checkLimit('levels of components', depth, LIMITS.nesting);
      assemblies.set(object, undefined);
      const children = await placeAll(object.components, part, depth + 1);
      const inside = totalsOf(children);
      const triangles = inside.triangles + (object.mesh?.triangleCount ?? 0);
      assemblies.set(object, {
        part,
        object,
        children,
        triangles,
        objects: inside.objects + 1,
        depth: inside.depth + 1,
      });
    }
    const assembly = assemblies.get(object);
    if (!assembly) throw invalidModel(`object ${objectId} is among its own components`);
    return assembly;
  }

  async function placeAll(
    placements: readonly Placement[],
    part: ModelPart,
    depth: number,
  ): Promise<Placed[]> {
    checkLimit('objects in one model', placements.length, LIMITS.modelMeshes);
    const placed: Placed[] = [];
    for (const each of placements)
      placed.push({ assembly: await assemblyOf(each, part, depth), matrix: each.matrix });
    return placed;
  }

  const root = await partAt(await file.root());
  const items = await placeAll(root.items, root, 1);
  totalsOf(items);
  return { root, items };
}
