/** The closed shapes that cannot hide or shadow themselves. Nothing is known of an add-on's. */
export const CONVEX_SHAPES = ['box', 'sphere', 'cylinder', 'cone'];
