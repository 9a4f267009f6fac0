import type { Frame } from '../../kernel/frame/frame.js';
import type { View } from '../../kernel/graph/view.js';
import { numbers, type SuppliedValues } from '../material/index.js';

/** An effect has no camera, and needs the scene's to make sense of its depth. */
const viewOf = ({ view, before, layer, context }: Frame): View =>
  before && !layer.camera ? context.sceneFrame.mainView : view;

const matrix = (columns: Float32Array): DOMMatrix =>
  DOMMatrix.fromFloat32Array(columns as Float32Array<ArrayBuffer>);

const inverseOf = (pick: (view: View) => DOMMatrix): SuppliedValues[string] => ({
  read: (frame) => pick(viewOf(frame)).inverse().toFloat32Array(),
});

/** The depth of the plane at a clip-space z of -1 or 1. A projection in perspective has too few digits to tell. */
const planeAt = (name: 'near' | 'far', z: number): SuppliedValues[string] => ({
  read(frame) {
    const view = viewOf(frame);
    const lens = view.lens ?? view.projection;
    return numbers(
      view.isOrthographic ? (lens[14] - z) / lens[10] : (view[name] ?? lens[14] / (lens[10] + z)),
    );
  },
});

/** The supplied values that undo the camera. The inverses that depend on the mesh are worked out in GLSL. */
export const CAMERA_VALUES: SuppliedValues = {
  'inverse-view': inverseOf(({ view }) => matrix(view)),
  'inverse-projection': inverseOf(({ projection }) => matrix(projection)),
  'inverse-view-projection': inverseOf(({ view, projection }) => matrix(projection).multiply(matrix(view))),
  // A skybox looks towards the far plane, which a mirror's cut puts behind the eye.
  'inverse-view-direction-projection': inverseOf(({ view, projection, lens = projection }) =>
    matrix(lens).multiply(matrix(view.slice().fill(0, 12, 15))),
  ),
  near: planeAt('near', -1),
  far: planeAt('far', 1),
};
