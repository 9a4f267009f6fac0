import { mat4, quat } from 'gl-matrix';
import { Chunk } from '../../../../kernel/chunk.js';
import type { Model, ModelChannel, ModelClip, ModelNode } from '../../model.js';
import { PROPERTIES } from '../../skinning/properties-chunk.js';
import type { Accessors } from './accessors.js';
import { nodeTarget, type ChannelTarget } from './channel-target.js';
import { distinctNames, type Entry } from './entry.js';
import type { Materials } from './materials.js';

const POINTERS = new Chunk('glTF animation pointers', () => import('./pointers.js'), [PROPERTIES]);

const CHANNEL_BYTES = 64;

/** Decomposes a node's matrix. glTF forbids one on an animated node, but converters write it and viewers play it. */
function splitMatrix(node: ModelNode): void {
  const matrix = Array.from(node.matrix!);
  const columns = [0, 4, 8].map((start) => Math.hypot(...matrix.slice(start, start + 3)));
  if (mat4.determinant(matrix) < 0) columns[0] *= -1;
  const turn = [0, 1, 2, 4, 5, 6, 8, 9, 10].map((i) => matrix[i] / (columns[i >> 2] || 1));
  const [x, y, z, w] = quat.normalize([], quat.fromMat3([], turn));
  node.translation = [matrix[12], matrix[13], matrix[14]];
  node.rotation = [x, y, z, w];
  node.scale = [columns[0], columns[1], columns[2]];
  delete node.matrix;
}

const isPointer = (channel: Entry): boolean => channel.child('target').text('path') === 'pointer';

const pointerChannels = (root: Entry): Entry[] =>
  root.children('animations').flatMap((animation) => animation.children('channels').filter(isPointer));

/** The indices of the nodes whose visibility a clip drives. */
export async function blinkingNodes(root: Entry): Promise<Set<number> | undefined> {
  const channels = pointerChannels(root);
  return channels.length ? (await POINTERS.load()).blinkingNodes(channels) : undefined;
}

/** The file's animations, less the channels of nodes that the model leaves out. */
export async function readClips(
  nodes: ModelNode[],
  placeOf: Map<Entry | undefined, number>,
  accessors: Accessors,
  materials: Materials,
): Promise<Pick<Model, 'clips' | 'properties'>> {
  const { root, reading } = accessors.file;
  const pointers = pointerChannels(root).length
    ? new (await POINTERS.load()).Pointers(root, nodes, placeOf, materials)
    : undefined;
  const ordered = new Set<Float32Array>();

  async function read(animation: Entry, channel: Entry, targets: ChannelTarget[]): Promise<ModelChannel[]> {
    if (!targets.length) return [];
    const [{ shape, size, isSwitch }] = targets;
    const sampler = channel.item('sampler', animation.children('samplers'));
    const interpolation = sampler.oneOf('interpolation', ['LINEAR', 'STEP', 'CUBICSPLINE'], 'LINEAR');
    const times = await accessors.floats(sampler, 'input', 'SCALAR');
    let values = await accessors.floats(sampler, 'output', shape);
    if (!times.length) return [];
    if (!ordered.has(times) && times.some((time, i) => time < times[i - 1]))
      throw sampler.fault('has times that go backwards');
    ordered.add(times);
    const needed = times.length * size * (interpolation === 'CUBICSPLINE' ? 3 : 1);
    if (values.length !== needed)
      throw sampler.fault(`has ${values.length} numbers, but its ${times.length} times need ${needed}`);
    if (isSwitch) {
      accessors.file.reserve(values.byteLength);
      values = values.map((value) => Number(!!value));
    }
    // A pointer to a mesh's weights becomes a channel for every node that has the mesh.
    accessors.file.reserve(CHANNEL_BYTES * (targets.length - 1));
    return targets.map(({ node, path, at }) => {
      if (path !== 'weights' && path !== 'property' && nodes[node].matrix) splitMatrix(nodes[node]);
      return { node, path, at, interpolation, times, values };
    });
  }

  const clips: ModelClip[] = [];
  const names = distinctNames(root.children('animations'));
  for (const animation of root.children('animations')) {
    const channels: ModelChannel[] = [];
    for (const channel of animation.children('channels')) {
      const target = channel.child('target');
      const place = placeOf.get(target.optionalItem('node', root.children('nodes')));
      const own = await (isPointer(channel)
        ? pointers!.follow(channel, (targets) => read(animation, channel, targets))
        : read(animation, channel, nodeTarget(nodes, place, target.text('path'))));
      for (const each of own) channels.push(each);
    }
    const duration = channels.reduce((most, { times }) => Math.max(most, times.at(-1)!), 0);
    clips.push({ name: names[clips.length], duration, channels });
  }
  if (pointers?.problem) reading.report(pointers.problem);
  return { clips, properties: pointers?.properties };
}
