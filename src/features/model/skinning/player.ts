import type { Clock } from '../../../kernel/frame/inputs.js';
import { clamp } from '../../../support/numbers.js';
import type { GlModelNode } from '../model-node.js';
import type { ModelClip } from '../model.js';
import type { AssetData } from '../pieces.js';
import { clipBoundsOf, type ClipBounds } from './clip-bounds.js';
import { Pose } from './pose.js';

/** One clip's position on a canvas's clock. With no clip, it stands for the rest pose. */
class Playhead {
  #position = 0;

  constructor(
    readonly clip: ModelClip | undefined,
    private since: number,
    public speed: number,
  ) {}

  /** Changes speed without a jump in position. */
  setSpeed(speed: number, time: number): void {
    this.#position = this.#positionAt(time);
    this.since = time;
    this.speed = speed;
  }

  isMovingAt(time: number, repeat: number): boolean {
    const length = this.clip?.duration;
    return !!length && !!this.speed && this.#positionAt(time) * Math.sign(this.speed) < length * repeat;
  }

  /** The time in the clip. */
  timeAt(time: number, repeat: number): number {
    const length = this.clip?.duration;
    if (!length) return 0;
    const end = length * repeat;
    const position = clamp(this.#positionAt(time), -end, end);
    const turns = position / length;
    // The last repeat ends on the clip's last frame, and a clip that is played backwards starts on that frame.
    const isAtEnd = position ? position === end : this.speed < 0;
    return length * (turns - Math.floor(turns) || Number(isAtEnd));
  }

  #positionAt(time: number): number {
    return this.#position + (time - this.since) * this.speed;
  }
}

/** Plays the clips of one `<gl-model>`, and cross-fades from each to the next. */
export class Player {
  clip: ModelClip | undefined;
  /** The clip that the last pose showed at the end of its last repeat. */
  finished: ModelClip | undefined;
  #playhead?: Playhead;
  /** The cross-fade's source: a clip that plays on, or the pose values at which an earlier fade was cut short. */
  #fade?: { since: number; playhead: Playhead | undefined; values: Float32Array };
  #clock?: Clock;
  #run = 0;
  #pose?: Pose;
  /** The clip time of the pose that is shown, so that an unchanged pose is not sampled again. */
  #shownTime: number | undefined;

  constructor(
    private readonly instance: {
      readonly asset: AssetData;
      setPose(pose: Pose, clipBounds: ClipBounds | undefined, isFading: boolean): void;
    },
    private readonly node: GlModelNode,
  ) {}

  /** Poses the model for a frame. Returns whether the clock must keep running. */
  play(clock: Clock, isClockRunning: boolean, skipsToEnd: boolean): boolean {
    this.finished = undefined;
    if (!this.clip && !this.#pose) {
      this.#clock = clock;
      this.#run = clock.run;
      return false;
    }
    const playhead = this.#follow(clock, isClockRunning);
    const { time } = clock;
    const { repeat, fade: length } = this.node;
    const share = this.#fade && isClockRunning ? (time - this.#fade.since) / length : 1;
    const wasFading = !!this.#fade;
    const fade = share < 1 ? this.#fade : (this.#fade = undefined);
    if (!this.clip && !fade) {
      this.rest();
      this.#playhead = undefined;
      return false;
    }
    const timeInClip = playhead.timeAt(skipsToEnd && repeat < Infinity ? Number.MAX_VALUE : time, repeat);
    if (timeInClip !== this.#shownTime || wasFading) {
      const pose = (this.#pose ??= new Pose(this.instance.asset.model));
      if (fade?.playhead)
        fade.values.set(pose.sample(fade.playhead.clip, fade.playhead.timeAt(time, repeat)).values);
      pose.sample(this.clip, timeInClip);
      if (fade) pose.fadeFrom(fade.values, share);
      const swept = this.clip ?? fade?.playhead?.clip;
      this.instance.setPose(pose.settle(), swept && clipBoundsOf(this.instance.asset, swept), !!fade);
      this.#shownTime = timeInClip;
    }
    const isMoving = playhead.isMovingAt(time, repeat);
    if (repeat < Infinity && playhead.speed && (skipsToEnd || !isMoving)) this.finished = this.clip;
    return !!fade || isMoving;
  }

  /** Returns to the rest pose and frees the animated one. The next frame resumes the clip at the clock's time. */
  rest(): void {
    if (this.#pose) this.instance.setPose(this.instance.asset.rest, undefined, false);
    this.#pose = this.#fade = this.#shownTime = undefined;
  }

  #follow(clock: Clock, isClockRunning: boolean): Playhead {
    const { time, frame, run } = clock;
    const { speed } = this.node;
    const isSameRun = clock === this.#clock && run === this.#run;
    const before = this.#playhead;
    this.#clock = clock;
    this.#run = run;
    if (isSameRun && before && before.clip === this.clip) {
      if (before.speed === speed) return before;
      if (frame) before.setSpeed(speed, time);
      else before.speed = speed;
      return before;
    }
    const shown = this.#pose ?? this.instance.asset.rest;
    const playhead = this.#fade ? undefined : before;
    this.#fade =
      isSameRun && isClockRunning ? { since: time, playhead, values: shown.values.slice() } : undefined;
    this.#shownTime = undefined;
    // On a clock that has not started, or has been set, a clip's time is the clock's own.
    return (this.#playhead = new Playhead(this.clip, frame ? time : 0, speed));
  }
}
