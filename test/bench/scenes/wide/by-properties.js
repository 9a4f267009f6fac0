// `createElement`, and typed values given to properties.

function set({ element }, name, value) {
  if (name !== 'children') element[name] = value;
  else if (Array.isArray(value)) element.replaceChildren(...value.map(create));
  else element.textContent = value;
}

function create(node) {
  const element = (node.element = Object.assign(document.createElement(node.tag), node.props));
  for (const child of Array.isArray(node.children) ? node.children.map(create) : [node.children])
    element.append(child);
  return element;
}

export function enter(subject) {
  const { tree, actions } = subject.withElements(set, 'properties');
  const startedAt = performance.now();
  document.body.append(create(tree));
  bench.enter({ actions, startedAt, drawn: tree.element.drawn() });
}
