import { mat4 } from 'gl-matrix';
import { Picture } from '../../../gpu/picture.js';
import { getOrAdd } from '../../../support/collections.js';
import type { Model, ModelPrimitive, ModelSkin } from '../model.js';
import { writeRows, type Pose } from './pose.js';

const WIDTH = 1024;

const joint = mat4.create();
const inverseBinds = new WeakMap<ModelSkin, mat4[]>();

/** A joint's skinning matrix: its model-space matrix times its inverse bind matrix. Valid until the next call. */
export function jointMatrix(skin: ModelSkin, index: number, { matrices }: Pose): mat4 {
  const binds = getOrAdd(inverseBinds, skin, () =>
    skin.joints.map((_, i) => skin.inverseBindMatrices.subarray(16 * i, 16 * i + 16)),
  );
  return mat4.multiply(joint, matrices[skin.joints[index]], binds[index]);
}

export function floatPicture(texels: Float32Array, width: number): Picture {
  const picture = new Picture([texels], width, texels.length / 4 / width);
  picture.format = 'float32';
  return picture;
}

/**
 * The joint matrices and morph weights of every instance of one model, as the texture that `glsl/deformation.ts`
 * reads. Instances at rest share block 0. One that moves, or has deformed points to give a size to, has its own.
 */
export class PoseTable {
  readonly picture = floatPicture(new Float32Array(), WIDTH);
  /** In texels from the start of a block: where each skin's joints are, and each posed node's poses. */
  readonly #skins = new Map<ModelSkin, number>();
  readonly #nodes = new Map<number, Map<ModelPrimitive | undefined, number>>();
  readonly #blockSize: number;
  readonly #free: number[] = [];
  #used = 0;

  constructor(
    private readonly model: Model,
    rest: Pose,
  ) {
    let size = 0;
    const take = (texels: number): number => (size += texels) - texels;
    model.nodes.forEach(({ mesh, skin, weights = [] }, index) => {
      if (!mesh || !(skin ?? weights.length)) return;
      if (skin) getOrAdd(this.#skins, skin, () => take(3 * skin.joints.length));
      // A pose entry holds a point size, so each primitive of points needs its own. The other primitives share one.
      const users = [undefined, ...mesh.primitives.filter(({ mode }) => mode === 'points')];
      this.#nodes.set(index, new Map(users.map((user) => [user, take(1 + Math.ceil(weights.length / 4))])));
    });
    this.#blockSize = size;
    this.write(this.allocate(), rest);
  }

  placeOf(block: number, node: number, primitive: ModelPrimitive): number {
    const places = this.#nodes.get(node)!;
    return block * this.#blockSize + (places.get(primitive) ?? places.get(undefined)!);
  }

  allocate(): number {
    const block = this.#free.pop() ?? this.#used++;
    const { picture } = this;
    const rows = Math.ceil((this.#used * this.#blockSize) / WIDTH);
    if (rows > picture.height) {
      picture.height = Math.max(rows, Math.floor(1.5 * picture.height));
      const grown = new Float32Array(4 * WIDTH * picture.height);
      grown.set(picture.faces[0] as Float32Array);
      picture.faces = [grown];
    }
    return block;
  }

  release(block: number): void {
    this.#free.push(block);
  }

  setPointSize(place: number, size: number): void {
    (this.picture.faces[0] as Float32Array)[4 * place + 1] = size;
    this.picture.version++;
  }

  write(block: number, pose: Pose): void {
    const floats = this.picture.faces[0] as Float32Array;
    const start = block * this.#blockSize;
    for (const [skin, place] of this.#skins)
      for (let i = 0; i < skin.joints.length; i++)
        writeRows(floats, 4 * (start + place + 3 * i), jointMatrix(skin, i, pose));
    for (const [index, places] of this.#nodes) {
      const { skin, weights } = this.model.nodes[index];
      for (const place of places.values()) {
        const at = 4 * (start + place);
        floats[at] = skin ? place - this.#skins.get(skin)! : 0;
        for (let i = 0, first = pose.weightsAt(index); i < (weights?.length ?? 0); i++)
          floats[at + 4 + i] = pose.values[first + i];
      }
    }
    this.picture.version++;
  }
}
