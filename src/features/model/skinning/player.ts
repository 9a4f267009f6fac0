import type { Clock } from '../../../kernel/frame/inputs.js';
import { NONE, sameItems } from '../../../support/collections.js';
import type { GlModelNode } from '../model-node.js';
import type { ModelClip } from '../model.js';
import type { Part } from '../parts.js';
import { clipBoundsOf, type ClipBounds } from './clip-bounds.js';
import { chooseClips } from './clip-choice.js';
import { ClipPose } from './clip-pose.js';
import { PartWeights } from './part-weights.js';
import { Playhead } from './playhead.js';
import type { Pose } from './pose.js';
import { PROPERTIES } from './properties-chunk.js';
import type { AnimatedProperties, PropertyOwner } from './properties.js';

/** What a player needs of a `ModelInstance`. */
interface Posable extends PropertyOwner {
  readonly parts: ReadonlyMap<unknown, Part>;
  readonly weightsVersion: number;
  setPose(pose: Pose, clipBounds?: ClipBounds, isFading?: boolean, mayStray?: boolean): void;
}

interface Fade {
  since: number;
  /** The clips that are fading out, which play on. Without them, `values` are where an earlier fade was cut short. */
  playheads: readonly Playhead[] | undefined;
  values: Float32Array;
}

const clipsOf = (playheads: readonly Playhead[]): ModelClip[] => playheads.map(({ clip }) => clip);

/** Poses one `<gl-model>`: plays its clips, cross-fades from each set of them to the next, and applies its parts' weights. */
export class Player {
  /** The clips, if the last pose showed all of them at the end of their last repeat. */
  finished: readonly ModelClip[] | undefined;
  #clips: readonly ModelClip[] = NONE;
  /** The clips that `#playheads` are for. */
  #playing: readonly ModelClip[] = NONE;
  #playheads: readonly Playhead[] = NONE;
  #bounds?: ClipBounds;
  #fade?: Fade;
  #clock?: Clock;
  #run = 0;
  #pose?: ClipPose;
  readonly #weights = new PartWeights();
  readonly #properties?: AnimatedProperties;
  /** The clip times of the pose that is shown, so that an unchanged pose is not sampled again. */
  #shownTimes: readonly number[] | undefined;

  constructor(
    private readonly instance: Posable,
    private readonly node: GlModelNode,
  ) {
    if (instance.asset.model.properties?.length)
      this.#properties = new PROPERTIES.module!.AnimatedProperties(instance);
  }

  /** Takes the value of `animation`. Throws if that names a clip that the model lacks. */
  choose(wanted: readonly string[]): void {
    const clips = chooseClips(wanted, this.instance.asset.model.clips);
    if (!sameItems(clips, this.#clips)) this.#clips = clips;
  }

  /** Poses the model for a frame. Returns whether the clock must keep running. */
  play(clock: Clock, isClockRunning: boolean, skipsToEnd: boolean): boolean {
    const { time } = clock;
    const { repeat, speed, clipTime, fade: length } = this.node;
    this.finished = undefined;
    this.#follow(clock, isClockRunning);
    const share = this.#fade && isClockRunning ? (time - this.#fade.since) / length : 1;
    if (this.#weights.update(this.instance) || this.#fade) this.#shownTimes = undefined;
    if (!(share < 1)) this.#fade = undefined;
    const playheads = this.#playheads;
    if (!playheads.length && !this.#fade && this.#weights.isEmpty) {
      this.rest();
      return false;
    }
    const longest = this.#clips.reduce((most, { duration }) => Math.max(most, duration), 0);
    for (const playhead of playheads) {
      playhead.setSpeed(speed, clock.frame ? time : undefined);
      playhead.hold(clipTime && clipTime[0] + clipTime[1] * longest, time);
    }
    const shownTime = skipsToEnd && repeat < Infinity ? Number.MAX_VALUE : time;
    const times = playheads.map((playhead) => playhead.timeAt(shownTime, repeat));
    if (!this.#shownTimes || !sameItems(times, this.#shownTimes)) this.#show(times, time, share);
    const isMoving = playheads.some((playhead) => playhead.isMovingAt(time, repeat));
    if (playheads.length && repeat < Infinity && speed && !clipTime && (skipsToEnd || !isMoving))
      this.finished = this.#clips;
    return !!this.#fade || isMoving;
  }

  /** Returns to the rest pose and frees the animated one. The next frame resumes the clips at the clock's time. */
  rest(): void {
    const { rest } = this.instance.asset;
    if (this.#pose) {
      this.#properties?.apply(rest);
      this.instance.setPose(rest);
    }
    this.#pose = this.#fade = this.#bounds = this.#shownTimes = undefined;
  }

  #show(times: readonly number[], time: number, share: number): void {
    const { asset } = this.instance;
    const [clips, fade] = [this.#clips, this.#fade];
    const pose = (this.#pose ??= new ClipPose(asset.model));
    if (fade?.playheads) {
      const earlier = fade.playheads.map((playhead) => playhead.timeAt(time, this.node.repeat));
      fade.values.set(pose.sample(clipsOf(fade.playheads), earlier).values);
    }
    pose.sample(clips, times);
    if (fade) pose.fadeFrom(fade.values, share);
    this.#weights.apply(pose);
    this.#properties?.apply(pose);
    // While the last clips fade out, their bounds still hold.
    if (clips.length || !fade || !this.#bounds) this.#bounds = clipBoundsOf(asset, clips);
    const mayStray = !!fade || clips.length > 1 || !this.#weights.isEmpty;
    this.instance.setPose(pose.settle(), this.#bounds, !!fade, mayStray);
    this.#shownTimes = times;
  }

  /** Gives each clip a playhead. A clip that was playing already keeps its own. */
  #follow(clock: Clock, isClockRunning: boolean): void {
    const { time, frame, run } = clock;
    const isSameRun = clock === this.#clock && run === this.#run;
    const before = this.#playheads;
    this.#clock = clock;
    this.#run = run;
    if (isSameRun && this.#playing === this.#clips) return;
    const { values } = this.#pose ?? this.instance.asset.rest;
    const playheads = this.#fade ? undefined : before;
    this.#fade = isSameRun && isClockRunning ? { since: time, playheads, values: values.slice() } : undefined;
    this.#shownTimes = undefined;
    this.#playing = this.#clips;
    const kept = new Map(isSameRun ? before.map((playhead) => [playhead.clip, playhead]) : NONE);
    // On a clock that has not started, or has been set, a clip's time is the clock's own.
    this.#playheads = this.#clips.map(
      (clip) => kept.get(clip) ?? new Playhead(clip, frame ? time : 0, this.node.speed),
    );
  }
}
