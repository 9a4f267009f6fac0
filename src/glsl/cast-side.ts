/**
 * A program whose outline depends on its normals has this uniform. It is 0, except while a shadow map is drawn, when it
 * says which of the mesh's sides the camera can see.
 */
export const CAST_SIDE = 'gle_castSide';

export const CAST_SIDES = { front: 1, back: -1, both: 2 };
