import { LIMITS } from '../../diagnostics/limits.js';
import { ContextLease, type ContextUser } from '../../gpu/context-pool.js';
import { Device } from '../../gpu/device.js';
import type { Picture } from '../../gpu/picture.js';
import type { Versioned } from '../../support/identity.js';
import { DrawDiagnostics } from '../frame/draw-diagnostics.js';
import type { Inputs } from '../frame/inputs.js';
import { Renderer, type FrameSize } from '../frame/renderer.js';
import { Readiness } from '../graph/node.js';
import type { Scene } from '../graph/scene.js';
import type { View } from '../graph/view.js';

/** What a canvas last drew, and what its context holds. A shared context's counts are those of all its canvases. */
export interface Stats {
  /** Frames drawn since the canvas was put on the page. */
  frames: number;
  drawCalls: number;
  meshes: number;
  programs: number;
  buffers: number;
  textures: number;
  context: 'own' | 'shared' | 'none';
}

export interface DisplayHost {
  /** The size to draw at. A canvas that takes up no room has none. */
  readonly size: FrameSize | undefined;
  readonly isVisible: boolean;
  readonly shadow: { showPicture(canvas: HTMLCanvasElement | undefined): void };
  readonly loop: { invalidate(): void; contextLost(): void };
}

/** What gives a canvas its frames. */
export type FrameSource = Pick<Window, 'requestAnimationFrame' | 'cancelAnimationFrame'>;

/** Takes the place of the page, as a headset does: it gives the frames, and draws them. */
export interface Presenter extends FrameSource {
  render(renderer: Renderer, size: FrameSize): void;
}

/** May draw a frame with fewer pixels than it is asked to, unless something waits for that frame. */
export interface ResolutionScaler {
  render(renderer: Renderer, size: FrameSize): void;
  /** Asks for a redraw if the last frame had fewer. */
  settle(): void;
}

export type DrawResult = 'drawn' | 'compiling' | 'lost' | 'no-context';

/** How long, in milliseconds, a frame still counts towards a canvas being busy. */
const BUSY_MEMORY = 1000;

/** Gets one scene onto the page, through whichever context it has at the time. */
export class Display implements ContextUser {
  /** A picture of the scene is on the page. */
  hasPicture = false;
  declare renderer: Renderer | undefined;
  declare presenter?: Presenter;
  declare scaler?: ResolutionScaler;
  readonly lease = new ContextLease(this);
  /** 2D canvases that get a copy of every frame while their tracks are live. They keep streaming across context changes. */
  readonly mirrors = new Map<HTMLCanvasElement, MediaStreamTrack>();
  readonly #diagnostics = new DrawDiagnostics();
  #watched?: ReadonlySet<Versioned>;
  #saved?: object;
  #frames = 0;
  #recentFrames = 0;
  #lastFrameAt = 0;
  /** The largest drawing buffer that the browser is known to give. */
  #mostPixels: number = LIMITS.pixels;

  constructor(
    readonly scene: Scene,
    private readonly inputs: Inputs,
    private readonly host: DisplayHost,
  ) {}

  /** Pixels that would be copied each second, were the context shared. */
  get claim(): number {
    const { size, isVisible } = this.host;
    if (this.isCaptured) return Infinity;
    return (size ? size.width * size.height : 0) * (isVisible ? 1 + this.#busyness() / 4 : 0.6);
  }

  get stats(): Stats {
    const { renderer } = this;
    const { programs, buffers, textures } = renderer?.device ?? {};
    return {
      frames: this.#frames,
      drawCalls: renderer?.drawCalls ?? 0,
      meshes: this.scene.layers.reduce((sum, { space }) => sum + (space?.meshes.length ?? 0), 0),
      programs: programs?.size ?? 0,
      buffers: buffers?.size ?? 0,
      textures: (textures?.size ?? 0) + (renderer?.offscreen?.targetCount ?? 0),
      context: !renderer ? 'none' : this.lease.isDirect ? 'own' : 'shared',
    };
  }

  get isLost(): boolean {
    return !!this.renderer?.device.isLost;
  }

  /** The view that the canvas's own meshes were last drawn with. */
  get view(): View | undefined {
    return this.renderer?.sceneFrame.mainView;
  }

  /** Whether its frames are seen somewhere other than on the page. */
  get isCaptured(): boolean {
    // Stopping a track fires no event.
    for (const [mirror, track] of this.mirrors) if (track.readyState === 'ended') this.mirrors.delete(mirror);
    return !!(this.presenter ?? this.mirrors.size);
  }

  follows(input: Versioned): boolean {
    return !!this.renderer?.follows.has(input);
  }

  /** Tells the scene's videos and sounds whether to play. */
  setPlaying(isPlaying: boolean): void {
    const before = this.#watched;
    const now = (this.#watched = isPlaying ? this.renderer?.follows : undefined);
    if (now === before) return;
    for (const input of [...(before ?? []), ...(now ?? [])])
      (input as Partial<Picture>).setViewer?.(this, !!now?.has(input));
  }

  /** Draws the scene as it is now. Unless it may `wait`, it leaves the last picture up while shaders compile. */
  draw(size: FrameSize, wait: boolean, mayBeDirect = true): DrawResult {
    const renderer = this.ready(mayBeDirect);
    if (!renderer) return Device.hasWorked ? 'lost' : 'no-context';
    const { device } = renderer;
    try {
      if (this.scene.readiness === Readiness.Blocking || !renderer.prepare(wait)) return 'compiling';
      (this.presenter ?? this.scaler ?? this).render(renderer, size);
    } catch (caught) {
      // In WebKit a lost context makes null objects, and then throws when it is handed one.
      if (!device.isLost) throw caught;
    }
    if (device.isLost) return 'lost';
    this.lease.present();
    if (this.isCaptured) for (const mirror of this.mirrors.keys()) this.lease.copyTo(mirror);
    this.#diagnostics.update(renderer.takeDiagnostics());
    this.#recentFrames = this.#busyness() + 1;
    this.#lastFrameAt = performance.now();
    this.#frames++;
    return 'drawn';
  }

  dispose(): void {
    this.setPlaying(false);
    this.renderer?.dispose();
    this.renderer = undefined;
    this.lease.release();
    this.#diagnostics.update([]);
    for (const track of this.mirrors.values()) track.stop();
  }

  leaveDevice(): void {
    const { renderer } = this;
    if (!renderer) return;
    this.#saved = renderer.device.isLost ? undefined : renderer.save();
    this.renderer = undefined;
    renderer.dispose();
  }

  yieldContext(): void {
    const { size } = this.host;
    if (size && this.draw(size, true, false) === 'drawn') return;
    this.lease.release();
    this.host.loop.invalidate();
  }

  contextLost(): void {
    this.host.loop.contextLost();
  }

  show(canvas: HTMLCanvasElement | undefined): void {
    this.hasPicture = !!canvas;
    this.host.shadow.showPicture(canvas);
  }

  #busyness(): number {
    return this.#recentFrames * Math.exp((this.#lastFrameAt - performance.now()) / BUSY_MEMORY);
  }

  /** Brings the scene up to date, and finds it a context. */
  ready(mayBeDirect: boolean): Renderer | undefined {
    const { scene } = this;
    scene.update();
    const { antialias } = scene.root;
    // A full-screen shader has no edges, so multisampling the canvas for one would only cost time.
    const wanted = antialias && !scene.layers[0].fullScreen;
    const device = this.lease.obtain(
      wanted,
      (held) => held.antialias === wanted || (antialias && held.antialias),
      mayBeDirect,
    );
    if (device && !this.renderer) {
      this.renderer = new Renderer(device, scene, this.inputs, this.#saved);
      this.#saved = undefined;
    }
    return this.renderer;
  }

  /** Draws into the context's drawing buffer, at the wanted size or the nearest that the browser allows. */
  render(renderer: Renderer, wanted: FrameSize): void {
    const size = withinLimits(wanted, renderer.device.largestSide, this.#mostPixels);
    const { width, height } = size;
    const share = this.lease.fit(width, height);
    if (!share || share >= 1) return renderer.draw(size);
    this.#mostPixels = width * height * share * share;
    this.render(renderer, wanted);
  }
}

/** A canvas that CSS makes larger than the GPU allows is drawn coarser, not refused. */
function withinLimits(size: FrameSize, largestSide: number, mostPixels: number): FrameSize {
  const { width, height, pixelRatio } = size;
  const side = Math.min(largestSide, LIMITS.pixelsPerSide);
  const scale = Math.min(side / width, side / height, Math.sqrt(mostPixels / (width * height)));
  if (scale >= 1) return size;
  return {
    width: Math.floor(width * scale) || 1,
    height: Math.floor(height * scale) || 1,
    pixelRatio: pixelRatio * scale,
  };
}
