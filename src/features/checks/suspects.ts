// Cheap tests for possible mistakes. Judging and wording them is a separate chunk, which a clean page never loads.

import type { GlCanvas } from '../../kernel/canvas/gl-canvas.js';
import { contentsListeners } from '../../kernel/element/document-sync.js';
import type { GlElement } from '../../kernel/element/gl-element.js';
import { withChunk } from '../../kernel/element/with-chunk.js';
import type { SceneNode } from '../../kernel/graph/node.js';
import { Chunk } from '../../support/chunk.js';
import { PADDING } from '../../values/layout.js';
import { BufferNode } from '../geometry/buffer-node.js';
import { roleOf } from '../geometry/mesh-geometry.js';
import { MeshNode } from '../mesh/mesh-node.js';
import { ShaderNode } from '../shader/shader-node.js';
import { UniformNode } from '../shader/uniform-node.js';

export const CHECKS = new Chunk('checking markup', () => import('./checks.js'));

/** Set while a check waits for the chunk. */
export let checking: Promise<unknown> | undefined;

export function check(element: GlElement, use: (checks: NonNullable<typeof CHECKS.module>) => void): void {
  const end = (): void => (checking = undefined);
  withChunk({ element }, CHECKS, use);
  if (!CHECKS.module) checking = CHECKS.loadSparingly().then(end, end);
}

/** Whether an attribute is one of those that HTML and frameworks commonly put on any element. */
export const isAnyones = (name: string): boolean =>
  /^(data-|aria-|on|_|class$|tabindex$)/.test(name) || name in HTMLElement.prototype;

export const MAIN_FUNCTION = /\bmain(Image)?\s*\(/;

/** The canvases that are on a page. */
export const liveCanvases = new Set<GlCanvas>();

/** Milliseconds that a loaded page must leave its markup alone before unfinished markup counts as a mistake. */
const PATIENCE = 2000;
let timer: number | undefined;

export const lacksGeometry = (node: SceneNode): boolean =>
  node instanceof MeshNode &&
  !(node.shape ?? node.vertices ?? node.count ?? node.geometry ?? node.file) &&
  !node.resources.some((resource) => resource instanceof BufferNode);

/** The fields of a buffer that only an author's shader could read. */
export const customFields = (node: SceneNode): string[] =>
  node instanceof BufferNode && node.layout
    ? node.layout.fields.map(({ name }) => name).filter((name) => name !== PADDING && !roleOf(name))
    : [];

/** Looks for markup in a canvas that has no effect. */
export function audit(canvas: GlCanvas): void {
  if (canvas.ownerDocument.readyState !== 'complete') return auditLater();
  const found = new Set<SceneNode>([canvas.node]);
  for (const node of found) {
    const { children, resources, namedMesh, namedShader } = node as MeshNode;
    for (const other of [...children, ...resources, namedMesh, namedShader]) if (other) found.add(other);
  }
  const nodes = [...found];
  const shaders = nodes.filter((node) => node instanceof ShaderNode);
  const glsl = JSON.stringify([...new Set(shaders.map(({ code }) => code?.vertex))]);
  const isSuspect = (node: SceneNode): boolean =>
    lacksGeometry(node) ||
    customFields(node).some((name) => !glsl.includes(name)) ||
    (!shaders.length &&
      (node === canvas.node ? MAIN_FUNCTION.test(canvas.textContent) : node instanceof UniformNode));
  if (CHECKS.module ?? nodes.some(isSuspect))
    check(canvas, ({ reportUnused }) => reportUnused(canvas, nodes));
}

function auditLater(): void {
  clearTimeout(timer);
  timer = window.setTimeout(() => liveCanvases.forEach(audit), PATIENCE);
}

contentsListeners.add(() => {
  if (liveCanvases.size) auditLater();
  for (const canvas of liveCanvases) if (canvas.node.debug) audit(canvas);
});
