import { checkLimit, LIMITS } from '../../../../diagnostics/limits.js';
import { getOrAdd } from '../../../../support/collections.js';
import { AT_ORIGIN, type ModelMesh, type ModelNode } from '../../model.js';
import { modelOfNodes } from '../plain/submeshes.js';
import { invalidModel, type Reader } from '../reading.js';
import { readBuild, type Assembly, type Placed } from './assemblies.js';
import { Materials } from './materials.js';
import { Package } from './package.js';
import { PrimitiveMaker, type Stretch } from './primitives.js';
import { readSlicerSettings, type ObjectSettings, type Settings, type Volume } from './slicer-settings.js';

/** Each part has its own unit. The result takes lengths in the object's unit to lengths in the parent node's. */
function withUnits(
  matrix: readonly number[],
  outerUnit: number,
  innerUnit: number,
  parentUnit: number,
): number[] {
  return matrix.map((value, at) =>
    at % 4 === 3 ? value : (value * (at < 12 ? innerUnit : outerUnit)) / parentUnit,
  );
}

/** A mesh that two volumes share has one id, so a component's own place in the list comes first. */
function volumeOf({ volumes }: ObjectSettings, index: number, objectId: number): Volume | undefined {
  return volumes[index]?.objectId === objectId
    ? volumes[index]
    : volumes.find((volume) => volume.objectId === objectId);
}

/** The volumes that are ranges of a mesh's triangles, if they follow each other and cover it. */
function rangesOf(settings: ObjectSettings | undefined, triangleCount: number): Volume[] | undefined {
  const volumes = settings?.volumes ?? [];
  const end = volumes.reduce(
    (next, { firstTriangle, lastTriangle }) =>
      firstTriangle === next && lastTriangle >= next ? lastTriangle + 1 : NaN,
    0,
  );
  return end === triangleCount ? volumes : undefined;
}

/** Reads 3MF. Each build item, component and volume becomes a node, and lengths become metres. */
export const read: Reader = async (bytes, reading) => {
  const file = await Package.open(bytes, reading);
  const { root, items } = await readBuild(file);
  const slicer = await readSlicerSettings(file);
  const maker = new PrimitiveMaker(new Materials(file), slicer.filaments, reading);
  const meshes = new Map<Assembly, Map<string, Promise<ModelMesh>>>();
  const nodes: ModelNode[] = [];

  function addNode(node: Partial<ModelNode> & { name: string }): number {
    checkLimit('objects in one model', nodes.length + 1, LIMITS.modelMeshes);
    return nodes.push({ ...AT_ORIGIN, ...node }) - 1;
  }

  const meshOf = (assembly: Assembly, stretch: Stretch): Promise<ModelMesh> =>
    getOrAdd(
      getOrAdd(meshes, assembly, () => new Map()),
      Object.values(stretch).join(),
      async () => ({
        name: assembly.object.name,
        primitives: await maker.primitivesOf(assembly.part, assembly.object, stretch),
      }),
    );

  async function place(
    { assembly, matrix }: Placed,
    parent: number,
    outerUnit: number,
    given: Settings,
  ): Promise<void> {
    await reading.pause();
    const { part, object, children } = assembly;
    const own = part === root ? slicer.objects.get(object.id) : undefined;
    // A slicer's word on a volume holds over the type of its object, which volumes of both kinds may share.
    if (given.isHelper ?? (object.mesh && !object.isSolid)) return;
    const filament = given.filament ?? own?.filament ?? 0;
    const end = object.mesh?.triangleCount ?? 0;
    const ranges = end ? rangesOf(own, end) : undefined;
    const node = addNode({
      name: given.name || own?.name || object.name,
      parent,
      matrix: withUnits(matrix, outerUnit, part.metresPerUnit, parent < 0 ? 1 : outerUnit),
      mesh: end && !ranges ? await meshOf(assembly, { start: 0, end, filament }) : undefined,
    });
    for (const volume of ranges ?? []) {
      if (volume.isHelper) continue;
      const stretch = {
        start: volume.firstTriangle,
        end: volume.lastTriangle + 1,
        filament: volume.filament ?? filament,
      };
      addNode({ name: volume.name ?? '', parent: node, mesh: await meshOf(assembly, stretch) });
    }
    for (const [index, child] of children.entries()) {
      const volume = own && volumeOf(own, index, child.assembly.object.id);
      await place(child, node, part.metresPerUnit, {
        ...volume,
        filament: volume?.filament ?? (filament || undefined),
      });
    }
  }

  for (const item of items) await place(item, -1, root.metresPerUnit, {});
  if (!items.length && file.hasGcode)
    throw invalidModel('it holds sliced G-code and no shapes. Save the project as 3MF');
  return { ...modelOfNodes(nodes), up: 'z' };
};
