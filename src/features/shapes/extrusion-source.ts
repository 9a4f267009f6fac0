// Gets the code and the drawing for `shape="extrude"`.

import { Chunk } from '../../kernel/chunk.js';
import { Change, Readiness } from '../../kernel/graph/node.js';
import type { GeometryRecipe } from '../geometry/index.js';
import type { Drawing } from './drawing/drawing.js';
import { fileOf, forgetFile, type FileKind } from './shape-file.js';
import type { ShapeInput } from './shape-input.js';
import { reshapeWhen, type ShapedNode } from './shaped-node.js';

const DRAWINGS = new Chunk('extrusions', () => import('./drawing/drawing.js'));
const SVG_FILES = new Chunk('SVG files', () => import('./svg/svg-file.js'), [DRAWINGS]);

const SVG_FILE: FileKind<Drawing> = {
  name: 'svg',
  load: async (url, signal) => (await SVG_FILES.load()).loadSvg(url, signal),
};

export function extrusionOf(
  recipe: GeometryRecipe,
  input: ShapeInput,
  node: ShapedNode,
): GeometryRecipe | undefined {
  const { d, src, depth, bevel } = input;
  if (d) forgetFile(node);
  if (d && !DRAWINGS.module)
    node.owner.require(DRAWINGS, Readiness.Loading, () => node.markDirty(Change.Shape));
  const drawing = d ? DRAWINGS.module?.drawingOfPath(d) : fileOf(node, src!, SVG_FILE);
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
