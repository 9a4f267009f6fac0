// What an add-on's pass draws with. All is cached by name or text and freed with the frame, so a pass keeps nothing.

import { Diagnostic } from '../../diagnostics/diagnostic.js';
import { checkPixels } from '../../diagnostics/pixel-limit.js';
import { DataTexture, dataWidth } from '../../gpu/data-texture.js';
import { Quads } from '../../gpu/quads.js';
import { ScreenProgram } from '../../gpu/screen-program.js';
import { SceneTarget, Target } from '../../gpu/targets.js';
import type { Texture } from '../../gpu/textures.js';
import { getOrAdd } from '../../support/collections.js';
import { Change } from '../graph/node.js';
import { View } from '../graph/view.js';
import type { Frame } from './frame.js';
import { dataSampler, QUAD_COUNT, quadVertexStage } from './glsl/quad-stages.js';
import type { ViewSpec } from './pass.js';
import { CUSTOM_MESHES, type PlacedMesh } from './placed-mesh.js';

/** The values of a shader's uniforms, by name. */
export type FillValues = Readonly<Record<string, number | ArrayLike<number> | Texture>>;

export interface QuadShader {
  /** GLSL ES 3.00 that defines `vec4 place(int quad, vec2 corner)`. Each data texture is a function: `uvec4 name(int texel)`. */
  vertex: string;
  /** GLSL ES 3.00 whose `main` writes `result`, with straight alpha. */
  fragment: string;
}

const CLAMP = ['clamp', 'clamp'] as const;

const INSET = `void main() {
  result = texture(source, uv);
  if (result.a > 0.) result.rgb /= result.a;
}`;

interface Inset {
  view: View;
  target: SceneTarget;
}

export class DrawTools {
  readonly #programs = new Map<string, ScreenProgram>();
  readonly #targets = new Map<string, Target>();
  readonly #data = new Map<string, DataTexture>();
  /** The names of the data textures that this frame has asked for. */
  readonly #usedData = new Set<string>();
  #quads?: Quads;
  /** By their place in the frame's list of views. */
  readonly #insets: (Inset | undefined)[] = [];

  constructor(private readonly frame: Frame) {}

  /** In an effect, the picture so far: sRGB with straight alpha. */
  get source(): Texture {
    const { before } = this.frame;
    if (!before) throw new Diagnostic('unsupported', 'only the pass of an effect has a source.');
    return before.output!.read(false, true);
  }

  /** The layer's meshes that their formats leave to a pass to draw, for the view that is being drawn. */
  get customMeshes(): PlacedMesh[] {
    return CUSTOM_MESHES.ask((meshes) => meshes.placedIn(this.frame)) ?? [];
  }

  /** Whether a mesh that blends, or an effect, may use the depth that is drawn before `Order.Blended`. */
  get isDepthUsed(): boolean {
    return !!(this.frame.output ?? CUSTOM_MESHES.ask((meshes) => meshes.hasBlended(this.frame)));
  }

  /** Whether `drawn()` or an export waits for this frame, so that it must not cut corners. */
  get isAwaited(): boolean {
    const { inputs, context } = this.frame;
    return inputs.isAwaited && !context.scene.readiness;
  }

  /** The greatest `length` that `data` takes on this GPU. */
  get mostData(): number {
    const { device } = this.frame;
    return 4 * dataWidth(device) * device.largestSide;
  }

  /** Asks for the layer to be drawn again. */
  redraw(): void {
    this.frame.layer.node.markDirty(Change.Redraw);
  }

  /** A texture of 32-bit words for `quads`. The same name and length give the same texture, as long as every frame asks for it. */
  data(name: string, length: number): DataTexture {
    let data = this.#data.get(name);
    this.#usedData.add(name);
    if (data?.length === length) return data;
    data?.dispose();
    this.#data.set(name, (data = new DataTexture(this.frame.device, length)));
    return data;
  }

  /** Blends quads over the picture in order, where no mesh is nearer. With `depth`, it draws only their depth. */
  quads({ vertex, fragment }: QuadShader, count: number, values: FillValues = {}, drawn?: 'depth'): void {
    const { frame } = this;
    const { device } = frame;
    const data = Object.keys(values).filter((name) => values[name] instanceof DataTexture);
    const program = getOrAdd(this.#programs, data.join() + vertex + fragment, () => {
      const stage = quadVertexStage(vertex, data, dataWidth(device));
      return new ScreenProgram(device, fragment, CLAMP, 'nearest', 'vec4', stage);
    });
    const all: Record<string, FillValues[string]> = { ...values, [QUAD_COUNT]: count };
    for (const name of data) all[dataSampler(name)] = values[name];
    program.check(all);
    if (!count) return;
    frame.bindTarget();
    program.use(all.source as Texture, all, 'normal', drawn ? 'only' : 'test');
    (this.#quads ??= new Quads(device)).draw(count);
    frame.drawCalls++;
  }

  /** A texture to draw to and then read, `size` times the frame's size or else of that many pixels. The same name gives the same texture. */
  target(name: string, size: number | readonly [width: number, height: number] = 1): Target {
    const { device, width: across, height: down } = this.frame;
    const [width, height] = (typeof size === 'number' ? [across * size, down * size] : size).map((side) =>
      Math.max(1, Math.ceil(side)),
    );
    let target = this.#targets.get(name);
    if (target?.width === width && target.height === height) return target;
    checkPixels(width, height, device.largestSide);
    target?.dispose();
    this.#targets.set(name, (target = new Target(device, { width, height, format: 'rgba8' })));
    this.frame.bindTarget();
    return target;
  }

  /**
   * Runs a GLSL ES 3.00 fragment shader at every pixel of a target, or else over the frame's picture. The shader has
   * `in vec2 uv`, `out vec4 result` and `uniform sampler2D source` already.
   */
  fill(fragment: string, values: FillValues = {}, target?: Target): void {
    const { frame } = this;
    if (target) frame.device.drawTo(target, target.width, target.height);
    else frame.bindTarget();
    this.#draw(fragment, values, !target);
    target?.finish();
    if (target) frame.bindTarget();
  }

  /** Draws each view to a texture of its own, so that every pass sees a whole picture, and lays it over the frame. */
  drawInsets(views: readonly ViewSpec[]): void {
    const { frame } = this;
    const { device, target, mainView, width, height } = frame;
    const unused = this.#insets.splice(views.length);
    for (const inset of unused) inset?.target.dispose();
    if (unused.length) frame.passes.run((pass) => pass.rest?.());
    views.forEach(({ camera, background, box = [0, 0, 1, 1] }, index) => {
      const [left, right] = [box[0], box[0] + box[2]].map((x) => Math.round(x * width));
      const [top, bottom] = [box[1], box[1] + box[3]].map((y) => Math.round((1 - y) * height));
      const size = { width: right - left, height: top - bottom };
      const isUsable = (side: number): boolean => side > 0 && side <= device.largestSide;
      if (!Object.values(size).every(isUsable)) return;
      const inset = this.#insetAt(index, size);
      Object.assign(frame, size).drawView(inset.view, camera, inset.target, background);
      Object.assign(frame, { view: mainView, target, width, height });
      inset.target.finish();
      device.drawTo(target, size.width, size.height, left, bottom);
      this.#draw(INSET, { source: inset.target }, true);
    });
    // This is the end of the frame.
    for (const [name, data] of this.#data)
      if (!this.#usedData.delete(name) && this.#data.delete(name)) data.dispose();
  }

  dispose(): void {
    const targets = this.#insets.splice(0).flatMap((inset) => inset?.target ?? []);
    for (const held of [this.#quads, ...targets]) held?.dispose();
    this.#quads = undefined;
    for (const cache of [this.#programs, this.#targets, this.#data]) {
      for (const held of cache.values()) held.dispose();
      cache.clear();
    }
  }

  #insetAt(index: number, { width, height }: { width: number; height: number }): Inset {
    const { device, context } = this.frame;
    const old = this.#insets[index];
    if (old?.target.width === width && old.target.height === height) return old;
    old?.target.dispose();
    const target = new SceneTarget(device, { width, height, format: 'rgba8' }, context.scene.root.antialias);
    return (this.#insets[index] = { view: old?.view ?? new View(), target });
  }

  #draw(fragment: string, values: FillValues, isToPicture: boolean): void {
    const { frame } = this;
    const program = getOrAdd(
      this.#programs,
      fragment,
      () => new ScreenProgram(frame.device, fragment, CLAMP, 'linear'),
    );
    program.check(values);
    // The canvas and a scene's target hold premultiplied colour. Other targets hold what is written.
    const blends = isToPicture && (frame.target?.isPremultiplied ?? true);
    program.draw(values.source as Texture, values, blends ? 'normal' : 'none');
    frame.drawCalls++;
  }
}
