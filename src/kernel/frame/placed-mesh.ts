import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import type { Layer } from '../graph/layer.js';
import type { View } from '../graph/view.js';
import { registry } from '../registry.js';

/** A mesh that its format leaves to a pass to draw, as one element shows it in the view that is being drawn. */
export interface PlacedMesh {
  /** What the format gave as the mesh's `custom`. */
  custom: object;
  element: Element;
  /** From the mesh's own space to the view's, column by column. */
  modelView: ArrayLike<number>;
  /** The eye in the mesh's own space, as x y z 1. With no perspective it is the direction to the eye, as x y z 0. */
  eye: ArrayLike<number>;
  /** The element's `color` in sRGB, with its `opacity` in the alpha. */
  color: ArrayLike<number>;
  /** Planes in the mesh's own space. A point is kept if `dot(plane, vec4(point, 1))` is at least 0 for each. */
  clips: readonly ArrayLike<number>[];
  /** Puts a problem on the element, or with none takes it back. */
  report(problem?: Diagnostic): void;
}

/** What a frame is drawing. */
export interface Drawing {
  readonly layer: Layer;
  readonly view: View;
  readonly mainView: View;
}

export interface CustomMeshes {
  placedIn(frame: Drawing): PlacedMesh[];
  /** Whether any of the layer's ordinary meshes blends. */
  hasBlended(frame: Drawing): boolean;
}

export const CUSTOM_MESHES = registry<CustomMeshes>('customMeshes');
