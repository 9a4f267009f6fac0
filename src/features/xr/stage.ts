import type { CanvasSession, SceneTools } from '../../entries/extend.js';
import { transformed, type Vector } from './matrices.js';

/** Degrees about x and about z that take each axis, and then its opposite, to +y. */
const UPRIGHTS = [
  [0, 90],
  [0, 0],
  [-90, 0],
  [0, -90],
  [0, 180],
  [90, 0],
];

/** A scene's measures once it stands upright, with y up as a room has it. */
export interface Stage {
  upright: DOMMatrix;
  /** The point of the floor under the middle of the scene. */
  foot: Vector;
  height: number;
  /** Half the diagonal of its footprint. */
  radius: number;
  isEmpty: boolean;
  /** The page's view, and whether its author has said where the eye is. */
  eye: Vector;
  target: Vector;
  isEyeGiven: boolean;
}

export function measureStage(host: CanvasSession, tools: SceneTools): Stage {
  const [camera] = tools.findShown(host, 'gl-camera');
  const { position = [0, 0, 2], target = [0, 0, 0], up = [0, 1, 0] } = camera?.getView() ?? {};
  const leanings = [...up, ...up.map((value) => -value)];
  const [aboutX, aboutZ] = UPRIGHTS[leanings.indexOf(Math.max(...leanings))];
  const upright = new DOMMatrix().rotateSelf(aboutX, 0, aboutZ);
  const bounds = (host.element as { getBounds?(): { center: Vector; size: Vector } | null }).getBounds!();
  const [x, y, z] = transformed(upright, bounds?.center ?? target);
  const [width, height, depth] = transformed(upright, bounds?.size ?? [0, 0, 0]).map(Math.abs);
  return {
    upright,
    foot: [x, y - height / 2, z],
    height,
    radius: Math.hypot(width, depth) / 2,
    isEmpty: !bounds,
    eye: transformed(upright, position),
    target: transformed(upright, target),
    isEyeGiven: (camera?.node.position ?? camera?.node.name) !== undefined,
  };
}
