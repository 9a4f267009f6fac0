import type { Frame } from '../../../kernel/frame/frame.js';
import type { PassProgram, TextureBinding } from '../../../kernel/frame/pass.js';
import type { Layer } from '../../../kernel/graph/layer.js';
import type { SceneNode } from '../../../kernel/graph/node.js';
import { View } from '../../../kernel/graph/view.js';
import { NONE } from '../../../support/collections.js';
import type { Versioned } from '../../../support/identity.js';
import type { Vector3 } from '../../../values/parsers.js';
import { measuredFrom } from '../../geometry/index.js';
import { measureExtent, powerOfTwoAbove, reachOf, spaceMatrix, spaceOf } from '../../mesh/index.js';
import { TextureNode } from '../texture-node.js';
import type { Probe, ProbePass } from './cube-faces.js';

/** The greatest ratio of far to near. More would waste the 24 bits of the depth buffer. */
const DEEPEST_RANGE = 2 ** 13;

const extent = new Float32Array(4);
const matrix = new Float32Array(16);

/** Whether a layer is a cube that shows meshes. */
export const isProbe = ({ node, fullScreen }: Layer): boolean =>
  node instanceof TextureNode && node.type === 'cube' && !fullScreen && node.children.length > 0;

/** A cube that holds nothing but a camera shows the canvas's scene. */
export const showsScene = (layer: Layer): boolean =>
  isProbe(layer) && layer.node.children.every((child) => 'aim' in child);

export const readsSceneCube = ({ source }: TextureBinding): boolean =>
  !!source && 'layer' in source && showsScene(source.layer);

/** The place in a layer of the nearest mesh, group or model around a node, or else the origin. */
function placeAround(node: SceneNode | undefined, layer: Layer): ArrayLike<number> {
  const space = spaceOf(layer);
  if (!node || node === layer.node) return measuredFrom(space.root.anchor, [0, 0, 0]);
  const object = node.isSpatial && space.objectOf(node);
  return object ? [...spaceMatrix(matrix, object)].slice(12, 15) : placeAround(node.parent, layer);
}

/** Finds where a cube of meshes looks from. For a cube that shows the scene, it also stands for all that the scene reads. */
export class CubeProbePass implements ProbePass, PassProgram {
  static isWanted({ layer }: Frame): unknown {
    return isProbe(layer);
  }

  /** Its rotation is that of the default light, which must be the same for all the faces. */
  readonly studio = new View();
  readonly programs = [this];
  readonly isFinished = true;
  readonly isCompiling = false;
  readonly isUnbounded = false;
  readonly uniforms = NONE;
  #showsScene = false;

  constructor(private readonly frame: Frame) {}

  /** Whether the cube draws the canvas's scene, and so comes after the textures that the scene reads. */
  get drawsScene(): boolean {
    return this.#showsScene;
  }

  get isDrawable(): boolean {
    return this.#showsScene;
  }

  get follows(): readonly Versioned[] {
    const { sceneFrame } = this.frame.context;
    return this.#showsScene ? [sceneFrame.layer, ...sceneFrame.follows] : NONE;
  }

  get textures(): readonly TextureBinding[] {
    const programs = this.#showsScene ? this.frame.context.sceneFrame.programs : NONE;
    return programs.flatMap(({ textures }) => (textures.some(readsSceneCube) ? NONE : textures));
  }

  finish(): boolean {
    return true;
  }

  regroup(): void {
    this.#showsScene = showsScene(this.frame.layer);
  }

  probe(): Probe {
    const { layer: own, context } = this.frame;
    const frame = this.#showsScene ? context.sceneFrame : this.frame;
    const { layer } = frame;
    const space = spaceOf(layer);
    const camera = (own.camera ?? {}) as { position?: Vector3; near?: number; far?: number };
    const eye = camera.position ? measuredFrom(space.root.anchor, camera.position) : placeAround(own.node, layer);
    const isUnbounded = frame.programs.some((program) => program.isDrawable && program.isUnbounded);
    if (this.#showsScene) layer.camera?.aim(this.studio, layer, frame.width / frame.height, isUnbounded);
    measureExtent(extent, space.root);
    const distance = Math.hypot(extent[0] - eye[0], extent[1] - eye[1], extent[2] - eye[2]);
    const far = camera.far ?? powerOfTwoAbove(distance + reachOf(extent[3], isUnbounded));
    const fittedNear = Math.min(powerOfTwoAbove(distance + extent[3]), far) / DEEPEST_RANGE;
    const near = camera.near && camera.near > 0 && camera.near < far ? camera.near : fittedNear;
    return { frame, eye, near, far, background: this.#showsScene ? context.scene.root.background : undefined };
  }
}
