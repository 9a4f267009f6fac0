/**
 * The categories that every container of a scene accepts: `object` (meshes, groups and lights), `shader`, and `input`
 * (a shader's textures and uniforms).
 */
export const SCENE_CONTENT: readonly string[] = ['object', 'shader', 'input'];
