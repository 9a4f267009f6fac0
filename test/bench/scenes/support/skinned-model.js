// A GLB file of a tentacle, one unit tall around the origin, whose joints all sway in each of two clips.

const JOINTS = 24;
const [RINGS, SIDES] = [JOINTS + 1, 8];
const KEYS = 31;
const SECONDS = 2;

export const SKINNED_MODEL_URL = '/tentacle.glb';

const range = (length) => Array.from({ length }, (_, index) => index);
const heightOf = (joint) => joint / JOINTS - 0.5;

/** Collects arrays, and describes each as an accessor with a buffer view of its own. */
class Arrays {
  accessors = [];
  bufferViews = [];
  #parts = [];
  #length = 0;

  add(Type, type, rows, more) {
    const bytes = Buffer.from(Type.from(rows.flat()).buffer);
    const bufferView =
      this.bufferViews.push({ buffer: 0, byteOffset: this.#length, byteLength: bytes.length }) - 1;
    this.#parts.push(padded(bytes, 0));
    this.#length += this.#parts.at(-1).length;
    const componentType = Type === Float32Array ? 5126 : 5123;
    return this.accessors.push({ bufferView, componentType, type, count: rows.length, ...more }) - 1;
  }

  get bytes() {
    return Buffer.concat(this.#parts);
  }
}

const padded = (bytes, fill) => Buffer.concat([bytes, Buffer.alloc(-bytes.length & 3, fill)]);

function tube(arrays, morphTargets) {
  const vertices = range(RINGS).flatMap((ring) =>
    range(SIDES).map((side) => ({ ring, angle: (2 * Math.PI * side) / SIDES })),
  );
  const each = (Type, type, pick, more) => arrays.add(Type, type, vertices.map(pick), more);
  const RADIUS = 0.125;
  const place = ({ ring, angle }) => {
    const radius = RADIUS * Math.sin((Math.PI * ring) / JOINTS);
    return [radius * Math.sin(angle), heightOf(ring), radius * Math.cos(angle)];
  };
  const indices = range(SIDES * JOINTS).flatMap((here) => {
    const next = here - (here % SIDES) + ((here + 1) % SIDES);
    return [here, next, next + SIDES, here, next + SIDES, here + SIDES];
  });
  // Each morph target swells a stretch of its own.
  const bulge = (target) => ({
    POSITION: each(
      Float32Array,
      'VEC3',
      (vertex) =>
        place(vertex).map((part, axis) => (axis !== 1 && vertex.ring % morphTargets === target ? part : 0)),
      { min: [-RADIUS, 0, -RADIUS], max: [RADIUS, 0, RADIUS] },
    ),
  });
  return {
    material: 0,
    ...(morphTargets && { targets: range(morphTargets).map(bulge) }),
    indices: arrays.add(Uint16Array, 'SCALAR', indices),
    attributes: {
      POSITION: each(Float32Array, 'VEC3', place, {
        min: [-RADIUS, -0.5, -RADIUS],
        max: [RADIUS, 0.5, RADIUS],
      }),
      NORMAL: each(Float32Array, 'VEC3', ({ angle }) => [Math.sin(angle), 0, Math.cos(angle)]),
      JOINTS_0: each(Uint16Array, 'VEC4', ({ ring }) => {
        const lower = Math.min(Math.max(ring - 1, 0), JOINTS - 2);
        return [lower, lower + 1, 0, 0];
      }),
      WEIGHTS_0: each(Float32Array, 'VEC4', () => [0.5, 0.5, 0, 0]),
    },
  };
}

function sway(arrays, name, reach) {
  const shares = range(KEYS).map((key) => key / (KEYS - 1));
  const input = arrays.add(
    Float32Array,
    'SCALAR',
    shares.map((share) => share * SECONDS),
    { min: [0], max: [SECONDS] },
  );
  const turnsOf = (joint) =>
    shares.map((share) => {
      const half = reach * Math.sin(2 * Math.PI * share + joint / 3);
      return [0, 0, Math.sin(half), Math.cos(half)];
    });
  return {
    name,
    samplers: range(JOINTS).map((joint) => ({
      input,
      output: arrays.add(Float32Array, 'VEC4', turnsOf(joint)),
    })),
    channels: range(JOINTS).map((joint) => ({ sampler: joint, target: { node: joint, path: 'rotation' } })),
  };
}

function chunk(type, bytes) {
  return Buffer.concat([Buffer.from(Uint32Array.of(bytes.length).buffer), Buffer.from(type), bytes]);
}

export function skinnedModel({ morphTargets } = {}) {
  const arrays = new Arrays();
  const joints = range(JOINTS).map((joint) => ({
    // three binds a clip to a copy of a model by these names.
    name: `joint${joint}`,
    translation: [0, joint ? 1 / JOINTS : heightOf(0), 0],
    children: joint < JOINTS - 1 ? [joint + 1] : undefined,
  }));
  const unbind = (joint) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -heightOf(joint), 0, 1];
  const json = {
    asset: { version: '2.0' },
    scene: 0,
    scenes: [{ nodes: [0, JOINTS] }],
    nodes: [...joints, { name: 'skin', mesh: 0, skin: 0 }],
    meshes: [{ primitives: [tube(arrays, morphTargets)] }],
    materials: [{ pbrMetallicRoughness: { baseColorFactor: [0.8, 0.3, 0.2, 1], metallicFactor: 0 } }],
    skins: [
      {
        joints: range(JOINTS),
        inverseBindMatrices: arrays.add(Float32Array, 'MAT4', range(JOINTS).map(unbind)),
      },
    ],
    animations: [sway(arrays, 'sway', 0.05), sway(arrays, 'lash', -0.1)],
    accessors: arrays.accessors,
    bufferViews: arrays.bufferViews,
    buffers: [{ byteLength: arrays.bytes.length }],
  };
  const chunks = Buffer.concat([
    chunk('JSON', padded(Buffer.from(JSON.stringify(json)), ' ')),
    chunk('BIN\0', arrays.bytes),
  ]);
  return Buffer.concat([
    Buffer.from('glTF'),
    Buffer.from(Uint32Array.of(2, 12 + chunks.length).buffer),
    chunks,
  ]);
}
