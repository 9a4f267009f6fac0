const identity = (): Float32Array => new Float32Array(16).map((_, i) => +!(i % 5));

/** The matrices that a layer is seen through. They start as those of an empty layer with no camera. */
export class View {
  readonly view = identity();
  readonly projection = identity();
  readonly viewProjection = identity();
  readonly eye = Float32Array.of(0, 0, 2);
  /** The point in the middle of the picture that the camera turns about. */
  readonly target = new Float32Array(3);
  isOrthographic = true;
  /** The depths of a camera's planes. */
  declare near?: number;
  declare far?: number;
  /** The view is through a mirror, so triangles are wound the other way. */
  declare isReflected?: boolean;
  /** Where `projection` is cut by a mirror's plane, what it was before. */
  declare lens?: Float32Array;
  /** The room shows behind the scene, in place of any skybox. */
  declare hidesSky?: boolean;

  constructor() {
    this.projection[10] = this.viewProjection[10] = -1 / 2;
  }
}
