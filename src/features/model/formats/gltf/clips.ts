import { mat4, quat } from 'gl-matrix';
import type { ModelChannel, ModelClip, ModelNode } from '../../model.js';
import type { Accessors, ElementType } from './accessors.js';
import { distinctNames, type Entry } from './entry.js';

const ELEMENT_TYPES = new Map<string, ElementType>([
  ['translation', 'VEC3'],
  ['rotation', 'VEC4'],
  ['scale', 'VEC3'],
  ['weights', 'SCALAR'],
]);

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

/** The file's animations, less the channels of nodes that the model leaves out. */
export async function readClips(
  nodes: ModelNode[],
  placeOf: Map<Entry | undefined, number>,
  accessors: Accessors,
): Promise<ModelClip[]> {
  const { root } = accessors.file;
  const ordered = new Set<Float32Array>();
  const clips: ModelClip[] = [];
  const names = distinctNames(root.children('animations'));
  for (const animation of root.children('animations')) {
    const channels: ModelChannel[] = [];
    let duration = 0;
    for (const channel of animation.children('channels')) {
      const target = channel.child('target');
      const place = placeOf.get(target.optionalItem('node', root.children('nodes')));
      const path = target.text('path') as ModelChannel['path'];
      const shape = ELEMENT_TYPES.get(path);
      if (place === undefined || !shape) continue;
      const node = nodes[place];
      const size = node[path]?.length;
      if (!size) continue;

      const sampler = channel.item('sampler', animation.children('samplers'));
      const interpolation = sampler.oneOf('interpolation', ['LINEAR', 'STEP', 'CUBICSPLINE'], 'LINEAR');
      const times = await accessors.floats(sampler, 'input', 'SCALAR');
      const values = await accessors.floats(sampler, 'output', shape);
      if (!times.length) continue;
      if (!ordered.has(times) && times.some((time, i) => time < times[i - 1]))
        throw sampler.fault('has times that go backwards');
      ordered.add(times);
      const needed = times.length * size * (interpolation === 'CUBICSPLINE' ? 3 : 1);
      if (values.length !== needed)
        throw sampler.fault(`has ${values.length} numbers, but its ${times.length} times need ${needed}`);
      if (node.matrix && path !== 'weights') splitMatrix(node);
      duration = Math.max(duration, times.at(-1)!);
      channels.push({ node: place, path, interpolation, times, values });
    }
    clips.push({ name: names[clips.length], duration, channels });
  }
  return clips;
}
