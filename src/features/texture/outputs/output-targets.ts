import { asDiagnostic } from '../../../diagnostics/diagnostic.js';
import { isInteger } from '../../../gpu/sampler-types.js';
import type { Target } from '../../../gpu/targets.js';
import type { Texture } from '../../../gpu/textures.js';
import type { Frame, OutputChoice } from '../../../kernel/frame/frame.js';
import type { FrameSize } from '../../../kernel/frame/renderer.js';
import { getOrAdd } from '../../../support/collections.js';
import type { TextureFormat } from '../../../values/sampling.js';
import type { TexturePass } from '../drawn/texture-pass.js';
import { nearestFormat } from '../drawn/drawn-format.js';
import type { Readers, SavedFrames, TargetNeeds, Targets } from '../drawn/frame-targets.js';
import type { TextureNode } from '../texture-node.js';
import { faceViews, type FaceView } from './cube-faces.js';
import { layeredSize, type LayeredSize } from './layered-size.js';
import { Store, type SavedStore } from './store.js';

/** An output that is written to a colour buffer of its own, and the textures that read it. */
export interface Output extends OutputChoice {
  readers: TextureNode[];
  /** False if the GPU has no colour buffer left for it. It then reads as zeros. */
  isAttached: boolean;
}

interface SavedOutputs extends SavedFrames {
  stores?: Map<string, SavedStore>;
}

/** The passes whose programs write every output. WebGL refuses a draw that leaves an active buffer unwritten. */
const WRITERS = ['meshes', 'blended meshes', 'full-screen shader'];

/** The key of the store that the layers of the picture are copied to. */
const PICTURE = '';

const ZEROS = [0, 0, 0, 0];

/** The first output is the picture, unless it is integers. */
export const keyOf = ({ output = 0, format }: OutputChoice): string =>
  output || isInteger(format) ? `${output} ${format}` : PICTURE;

/**
 * The targets of a drawn texture with several outputs, several layers or integers. Each layer is drawn to ordinary
 * targets, with the other outputs attached beside the picture. So antialiasing, glass and peeling work as they do in 2D.
 */
export class OutputTargets implements Targets {
  outputs: readonly Output[] = [];
  /** The layer that is being drawn. */
  layer = 0;
  key = '';
  readers?: Readers;
  readonly #node: TextureNode;
  readonly #stores = new Map<string, Store>();
  /** Unset for a 2D texture. */
  #size?: LayeredSize;
  #copier?: WebGLFramebuffer;
  #faces?: FaceView[];

  constructor(
    private readonly frame: Frame,
    private readonly flat: Targets,
  ) {
    this.#node = frame.layer.node as TextureNode;
  }

  get destination(): Target {
    return this.flat.destination;
  }

  get depth(): Texture {
    return this.flat.depth;
  }

  get textureCount(): number {
    return [...this.#stores.values()].reduce(
      (sum, store) => sum + store.textures.length,
      this.flat.textureCount,
    );
  }

  sizeFor(flat: FrameSize): FrameSize | undefined {
    const { type, owner } = this.#node;
    try {
      this.#size = type === '2d' ? undefined : layeredSize(this.frame, flat);
      if (this.#size) owner.report('size');
    } catch (caught) {
      this.#size = { width: 1, height: 1, depth: type === 'cube' ? 6 : 1, pixelRatio: 1 };
      owner.report('size', asDiagnostic(caught));
    }
    this.key = [type, this.#size?.depth, this.outputs.map(keyOf)].join();
    // A shader that asks for the texture's size reads the frame's.
    Object.assign(this.frame, { depth: this.#size?.depth });
    return this.#size;
  }

  fit(needs: TargetNeeds, stretches: boolean): void {
    const { width, height, keepsPrevious } = needs;
    const { device } = this.frame;
    const isPictureRead = !isInteger(needs.format);
    const isCopied = isPictureRead && !!this.#size;
    const holdsData = this.outputs.length > 0;
    this.flat.fit(
      {
        ...needs,
        holdsData,
        format: isPictureRead ? needs.format : 'rgba8',
        antialias: needs.antialias && !holdsData,
        isReadStraight: !holdsData && (isCopied || needs.isReadStraight),
        keepsPrevious: keepsPrevious && isPictureRead && !isCopied,
      },
      stretches,
    );

    const formats = new Map<string, TextureFormat>(isCopied ? [[PICTURE, needs.format]] : []);
    for (const output of this.outputs)
      formats.set(keyOf(output), nearestFormat(output.format ?? needs.format, this.frame, this.readers!)[0]);
    for (const [key, store] of this.#stores)
      if (!formats.has(key) && this.#stores.delete(key)) store.dispose();
    const size = {
      type: this.#node.type,
      channels: 4,
      width,
      height,
      depth: this.#size?.depth ?? 1,
    } as const;
    for (const [key, format] of formats)
      getOrAdd(this.#stores, key, () => new Store(device)).fit({ ...size, format }, keepsPrevious, stretches);
  }

  draw(frame: Frame): number {
    let calls = 0;
    for (this.layer = 0; this.layer < (this.#size?.depth ?? 1); this.layer++) {
      this.#withOutputs(() => {
        calls += this.#node.type === 'cube' ? this.#drawFace() : frame.draw(this.destination, undefined);
      });
      this.flat.finish();
      this.#copyPicture();
    }
    for (const { current } of this.#stores.values()) current.hasStaleMipmaps = true;
    return calls;
  }

  finish(): void {
    this.flat.finish();
  }

  read(previous: boolean, straight: boolean, which: OutputChoice = {}): Texture {
    return this.#stores.get(keyOf(which))?.textures[+previous] ?? this.flat.read(previous, straight);
  }

  swap(): void {
    this.flat.swap();
    for (const store of this.#stores.values()) store.swap();
  }

  save(): SavedOutputs {
    const simulated = [...this.#stores].filter(([, { textures }]) => textures.length > 1);
    return { ...this.flat.save(), stores: new Map(simulated.map(([key, store]) => [key, store.save()])) };
  }

  restore(saved: SavedOutputs): void {
    this.dispose();
    this.flat.restore(saved);
    for (const [key, store] of saved.stores ?? [])
      this.#stores.set(key, new Store(this.frame.device).restore(store));
  }

  dispose(): void {
    this.flat.dispose();
    for (const store of this.#stores.values()) store.dispose();
    this.#stores.clear();
    if (this.#copier) this.frame.device.gl.deleteFramebuffer(this.#copier);
    this.#copier = undefined;
  }

  #drawFace(): number {
    const { frame } = this;
    const view = (this.#faces ??= faceViews())[this.layer];
    const aim = (): void => {
      view.aim();
      frame.passes.run((pass: TexturePass) => pass.placeFace?.(view));
    };
    frame.version++;
    frame.drawCalls = 0;
    frame.drawView(view, { aim }, this.destination);
    return frame.drawCalls;
  }

  /** Runs `paint` with the present layer of each output cleared, and attached beside the picture. */
  #withOutputs(paint: () => void): void {
    const { device, passes } = this.frame;
    const { gl, state } = device;
    const target = this.destination;
    const attached = this.outputs.filter(({ isAttached }) => isAttached);
    if (!attached.length) return paint();
    const buffers = [gl.COLOR_ATTACHMENT0, ...attached.map((_, index) => gl.COLOR_ATTACHMENT1 + index)];
    const setWritten = (isOn: boolean): void => {
      gl.bindFramebuffer(gl.FRAMEBUFFER, target.destination);
      gl.drawBuffers(isOn ? buffers : [buffers[0]]);
    };
    setWritten(true);
    state.setDepth('ignore');
    const textures = attached.map((output) => this.#stores.get(keyOf(output))!.current);
    textures.forEach((texture, index) => texture.attach(gl.FRAMEBUFFER, this.layer, index + 1));
    textures.forEach(({ format }, index) => {
      const scalar = !isInteger(format) ? 'f' : format[0] === 'u' ? 'ui' : 'i';
      gl[`clearBuffer${scalar}v`](gl.COLOR, index + 1, ZEROS);
    });
    setWritten(false);
    target.beforePass = (pass) => setWritten(WRITERS.some((name) => passes.get(name) === pass));
    paint();
    target.beforePass = undefined;
    setWritten(false);
    for (const buffer of buffers.slice(1))
      gl.framebufferTexture2D(gl.FRAMEBUFFER, buffer, gl.TEXTURE_2D, null, 0);
  }

  #copyPicture(): void {
    const { gl } = this.frame.device;
    const texture = this.#stores.get(PICTURE)?.current;
    if (!texture) return;
    const { width, height, framebuffer } = this.flat.read(false, true) as Target;
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, (this.#copier ??= gl.createFramebuffer()));
    texture.attach(gl.DRAW_FRAMEBUFFER, this.layer);
    gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
  }
}
