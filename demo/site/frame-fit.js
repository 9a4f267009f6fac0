// On a phone the preview is often lower than a canvas, and would show only the top of the picture.

/** Animations override a style without touching the attribute that the markup may have set. */
let limits = [];

/** Shrinks each canvas that is too tall for the frame, keeping its shape. */
export function fitCanvases() {
  for (const limit of limits) limit.cancel();
  limits = Array.from(document.querySelectorAll('gl-canvas')).flatMap((canvas) => {
    const { top, width, height } = canvas.getBoundingClientRect();
    const above = Math.max(0, top + scrollY);
    // A heading shares the first screen with its canvas. A canvas further down is scrolled to.
    const room = innerHeight - (above < innerHeight / 3 ? above : 0);
    if (height <= room || height === innerHeight) return [];
    const limit = { maxWidth: `${Math.floor((width * room) / height)}px`, maxHeight: `${room}px` };
    return canvas.animate(limit, { fill: 'forwards' });
  });
}
