export const lens = { fov: 40, near: 1, far: 20, position: [0, 0, 8] };

/** In linear light. */
export const NEON = [0.4, 2.4, 4];

/** A ring of small boxes, of which every other one shines. */
export const boxes = Array.from({ length: 24 }, (_, index) => ({
  position: [2 * Math.cos((index * Math.PI) / 12), 2 * Math.sin((index * Math.PI) / 12), 0],
  scale: 0.25,
  shines: index % 2 === 0,
}));

export const MATT = '#333333';

/** In degrees. */
export const turnAt = (frame) => frame;
