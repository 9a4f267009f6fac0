import type { Entry } from './entry.js';

/** A node that the model keeps. */
export interface Place {
  node: Entry;
  /** The index of the parent's `Place`, or -1. */
  parent: number;
  /** Whether the node is in the scene and visible, and not kept only as a joint or an ancestor. */
  isShown: boolean;
}

export const isVisible = (node: Entry): boolean =>
  node.extension('KHR_node_visibility')?.flag('visible', true) ?? true;

/**
 * The nodes that the file's scene needs, parents first. A file without scenes shows all its nodes. Those in `blinking`
 * count as visible, since a clip may show them.
 */
export function arrangeNodes(root: Entry, blinking?: ReadonlySet<number>): Place[] {
  const nodes = root.children('nodes');
  const children = nodes.map((node) => [...new Set(node.indices('children', nodes))]);
  const parents = nodes.map(() => -1);
  children.forEach((list, parent) => {
    for (const child of list) {
      if (parents[child] >= 0) throw nodes[child].fault('has two parents');
      parents[child] = parent;
    }
  });

  // Depth first, with an explicit stack, since a file may nest deeper than the call stack allows.
  const order = new Set<number>();
  const stack = [...nodes.keys()].filter((node) => parents[node] < 0).reverse();
  for (let node; (node = stack.pop()) !== undefined;) {
    order.add(node);
    for (const child of children[node].reverse()) stack.push(child);
  }
  const unreached = nodes.find((_, node) => !order.has(node));
  if (unreached) throw unreached.fault('is in, or under, a circle of nodes that contain each other');

  const scenes = root.children('scenes');
  const scene = scenes.length ? (root.optionalItem('scene', scenes) ?? scenes[0]) : undefined;
  const shown = new Set(scene?.indices('nodes', nodes) ?? order);
  const hidden = new Set<number>();
  for (const node of order) {
    if (shown.has(parents[node])) shown.add(node);
    if (hidden.has(parents[node]) || (!blinking?.has(node) && !isVisible(nodes[node]))) hidden.add(node);
  }

  const kept = new Set(shown);
  const skins = new Set([...shown].map((node) => nodes[node].optionalItem('skin', root.children('skins'))));
  for (const skin of skins) skin?.indices('joints', nodes).forEach((joint) => kept.add(joint));
  // A set's loop also visits what is added during it.
  for (const node of kept) if (parents[node] >= 0) kept.add(parents[node]);

  const placeOf = new Map<number, number>();
  return [...order]
    .filter((node) => kept.has(node))
    .map((node, place) => {
      placeOf.set(node, place);
      return {
        node: nodes[node],
        parent: placeOf.get(parents[node]) ?? -1,
        isShown: shown.has(node) && !hidden.has(node),
      };
    });
}
