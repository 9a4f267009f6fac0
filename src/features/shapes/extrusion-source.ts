// Gets the code and the drawing for `shape="extrude"`.

import { warning } from '../../diagnostics/diagnostic.js';
import { Chunk } from '../../kernel/chunk.js';
import type { Dependencies } from '../../kernel/element/dependencies.js';
import { absoluteUrl } from '../../kernel/element/urls.js';
import { Change, Readiness } from '../../kernel/graph/node.js';
import type { GeometryRecipe } from '../geometry/index.js';
import type { Drawing } from './drawing/drawing.js';
import type { ShapeInput } from './shape-input.js';
import { elementOf, reshapeWhen, type ShapedNode } from './shaped-node.js';

const DRAWINGS = new Chunk('extrusions', () => import('./drawing/drawing.js'));
const SVG_FILES = new Chunk('SVG files', () => import('./svg/svg-file.js'), [DRAWINGS]);

/** The file that each mesh wants. It keeps its last drawing until the next has arrived. */
const files = new WeakMap<
  ShapedNode,
  { holder: ShapedNode; src?: string; base: string; drawing?: Drawing }
>();

export function forgetFile(node: ShapedNode): void {
  if (files.delete(node)) elementOf(node).scheduleResolve();
}

function fileOf(node: ShapedNode, src: string): Drawing | undefined {
  let holder = node;
  while (!holder.src) holder = holder.namedMesh!;
  const base = elementOf(holder).baseOf('src');
  const file = files.get(node);
  if (file?.src !== src || file.base !== base || file.holder !== holder) {
    files.set(node, { ...file, holder, src, base });
    elementOf(node).scheduleResolve();
    elementOf(node).syncDependencies();
  }
  return files.get(node)!.drawing;
}

/** A mesh's part of a round of its dependencies. */
export function resolveFile(node: ShapedNode, deps: Dependencies): void {
  const file = files.get(node);
  if (!file) return;
  // A round may come between a new `src` and the next frame, so it reads the present one.
  file.src = file.holder.src;
  if (!file.src) return;
  file.base = elementOf(file.holder).baseOf('src');
  const drawing = deps.attempt(() => {
    const url = absoluteUrl(file.src!, file.base);
    return deps.load(`svg ${url}`, async (signal) => (await SVG_FILES.load()).loadSvg(url, signal));
  });
  if (drawing?.omissions) deps.problems.push(warning('unsupported', drawing.omissions));
  if (!drawing || drawing === file.drawing) return;
  file.drawing = drawing;
  node.markDirty(Change.Shape);
}

export function extrusionOf(
  recipe: GeometryRecipe,
  input: ShapeInput,
  node: ShapedNode,
): GeometryRecipe | undefined {
  const { d, src, depth, bevel } = input;
  if (d) forgetFile(node);
  if (d && !DRAWINGS.module)
    node.owner.require(DRAWINGS, Readiness.Loading, () => node.markDirty(Change.Shape));
  const drawing = d ? DRAWINGS.module?.drawingOfPath(d) : fileOf(node, src!);
  const hasColor = (): boolean => node.color !== (Object.getPrototypeOf(node) as ShapedNode).color;
  const isTinted = !!d || hasColor();
  if (!d) reshapeWhen(node, () => hasColor() !== isTinted);
  return (
    drawing && {
      ...recipe,
      added: { drawing, depth, bevel, isTinted },
      build: () => drawing.extrude(input, isTinted),
    }
  );
}
