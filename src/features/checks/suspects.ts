// Cheap tests for possible mistakes. Judging and wording them is a separate chunk, which a clean page never loads.

import { ownerOf } from '../../kernel/element/contents.js';
import { isA } from '../../kernel/element/flat-tree.js';
import type { GlElement } from '../../kernel/element/gl-element.js';
import type { SceneNode } from '../../kernel/graph/node.js';
import type { MeshNode } from '../mesh/index.js';
import type { ShaderNode } from '../shader/index.js';

/** Whether an attribute is one of those that HTML and frameworks commonly put on any element. */
export const isAnyones = (name: string): boolean =>
  /^(data-|aria-|on|_|class$|tabindex$)/.test(name) || name in HTMLElement.prototype;

export const MAIN_FUNCTION = /\bmain(Image)?\s*\(/;

/** Whether a node is that of an element with a tag. Unlike `instanceof`, this adds no feature to a build. */
export const isNodeOf = <Tag extends 'gl-mesh' | 'gl-buffer' | 'gl-shader' | 'gl-uniform'>(
  node: SceneNode,
  tag: Tag,
): node is HTMLElementTagNameMap[Tag]['node'] => ownerOf(node).node === node && isA(ownerOf(node), tag);

export const lacksGeometry = (node: SceneNode): boolean =>
  isNodeOf(node, 'gl-mesh') &&
  !(node.shape ?? node.heights ?? node.vertices ?? node.count ?? node.geometry) &&
  !node.resources.some((resource) => isNodeOf(resource, 'gl-buffer'));

/** The fields of a buffer that only an author's shader could read. */
export const customFields = (node: SceneNode): string[] =>
  isNodeOf(node, 'gl-buffer') ? node.customFields : [];

export const shadersAmong = (nodes: SceneNode[]): ShaderNode[] =>
  nodes.filter((node) => isNodeOf(node, 'gl-shader'));

/** All the nodes that a canvas holds or names. */
export function nodesOf(canvas: GlElement): SceneNode[] {
  const found = new Set([canvas.node]);
  for (const node of found) {
    const { children, resources, namedMesh, namedShader } = node as MeshNode;
    for (const other of [...children, ...resources, namedMesh, namedShader]) if (other) found.add(other);
  }
  return [...found];
}

/** Whether some markup in a canvas may have no effect. */
export function hasSuspects(canvas: GlElement): boolean {
  const nodes = nodesOf(canvas);
  const shaders = shadersAmong(nodes);
  const glsl = JSON.stringify([...new Set(shaders.map(({ code }) => code?.vertex))]);
  return nodes.some(
    (node) =>
      lacksGeometry(node) ||
      customFields(node).some((name) => !glsl.includes(name)) ||
      (!shaders.length &&
        (node === canvas.node ? MAIN_FUNCTION.test(canvas.textContent) : isNodeOf(node, 'gl-uniform'))),
  );
}
