import { mat3, mat4, vec3 } from 'gl-matrix';
import type { Frame } from '../../kernel/frame/frame.js';
import { View } from '../../kernel/graph/view.js';
import type { CameraNode } from '../camera/index.js';
import { worldSphere } from '../mesh/index.js';
import { reachIn } from './borrowed-viewpoint.js';
import {
  borrowsCamera,
  isCubeOfMeshes,
  namedCameraOf,
  showsSurroundings,
  surroundingsOf,
} from './camera-texture.js';
import { mirrorMeshOf } from './mirror-plane.js';
import { CUBE_VIEWS, STUDIO_TURNS } from './mirror-programs.js';
import type { TexturePass } from '../texture/index.js';
import { fitDepth, moveOrigin } from './view-changes.js';

/** Puts the six views of a cube of meshes where its camera is, or in the middle of the mesh that it is a mirror for. */
export class CubePass implements TexturePass {
  static isWanted({ layer }: Frame): unknown {
    return isCubeOfMeshes(layer);
  }

  constructor(private readonly frame: Frame) {}

  placeFace(view: View): void {
    const { frame } = this;
    const { layer } = frame;
    const home = surroundingsOf(frame);
    const isMirror = borrowsCamera(layer) && !namedCameraOf(layer);
    const camera = (borrowsCamera(layer) ? namedCameraOf(layer) : layer.camera) as CameraNode | undefined;
    const aimed = new View();
    layer.camera?.aim(aimed, layer, 1, false);
    const mesh = isMirror && mirrorMeshOf(layer.node, home.layer);
    const eye = mesh ? worldSphere(mesh).center : camera ? aimed.eye : undefined;
    if (eye) moveOrigin(view, vec3.negate([0, 0, 0], eye));
    fitDepth(view, reachIn(showsSurroundings(layer) ? home : frame), camera ?? {});
    mat4.multiply(view.viewProjection, view.projection, view.view);

    // The studio light moves with the camera, and must be the same in all the faces.
    const [turn, back] = [aimed, view].map((each) => mat3.fromMat4(mat3.create(), each.view));
    STUDIO_TURNS.set(view, mat3.multiply(turn, turn, mat3.transpose(back, back)));
    if (showsSurroundings(layer)) CUBE_VIEWS.add(view);
    else CUBE_VIEWS.delete(view);
  }
}
