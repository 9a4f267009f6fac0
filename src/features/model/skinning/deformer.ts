import { mat4 } from 'gl-matrix';
import { checkPixels } from '../../../diagnostics/pixel-limit.js';
import type { Deformation } from '../../../glsl/program-types.js';
import type { Picture } from '../../../gpu/picture.js';
import { boundPoints, readFloats, type Bounds } from '../../geometry/index.js';
import type { Sampled } from '../../material/index.js';
import { sampled } from '../../pbr/index.js';
import type { ModelPrimitive, ModelSkin } from '../model.js';
import {
  deformationCode,
  MORPH_SAMPLER,
  POSE_SAMPLER,
  type DeformationLayout,
  type PosedStream,
} from './glsl/deformation.js';
import { floatPicture, jointMatrix, type PoseTable } from './pose-table.js';
import type { Pose } from './pose.js';

const IDENTITY = mat4.create();
const CORNERS = 8;

/** One primitive's skin and morph targets. The GPU applies them to draw; this class does so for bounds and picking. */
export class Deformer {
  readonly layout: DeformationLayout;
  /** By sampler name. */
  readonly textures = new Map<string, Sampled>();
  readonly #sets: { joints: Float32Array; weights: Float32Array }[] = [];
  /** The joint that the first vertex follows, and the determinant of its inverse bind matrix. */
  #leader?: { node: number; determinant: number };
  #boxes?: Map<number, Float32Array>;
  #hull?: Float32Array;
  /** For each morph target, its largest displacement along any axis. */
  readonly #shifts: number[] = [];

  constructor(
    private readonly primitive: ModelPrimitive,
    private readonly skin: ModelSkin | undefined,
    private readonly node: number,
    poses: PoseTable,
  ) {
    const { targets = [], streams, mode } = primitive;
    const has = (name: string): boolean => streams.some((stream) => stream.name === name);
    for (const set of skin ? ['', '1'] : [])
      if (has(`joints${set}`) && has(`weights${set}`))
        this.#sets.push({ joints: this.#read(`joints${set}`), weights: this.#read(`weights${set}`) });
    const morphed = (['position', 'normal', 'tangent'] as const).filter(
      (name) => has(name) && targets.some((target) => target[name]),
    );
    this.layout = {
      jointSets: this.#sets.length,
      targets: targets.length,
      morphed,
      hasNormals: has('normal'),
      hasTangents: has('tangent'),
      isPoints: mode === 'points',
    };
    this.textures.set(POSE_SAMPLER, sampled(poses.picture, 'nearest'));
    if (morphed.length) this.textures.set(MORPH_SAMPLER, sampled(this.#packMorphs(morphed), 'nearest'));
  }

  /** An author's shader may read normals that the file lacks. Those are generated, and must be deformed too. */
  deformationFor(isAuthors: boolean): Deformation {
    const hasNormals = this.layout.hasNormals || (isAuthors && this.primitive.mode.startsWith('triangle'));
    return deformationCode({ ...this.layout, hasNormals });
  }

  /** Negative where the skin mirrors the mesh, and so reverses its winding. */
  determinantIn({ matrices }: Pose): number {
    if (!this.#leader)
      this.#forEachJoint(0, (_, joint) => {
        const { joints, inverseBindMatrices } = this.skin!;
        const determinant = mat4.determinant(inverseBindMatrices.subarray(16 * joint, 16 * joint + 16));
        this.#leader ??= { node: joints[joint], determinant };
      });
    return mat4.determinant(matrices[this.#leader!.node]) * this.#leader!.determinant;
  }

  /** The posed x y z of each vertex. Normals follow the winding, as a cross product of edges does. */
  deform(name: 'position' | 'normal', pose: Pose): Float32Array {
    const vectors = this.#read(name).slice();
    this.primitive.targets?.forEach(({ [name]: shifts }, target) => {
      const weight = this.#weightIn(pose, target);
      if (weight && shifts) for (let i = 0; i < vectors.length; i++) vectors[i] += weight * shifts[i];
    });
    if (!this.#sets.length) return vectors;
    const matrices = this.skin!.joints.map((_, i) => mat4.clone(jointMatrix(this.skin!, i, pose)));
    const w = Number(name === 'position');
    const sign = !w && this.determinantIn(pose) < 0 ? -1 : 1;
    const sum = new Float64Array(4);
    const add = (at: number, joint: number, weight: number): void => {
      const m = matrices[joint];
      for (let axis = 0; axis < 3; axis++)
        sum[axis] +=
          weight *
          (m[axis] * vectors[at] +
            m[4 + axis] * vectors[at + 1] +
            m[8 + axis] * vectors[at + 2] +
            m[12 + axis] * w);
      sum[3] += weight;
    };
    for (let at = 0; at < vectors.length; at += 3) {
      this.#forEachJoint(at, add);
      for (let axis = 0; axis < 3; axis++) vectors[at + axis] = (sign * sum[axis]) / sum[3];
      sum.fill(0);
    }
    return vectors;
  }

  /** The posed corners of each joint's AABB, whose convex hull holds every vertex. Valid until the next call. */
  hull(pose: Pose): Float32Array {
    const boxes = (this.#boxes ??= this.#measureBoxes());
    const points = (this.#hull ??= new Float32Array(3 * CORNERS * boxes.size));
    // The boxes allow for morph weights from 0 to 1.
    const overshoot = this.#shifts.reduce((sum, shift, target) => {
      const weight = this.#weightIn(pose, target);
      return sum + shift * Math.max(0, -weight, weight - 1);
    }, 0);
    let at = 0;
    boxes.forEach((box, joint) => {
      const m = this.#sets.length ? jointMatrix(this.skin!, joint, pose) : IDENTITY;
      for (let corner = 0; corner < CORNERS; corner++) {
        const x = corner & 1 ? box[3] + overshoot : box[0] - overshoot;
        const y = corner & 2 ? box[4] + overshoot : box[1] - overshoot;
        const z = corner & 4 ? box[5] + overshoot : box[2] - overshoot;
        for (let axis = 0; axis < 3; axis++)
          points[at++] = m[axis] * x + m[4 + axis] * y + m[8 + axis] * z + m[12 + axis];
      }
    });
    return points;
  }

  /** The bounds of the hull, if a pose takes it outside `known`. Looser than those of `deform`, but cheap enough for every frame. */
  boundsBeyond(known: Bounds | undefined, pose: Pose): Bounds | undefined {
    const points = this.hull(pose);
    for (let at = 0; known && at < points.length; at += 3) {
      let squared = 0;
      for (let axis = 0; axis < 3; axis++) {
        const value = points[at + axis];
        squared +=
          value < known.min[axis] || value > known.max[axis] ? Infinity : (value - known.center[axis]) ** 2;
      }
      if (squared > known.radius ** 2) return boundPoints(points);
    }
    return undefined;
  }

  #weightIn(pose: Pose, target: number): number {
    return pose.values[pose.weightsAt(this.node) + target];
  }

  #read(name: string): Float32Array {
    return readFloats(this.primitive.streams.find((stream) => stream.name === name)!);
  }

  /** `at` is three times the vertex index. A vertex with no weights follows its first joint. */
  #forEachJoint(at: number, visit: (at: number, joint: number, weight: number) => void): void {
    const first = (at / 3) * 4;
    let hasWeight = false;
    for (const { joints, weights } of this.#sets) {
      for (let i = first; i < first + 4; i++) {
        if (!(weights[i] > 0)) continue;
        hasWeight = true;
        visit(at, joints[i], weights[i]);
      }
    }
    if (!hasWeight) visit(at, this.#sets[0]?.joints[first] ?? 0, 1);
  }

  /** For each joint, the AABB of the vertices that it influences, before skinning. */
  #measureBoxes(): Map<number, Float32Array> {
    const lows = this.#read('position').slice();
    const highs = lows.slice();
    for (const { position } of this.primitive.targets ?? []) {
      position?.forEach((shift, i) => ((shift < 0 ? lows : highs)[i] += shift));
      this.#shifts.push(position?.reduce((most, shift) => Math.max(most, Math.abs(shift)), 0) ?? 0);
    }
    const boxes = new Map<number, Float32Array>();
    const include = (at: number, joint: number): void => {
      let box = boxes.get(joint);
      if (!box) boxes.set(joint, (box = new Float32Array(6).fill(Infinity).fill(-Infinity, 3)));
      for (let axis = 0; axis < 3; axis++) {
        box[axis] = Math.min(box[axis], lows[at + axis]);
        box[3 + axis] = Math.max(box[3 + axis], highs[at + axis]);
      }
    };
    for (let at = 0; at < lows.length; at += 3) this.#forEachJoint(at, include);
    return boxes;
  }

  #packMorphs(morphed: readonly PosedStream[]): Picture {
    const { targets = [], vertexCount } = this.primitive;
    const perVertex = targets.length * morphed.length;
    const side = Math.ceil(Math.sqrt(vertexCount * perVertex));
    checkPixels(side, side);
    const texels = new Float32Array(4 * side * side);
    targets
      .flatMap((target) => morphed.map((name) => target[name]))
      .forEach((shifts, place) => {
        for (let vertex = 0; shifts && vertex < vertexCount; vertex++)
          for (let axis = 0; axis < 3; axis++)
            texels[4 * (vertex * perVertex + place) + axis] = shifts[3 * vertex + axis];
      });
    return floatPicture(texels, side);
  }
}
