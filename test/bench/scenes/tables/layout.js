export const TABLE_URL = '/tables/points.csv';

export const lens = { position: [0, 0.5, 4], fov: 45, near: 1, far: 10 };

/** The width of a figure's points, in pixels. */
export const MARKER_SIZE = 3;
