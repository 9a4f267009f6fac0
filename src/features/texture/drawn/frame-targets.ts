import type { Device } from '../../../gpu/device.js';
import { ScreenProgram } from '../../../gpu/screen-program.js';
import { SceneTarget, Target, type SavedTarget, type TargetOptions } from '../../../gpu/targets.js';
import type { Texture } from '../../../gpu/textures.js';
import type { Frame, FrameOutput } from '../../../kernel/frame/frame.js';
import type { FrameSize } from '../../../kernel/frame/renderer.js';

/** How the other layers read this one. */
export interface Readers {
  readsPrevious: boolean;
  readsStraight: boolean;
  readsDepth: boolean;
  readsMipmaps: boolean;
  /** Whether the texture is not 2D, and is filtered. A shader can do the filtering only in 2D. */
  filtersLayers: boolean;
}

export interface TargetNeeds extends TargetOptions {
  /** Whether the frame draws meshes, and so needs depth and blending. */
  isScene: boolean;
  antialias: boolean;
  /** Whether an author's shader reads it, and it has pixels for which straight and premultiplied colour differ. */
  isReadStraight: boolean;
  isDepthRead: boolean;
  /** Whether some frame reads this one's previous picture. */
  keepsPrevious: boolean;
  /** Whether what meshes write is kept as it is, and so is not premultiplied. */
  holdsData?: boolean;
}

export interface SavedFrames {
  /** A simulation's state: the frame that it last drew, and the one before. */
  pictures?: readonly [current: SavedTarget, previous: SavedTarget];
}

/** All that one frame draws to. */
export interface Targets extends FrameOutput {
  readonly textureCount: number;
  /** Changes when the targets must be fitted again, although the needs are the same. */
  readonly key?: string;
  /** Set each time that the frames are planned. */
  readers?: Readers;
  /** The size of a texture that is not 2D, given what it would be if it were. */
  sizeFor?(flat: FrameSize): FrameSize | undefined;
  /** Reallocates the targets that do not match `needs`. A simulation's state is scaled only if `stretches`. */
  fit(needs: TargetNeeds, stretches: boolean): void;
  /** Draws the frame and finishes, where that takes more than one `Frame.draw`. Returns the number of draw calls. */
  draw?(frame: Frame): number;
  /** Called after the frame has drawn. */
  finish(): void;
  swap(): void;
  save(): SavedFrames;
  restore(saved: SavedFrames): void;
}

/** Authors' shaders read and write straight alpha. */
const UNPREMULTIPLY = `void main() {
  result = texture(source, uv);
  if (result.a > 0.) result.rgb /= min(result.a, 1.);
}`;

const fits = (target: Target | undefined, { width, height, format }: TargetOptions): boolean =>
  target?.width === width && target.height === height && target.format === format;

/**
 * The render targets of one frame. With feedback it ping-pongs between the current picture and the previous one. They swap
 * only when the clock ticks, so a redraw after a resize or an edit never advances the simulation.
 */
export class FrameTargets implements Targets {
  #scene?: SceneTarget;
  /** In straight alpha. A scene has it only when some shader reads it. */
  #current?: Target;
  #previous?: Target;
  #unpremultiplier?: ScreenProgram;

  constructor(private readonly device: Device) {}

  /** Where the frame draws. */
  get destination(): Target {
    return this.#scene ?? this.#current!;
  }

  get depth(): Texture {
    return this.#scene!.depth;
  }

  get textureCount(): number {
    return [this.#scene, this.#current, this.#previous].filter(Boolean).length;
  }

  fit(needs: TargetNeeds, stretches: boolean): void {
    const { device } = this;
    const { isScene, antialias, isReadStraight, isDepthRead, keepsPrevious } = needs;
    const replace = <Kind extends Target>(
      old: Kind | undefined,
      isNeeded: boolean,
      create: () => Kind,
      isRight = fits(old, needs),
    ): Kind | undefined => {
      if (isNeeded && isRight) return old;
      const fresh = isNeeded ? create() : undefined;
      // A simulation carries on at the new size. WebGL cannot copy between floats and bytes.
      if (old && fresh && keepsPrevious && !(old instanceof SceneTarget) && old.format === fresh.format)
        fresh.copyFrom(old, stretches);
      old?.dispose();
      return fresh;
    };
    const plain = (): Target => new Target(device, needs);
    const isSceneRight = fits(this.#scene, needs) && this.#scene!.antialias === antialias;
    this.#scene = replace(
      this.#scene,
      isScene,
      () => new SceneTarget(device, needs, antialias),
      isSceneRight,
    );
    this.#current = replace(this.#current, !isScene || keepsPrevious || isReadStraight, plain);
    this.#previous = replace(this.#previous, keepsPrevious, plain);
    if (this.#scene) Object.assign(this.#scene, { isDepthRead, isPremultiplied: !needs.holdsData });
    if (this.#scene && this.#current) return;
    this.#unpremultiplier?.dispose();
    this.#unpremultiplier = undefined;
  }

  finish(): void {
    this.destination.finish();
    const current = this.#current;
    if (!this.#scene || !current) return;
    current.finish();
    if (!this.#scene.isPremultiplied) return current.copyFrom(this.#scene, false);
    this.device.drawTo(current, current.width, current.height);
    (this.#unpremultiplier ??= new ScreenProgram(
      this.device,
      UNPREMULTIPLY,
      ['clamp', 'clamp'],
      'nearest',
    )).draw(this.#scene);
  }

  read(previous: boolean, straight: boolean): Texture {
    return previous ? this.#previous! : straight ? (this.#current ?? this.#scene!) : this.destination;
  }

  swap(): void {
    if (this.#previous) [this.#current, this.#previous] = [this.#previous, this.#current];
  }

  save(): SavedFrames {
    return { pictures: this.#previous && [this.#current!.save(), this.#previous.save()] };
  }

  restore({ pictures }: SavedFrames): void {
    this.dispose();
    if (pictures) [this.#current, this.#previous] = pictures.map((saved) => new Target(this.device, saved));
  }

  /** Frees the targets. The next `fit` makes empty ones. */
  dispose(): void {
    for (const part of [this.#scene, this.#current, this.#previous, this.#unpremultiplier]) part?.dispose();
    this.#scene = this.#current = this.#previous = this.#unpremultiplier = undefined;
  }
}

export const targetsOf = (frame: Frame): Targets =>
  (frame.output ??= new FrameTargets(frame.device)) as Targets;
