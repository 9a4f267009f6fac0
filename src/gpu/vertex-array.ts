import { sameItems } from '../support/collections.js';
import type { Data } from '../values/data.js';
import { bytesPerComponent } from '../values/layout.js';
import { Holdings } from './cache.js';
import type { Device } from './device.js';
import type { ProgramAttribute } from './program.js';
import { DRAW_MODES, type DrawMode, type Stream } from './vertex-stream.js';

/** The copy of one `Data` on the GPU. */
export class GpuBuffer {
  readonly handle: WebGLBuffer;
  #version = -1;
  #byteLength = -1;

  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly target: GLenum,
    private readonly data: Data,
  ) {
    this.handle = gl.createBuffer();
  }

  /** Uploads what changed. For an index buffer, a VAO that uses it must be bound. */
  sync(): void {
    const { gl, target, data } = this;
    if (data.version === this.#version) return;
    const { array } = data;
    gl.bindBuffer(target, this.handle);
    if (array.byteLength !== this.#byteLength) {
      gl.bufferData(target, array, this.#version < 0 ? gl.STATIC_DRAW : gl.DYNAMIC_DRAW);
    } else {
      const unit = array.BYTES_PER_ELEMENT;
      for (const { start, end } of data.changesSince(this.#version) ?? [
        { start: 0, end: array.byteLength },
      ]) {
        if (end > start) gl.bufferSubData(target, start, array, start / unit, (end - start) / unit);
      }
    }
    this.#version = data.version;
    this.#byteLength = array.byteLength;
  }

  dispose(): void {
    this.gl.deleteBuffer(this.handle);
  }
}

/** The slot in the instance table that each instance of a pass's draw calls reads, in drawing order. */
export class InstanceList {
  readonly handle: WebGLBuffer;
  /** The slots that the GPU has. */
  uploaded = new Int32Array();
  #next = new Int32Array();

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.handle = gl.createBuffer();
  }

  /** An array to fill, for `upload` to send. */
  edit(length: number): Int32Array {
    return this.#next.length === length ? this.#next : (this.#next = new Int32Array(length));
  }

  upload(): void {
    const { gl } = this;
    const instances = this.#next;
    if (sameItems(instances, this.uploaded)) return;
    this.#next = this.uploaded;
    this.uploaded = instances;
    gl.bindBuffer(gl.ARRAY_BUFFER, this.handle);
    gl.bufferData(gl.ARRAY_BUFFER, instances, gl.DYNAMIC_DRAW);
  }

  dispose(): void {
    this.gl.deleteBuffer(this.handle);
  }
}

export interface VertexInputs {
  bindings: readonly (readonly [ProgramAttribute, Stream])[];
  indices: Data | undefined;
  /** The location of the slot attribute, if the program reads the instance table. */
  slotLocation: number | undefined;
  /** For geometry with instances of its own. */
  instanceCount: number | undefined;
}

/** In the order of their constants in WebGL, from `BYTE` on. */
const COMPONENT_TYPES = ['i8', 'u8', 'i16', 'u16', 'i32', 'u32', 'f32'];

/** A VAO: geometry bound to the attributes of a program. */
export class VertexArray {
  readonly #handle: WebGLVertexArrayObject;
  readonly #holdings = new Holdings();
  readonly #buffers: GpuBuffer[] = [];
  #instances?: InstanceList;
  #firstListed = 0;

  static key({ bindings, indices, slotLocation, instanceCount }: VertexInputs): string {
    const wiring = bindings.map(([{ location, type }, s]) =>
      [
        location,
        type.name,
        s.data.id,
        s.size,
        s.type,
        s.normalized,
        s.stride,
        s.offset,
        s.perInstance,
      ].join(),
    );
    return [indices?.id, slotLocation, instanceCount, ...wiring].join(' ');
  }

  constructor(
    private readonly device: Device,
    private readonly inputs: VertexInputs,
  ) {
    const { gl, state } = device;
    const { bindings, indices, slotLocation } = inputs;
    this.#handle = gl.createVertexArray();
    state.bindVertexArray(this.#handle);
    if (indices) this.#bindBuffer(gl.ELEMENT_ARRAY_BUFFER, indices);
    for (const [{ location, type }, stream] of bindings) {
      this.#bindBuffer(gl.ARRAY_BUFFER, stream.data);
      const size = stream.size / type.columns;
      const componentType = gl.BYTE + COMPONENT_TYPES.indexOf(stream.type);
      for (let column = 0; column < type.columns; column++) {
        const offset = stream.offset + column * size * bytesPerComponent(stream.type);
        gl.enableVertexAttribArray(location + column);
        if (type.scalar === 'float')
          gl.vertexAttribPointer(
            location + column,
            size,
            componentType,
            stream.normalized,
            stream.stride,
            offset,
          );
        else gl.vertexAttribIPointer(location + column, size, componentType, stream.stride, offset);
        if (stream.perInstance) gl.vertexAttribDivisor(location + column, 1);
      }
    }
    if (slotLocation === undefined) return;
    gl.enableVertexAttribArray(slotLocation);
    gl.vertexAttribDivisor(slotLocation, 1);
  }

  /** Uploads any vertex or index data that has changed. */
  sync(): void {
    this.device.state.bindVertexArray(this.#handle);
    for (const buffer of this.#buffers) buffer.sync();
  }

  /** Draws the geometry once for each of `meshCount` entries of `instances`, starting at index `firstListed`. */
  draw(
    mode: DrawMode,
    vertexCount: number,
    instances: InstanceList,
    firstListed: number,
    meshCount: number,
  ): void {
    const { gl, state } = this.device;
    const { indices, slotLocation, instanceCount = meshCount } = this.inputs;
    state.bindVertexArray(this.#handle);
    if (slotLocation !== undefined && (instances !== this.#instances || firstListed !== this.#firstListed)) {
      gl.bindBuffer(gl.ARRAY_BUFFER, instances.handle);
      gl.vertexAttribIPointer(slotLocation, 1, gl.INT, 0, 4 * firstListed);
      this.#instances = instances;
      this.#firstListed = firstListed;
    }
    const primitive = DRAW_MODES.indexOf(mode);
    if (indices) {
      const type = indices.array.BYTES_PER_ELEMENT === 4 ? gl.UNSIGNED_INT : gl.UNSIGNED_SHORT;
      gl.drawElementsInstanced(primitive, indices.array.length, type, 0, instanceCount);
    } else {
      gl.drawArraysInstanced(primitive, 0, vertexCount, instanceCount);
    }
  }

  dispose(): void {
    this.device.state.bindVertexArray(null);
    this.device.gl.deleteVertexArray(this.#handle);
    this.#holdings.release();
  }

  #bindBuffer(target: GLenum, data: Data): void {
    const { gl, buffers } = this.device;
    const buffer = this.#holdings.take(
      buffers,
      `${target} ${data.id}`,
      () => new GpuBuffer(gl, target, data),
    );
    this.#buffers.push(buffer);
    gl.bindBuffer(target, buffer.handle);
  }
}
