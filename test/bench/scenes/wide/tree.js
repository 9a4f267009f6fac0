// Our side of a scene is described once, as a tree, which each way of using the library then builds and changes.
// A subject's `withElements(set, way)` returns `{tree, actions}`. Its actions call `set(node, name, value)`, where
// `name` is a property's or `children`, and `node.element` is there for methods.

/** Children are nodes, or one piece of text. */
export const node = (tag, props = {}, children = []) => adopt({ tag, props }, children);

export function adopt(parent, children) {
  parent.children = children;
  if (Array.isArray(children)) for (const child of children) child.parent = parent;
  return parent;
}

export function canvasNode(children, props) {
  const { size } = bench.settings;
  return node('gl-canvas', { width: size, height: size, antialias: 'off', ...props }, children);
}

/** Gives each node its element, for the ways that do not create the elements one by one. */
export function findElements(parent, element) {
  parent.element = element;
  let child = element.firstElementChild;
  for (const each of Array.isArray(parent.children) ? parent.children : []) {
    findElements(each, child);
    child = child.nextElementSibling;
  }
}

/** For an action to return. React has made its changes only once the action is over. */
export const whenDrawn = (canvas) => Promise.resolve().then(() => canvas.element.drawn());

/** A canvas that plays by itself, and the action that stops it at a time for the picture. */
export const playing = (canvas, set, time) => ({
  play() {},
  freeze() {
    set(canvas, 'paused', true);
    set(canvas, 'time', time);
  },
});
