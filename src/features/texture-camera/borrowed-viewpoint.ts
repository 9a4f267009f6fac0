import { mat3, mat4, vec3, type vec4 } from 'gl-matrix';
import type { Frame } from '../../kernel/frame/frame.js';
import type { Layer, Viewpoint } from '../../kernel/graph/layer.js';
import type { View } from '../../kernel/graph/view.js';
import { measureExtent, reachOf, spaceOf, type MeshObject } from '../mesh/index.js';
import { isCube, namedCameraOf, showsSurroundings } from './camera-texture.js';
import { planeOf } from './mirror-plane.js';
import { STUDIO_TURNS } from './mirror-programs.js';
import { cutAt, fitDepth, moveOrigin, reflect } from './view-changes.js';

const ORIGIN = [0, 0, 0] as const;

const mayDrawAnywhere = ({ programs }: Frame): boolean =>
  programs.some(({ isDrawable, isUnbounded }) => isDrawable && isUnbounded);

/** A sphere around all that a frame draws. */
export function reachIn(frame: Frame): vec4 {
  const sphere = new Float32Array(4);
  measureExtent(sphere, spaceOf(frame.layer).root);
  sphere[3] = reachOf(sphere[3], mayDrawAnywhere(frame));
  return sphere;
}

const anchorOf = ({ layer }: Frame): vec3 => [...(spaceOf(layer).root.anchor ?? ORIGIN)] as vec3;

/** The viewpoint of a texture with `camera`: that of a camera elsewhere, or the mirror image of the one around it. */
export class BorrowedViewpoint implements Viewpoint {
  /** False if the last `aim` found no plane to reflect in. */
  hasSight = true;

  constructor(
    private readonly frame: Frame,
    /** The frame whose scene the camera is aimed at. */
    private readonly home: Frame,
    private readonly mirror: MeshObject | undefined,
  ) {}

  aim(view: View, layer: Layer, aspect: number): void {
    const { frame, home, mirror } = this;
    const named = namedCameraOf(layer);
    const drawn = showsSurroundings(layer) ? home : frame;
    view.isReflected = false;
    view.lens = undefined;
    STUDIO_TURNS.delete(view);
    // A mirror is read in screen space, so its picture has the screen's shape whatever its size.
    (named ?? home.layer.camera ?? spaceOf(home.layer)).aim(
      view,
      home.layer,
      named ? aspect : home.width / home.height,
      mayDrawAnywhere(home),
    );
    const found = mirror?.layer && planeOf(mirror, view);
    this.hasSight = isCube(layer) || !!(named ?? found);
    if (found) {
      // The studio light moves with the camera, and must stay with the real one.
      const turn = STUDIO_TURNS.get(view) ?? mat3.create();
      mat3.multiply(turn, turn, mat3.fromMat4(mat3.create(), view.view));
      reflect(view, found.plane);
      const back = mat3.fromMat4(mat3.create(), view.view);
      STUDIO_TURNS.set(view, mat3.multiply(turn, turn, mat3.transpose(back, back)));
    }
    const way = vec3.subtract([0, 0, 0], anchorOf(drawn), anchorOf(home));
    moveOrigin(view, way);
    if (found) {
      const { plane, clearance } = found;
      plane[3] += vec3.dot(plane, way) - clearance;
      cutAt(view, plane, reachIn(drawn));
    } else if (named && drawn !== home && spaceOf(layer).meshes.length) {
      fitDepth(view, reachIn(drawn), named);
    }
    mat4.multiply(view.viewProjection, view.projection, view.view);
  }
}
