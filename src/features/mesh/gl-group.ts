import { SpatialElement } from './spatial-element.js';

/**
 * Moves, turns and scales what it contains, and gives it a shader, textures and uniforms.
 *
 * @tag gl-group
 * @fires gl-finish - Its transitions have ended.
 */
export class GlGroup extends SpatialElement {}

declare global {
  interface HTMLElementTagNameMap {
    'gl-group': GlGroup;
  }
}
