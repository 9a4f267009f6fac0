// React props. What has not changed keeps its React element, as under `memo`, and each update is flushed at once.
import { createElement } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { adopt, findElements } from './tree.js';

function set(node, name, value) {
  if (name === 'children') adopt(node, value);
  else node.props[name] = value;
  for (let stale = node; stale?.rendered; stale = stale.parent) stale.rendered = undefined;
}

function render(node, key) {
  const { tag, props, children } = node;
  return (node.rendered ??= createElement(
    tag,
    { key, ...props },
    Array.isArray(children) ? children.map(render) : children,
  ));
}

export function enter(subject) {
  const { tree, actions: changes } = subject.withElements(set, 'react');
  const startedAt = performance.now();
  const root = createRoot(document.body.appendChild(document.createElement('div')));
  const update = () => flushSync(() => root.render(render(tree)));
  const thenUpdate = (change) => (frame) => {
    const result = change(frame);
    update();
    return result;
  };
  const actions = Object.fromEntries(
    Object.entries(changes).map(([name, change]) => [name, thenUpdate(change)]),
  );
  update();
  findElements(tree, document.querySelector('gl-canvas'));
  bench.enter({ actions, startedAt, drawn: tree.element.drawn() });
}
