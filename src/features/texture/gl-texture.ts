import type { Picture } from '../../gpu/picture.js';
import { Chunk } from '../../kernel/chunk.js';
import type { NodeClass } from '../../kernel/element/attributes.js';
import { SCENE_CONTENT } from '../../kernel/element/categories.js';
import type { Dependencies } from '../../kernel/element/dependencies.js';
import { isA } from '../../kernel/element/flat-tree.js';
import { GlElement } from '../../kernel/element/gl-element.js';
import type { InputsOf } from '../../kernel/graph/attribute.js';
import { Change, Readiness } from '../../kernel/graph/node.js';
import { MAP_READERS } from '../material/index.js';
import { TEXTURE_CAMERAS } from '../texture-camera/index.js';
import { DRAWN_TEXTURES, TEXTURES } from './chunks.js';
import { findImage, IMAGES } from './find-image.js';
import { TextureNode, type TEXTURE_ATTRIBUTES } from './texture-node.js';

const SOURCES = new Chunk('live textures', () => import('./sources/texture-sources.js'));

/** Gives a texture's node its content. `assignments` counts the times that its `source` has been assigned. */
function resolveTexture(node: TextureNode, assignments: number, deps: Dependencies): void {
  // Meshes wait for a loading texture but not for a drawn one, so the canvas must wait for the drawn one's chunk.
  const isSampleable =
    node.isLayer || node.output
      ? deps.chunk(DRAWN_TEXTURES, Readiness.Blocking)?.loadFor(node, deps, TEXTURE_CAMERAS)
      : deps.chunk(TEXTURES);
  const content = readContent(node, assignments, deps);
  if (!isSampleable) return;
  if (content && !(content instanceof TextureNode)) {
    deps.hold(content, () => {
      const redraw = (): void => node.markDirty(Change.Redraw);
      content.listeners.add(redraw);
      return { release: () => content.listeners.delete(redraw) };
    });
  }
  if (content || !deps.isWaiting) node.setContent(content);
}

function readContent(
  node: TextureNode,
  assignments: number,
  deps: Dependencies,
): Picture | TextureNode | undefined {
  const { src, source, type } = node;
  if (!src && !source) return undefined;
  if (src && !source && src.startsWith('#') && !/[\s,]/.test(src)) {
    const named = deps.element(src.slice(1));
    if (!named || isA(named, 'gl-texture')) return named?.node;
  } else if (src && !source && type === '2d' && !node.format && !/^(keyboard|noise)$/.test(src)) {
    const base = deps.owner.baseOf('src');
    const image = findImage(src, base, node.crossorigin, deps);
    if (image !== 'media' && !(image && IMAGES.module!.animatedType(src, base, node, deps))) return image;
  }
  return deps.chunk(SOURCES)?.readSource(node, assignments, deps);
}

/**
 * A picture for every mesh at or under its parent. With a shader or meshes inside it, it is drawn, not loaded.
 *
 * @tag gl-texture
 * @fires gl-load - The file at `src` has loaded.
 */
export class GlTexture extends GlElement {
  /** @internal */
  static override Node: NodeClass = TextureNode;
  /** @internal */
  static override readonly category = 'input';
  /** @internal */
  static override readonly accepts = [...SCENE_CONTENT, 'view', 'animation'];
  /** @internal For the nodes with no element that a shader implies. */
  static readonly resolveNode = resolveTexture;
  /** @ignore */
  declare readonly node: TextureNode;

  /** Counts assignments to `source`, each of which may mean new pixels. */
  #assignments = 0;

  /** @internal */
  override syncContents(): void {
    super.syncContents();
    this.scheduleResolve();
  }

  protected override valueChanged(key: string): void {
    if (key === 'source') this.#assignments++;
  }

  protected override resolve(deps: Dependencies): void {
    const { node } = this;
    (node.camera ? deps.chunk(TEXTURE_CAMERAS, Readiness.Blocking) : TEXTURE_CAMERAS.module)?.resolveCamera(
      node,
      deps,
    );
    // Picking passes through only a colour map's clear texels. A named texture can be a colour map only by its id.
    if (!node.name || this.id) for (const reader of MAP_READERS.values()) deps.chunk(reader);
    resolveTexture(node, this.#assignments, deps);
  }
}

export interface GlTexture extends InputsOf<typeof TEXTURE_ATTRIBUTES> {}

declare global {
  interface HTMLElementTagNameMap {
    'gl-texture': GlTexture;
  }
}
