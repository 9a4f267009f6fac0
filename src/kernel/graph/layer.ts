import type { CameraNode } from '../../features/camera/camera-node.js';
import type { LightNode } from '../../features/light/light-node.js';
import type { Material } from '../../features/material/material.js';
import type { MeshObject } from '../../features/mesh/mesh-node.js';
import { NONE } from '../../support/collections.js';
import type { SceneNode } from './node.js';
import type { RenderObject } from './render-object.js';

/** A self-contained scene: the contents of the canvas, of one drawn texture or of one effect. */
export class Layer {
  /** The meshes that are not hidden, in document order. */
  meshes: readonly MeshObject[] = NONE;
  camera: CameraNode | undefined;
  lights: RenderObject<LightNode>[] = [];
  /** With no mesh or group in the layer, the material whose shader is drawn as a full-screen pass. */
  fullScreen: Material | undefined;
  /** Counts every change that shows in the picture. */
  version = 0;
  /** Counts changes to which meshes there are, or to what they are drawn with. */
  membersVersion = 0;
  /** Counts changes of transform. */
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
