import { DRAW_MODES, type Stream } from '../../../../gpu/vertex-stream.js';
import { Chunk } from '../../../../kernel/chunk.js';
import { getOrAdd } from '../../../../support/collections.js';
import { Data } from '../../../../values/data.js';
import { VERTEX_RULES } from '../../../geometry/index.js';
import type { ModelPrimitive } from '../../model.js';
import type { Accessors, ElementType } from './accessors.js';
import { unpacker } from './compression.js';
import type { Entry } from './entry.js';
import { inBackground, type GltfFile } from './file.js';
import type { Flaw } from './mending.js';

const loadDraco = unpacker(
  'Draco compression',
  () => import('./draco-meshes.js'),
  () => import('built:draco-worker'),
);

/** A primitive's Draco extension, unless an uncompressed fallback makes the decoder needless. */
function dracoOf(primitive: Entry, file: GltfFile): Entry | undefined {
  const packing = primitive.extension('KHR_draco_mesh_compression');
  const hasPlainData = (): boolean =>
    file.follow(primitive.child('attributes'), 'POSITION', 'accessors').has('bufferView') &&
    !file.root.list('extensionsRequired').includes('KHR_draco_mesh_compression');
  return packing && !hasPlainData() ? packing : undefined;
}

const MENDING = new Chunk('mending models', () => import('./mending.js'));

/** In 16-bit indices, WebGL 2 reads this value as primitive restart. */
const LARGEST_16_BIT = 0xffff;

export type Vertices = Omit<ModelPrimitive, 'material' | 'variants'>;

/** For each stream to read: its name, its glTF attribute, and the element types allowed. */
function wantedAttributes(
  attributes: Entry,
  uvSets: readonly number[],
): [string, string, ...ElementType[]][] {
  const wanted: [string, string, ...ElementType[]][] = [
    ['position', 'POSITION', 'VEC3'],
    ['normal', 'NORMAL', 'VEC3'],
    ['tangent', 'TANGENT', 'VEC4'],
    ['color', 'COLOR_0', 'VEC3', 'VEC4'],
  ];
  ['', '1'].forEach((suffix, set) => {
    wanted.push([`uv${suffix}`, `TEXCOORD_${uvSets[set]}`, 'VEC2']);
    if ([0, set].every((needed) => attributes.has(`JOINTS_${needed}`) && attributes.has(`WEIGHTS_${needed}`)))
      wanted.push(
        [`joints${suffix}`, `JOINTS_${set}`, 'VEC4'],
        [`weights${suffix}`, `WEIGHTS_${set}`, 'VEC4'],
      );
  });
  return wanted.filter(([, key]) => attributes.has(key));
}

/** Reads and checks the vertex data of primitives. */
export class VertexReader {
  /** For each primitive's streams, how many joints its skin must have. */
  readonly jointsNeeded = new Map<readonly Stream[], number>();
  readonly #unpacked = new Map<string, Promise<Map<string, Stream>>>();

  constructor(readonly accessors: Accessors) {}

  /** Starts to decode a primitive's Draco data, if it has any. Primitives that differ only in material share it. */
  unpack(primitive: Entry, uvSets: readonly number[]): Promise<Map<string, Stream>> | undefined {
    const { file } = this.accessors;
    const attributes = primitive.child('attributes');
    const packing = attributes.has('POSITION') ? dracoOf(primitive, file) : undefined;
    if (!packing) return undefined;
    const wanted = wantedAttributes(attributes, uvSets).map(([, ...attribute]) => attribute);
    const ids = packing.child('attributes');
    const sources = wanted.map(([key]) => [key, attributes.whole(key), ids.whole(key, -1)]);
    return getOrAdd(this.#unpacked, `${packing.whole('bufferView')} ${sources.join()}`, () =>
      inBackground(loadDraco().then(({ decodeDraco }) => decodeDraco(packing, attributes, wanted, file))),
    );
  }

  /** `uvSets` are the two sets to read. Gives nothing where there is nothing to draw. */
  async read(primitive: Entry, uvSets: readonly number[]): Promise<Vertices | undefined> {
    const { accessors } = this;
    const attributes = primitive.child('attributes');
    if (!attributes.has('POSITION')) return undefined;
    await accessors.file.reading.pause();
    const unpacked = await this.unpack(primitive, uvSets);
    // Draco gives a list of triangles, even for a strip.
    const mode = unpacked ? 'triangles' : DRAW_MODES[primitive.oneOf('mode', [...DRAW_MODES.keys()], 4)];
    const streams: Stream[] = [];
    const flaws: Flaw[] = [];
    let jointsNeeded = 0;
    for (const [name, key, ...elementTypes] of wantedAttributes(attributes, uvSets)) {
      const stream = unpacked?.get(key) ?? (await accessors.stream(attributes, key, ...elementTypes));
      const isDirection = name === 'normal' || name === 'tangent';
      if (!(await (isDirection ? accessors.hasDirections(stream) : accessors.isFinite(stream)))) {
        const problem = attributes.fault(`has NaN or infinity in its ${key}`);
        if (!isDirection && !/^(uv|color)/.test(name)) throw problem;
        flaws.push([name, stream, problem]);
      }
      const { type, count } = stream;
      if (streams.length && count !== streams[0].count)
        throw attributes.fault(`has ${count} values of ${key} for ${streams[0].count} vertices`);
      const isJoints = name.startsWith('joints');
      if (isJoints && type[0] === 'i') throw attributes.fault(`has signed numbers as ${key}`);
      if (isJoints) jointsNeeded = Math.max(jointsNeeded, (await accessors.largest(stream)) + 1);
      const isFraction = /^(color|weights)/.test(name) && type !== 'f32';
      streams.push({ ...stream, name, normalized: !isJoints && (isFraction || stream.normalized) });
    }

    const vertexCount = streams[0].count;
    const order =
      unpacked?.get('indices') ??
      (primitive.has('indices') ? await accessors.stream(primitive, 'indices', 'SCALAR') : undefined);
    const written = order?.count ?? vertexCount;
    // WebGL leaves out an unfinished triangle or line, and so do other viewers.
    const [multiple, fewest] = VERTEX_RULES[mode];
    const drawn = written - (written % multiple);
    if (drawn < fewest) return undefined;
    let indices = order && (await this.#indices(primitive, order, vertexCount));
    if (drawn < written) {
      accessors.file.reserve(4 * drawn);
      indices = new Data(indices?.array.subarray(0, drawn) ?? new Uint32Array(drawn).map((_, i) => i));
    }
    const vertices: Vertices = {
      mode,
      streams,
      indices,
      vertexCount,
      targets: await this.#targets(primitive, vertexCount),
    };
    for (const flaw of flaws) vertices.streams = (await MENDING.load()).mend(vertices, flaw, accessors.file);
    this.jointsNeeded.set(vertices.streams, jointsNeeded);
    return vertices;
  }

  async #indices(primitive: Entry, order: Stream, vertexCount: number): Promise<Data> {
    const { data, type, count } = order;
    if (type[0] !== 'u' || data.array.length !== count)
      throw primitive.fault('has indices that are not a plain list of unsigned integers');
    const largest = await this.accessors.largest(order);
    if (largest >= vertexCount)
      throw primitive.fault(`has the index ${largest}, but only ${vertexCount} vertices`);
    if (type === 'u8') return data.derive('u16', (array) => new Uint16Array(array));
    if (type === 'u16' && largest === LARGEST_16_BIT)
      return data.derive('u32', (array) => new Uint32Array(array));
    return data;
  }

  async #targets(primitive: Entry, vertexCount: number): Promise<Vertices['targets']> {
    const targets = [];
    for (const entry of primitive.children('targets')) {
      const target: Record<string, Float32Array> = {};
      for (const key of ['POSITION', 'NORMAL', 'TANGENT'].filter((key) => entry.has(key))) {
        const { length } = (target[key.toLowerCase()] = await this.accessors.floats(entry, key, 'VEC3'));
        if (length !== 3 * vertexCount)
          throw entry.fault(`has ${length / 3} values of ${key} for ${vertexCount} vertices`);
      }
      targets.push(target);
    }
    return targets.length ? targets : undefined;
  }
}
