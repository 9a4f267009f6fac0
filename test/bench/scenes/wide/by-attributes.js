// Markup, and text given to `setAttribute`.
import { adopt, findElements } from './tree.js';

const attributes = { htmlFor: 'for', focusOn: 'focus' };

const attributeOf = (name) =>
  (attributes[name] ??= name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`));

const textOf = (value) => (value === true ? '' : (value.join?.(' ') ?? value));

function set(node, name, value) {
  if (name === 'children') setChildren(node, value);
  else if (value === false) node.element.removeAttribute(attributeOf(name));
  else node.element.setAttribute(attributeOf(name), textOf(value));
}

function setChildren(node, children) {
  if (!Array.isArray(children)) return void (node.element.textContent = children);
  node.element.innerHTML = children.map(markupOf).join('');
  findElements(adopt(node, children), node.element);
}

function markupOf({ tag, props, children }) {
  const given = Object.entries(props).map(([name, value]) => ` ${attributeOf(name)}="${textOf(value)}"`);
  return `<${tag}${given.join('')}>${Array.isArray(children) ? children.map(markupOf).join('') : children}</${tag}>`;
}

export function enter(subject) {
  const { tree, actions } = subject.withElements(set, 'attributes');
  const markup = markupOf(tree);
  const startedAt = performance.now();
  document.body.insertAdjacentHTML('beforeend', markup);
  findElements(tree, document.querySelector('gl-canvas'));
  bench.enter({ actions, startedAt, drawn: tree.element.drawn() });
}
