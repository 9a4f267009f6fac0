import { mat4 } from 'gl-matrix';
import { asDiagnostic } from '../../../../diagnostics/diagnostic.js';
import { Chunk } from '../../../../kernel/chunk.js';
import type { Vector3 } from '../../../../values/parsers.js';
import {
  AT_ORIGIN,
  type ModelCamera,
  type ModelLight,
  type ModelMesh,
  type ModelNode,
  type ModelPrimitive,
  type ModelSkin,
} from '../../model.js';
import { FORMATS } from '../format.js';
import type { Accessors } from './accessors.js';
import type { Entry } from './entry.js';
import type { Place } from './hierarchy.js';
import type { Materials, PrimitiveTraits } from './materials.js';
import { MOVING } from './moving-chunk.js';
import { VertexReader } from './vertices.js';

const INSTANCES = new Chunk('instanced glTF', () => import('./instances.js'));
const ADDED = new Chunk('added glTF', () => import('./added-primitives.js'));

const IDENTITY = [...mat4.create()];

/** A mesh, with what the nodes that use it need to know. */
interface MeshFacts {
  mesh: ModelMesh;
  weights: number[];
  jointsNeeded: number;
}

/** For what is only listed, and whose faults must not keep the model from showing. */
function leniently<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch (caught) {
    asDiagnostic(caught);
    return undefined;
  }
}

function readLight(light: Entry): ModelLight {
  const spot = light.child('spot');
  const range = light.distance('range');
  return {
    type: light.oneOf('type', ['directional', 'point', 'spot']),
    color: light.numbers<Vector3>('color', [1, 1, 1]),
    intensity: light.number('intensity', 1),
    range: isFinite(range) ? range : 0,
    innerConeAngle: spot.number('innerConeAngle', 0),
    outerConeAngle: spot.number('outerConeAngle', Math.PI / 4),
  };
}

function readCamera(entry: Entry): ModelCamera {
  const type = entry.has('orthographic') && !entry.has('perspective') ? 'orthographic' : 'perspective';
  const camera: ModelCamera = { name: entry.name, type };
  for (const key of ['yfov', 'aspectRatio', 'xmag', 'ymag', 'znear', 'zfar'] as const)
    camera[key] = leniently(() => entry.child(type).number(key));
  return camera;
}

async function readMesh(mesh: Entry, surfaces: PrimitiveTraits[], reader: VertexReader): Promise<MeshFacts> {
  const primitives: ModelPrimitive[] = [];
  let targetCount = 0;
  let jointsNeeded = 0;
  for (const [i, primitive] of mesh.children('primitives').entries()) {
    const { uvSets, ...traits } = surfaces[i];
    const added = FORMATS.ask((format) => primitive.extension(format.gltfExtension!) && format);
    if (added) primitives.push(await (await ADDED.load()).readAdded(added, primitive, reader.accessors));
    const vertices = !added && (await reader.read(primitive, uvSets));
    if (!vertices) continue;
    const targets = vertices.targets?.length;
    if (targets && targets !== (targetCount ||= targets))
      throw primitive.fault(`has ${targets} morph targets, where others of its mesh have ${targetCount}`);
    jointsNeeded = Math.max(jointsNeeded, reader.jointsNeeded.get(vertices.streams)!);
    primitives.push({ ...vertices, ...traits });
  }
  const zeros = new Array<number>(targetCount).fill(0);
  const weights = targetCount ? mesh.numbers('weights', zeros) : zeros;
  return {
    mesh: {
      name: mesh.name,
      primitives,
      targetNames: leniently(() => mesh.child('extras').list('targetNames')),
    },
    weights,
    jointsNeeded,
  };
}

/** The model's nodes, with their meshes, skins and lights. */
export async function readNodes(
  places: Place[],
  placeOf: Map<Entry, number>,
  accessors: Accessors,
  materials: Materials,
): Promise<ModelNode[]> {
  const { root, reading } = accessors.file;
  const meshOf = ({ node, isShown }: Place): Entry | undefined =>
    isShown ? node.optionalItem('mesh', root.children('meshes')) : undefined;

  // Images and compressed meshes are all requested first, so that they decode in parallel.
  const reader = new VertexReader(accessors);
  const surfaces = new Map<Entry, PrimitiveTraits[]>();
  for (const mesh of new Set(places.flatMap((place) => meshOf(place) ?? []))) {
    await reading.pause();
    surfaces.set(
      mesh,
      mesh.children('primitives').map((primitive) => {
        const traits = materials.traitsOf(primitive);
        void reader.unpack(primitive, traits.uvSets);
        return traits;
      }),
    );
  }
  const meshes = new Map<Entry | undefined, MeshFacts>();
  for (const [mesh, ofPrimitives] of surfaces) meshes.set(mesh, await readMesh(mesh, ofPrimitives, reader));

  const lights = root.extension('KHR_lights_punctual')?.children('lights') ?? [];
  const skins = new Map<Entry, ModelSkin>();
  const nodes: ModelNode[] = [];
  for (const place of places) {
    await reading.pause();
    const { node: entry, parent, isShown } = place;
    const node: ModelNode = {
      name: entry.name,
      parent,
      translation: entry.numbers('translation', AT_ORIGIN.translation),
      rotation: entry.numbers('rotation', AT_ORIGIN.rotation),
      scale: entry.numbers('scale', AT_ORIGIN.scale),
    };
    nodes.push(node);
    if (entry.has('matrix')) node.matrix = entry.numbers('matrix', IDENTITY);
    const light = isShown && entry.extension('KHR_lights_punctual')?.item('light', lights);
    if (light) node.light = readLight(light);
    // So that a <gl-part> can name the light.
    if (light && !entry.has('mesh')) node.name ||= light.name;
    const camera = leniently(() => entry.optionalItem('camera', root.children('cameras')));
    if (camera) node.camera = readCamera(camera);

    const facts = meshes.get(meshOf(place));
    if (!facts?.mesh.primitives.length) continue;
    node.mesh = facts.mesh;
    if (facts.weights.length) node.weights = entry.numbers('weights', facts.weights);
    const instancing = entry.extension('EXT_mesh_gpu_instancing');
    if (instancing)
      node.instances = await (
        await INSTANCES.load()
      ).readInstances(instancing.child('attributes'), accessors);
    const skin = facts.jointsNeeded && entry.optionalItem('skin', root.children('skins'));
    if (!skin) continue;
    const { readSkin } = await MOVING.load();
    skins.set(skin, (node.skin = skins.get(skin) ?? (await readSkin(skin, accessors, placeOf))));
    const { length } = node.skin.joints;
    if (facts.jointsNeeded > length)
      throw entry.fault(`has a mesh that uses joint ${facts.jointsNeeded - 1}, but a skin of only ${length}`);
  }
  return nodes;
}
