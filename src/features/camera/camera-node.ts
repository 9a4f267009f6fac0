import type { vec3 } from 'gl-matrix';
import { attribute, type ValuesOf } from '../../kernel/graph/attribute.js';
import type { Layer, Viewpoint } from '../../kernel/graph/layer.js';
import { Change, MemberNode, type SceneNode } from '../../kernel/graph/node.js';
import type { View } from '../../kernel/graph/view.js';
import {
  boolean,
  keyword,
  number,
  point,
  reference,
  text,
  type BooleanInput,
  type NumberInput,
  type Parser,
} from '../../values/parsers.js';
import { spaceOf, type Space } from '../mesh/index.js';
import type { TransitionTiming } from '../transition/index.js';
import { aimCamera } from './aim.js';

const USUAL_SPEED = 15;

const distance = number(1e-6);
const pitch = number(-90, 90, 'deg');
const degrees = number(-Infinity, Infinity, 'deg');

/** Degrees a second, or a switch. */
const speed: Parser<number, NumberInput | boolean> = Object.assign(
  (input: unknown) =>
    /^\s*(true|false|on|off|auto-rotate)?\s*$/i.test(String(input))
      ? USUAL_SPEED * +boolean(input)
      : degrees(input),
  { takesEmpty: true, show: degrees.show },
);

const mode = keyword('orbit', 'look', 'fly');

/** A mode, or a switch. `orbit` reads back as `true`. */
const controls: Parser<boolean | 'look' | 'fly', BooleanInput | 'orbit' | 'look' | 'fly'> = Object.assign(
  (input: unknown) => {
    if (/^\s*(true|false|on|off|controls|orbit|yes|\d)?\s*$/i.test(String(input))) return boolean(input);
    return mode(input) as 'look' | 'fly';
  },
  { takesEmpty: true, show: boolean.show as (value: unknown) => unknown },
);

const nameOrIndex: Parser<string, NumberInput> = (input) => String(input).trim();

export const CAMERA_ATTRIBUTES = {
  /** Inside a `<gl-model>`: the name of one of the file's cameras or of its node, or its index from 0. Other attributes override that camera's values. */
  name: attribute(nameOrIndex, Change.Dependency | Change.Redraw),
  /** Where the eye is. Without it, the camera stands back until the whole scene is in view: along +z, or -y if z is up, and from a little above a model, or facing a flat scene. */
  position: attribute(point, Change.Redraw),
  /** The point in the middle of the picture: the origin or, without `position`, the centre of the scene. */
  target: attribute(point, Change.Redraw),
  /** How far round the eye is, in degrees about `up`: 0 is on +z and 90 on +x. It overrides `position`, and keeps the distance. */
  yaw: attribute(degrees, Change.Redraw),
  /** How high the eye is, in degrees above the target's level. It overrides `position`, and keeps the distance. */
  pitch: attribute(pitch, Change.Redraw),
  /** From the eye to the target. It overrides `position`, and keeps the direction. */
  distance: attribute(distance, Change.Redraw),
  /** The `#id` of a mesh, group, model or part to look at and fit in the view, in place of the whole scene. */
  frame: attribute(reference, Change.Dependency | Change.Redraw),
  /** The room around what is framed, as a share of its size. */
  margin: attribute(number(0, 1), Change.Redraw, '0.05'),
  /** How the camera flies to a new view from the one that is shown: a duration and a CSS easing, as in `600ms ease-out`. */
  transition: attribute(text, Change.Dependency),
  /** The direction that is up in the picture. */
  up: attribute(point, Change.Redraw, '0 1 0'),
  /** The vertical field of view, in degrees. */
  fov: attribute(number(0.001, 179, 'deg'), Change.Redraw, '45'),
  /** The nearest distance that is drawn. Without it, it is fitted to the scene. */
  near: attribute(number(), Change.Redraw),
  /** The farthest distance that is drawn. Without it, it is fitted to the scene. */
  far: attribute(number(), Change.Redraw),
  /** An orthographic camera shows as much as a perspective one does at the distance of `target`. */
  projection: attribute(keyword('perspective', 'orthographic'), Change.Redraw, 'perspective'),
  /** Lets the user move the view by mouse, touch and keyboard: `orbit` if it is given no value, `look` for a panorama, or `fly` for an interior. The canvas is focusable meanwhile. */
  controls: attribute(controls, Change.Dependency | Change.Structure, 'false'),
  /** Circles the target as the canvas's clock runs, by so many degrees a second: 15 if it is given no value. */
  autoRotate: attribute(speed, Change.Dependency | Change.Structure, '0'),
  /** How near to the target `controls` may go. Without it, as near as the scene can be seen from, down to a twentieth of the camera's own distance. */
  minDistance: attribute(distance, Change.Structure),
  /** How far from the target `controls` may go. Without it, three times the camera's own distance. */
  maxDistance: attribute(distance, Change.Structure),
  /** The lowest that `controls` may go, in degrees above the target's level. 0 keeps the eye above a floor. */
  minPitch: attribute(pitch, Change.Structure, '-90'),
  /** The highest that `controls` may go, in degrees above the target's level. */
  maxPitch: attribute(pitch, Change.Structure, '90'),
  /** How far left the eye may circle, in degrees about `up`: 0 is on +z and 90 on +x. Without it, there is no limit. */
  minYaw: attribute(degrees, Change.Structure),
  /** How far right the eye may circle, in degrees about `up`. Without it, there is no limit. */
  maxYaw: attribute(degrees, Change.Structure),
};

/** Moves a camera away from where its attributes put it. */
export interface Steering {
  /** The camera as it was last aimed: its own values, under those of a file's camera and the user's field of view. */
  readonly lens: CameraNode;
  /** Makes and returns a new `lens`. */
  prepare(space: Space): CameraNode;
  /** Changes `eye`, `target` and `up` in place. `up` has length 1. */
  steer(eye: vec3, target: vec3, up: vec3, space: Space): void;
  /** Whether the last frame showed a move that the user made. */
  readonly byUser: boolean;
  /** Glides back to the view that the attributes give. */
  goHome(): void;
  /** Called when the attribute `key` changes, to drop any steering that would override the new value. */
  forget(key: string): void;
}

export class CameraNode extends MemberNode implements Viewpoint {
  static override readonly attributes = CAMERA_ATTRIBUTES;

  steering: Steering | undefined;
  /** What `frame` names. */
  framed: SceneNode | undefined;
  /** Gives `lens` the values of the camera that `name` names. */
  fromFile: ((lens: CameraNode, space: Space) => void) | undefined;
  /** What the page last wrote, by key. A value that equals the default still overrides a file's. */
  readonly written: Record<string, unknown> = {};
  /** What `transition` says, once its chunk has loaded. */
  timing: TransitionTiming | undefined;
  /** A transition flies the view as a whole, so these do not ease one by one. */
  readonly easedTogether = ['position', 'target', 'up', 'yaw', 'pitch', 'distance', 'margin'];

  /** Whether it has an attribute that only steering can apply, with or without `controls`. */
  get isPlacedBySteering(): boolean {
    return (
      (this.yaw ?? this.pitch ?? this.distance ?? this.frame ?? this.name ?? this.transition) !== undefined
    );
  }

  aim(view: View, layer: Layer, aspect: number, isUnbounded: boolean): void {
    const space = spaceOf(layer);
    aimCamera(this.steering?.prepare(space) ?? this, view, space, aspect, isUnbounded);
  }
}

export interface CameraNode extends ValuesOf<typeof CAMERA_ATTRIBUTES> {}
