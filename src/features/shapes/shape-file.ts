// Loads the file at a mesh's `src`, for the shapes that read one.

import { warning } from '../../diagnostics/diagnostic.js';
import type { Dependencies } from '../../kernel/element/dependencies.js';
import { absoluteUrl } from '../../kernel/element/urls.js';
import { Change } from '../../kernel/graph/node.js';
import { requestEarly } from '../files/index.js';
import { elementOf, type ShapedNode } from './shaped-node.js';

export interface FileKind<Contents> {
  name: string;
  load(url: string, signal: AbortSignal): Promise<Contents>;
}

interface Wanted {
  kind: FileKind<object>;
  holder: ShapedNode;
  src?: string;
  base: string;
  /** `omissions` says what the reader has left out. */
  contents?: { omissions?: string };
}

/** The file that each mesh wants. It keeps its last contents until the next have arrived. */
const files = new WeakMap<ShapedNode, Wanted>();

export function forgetFile(node: ShapedNode): void {
  if (files.delete(node)) elementOf(node).scheduleResolve();
}

export function fileOf<Contents extends object>(
  node: ShapedNode,
  src: string,
  kind: FileKind<Contents>,
): Contents | undefined {
  let holder = node;
  while (!holder.src) holder = holder.namedMesh!;
  const base = elementOf(holder).baseOf('src');
  const file = files.get(node)?.kind === kind ? files.get(node) : undefined;
  if (file?.src !== src || file.base !== base || file.holder !== holder) {
    files.set(node, { ...file, kind, holder, src, base });
    elementOf(node).scheduleResolve();
    elementOf(node).syncDependencies();
  }
  return files.get(node)!.contents as Contents | undefined;
}

/** A mesh's part of a round of its dependencies. */
export function resolveFile(node: ShapedNode, deps: Dependencies): void {
  const file = files.get(node);
  if (!file) return;
  // A round may come between a new `src` and the next frame, so it reads the present one.
  file.src = file.holder.src;
  if (!file.src) return;
  file.base = elementOf(file.holder).baseOf('src');
  const contents: Wanted['contents'] = deps.attempt(() => {
    const url = absoluteUrl(file.src!, file.base);
    requestEarly(deps, url);
    return deps.load(`${file.kind.name} ${url}`, (signal) => file.kind.load(url, signal));
  });
  if (contents?.omissions) deps.problems.push(warning('unsupported', contents.omissions));
  if (!contents || contents === file.contents) return;
  file.contents = contents;
  node.markDirty(Change.Shape);
}
