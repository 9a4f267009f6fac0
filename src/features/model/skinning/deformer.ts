import { mat4 } from 'gl-matrix';
import { checkPixels } from '../../../diagnostics/pixel-limit.js';
import type { Deformation } from '../../../glsl/program-types.js';
import { boundPoints, readFloats, type Bounds } from '../../geometry/index.js';
import type { Sampled } from '../../material/index.js';
import { sampled } from '../../pbr/index.js';
import type { ModelPrimitive, ModelSkin } from '../model.js';
import { rangeOf } from '../stream-range.js';
import { deformationCode, MORPH_SAMPLER, POSE_SAMPLER, type DeformationLayout } from './glsl/deformation.js';
import { floatPicture, jointMatrix, type PoseTable } from './pose-table.js';
import type { Pose } from './pose.js';

const IDENTITY = mat4.create();
const CORNERS = 8;

/** `at` is three times the vertex's index in its range. */
type JointVisitor = (at: number, joint: number, weight: number) => void;

/** One primitive's skin and morph targets. The GPU applies them to draw; this class does so for bounds and picking. */
export class Deformer {
  readonly layout: DeformationLayout;
  readonly #textures = new Map<string, Sampled>();
  /** The suffixes of the streams of joints and weights. */
  readonly #sets: string[];
  readonly #morphTexels: Float32Array;
  /** How many vertices the boxes and the morph texels take in so far. */
  #prepared = 0;
  /** The joint that the first vertex follows, and the determinant of its inverse bind matrix. */
  #leader?: { node: number; determinant: number };
  /** For each joint, the AABB of the vertices that it influences, before skinning. */
  readonly #boxes = new Map<number, Float32Array>();
  #hull?: Float32Array;
  /** For each morph target, its largest displacement along any axis. */
  readonly #shifts: number[] = [];

  constructor(
    private readonly primitive: ModelPrimitive,
    private readonly skin: ModelSkin | undefined,
    private readonly node: number,
    poses: PoseTable,
  ) {
    const { targets = [], streams, mode, vertexCount } = primitive;
    const has = (name: string): boolean => streams.some((stream) => stream.name === name);
    this.#sets = ['', '1'].filter((set) => skin && has(`joints${set}`) && has(`weights${set}`));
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
    const side = Math.ceil(Math.sqrt(vertexCount * targets.length * morphed.length));
    checkPixels(side, side);
    this.#morphTexels = new Float32Array(4 * side * side);
    this.#textures.set(POSE_SAMPLER, sampled(poses.picture, 'nearest'));
    if (side) this.#textures.set(MORPH_SAMPLER, sampled(floatPicture(this.#morphTexels, side), 'nearest'));
  }

  /** By sampler name. */
  get textures(): ReadonlyMap<string, Sampled> {
    if (this.#morphTexels.length) this.prepare();
    return this.#textures;
  }

  /** Does what each vertex up to `end` needs once. Whatever has not been done ahead is done on first use. */
  prepare(end = this.primitive.vertexCount): void {
    const start = this.#prepared;
    if (start === end) return;
    this.#measureBoxes(start, end);
    this.#packMorphs(start, end);
    this.#prepared = end;
  }

  /** An author's shader may read normals that the file lacks. Those are generated, and must be deformed too. */
  deformationFor(isAuthors: boolean): Deformation {
    const hasNormals = this.layout.hasNormals || (isAuthors && this.primitive.mode.startsWith('triangle'));
    return deformationCode({ ...this.layout, hasNormals });
  }

  /** Negative where the skin mirrors the mesh, and so reverses its winding. */
  determinantIn({ matrices }: Pose): number {
    if (!this.#leader)
      this.#jointsIn(0, 1)(0, (_, joint) => {
        const { joints, inverseBindMatrices } = this.skin!;
        const determinant = mat4.determinant(inverseBindMatrices.subarray(16 * joint, 16 * joint + 16));
        this.#leader ??= { node: joints[joint], determinant };
      });
    return mat4.determinant(matrices[this.#leader!.node]) * this.#leader!.determinant;
  }

  /** The posed x y z of each vertex. Normals follow the winding, as a cross product of edges does. */
  deform(name: 'position' | 'normal', pose: Pose, start = 0, end = this.primitive.vertexCount): Float32Array {
    const vectors = this.#read(name, start, end).slice();
    this.primitive.targets?.forEach(({ [name]: shifts }, target) => {
      const weight = this.#weightIn(pose, target);
      if (weight && shifts)
        for (let i = 0; i < vectors.length; i++) vectors[i] += weight * shifts[3 * start + i];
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
    const forEachJoint = this.#jointsIn(start, end);
    for (let at = 0; at < vectors.length; at += 3) {
      forEachJoint(at, add);
      for (let axis = 0; axis < 3; axis++) vectors[at + axis] = (sign * sum[axis]) / sum[3];
      sum.fill(0);
    }
    return vectors;
  }

  /** The posed corners of each joint's AABB, whose convex hull holds every vertex. Valid until the next call. */
  hull(pose: Pose): Float32Array {
    this.prepare();
    const boxes = this.#boxes;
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

  #read(name: string, start: number, end: number): Float32Array {
    return readFloats(
      rangeOf(
        this.primitive.streams.find((stream) => stream.name === name)!,
        start,
        end,
      ),
    );
  }

  /** For a range of vertices, a function that visits the joints of one. One with no weights follows its first joint. */
  #jointsIn(start: number, end: number): (at: number, visit: JointVisitor) => void {
    const sets = this.#sets.map((set) => ({
      joints: this.#read(`joints${set}`, start, end),
      weights: this.#read(`weights${set}`, start, end),
    }));
    return (at, visit) => {
      const first = (at / 3) * 4;
      let hasWeight = false;
      for (const { joints, weights } of sets) {
        for (let i = first; i < first + 4; i++) {
          if (!(weights[i] > 0)) continue;
          hasWeight = true;
          visit(at, joints[i], weights[i]);
        }
      }
      if (!hasWeight) visit(at, sets[0]?.joints[first] ?? 0, 1);
    };
  }

  #measureBoxes(start: number, end: number): void {
    const lows = this.#read('position', start, end).slice();
    const highs = lows.slice();
    this.primitive.targets?.forEach(({ position }, target) => {
      let most = this.#shifts[target] ?? 0;
      position?.subarray(3 * start, 3 * end).forEach((shift, i) => {
        (shift < 0 ? lows : highs)[i] += shift;
        most = Math.max(most, Math.abs(shift));
      });
      this.#shifts[target] = most;
    });
    const boxes = this.#boxes;
    const include = (at: number, joint: number): void => {
      let box = boxes.get(joint);
      if (!box) boxes.set(joint, (box = new Float32Array(6).fill(Infinity).fill(-Infinity, 3)));
      for (let axis = 0; axis < 3; axis++) {
        box[axis] = Math.min(box[axis], lows[at + axis]);
        box[3 + axis] = Math.max(box[3 + axis], highs[at + axis]);
      }
    };
    const forEachJoint = this.#jointsIn(start, end);
    for (let at = 0; at < lows.length; at += 3) forEachJoint(at, include);
  }

  #packMorphs(start: number, end: number): void {
    const { morphed } = this.layout;
    const texels = this.#morphTexels;
    this.primitive.targets
      ?.flatMap((target) => morphed.map((name) => target[name]))
      .forEach((shifts, place, { length: perVertex }) => {
        for (let vertex = start; shifts && vertex < end; vertex++)
          for (let axis = 0; axis < 3; axis++)
            texels[4 * (vertex * perVertex + place) + axis] = shifts[3 * vertex + axis];
      });
  }
}
