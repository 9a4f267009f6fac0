// Where everything is, frame by frame: a square wall of small boxes, one unit apart, around the origin.
// The boxes that change alone are large, so that a contender that misses the change fails the picture check.
import { colorOf } from '../support/random.js';

export const { count, size, shadows } = bench.settings;

const side = Math.ceil(Math.sqrt(count));

const BOX_SCALE = 0.5;

/** Computed ahead, so that the timed loops hold little but the libraries' own work. */
export const homeX = Float32Array.from({ length: count }, (_, index) => (index % side) - (side - 1) / 2);
export const homeY = Float32Array.from(
  { length: count },
  (_, index) => Math.floor(index / side) - (side - 1) / 2,
);

/** How far to the right of its home every box is. In sixteenths, as short as an author would write it. */
export const shiftAt = (frame) => frame / 16;

export const sunAt = [side / 3, (side * 2) / 3, side];

export const lens = { fov: 45, near: side / 10, far: side * 5, position: cameraAt(0) };

export function cameraAt(frame) {
  const angle = 0.3 + 0.2 * Math.sin(frame / 10);
  return [Math.sin(angle) * side * 1.8, side * 0.3, Math.cos(angle) * side * 1.8];
}

/** The group's turn about z, in degrees. */
export const turnAt = (frame) => frame;

/** The first box is the one that moves alone. */
export const scaleOf = (index) => (index === 0 ? side / 8 : BOX_SCALE);

/** A box as it is at the start. */
export function boxAt(index) {
  return { position: [homeX[index], homeY[index], 0], scale: scaleOf(index), color: colorOf(index) };
}

export const allBoxes = () => Array.from({ length: count }, (_, index) => boxAt(index));

/** Returns when the clock started: after the markup was written, before it was parsed. */
export function mount(markup) {
  const startedAt = performance.now();
  document.body.innerHTML = markup;
  return startedAt;
}

/** Moves all the boxes by an attribute, which every markup library takes in the same form. */
export function setPositions(elements, attribute, frame) {
  const shift = shiftAt(frame);
  for (let index = 0; index < count; index++)
    elements[index].setAttribute(attribute, `${homeX[index] + shift} ${homeY[index]} 0`);
}

export const loneBoxAt = (frame) => [Math.sin(frame / 10) * side * 0.4, side * 0.6, 0];

/** The index of the box that goes, from the middle of the wall, and the box that comes in its stead. */
export function replacementAt(frame) {
  return {
    index: (Math.floor(count / 2) + frame) % count,
    position: [Math.cos(frame) * side * 0.3, Math.sin(frame) * side * 0.3, side * 0.1],
    scale: side / 20,
    color: colorOf(count + frame),
  };
}

/** The first box goes and comes back in turn. With an even number of timed frames, the picture is without it. */
export const isHiddenAt = (frame) => frame % 2 === 1;

/** The index of a box that goes for good. */
export const removalAt = (frame) => (Math.floor(count / 4) + frame) % count;

/** A box that comes, once the one at `index` has gone. */
export const additionAt = (frame) => ({ ...replacementAt(-frame), index: removalAt(frame) });
