import create, { limitMemory } from 'built:draco-library';
import type { ComponentType } from '../../../../../values/layout.js';
import type { Bytes } from '../container.js';
import { QUIET, type Decoded, type Start } from './worker.js';

export interface DracoJob {
  bytes: Bytes;
  attributes: { id: number; type: ComponentType; size: number }[];
  /** A result larger than this is returned with no arrays. */
  mostBytes: number;
}

/** `arrays` holds the indices, and then the attributes that were asked for. */
export interface DracoResult extends Decoded {
  indexType: ComponentType;
  byteCount: number;
}

interface Mesh {
  num_points(): number;
  num_faces(): number;
}

interface Attribute {
  ptr: number;
  num_components(): number;
}

interface Decoder {
  DecodeArrayToMesh(bytes: Bytes, length: number, mesh: Mesh): { ok(): boolean };
  GetAttributeByUniqueId(mesh: Mesh, id: number): Attribute;
  GetAttributeDataArrayForAllPoints(
    mesh: Mesh,
    attribute: Attribute,
    type: number,
    length: number,
    address: number,
  ): boolean;
  GetTrianglesUInt16Array(mesh: Mesh, length: number, address: number): boolean;
  GetTrianglesUInt32Array(mesh: Mesh, length: number, address: number): boolean;
}

interface Library extends Record<`DT_${string}`, number> {
  Decoder: new () => Decoder;
  Mesh: new () => Mesh;
  HEAPU8: Bytes;
  _malloc(length: number): number;
  _free(address: number): void;
  destroy(object: object): void;
}

const KINDS: Record<string, string> = { i: 'INT', u: 'UINT', f: 'FLOAT' };

const bitsOf = (type: ComponentType): number => Number(type.slice(1));

function check(isSound: unknown): void {
  if (!isSound) throw new Error();
}

function decode(draco: Library, decoder: Decoder, mesh: Mesh, job: DracoJob): DracoResult {
  const { bytes, attributes } = job;
  check(decoder.DecodeArrayToMesh(bytes, bytes.length, mesh).ok());
  const points = mesh.num_points();
  const indexType = points > 0xffff ? 'u32' : 'u16';
  const lengths = [
    (3 * mesh.num_faces() * bitsOf(indexType)) / 8,
    ...attributes.map(({ type, size }) => (points * size * bitsOf(type)) / 8),
  ];
  const byteCount = lengths.reduce((sum, length) => sum + length);
  if (byteCount > job.mostBytes) return { arrays: [], indexType, byteCount };

  const fill = (part: number, address: number): boolean => {
    const length = lengths[part];
    if (!part) return decoder[`GetTrianglesUInt${points > 0xffff ? 32 : 16}Array`](mesh, length, address);
    const { id, type, size } = attributes[part - 1];
    const attribute = decoder.GetAttributeByUniqueId(mesh, id);
    check(attribute.ptr && attribute.num_components() === size);
    const dataType = draco[`DT_${KINDS[type[0]]}${bitsOf(type)}`];
    return decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, dataType, length, address);
  };
  const arrays = lengths.map((length, part) => {
    const address = draco._malloc(length);
    check(address && fill(part, address));
    const array = draco.HEAPU8.slice(address, address + length);
    draco._free(address);
    return array;
  });
  return { arrays, indexType, byteCount };
}

export const start: Start<DracoJob, DracoResult> = async (wasmBinary) => {
  const draco = (await create({ wasmBinary, ...QUIET })) as Library;
  return (job) => {
    limitMemory(job.mostBytes);
    const [decoder, mesh] = [new draco.Decoder(), new draco.Mesh()];
    // No cleanup is needed on failure: the pool drops the whole instance.
    const result = decode(draco, decoder, mesh, job);
    draco.destroy(mesh);
    draco.destroy(decoder);
    return result;
  };
};
