import { warning } from '../../../diagnostics/diagnostic.js';
import { definitionOf } from '../../../kernel/element/define.js';
import type { Dependencies } from '../../../kernel/element/dependencies.js';
import type { GlElement } from '../../../kernel/element/gl-element.js';
import { absoluteUrl } from '../../../kernel/element/urls.js';
import { Change, Readiness, type NodeOwner, type SceneNode } from '../../../kernel/graph/node.js';
import type { Sampled, ShaderCode } from '../../material/index.js';
import { TEXTURES, type TextureNode } from '../../texture/index.js';
import { ShaderNode } from '../shader-node.js';
import type { FileRequest, Settings } from './requests.js';

/** What is needed of `GlTexture`, which a preset does not hold. */
interface TextureClass extends CustomElementConstructor {
  Node: new (owner: NodeOwner) => TextureNode;
  resolveNode(node: TextureNode, assignments: number, deps: Dependencies): void;
}

const textureClass = (): TextureClass => customElements.get('gl-texture') as TextureClass;

/** Whether the code for textures is there. A preset defines their element on first use. */
export function hasTextureCode(deps: Dependencies): boolean {
  const definition = definitionOf({ localName: 'gl-texture' } as Element);
  return (
    (!definition || !!deps.chunk(definition, Readiness.Blocking)) &&
    !!deps.chunk(TEXTURES, Readiness.Blocking)
  );
}

const NO_SETTINGS: Settings = { width: undefined, height: undefined, scale: undefined };

/** A texture node with no element. It stands in the shader that implies it, and so inherits what that shader does. */
export abstract class ImpliedTexture {
  readonly node: TextureNode;
  protected readonly owner: NodeOwner;
  readonly #aspects = new Set<string>();

  constructor(
    protected readonly element: GlElement,
    readonly name: string,
  ) {
    this.owner = {
      report: (aspect, problems) => {
        const own = `${this.node.id} ${aspect}`;
        this.#aspects.add(own);
        element.report(own, problems);
      },
      require: (...request) => element.require(...request),
    };
    this.node = Object.assign(new (textureClass().Node)(this.owner), {
      name,
      parent: element.node,
    });
  }

  /** Says whether the material at `start` uses this texture, and gives it if so. */
  sampleAt(_start: SceneNode, isUsed: boolean): Sampled | undefined {
    return isUsed ? this.node.sample() : undefined;
  }

  resolve?(deps: Dependencies): void;

  /** Withdraws its diagnostics. */
  dispose(): void {
    for (const aspect of this.#aspects) this.element.report(aspect);
  }
}

export class ImpliedPass extends ImpliedTexture {
  readonly shader = new ShaderNode(this.owner);
  /** For a backbuffer, what is drawn in place of the author's shader: a copy of this pass. */
  display?: ShaderNode;
  #settings = '';

  /** The texture keeps its contents through an edit, and its last good code through a mistake. */
  update(code: ShaderCode, settings: Settings, displayCode?: ShaderCode): void {
    const { node, shader } = this;
    node.setContents([shader]);
    shader.setCode(code, false);
    if (displayCode) (this.display ??= new ShaderNode(this.element)).setCode(displayCode, false);
    if (this.#settings !== (this.#settings = JSON.stringify(settings)))
      Object.assign(node, NO_SETTINGS, settings).markDirty(Change.Resources);
  }
}

/** Unlike an origin, this tells the hosts of `file:` URLs and of an app's own scheme apart. */
function hostOf(url: string): string {
  const { protocol, host } = new URL(url);
  return protocol + host;
}

/** A file is fetched only once a material needs it, since the page may give the sampler a texture of its own. */
export class ImpliedFile extends ImpliedTexture {
  /** The nodes whose materials sample it. */
  readonly #users = new Set<SceneNode>();

  constructor(
    element: GlElement,
    public request: FileRequest,
  ) {
    super(element, request.name);
    Object.assign(this.node, request.settings);
  }

  override sampleAt(start: SceneNode, isUsed: boolean): Sampled | undefined {
    const users = this.#users;
    const wasUsed = users.size > 0;
    if (isUsed) users.add(start);
    else users.delete(start);
    if (wasUsed !== users.size > 0) {
      this.node.setReadiness(isUsed ? Readiness.Loading : Readiness.Ready);
      this.element.scheduleResolve();
    }
    return super.sampleAt(start, isUsed);
  }

  /** Forgets the users that have left every scene. */
  prune(): void {
    for (const user of this.#users) if (!user.renderObject) this.#users.delete(user);
  }

  override resolve(deps: Dependencies): void {
    const { node } = this;
    // Other dependencies of the shader must not count as this file's.
    const { readiness } = deps;
    deps.readiness = Readiness.Ready;
    if (!this.#users.size) node.setContent(undefined);
    else
      deps.attempt(() => {
        node.src = this.#url();
        textureClass().resolveNode(node, 0, deps);
      });
    node.setReadiness(deps.readiness);
    deps.wait(readiness);
  }

  /** As in glslCanvas, the name is relative to the page. A fetched shader may not send the page to a third host. */
  #url(): string {
    const { src, line, name } = this.request;
    const page = this.element.baseOf('text');
    const url = absoluteUrl(src, page);
    const { file = '#' } = line;
    if (file.startsWith('#') || [page, file, 'data:,'].map(hostOf).includes(hostOf(url))) return url;
    const fix = `To allow it, add <gl-texture name="${name}" src="${url}">.`;
    throw warning(
      'unfed-uniform',
      `line ${line.number} of ${file} names a file on another host, which is not fetched, so ${name} reads black. ${fix}`,
    );
  }
}
