import { Change, type NodeKind } from '../../kernel/graph/node.js';
import { CameraNode } from '../../kernel/graph/spatial-nodes.js';
import { Chunk } from '../../support/chunk.js';
import {
  boolean,
  keyword,
  number,
  point,
  type BooleanInput,
  type Parser,
  type NumberInput,
  type VectorInput,
} from '../../values/parsers.js';
import { attribute } from '../../kernel/element/attributes.js';
import { GlElement } from '../../kernel/element/gl-element.js';
import type { Dependencies } from '../../kernel/element/dependencies.js';

const CONTROLS = new Chunk('camera controls', () => import('./controls/camera-controls.js'));

const USUAL_SPEED = 15;

const distance = number(1e-6);
const pitch = number(-90, 90, 'deg');
const degrees = number(-Infinity, Infinity, 'deg');

/** Degrees a second, or a switch. */
const speed: Parser<number> = Object.assign(
  (input: unknown) =>
    /^\s*(true|false|on|off|auto-rotate)?\s*$/i.test(String(input))
      ? USUAL_SPEED * +boolean(input)
      : degrees(input),
  { takesEmpty: true, show: degrees.show },
);

/**
 * The view of a canvas or a drawn texture. The first one that is not hidden applies.
 *
 * @tag gl-camera
 */
export class GlCamera extends GlElement {
  /** @internal */
  static readonly tag = 'gl-camera';
  /** @internal */
  static readonly Node = CameraNode;
  /** @internal */
  readonly node = new CameraNode(this);

  /** Where the eye is. Without it, the camera stands back until the whole scene is in view: along +z, or -y if z is up, or facing a flat scene. */
  @attribute(point) position: VectorInput;

  /** The point in the middle of the picture: the origin or, without `position`, the centre of the scene. */
  @attribute(point) target: VectorInput;

  /** The direction that is up in the picture. */
  @attribute(point, '0 1 0') up: VectorInput;

  /** The vertical field of view, in degrees. */
  @attribute(number(0.001, 179, 'deg'), '45') fov: NumberInput;

  /** The nearest distance that is drawn. Without it, it is fitted to the scene. */
  @attribute(number()) near: NumberInput;

  /** The farthest distance that is drawn. Without it, it is fitted to the scene. */
  @attribute(number()) far: NumberInput;

  /** An orthographic camera shows as much as a perspective one does at the distance of `target`. */
  @attribute(keyword('perspective', 'orthographic'), 'perspective') projection:
    'perspective' | 'orthographic' | null | undefined;

  /** Lets the user orbit, pan and zoom by mouse, touch and keyboard. The canvas is focusable meanwhile. */
  @attribute(boolean, 'false') controls: BooleanInput;

  /** Circles the target as the canvas's clock runs, by so many degrees a second: 15 if it is given no value. */
  @attribute(speed, '0') autoRotate: NumberInput | boolean;

  /** How near to the target `controls` may go. Without it, as near as the scene can be seen from, down to a twentieth of the camera's own distance. */
  @attribute(distance) minDistance: NumberInput;

  /** How far from the target `controls` may go. Without it, three times the camera's own distance. */
  @attribute(distance) maxDistance: NumberInput;

  /** The lowest that `controls` may go, in degrees above the target's level. 0 keeps the eye above a floor. */
  @attribute(pitch, '-90') minPitch: NumberInput;

  /** The highest that `controls` may go, in degrees above the target's level. */
  @attribute(pitch, '90') maxPitch: NumberInput;

  /** How far left the eye may circle, in degrees about `up`: 0 is on +z and 90 on +x. Without it, there is no limit. */
  @attribute(degrees) minYaw: NumberInput;

  /** How far right the eye may circle, in degrees about `up`. Without it, there is no limit. */
  @attribute(degrees) maxYaw: NumberInput;

  /** @internal */
  get parents(): readonly NodeKind[] {
    return ['canvas', 'texture'];
  }

  /** Undoes the user's orbit, pan and zoom, and what `auto-rotate` has turned. */
  reset(): void {
    this.valueChanged('position');
    this.node.markDirty(Change.Redraw);
  }

  protected override valueChanged(key: string): void {
    this.node.steering?.forget(key);
  }

  protected override resolve(deps: Dependencies): void {
    const { controls, autoRotate } = this.node;
    this.setBehavior(controls || autoRotate ? deps.chunkBeforeDrawing(CONTROLS)?.CameraControls : undefined);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'gl-camera': GlCamera;
  }
}
