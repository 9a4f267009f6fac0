import { getOrAdd } from '../../support/collections.js';

const marks = new WeakMap<Element, HTMLElement[]>();

function markCorners(box: Element): HTMLElement[] {
  return [0, 1, 2, 3].map((corner) => {
    const mark = box.appendChild(box.ownerDocument.createElement('i'));
    mark.style.cssText = `inset: ${100 * (corner >> 1)}% auto auto ${100 * (corner & 1)}%; width: 0; height: 0`;
    return mark;
  });
}

/**
 * The window positions of a box's top left, top right, bottom left and bottom right corners. The box's own bounding
 * rectangle is axis-aligned, and says nothing of a CSS rotation.
 */
export const cornersOf = (box: Element): DOMRect[] =>
  getOrAdd(marks, box, () => markCorners(box)).map((mark) => mark.getBoundingClientRect());
