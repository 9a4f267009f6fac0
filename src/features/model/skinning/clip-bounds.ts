import { vec3 } from 'gl-matrix';
import { keyOf } from '../../../kernel/element/id-watch.js';
import { getOrAdd } from '../../../support/collections.js';
import { clamp } from '../../../support/numbers.js';
import { boundPoints, movedBy, type Bounds, type Geometry } from '../../geometry/index.js';
import type { Model, ModelClip } from '../model.js';
import { matrixOf, stretchOf, type AssetData } from '../pieces.js';
import type { SharedPrimitive } from '../shared-primitive.js';
import { ClipPose } from './clip-pose.js';

/** The bounds of a model over the whole of the clips that it plays, and for morph weights from 0 to 1. */
export interface ClipBounds {
  /** Undefined if the clips move no node. */
  bounds: Bounds | undefined;
  /** For each piece, its geometry with the bounds for those clips. */
  geometries: readonly Geometry[];
  /** For each node, whether the clips can move it. */
  moves: readonly boolean[];
}

const EVEN_STEPS = 32;
/** The limit on keyframes × (nodes + pieces). Past it, some keyframes are skipped, so that a clip starts at once. */
const MOST_KEYFRAME_WORK = 30_000;
/** Allows for movement between two sampled times. */
const BOUNDS_MARGIN = 1.03;
/** In how many different phases, at most, clips that move the same node are measured. */
const MOST_PHASES = 24;
const GOLDEN_RATIO = 1.618034;

const known = new WeakMap<AssetData, Map<string, ClipBounds>>();

export function clipBoundsOf(asset: AssetData, clips: readonly ModelClip[]): ClipBounds {
  const byClips = getOrAdd(known, asset, () => new Map());
  return getOrAdd(byClips, clips.map((clip) => keyOf(clip)).join(), () => measure(asset, clips));
}

/** Even steps catch the arcs between keyframes, and the keyframes catch the peaks of brief movements. */
function timesToMeasure({ channels, duration }: ModelClip, workPerStep: number): number[] {
  const keyframes = new Set<number>();
  for (const times of new Set(channels.map(({ times }) => times)))
    for (const time of times) keyframes.add(time);
  const stride = Math.ceil((keyframes.size * workPerStep) / MOST_KEYFRAME_WORK);
  const times = new Set([
    ...Array.from({ length: EVEN_STEPS + 1 }, (_, step) => (duration * step) / EVEN_STEPS),
    ...[...keyframes].filter((_, index) => index % stride === 0),
  ]);
  return [...times].sort((a, b) => a - b);
}

/** For each node, how many of the clips can move it: 0, 1, or 2 for several. */
function countMovers({ nodes }: Model, clips: readonly ModelClip[]): number[] {
  const movers = nodes.map((): ModelClip | 'several' | undefined => undefined);
  const add = (node: number, mover: (typeof movers)[0]): void => {
    if (mover && mover !== movers[node]) movers[node] = movers[node] ? 'several' : mover;
  };
  for (const clip of clips) for (const { node } of clip.channels) if (node >= 0) add(node, clip);
  nodes.forEach(({ parent }, node) => add(node, movers[parent]));
  return movers.map((mover) => (mover === 'several' ? 2 : Number(!!mover)));
}

/**
 * The times of the clips at each step. Clips loop at their own lengths, so those that move the same node can meet in
 * any phase, and are measured in several.
 */
function stepsToMeasure(clips: readonly ModelClip[], workPerStep: number, doMeet: boolean): number[][] {
  const lists = clips.map((clip) => timesToMeasure(clip, workPerStep));
  const count = lists.reduce((most, { length }) => Math.max(most, length), 1);
  const phases = doMeet ? clamp(Math.floor(MOST_KEYFRAME_WORK / (count * workPerStep)), 2, MOST_PHASES) : 1;
  return Array.from({ length: count * phases }, (_, step) =>
    lists.map((times, index) => {
      // An irrational shift for each clip spreads the phases evenly.
      const shift = Math.floor(step / count) * Math.sqrt(index) * GOLDEN_RATIO * times.length;
      return times[(Math.floor((step * times.length) / count) + Math.floor(shift)) % times.length];
    }),
  );
}

function measure({ model, pieces }: AssetData, clips: readonly ModelClip[]): ClipBounds {
  const movers = countMovers(model, clips);
  const moves = movers.map(Boolean);
  const isMoving = moves.includes(true);
  const pose = new ClipPose(model);
  const steps = stepsToMeasure(clips, model.nodes.length + pieces.length, movers.includes(2));
  const eachStep = (visit: () => void): void => {
    for (const times of steps) {
      pose.sample(clips, times).settle();
      visit();
    }
  };
  const hulls = new Map<SharedPrimitive, number[]>();
  for (const { shared } of pieces)
    if (shared.deformer && (isMoving || shared.deformer.layout.targets)) hulls.set(shared, []);
  eachStep(() =>
    hulls.forEach((points, { deformer }) => deformer!.hull(pose).forEach((x) => points.push(x))),
  );
  const swept = new Map<SharedPrimitive, Geometry>();
  for (const [shared, points] of hulls)
    swept.set(shared, shared.geometry(withMargin(Float32Array.from(points))));
  const geometries = pieces.map(({ shared, geometry }) => swept.get(shared) ?? geometry);

  if (!isMoving) return { bounds: undefined, geometries, moves };

  // One box and one sphere around the pieces' own at all times, so that a camera framing the model stays still.
  const center = vec3.create();
  const eachSphere = (visit: (radius: number, bounds: Bounds, matrix: ArrayLike<number>) => void): void => {
    const visitAll = (takesStill: boolean): void =>
      pieces.forEach((piece, index) => {
        const { bounds } = geometries[index];
        if (!bounds || !(takesStill || (moves[piece.node] && !piece.isSkinned))) return;
        const matrix = matrixOf(piece, pose);
        vec3.transformMat4(center, bounds.center, matrix);
        visit(bounds.radius * stretchOf(matrix), bounds, matrix);
      });
    visitAll(true);
    eachStep(() => visitAll(false));
  };
  const ends = new Float32Array(6).fill(Infinity).fill(-Infinity, 3);
  eachSphere((_, { min, max }, matrix) => {
    for (let axis = 0; axis < 3; axis++) {
      let half = 0;
      for (let i = 0; i < 3; i++) half += (Math.abs(matrix[4 * i + axis]) * (max[i] - min[i])) / 2;
      if (center[axis] - half < ends[axis]) ends[axis] = center[axis] - half;
      if (center[axis] + half > ends[3 + axis]) ends[3 + axis] = center[axis] + half;
    }
  });
  const box = withMargin(ends);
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
