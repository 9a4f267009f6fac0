// The Fox of Khronos's glTF samples, if FOX_GLB is the path of a copy. Otherwise a model of its kind and weight.
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { PNG } from 'pngjs';
import { skinnedModel } from '../support/skinned-model.js';

const FOX_GZIPPED_BYTES = 80_656;
const JSON_AT = 20;

function split(glb) {
  const end = JSON_AT + glb.readUInt32LE(12);
  return { json: JSON.parse(glb.subarray(JSON_AT, end)), binary: glb.subarray(end + 8) };
}

function chunk(type, bytes, fill) {
  const padded = Buffer.concat([bytes, Buffer.alloc(-bytes.length & 3, fill)]);
  return Buffer.concat([Buffer.from(Uint32Array.of(padded.length).buffer), Buffer.from(type), padded]);
}

/** A PNG of about so many bytes, since nothing can compress noise. */
function noise(bytes) {
  const side = Math.round(Math.sqrt(bytes / 3));
  let state = 1;
  const data = Buffer.alloc(side * side * 3).map(() => (state = (state * 48271) % 0x7fffffff) >> 8);
  return PNG.sync.write(
    { width: side, height: side, data },
    { colorType: 2, inputHasAlpha: false, inputColorType: 2 },
  );
}

/** A skinned model with clips, as the Fox is, and a colour map that brings it up to the Fox's size on the wire. */
function standIn() {
  const plain = skinnedModel();
  const { json, binary } = split(plain);
  const image = noise(FOX_GZIPPED_BYTES - gzipSync(plain).length);
  const { attributes } = json.meshes[0].primitives[0];
  const { bufferView, count } = json.accessors[attributes.POSITION];
  // Each vertex's x and y serve as its uv.
  json.bufferViews[bufferView].byteStride = 12;
  attributes.TEXCOORD_0 = json.accessors.push({ bufferView, componentType: 5126, type: 'VEC2', count }) - 1;
  const view = { buffer: 0, byteOffset: binary.length, byteLength: image.length };
  json.images = [{ bufferView: json.bufferViews.push(view) - 1, mimeType: 'image/png' }];
  json.textures = [{ source: 0 }];
  json.materials[0].pbrMetallicRoughness.baseColorTexture = { index: 0 };
  json.buffers[0].byteLength += image.length;
  const chunks = Buffer.concat([
    chunk('JSON', Buffer.from(JSON.stringify(json)), ' '),
    chunk('BIN\0', Buffer.concat([binary, image]), 0),
  ]);
  const header = Buffer.from(plain.subarray(0, 12));
  header.writeUInt32LE(header.length + chunks.length, 8);
  return Buffer.concat([header, chunks]);
}

const { FOX_GLB } = process.env;

export const modelName = FOX_GLB ? 'The Fox' : 'A model like the Fox';
export const modelFile = FOX_GLB ? readFileSync(FOX_GLB) : standIn();

/** A view from the front that holds the whole model. */
export function modelLens() {
  const { accessors, meshes } = split(modelFile).json;
  const { min, max } = accessors[meshes[0].primitives[0].attributes.POSITION];
  const target = min.map((least, axis) => (least + max[axis]) / 2);
  const distance = 1.3 * Math.hypot(...min.map((least, axis) => max[axis] - least));
  const position = target.with(2, target[2] + distance);
  return { target, distance, position, fov: 45, near: distance / 10, far: distance * 2 };
}
