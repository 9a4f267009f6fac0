import { vec3 } from 'gl-matrix';
import { sessionOf } from '../../kernel/canvas/canvas-element.js';
import type { View } from '../../kernel/graph/view.js';
import { point, type Vector3 } from '../../values/parsers.js';
import type { CameraNode } from '../camera/index.js';
import { measuredFrom, movedBy, type Triple } from '../geometry/index.js';
import { spaceOf } from '../mesh/index.js';
import { bringUpToDate, viewOf } from './present.js';

/** The canvas's view, its size in CSS pixels, and the point that the view's world is measured from. */
function sightOfCanvas(canvas: Element): {
  view: View;
  width: number;
  height: number;
  anchor: Vector3 | undefined;
} {
  const session = bringUpToDate(canvas);
  if (!session) throw new Error('<gl-canvas> must be on a page to have a view.');
  const [layer] = session.scene.layers;
  const { width, height } = session.size ? session.cssSize : session.nominalSize;
  return { view: viewOf(session, layer), width, height, anchor: spaceOf(layer).root.anchor };
}

export function project(canvas: Element, input: unknown): { x: number; y: number; visible: boolean } {
  const given = point(input);
  const { view, width, height, anchor } = sightOfCanvas(canvas);
  const [px, py, pz] = measuredFrom(anchor, given);
  const m = view.viewProjection;
  const [x, y, z, w] = [0, 1, 2, 3].map(
    (row) => m[row] * px + m[row + 4] * py + m[row + 8] * pz + m[row + 12],
  );
  const camera = sessionOf(canvas)!.scene.layers[0].camera as CameraNode | undefined;
  // Fitted planes close in on the meshes, and say nothing of a point where there is none.
  const isClipped = (camera?.near !== undefined && z < -w) || (camera?.far !== undefined && z > w);
  return {
    x: ((1 + x / w) * width) / 2,
    y: ((1 - y / w) * height) / 2,
    visible: w > 0 && Math.abs(x) <= w && Math.abs(y) <= w && !isClipped,
  };
}

/** From the eye or, in an orthographic view, from the plane of the eye. */
export function ray(canvas: Element, x: number, y: number): { origin: Triple; direction: Triple } {
  const { view, width, height, anchor } = sightOfCanvas(canvas);
  const { view: toView, projection, eye, isOrthographic } = view;
  const across = ((2 * x) / width - 1) / projection[0];
  const up = (1 - (2 * y) / height) / projection[5];
  const toWorld = (a: number, b: number, c: number): Triple =>
    [0, 4, 8].map((at) => toView[at] * a + toView[at + 1] * b + toView[at + 2] * c) as Triple;
  const [aside, direction] = isOrthographic
    ? [toWorld(across, up, 0), toWorld(0, 0, -1)]
    : [toWorld(0, 0, 0), toWorld(across, up, -1)];
  vec3.normalize(direction, direction);
  vec3.add(aside, aside, eye);
  return { origin: movedBy(anchor, aside), direction };
}
