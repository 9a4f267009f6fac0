/**
 * The categories that anything with a scene in it accepts: meshes, groups and lights; a shader; and a shader's inputs,
 * which are textures and uniforms.
 */
export const SCENE_CONTENT: readonly string[] = ['object', 'shader', 'input'];
