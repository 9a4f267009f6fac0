// Does in steps, while a large model loads, what its first frame would do in one long task. A separate chunk.

import type { Stream } from '../../../gpu/vertex-stream.js';
import { readFloats } from '../../geometry/index.js';
import { toPageUvs, transformUvs, uvKey } from '../file-uvs.js';
import { inSteps, type Pausing } from '../formats/reading.js';
import type { AssetData } from '../pieces.js';
import type { SharedPrimitive } from '../shared-primitive.js';
import { rangeOf } from '../stream-range.js';
import { boundInSteps } from './bounds.js';
import { uploadAhead } from './upload.js';

export { batchAhead } from './batches.js';

/** Skinning and morphing take many times as long for a vertex as any other pass. */
const DEFORMED_IN_A_STEP = 1 << 11;

export class Preparation {
  /** What has been made of each stream, since primitives may share one. */
  readonly #made = new Map<string, Float32Array>();

  constructor(
    private readonly asset: AssetData,
    private readonly reading: Pausing,
  ) {}

  /** Gives a primitive its geometry at rest, with its uvs converted and its bounds known. */
  async measure(shared: SharedPrimitive): Promise<void> {
    if (shared.atRest) return;
    const { primitive, deformer } = shared;
    for (const stream of this.asset.model.isUvFromTop ? primitive.streams : []) {
      if (!stream.name.startsWith('uv')) continue;
      const matrix = toPageUvs(primitive, Number(stream.name === 'uv1'));
      const key = uvKey(stream, matrix);
      const uvs = await this.#convert(stream, key, (range) => transformUvs(range, matrix));
      stream.data.derive(key, () => uvs);
    }
    const points = await (deformer ? this.#posed(shared) : this.#points(shared));
    shared.atRest = shared.geometry(
      await boundInSteps(points, deformer ? undefined : primitive.indices?.array, this.reading),
    );
  }

  upload(element: Element): Promise<void> {
    this.#made.clear();
    return uploadAhead(this.asset, element, this.reading);
  }

  async #points({ primitive }: SharedPrimitive): Promise<Float32Array> {
    const position = primitive.streams.find(({ name }) => name === 'position')!;
    const { data, stride, offset } = position;
    return data.array instanceof Float32Array && stride === 12
      ? data.array
      : this.#convert(position, `${offset}`, readFloats);
  }

  async #posed({ primitive: { vertexCount }, deformer }: SharedPrimitive): Promise<Float32Array> {
    const points = new Float32Array(3 * vertexCount);
    const pose = (start: number, end: number): void => {
      deformer!.prepare(end);
      points.set(deformer!.deform('position', this.asset.rest, start, end), 3 * start);
    };
    await inSteps(this.reading, vertexCount, pose, DEFORMED_IN_A_STEP);
    return points;
  }

  async #convert(
    stream: Stream,
    form: string,
    convert: (range: Stream) => Float32Array,
  ): Promise<Float32Array> {
    const { data, size, count } = stream;
    const key = `${data.id} ${form}`;
    if (this.#made.has(key)) return this.#made.get(key)!;
    const floats = new Float32Array(size * count);
    await inSteps(this.reading, count, (start, end) =>
      floats.set(convert(rangeOf(stream, start, end)), size * start),
    );
    this.#made.set(key, floats);
    return floats;
  }
}
