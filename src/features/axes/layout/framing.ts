// The view that a camera with no `position` has of figures: oblique, and near enough to leave room for their numbers.

import { vec3 } from 'gl-matrix';
import { sessionOf } from '../../../kernel/canvas/canvas-element.js';
import { ownerOf } from '../../../kernel/element/contents.js';
import type { Layer } from '../../../kernel/graph/layer.js';
import type { SceneNode } from '../../../kernel/graph/node.js';
import type { View } from '../../../kernel/graph/view.js';
import { sameItems } from '../../../support/collections.js';
import { clamp, DEGREE } from '../../../support/numbers.js';
import { yawAxes, type CameraNode } from '../../camera/index.js';
import type { Space } from '../../mesh/index.js';
import { boxInWorld, figuresIn, type FigureObject } from '../figure/figure.js';
import { AXES, normalOf, perAxis } from '../figure/matrices.js';
import { TICK_GAP, TICK_LENGTH, TITLE_GAP } from './axis-labels.js';
import { axisTicks, uprightOf } from './box-view.js';
import { boxCorners, cornersAround, cornersOfOthers } from './framed-points.js';
import { hasLegendsAside, layOutLegends, legendsOf } from './legends.js';
import { LINE } from './lettering.js';
import { Sheet } from './sheet.js';

const CAMERA_FOV = 45;
const USUAL_YAW = 35;
const USUAL_PITCH = 22;
/** A longer lens than a scene's, so that lengths can be compared across the box. */
const USUAL_FOV = 24;
/** A figure fits from every side, so that it does not leave the picture as it turns. */
const YAWS = Array.from({ length: 24 }, (_, i) => 15 * i);
/** However small the picture, the box gets this share of it. */
const LEAST_SHARE = 0.35;

/** The height of a layer's picture in CSS pixels. An export at another size has the same. */
function heightOf(layer: Layer, element: Element): number | undefined {
  const session = sessionOf(element);
  if (!session) return undefined;
  const { renderer } = session.display;
  const size = session.size ?? session.nominalSize;
  const { height, pixelRatio } = renderer?.offscreen?.sizeOf(renderer.frameOf(layer.node), size) ?? size;
  return height / pixelRatio;
}

/** The shares of half the picture that the boxes may take: to each side, above the middle and below it. */
function roomFor(objects: readonly FigureObject[], isFlat: boolean, width: number, height: number): number[] {
  let [left, right, line, title] = [0, 0, 0, 0];
  for (const object of objects) {
    const { lettering, figure } = object.node;
    if (!lettering) continue;
    line = Math.max(line, LINE * lettering.numberSize);
    title = Math.max(title, TITLE_GAP + LINE * lettering.titleSize);
    figure!.axes.forEach((axis, index) => {
      const widest = axis.side && lettering.widestOf(axisTicks(axis, lettering, width, height));
      if (isFlat || index === uprightOf(object)) left = Math.max(left, widest + title);
      else right = Math.max(right, widest);
    });
  }
  const tick = TICK_LENGTH + TICK_GAP;
  const legends = layOutLegends(new Sheet(width, height), legendsOf(objects));
  const [aside, below] = hasLegendsAside(width, height) ? [legends, 0] : [0, legends];
  return [
    1 - (2 * (tick + Math.max(left, aside + Math.max(right, line)))) / width,
    1 - line / height,
    // Seen obliquely, the box's lowest point is a corner, and the titles are beside it.
    1 - (2 * (below + tick + line + (isFlat ? title : title / 3))) / height,
  ].map((share) => Math.max(share, LEAST_SHARE));
}

/** The direction from which a flat figure is seen face on, and the right way round. */
function facing(object: FigureObject, front: vec3, up: vec3): vec3 | undefined {
  const flat = object.node.figure!.axes.findIndex(({ side }) => !side);
  if (flat < 0) return undefined;
  const normal = normalOf(boxInWorld(object), flat);
  return vec3.dot(normal, front) + vec3.dot(normal, up) < -1e-6 ? vec3.negate(normal, normal) : normal;
}

interface Framing {
  target: vec3;
  /** From the target towards the eye, of length 1. */
  back: vec3;
  distance: number;
}

function frame(
  camera: CameraNode,
  objects: FigureObject[],
  corners: readonly vec3[],
  aspect: number,
  height: number,
  given?: vec3,
): Framing {
  const up = vec3.normalize([], camera.up);
  if (!vec3.length(up)) up[1] = 1;
  const [front, side]: vec3[] = [[], []];
  yawAxes(front, side, up);
  const middle = (axis: number): number => {
    const values = corners.map((corner) => corner[axis]);
    return (Math.min(...values) + Math.max(...values)) / 2;
  };
  const target = given ?? perAxis(middle);
  const face =
    (camera.yaw ?? camera.pitch) === undefined && !camera.autoRotate && facing(objects[0], front, up);
  const ownYaw = face
    ? Math.atan2(vec3.dot(face, side) + 0, vec3.dot(face, front) + 1e-9) / DEGREE
    : clamp(
        objects.length > 1 ? USUAL_YAW / 2 : USUAL_YAW,
        camera.minYaw ?? -Infinity,
        camera.maxYaw ?? Infinity,
      );
  const ownPitch = face ? Math.asin(clamp(vec3.dot(face, up), -1, 1)) / DEGREE : USUAL_PITCH;
  const pitch = DEGREE * clamp(camera.pitch ?? ownPitch, camera.minPitch, camera.maxPitch);
  const [rise, run] = [Math.sin(pitch), Math.cos(pitch)];
  const slope = Math.tan((camera.fov * DEGREE) / 2);
  const [aside, above, below] = roomFor(objects, !!face, aspect * height, height).map(
    (share) => share * slope,
  );
  const perspective = +(camera.projection === 'perspective');

  // The distance that each side of the picture needs.
  const needs = [0, -Infinity, -Infinity];
  const isFixed = face || (objects.length > 1 && !camera.autoRotate && camera.yaw === undefined);
  for (const corner of corners) {
    const offset = vec3.subtract([], corner, target);
    const [x, y, z] = [side, up, front].map((direction) => vec3.dot(offset, direction));
    for (const yaw of isFixed ? [ownYaw] : YAWS) {
      const [sine, cosine] = [Math.sin(yaw * DEGREE), Math.cos(yaw * DEGREE)];
      const ahead = z * cosine + x * sine;
      const [nearness, top] = [perspective * (ahead * run + y * rise), y * run - ahead * rise];
      needs[0] = Math.max(needs[0], nearness + Math.abs(x * cosine - z * sine) / (aside * aspect));
      needs[1] = Math.max(needs[1], nearness + top / above);
      needs[2] = Math.max(needs[2], nearness - top / below);
    }
  }
  // The target moves along `up`, which orbiting does not disturb, until the top and the bottom need the same.
  const lift = given || run < 0.5 ? 0 : (needs[1] - needs[2]) / (run * (1 / above + 1 / below));
  const distance =
    Math.max(needs[0], needs[1] - (lift * run) / above, needs[2] + (lift * run) / below) -
    perspective * lift * rise;
  const [sine, cosine] = [Math.sin(ownYaw * DEGREE), Math.cos(ownYaw * DEGREE)];
  return {
    target: vec3.scaleAndAdd([], target, up, lift),
    back: AXES.map((axis) => run * (sine * side[axis] + cosine * front[axis]) + rise * up[axis]),
    distance: (1 + camera.margin) * distance,
  };
}

const known = new WeakMap<Space, { inputs: unknown[]; framing: Framing }>();

const holds = (outer: SceneNode, inner: SceneNode | undefined): boolean =>
  !!inner && (inner === outer || holds(outer, inner.parent));

/** A steered camera is aimed through a copy, whose field of view may be changed. */
function lengthenLens(camera: CameraNode): void {
  const { steering, written, controls, fov } = camera;
  if (steering?.lens === camera && typeof controls !== 'string' && !written.fov && fov === CAMERA_FOV)
    camera.fov = USUAL_FOV;
}

/** Takes over from the usual framing, whose spheres say nothing of data that is stretched unevenly. */
export function frameFigures(camera: CameraNode, { eye, target }: View, space: Space, aspect: number): void {
  const { layer } = space;
  const framed = space.objectOf(camera.framed);
  const objects = figuresIn(layer).filter(
    ({ node }) => !framed || holds(node, framed.node) || holds(framed.node, node),
  );
  const height = objects.length && (framed ?? !camera.position) && heightOf(layer, ownerOf(objects[0].node));
  if (!height) return;
  if (!camera.position) lengthenLens(camera);
  const given = camera.target && !framed ? [...target] : undefined;
  const { yaw, pitch, minPitch, maxPitch, minYaw, maxYaw, autoRotate, fov, projection, margin, up } = camera;
  const inputs = [
    ...[aspect, height, yaw === undefined, pitch, minPitch, maxPitch, minYaw, maxYaw, autoRotate],
    ...[fov, projection, margin, framed, ...up, ...(given ?? [])],
    ...objects.flatMap(({ node }) => [node.figure, node.lettering]),
    ...legendsOf(objects).flatMap(({ legend, title }) => [legend, title]),
  ];
  let last = known.get(space);
  if (!last || !sameItems(inputs, last.inputs)) {
    const part = framed && !holds(framed.node, objects[0].node) ? cornersAround(framed) : [];
    // A part that is one point, or nothing, has no size to frame.
    const corners = part.some((corner) => !vec3.exactEquals(corner, part[0]))
      ? part
      : [...objects.flatMap(boxCorners), ...(framed ? [] : cornersOfOthers(space, objects))];
    known.set(space, (last = { inputs, framing: frame(camera, objects, corners, aspect, height, given) }));
  }
  const { framing } = last;
  if (!(framing.distance > 0)) return;
  const back = camera.position ? vec3.normalize([], vec3.subtract([], eye, target)) : framing.back;
  vec3.scaleAndAdd(eye, vec3.copy(target, framing.target), back, framing.distance);
}
