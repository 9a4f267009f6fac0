import type { ModelChannel, ModelClip } from '../model.js';
import { mixValues, sampleChannel, sizeOf } from './clip-sampling.js';
import { OFFSETS, Pose } from './pose.js';

/** A pose that clips set. */
export class ClipPose extends Pose {
  /** For each value, how many clips have set it so far. */
  #counts?: Uint32Array;
  #sampled?: Float32Array;

  /**
   * Sets the values to those of the clips, each at its own time. A value that several clips drive is their mean, and
   * one that none drives is at rest.
   */
  sample(clips: readonly ModelClip[], times: readonly number[]): this {
    const { values } = this;
    values.set(this.layout.rest);
    this.#counts?.fill(0);
    clips.forEach(({ channels }, index) => {
      for (const channel of channels) {
        if (clips.length > 1) this.#blend(channel, times[index]);
        else sampleChannel(values, this.#placeOf(channel), channel, times[index]);
      }
    });
    return this;
  }

  /** Blends with other values: a `share` of 0 gives `others`, and 1 leaves this pose as it is. */
  fadeFrom(others: Float32Array, share: number): void {
    const { values } = this;
    const mix = (at: number, end: number, isRotation = false): void =>
      mixValues(values, at, end - at, isRotation, others, at, values, at, share);
    const { starts } = this.layout;
    let at = 0;
    for (let node = 0; node < starts.length - 1; node++) {
      mix(at, starts[node] + OFFSETS.rotation);
      mix(starts[node] + OFFSETS.rotation, (at = starts[node] + OFFSETS.scale), true);
    }
    mix(at, values.length);
  }

  #placeOf({ node, path, at = 0 }: ModelChannel): number {
    const { starts } = this.layout;
    return at + (path === 'property' ? starts.at(-1)! : starts[node] + OFFSETS[path]);
  }

  /** A running mean: the nth clip to drive a value pulls it 1/n of the way to its own. */
  #blend(channel: ModelChannel, time: number): void {
    const { values } = this;
    const counts = (this.#counts ??= new Uint32Array(values.length));
    const sampled = (this.#sampled ??= new Float32Array(values.length));
    const start = this.#placeOf(channel);
    const isRotation = channel.path === 'rotation';
    const step = isRotation ? 4 : 1;
    sampleChannel(sampled, start, channel, time);
    for (let at = start, end = start + sizeOf(channel); at < end; at += step) {
      if (counts[at]++) mixValues(values, at, step, isRotation, values, at, sampled, at, 1 / counts[at]);
      else for (let i = at; i < at + step; i++) values[i] = sampled[i];
    }
  }
}
