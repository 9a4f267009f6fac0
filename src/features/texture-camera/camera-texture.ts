import type { Frame } from '../../kernel/frame/frame.js';
import type { Layer } from '../../kernel/graph/layer.js';
import type { SceneNode } from '../../kernel/graph/node.js';
import type { CameraNode } from '../camera/index.js';

/** The node of a `<gl-texture>`, as far as its `camera` goes. */
export interface CameraTexture extends SceneNode {
  type?: string;
  camera?: string;
  isMirror?: boolean;
  /** The `CameraNode` that `camera` names. */
  namedCamera?: SceneNode;
}

export const isCube = ({ node }: Layer): boolean => (node as CameraTexture).type === 'cube';

export const isCubeOfMeshes = (layer: Layer): boolean => isCube(layer) && !layer.fullScreen;

/** Whether a texture is a flat mirror. A cube with `camera="mirror"` looks all round from the middle of its mesh. */
export const isMirror = (layer: Layer): boolean => !!(layer.node as CameraTexture).isMirror && !isCube(layer);

export const namedCameraOf = ({ node }: Layer): CameraNode | undefined =>
  (node as CameraTexture).namedCamera as CameraNode | undefined;

export const borrowsCamera = (layer: Layer): boolean =>
  !!(layer.node as CameraTexture).isMirror || !!namedCameraOf(layer);

/** Whether a texture has nothing of its own to draw, and so shows the scene around it. */
export const showsSurroundings = (layer: Layer): boolean =>
  borrowsCamera(layer) && !layer.fullScreen && !layer.node.children.some((child) => child.isSpatial);

/** Whether a frame passes a test, or samples one that does, directly or through others. */
export function dependsOn(frame: Frame, test: (other: Frame) => boolean): boolean {
  const found = new Set([frame]);
  for (const other of found) for (const next of other.sampled) found.add(next);
  return [...found].some(test);
}

/** The frame of the scene around a texture: the nearest drawn texture that has meshes, or else the canvas. */
export function surroundingsOf({ layer, context }: Frame): Frame {
  for (let node = layer.node.parent; node; node = node.parent)
    if (context.scene.layers.some((other) => other.node === node && other.space?.meshes.length))
      return context.frameOf(node);
  return context.sceneFrame;
}
