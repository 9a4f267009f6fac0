import { vec3 } from 'gl-matrix';
import { getOrAdd } from '../../../support/collections.js';
import { boundPoints, movedBy, type Bounds, type Geometry } from '../../geometry/index.js';
import type { ModelClip } from '../model.js';
import { matrixOf, stretchOf, type AssetData } from '../pieces.js';
import type { SharedPrimitive } from '../shared-primitive.js';
import { Pose } from './pose.js';

/** The bounds of a model over the whole of one clip. */
export interface ClipBounds {
  bounds: Bounds | undefined;
  /** For each piece, its geometry with the bounds for that clip. */
  geometries: readonly Geometry[];
  /** For each node, whether the clip can move it. */
  moves: readonly boolean[];
}

const EVEN_STEPS = 32;
/** The limit on keyframes × (nodes + pieces). Past it, some keyframes are skipped, so that a clip starts at once. */
const MOST_KEYFRAME_WORK = 30_000;
/** Allows for movement between two sampled times. */
const BOUNDS_MARGIN = 1.03;

const known = new WeakMap<ModelClip, ClipBounds>();

export const clipBoundsOf = (asset: AssetData, clip: ModelClip): ClipBounds =>
  getOrAdd(known, clip, () => measure(asset, clip));

/** Even steps catch the arcs between keyframes, and the keyframes catch the peaks of brief movements. */
function timesToMeasure({ channels, duration }: ModelClip, workPerStep: number): Set<number> {
  const keyframes = new Set<number>();
  for (const times of new Set(channels.map(({ times }) => times)))
    for (const time of times) keyframes.add(time);
  const stride = Math.ceil((keyframes.size * workPerStep) / MOST_KEYFRAME_WORK);
  return new Set([
    ...Array.from({ length: EVEN_STEPS + 1 }, (_, step) => (duration * step) / EVEN_STEPS),
    ...[...keyframes].filter((_, index) => index % stride === 0),
  ]);
}

function measure({ model, pieces }: AssetData, clip: ModelClip): ClipBounds {
  const moves = model.nodes.map(() => false);
  for (const { node } of clip.channels) moves[node] = true;
  model.nodes.forEach(({ parent }, node) => (moves[node] ||= !!moves[parent]));

  const pose = new Pose(model);
  const times = timesToMeasure(clip, model.nodes.length + pieces.length);
  const eachStep = (visit: () => void): void => {
    for (const time of times) {
      pose.sample(clip, time).settle();
      visit();
    }
  };
  const hulls = new Map(pieces.flatMap(({ shared }) => (shared.deformer ? [[shared, [] as number[]]] : [])));
  eachStep(() =>
    hulls.forEach((points, { deformer }) => deformer!.hull(pose).forEach((x) => points.push(x))),
  );
  const swept = new Map<SharedPrimitive, Geometry>();
  for (const [shared, points] of hulls)
    swept.set(shared, shared.geometry(withMargin(Float32Array.from(points))));
  const geometries = pieces.map(({ shared, geometry }) => swept.get(shared) ?? geometry);

  // One sphere around the pieces' bounding spheres at all times, so that a camera framing the model stays still.
  const center = vec3.create();
  const eachSphere = (visit: (radius: number) => void): void => {
    const visitAll = (takesStill: boolean): void =>
      pieces.forEach((piece, index) => {
        const { bounds } = geometries[index];
        if (!bounds || !(takesStill || (moves[piece.node] && !piece.isSkinned))) return;
        const matrix = matrixOf(piece, pose);
        vec3.transformMat4(center, bounds.center, matrix);
        visit(bounds.radius * stretchOf(matrix));
      });
    visitAll(true);
    eachStep(() => visitAll(false));
  };
  const ends = new Float32Array(6).fill(Infinity).fill(-Infinity, 3);
  eachSphere((radius) => {
    for (let axis = 0; axis < 3; axis++) {
      if (center[axis] - radius < ends[axis]) ends[axis] = center[axis] - radius;
      if (center[axis] + radius > ends[3 + axis]) ends[3 + axis] = center[axis] + radius;
    }
  });
  const box = boundPoints(ends);
  let reach = 0;
  if (box) eachSphere((radius) => (reach = Math.max(reach, vec3.distance(center, box.center) + radius)));
  return {
    bounds: box && { ...box, center: movedBy(model.origin, box.center), radius: reach * BOUNDS_MARGIN },
    geometries,
    moves,
  };
}

function withMargin(points: Float32Array): Bounds | undefined {
  const bounds = boundPoints(points);
  if (!bounds) return undefined;
  const margin = bounds.radius * (BOUNDS_MARGIN - 1);
  const moved = (end: Bounds['min'], by: number): Bounds['min'] => [end[0] + by, end[1] + by, end[2] + by];
  return {
    ...bounds,
    min: moved(bounds.min, -margin),
    max: moved(bounds.max, margin),
    radius: bounds.radius + margin,
  };
}
