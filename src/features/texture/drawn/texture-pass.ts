import type { Pass } from '../../../kernel/frame/pass.js';
import type { View } from '../../../kernel/graph/view.js';

/** What a pass can say about how its frame's texture is drawn. */
export interface TexturePass extends Pass {
  /** A texture comes after those with a lower number, wherever it is in the document. The usual is 0. */
  readonly lateness?: number;
  /** Moves the view of a cube's face, which is at the origin. */
  placeFace?(view: View): void;
}
