import type { CameraNode } from '../../features/camera/camera-node.js';
import type { LightNode } from '../../features/light/light-node.js';
import type { Material } from '../../features/material/material.js';
import type { MeshObject } from '../../features/mesh/mesh-node.js';
import { NONE } from '../../support/collections.js';
import type { SceneNode } from './node.js';
import type { RenderObject } from './render-object.js';

/** A scene of its own: what the canvas, one drawn texture or one effect contains. */
export class Layer {
  /** Those that are not hidden, in document order. */
  meshes: readonly MeshObject[] = NONE;
  camera: CameraNode | undefined;
  lights: RenderObject<LightNode>[] = [];
  /** With no mesh or group in the layer, the material whose shader may paint it whole. */
  fullScreen: Material | undefined;
  /** Counts every change that shows in the picture. */
  version = 0;
  /** Counts changes to which meshes there are, or to what they are drawn with. */
  membersVersion = 0;
  /** Counts moves. */
  spaceVersion = 0;

  constructor(readonly root: RenderObject) {}

  get node(): SceneNode {
    return this.root.node;
  }

  regroup(): void {
    this.version++;
    this.membersVersion++;
  }
}
