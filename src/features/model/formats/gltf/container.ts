import { Diagnostic } from '../../../../diagnostics/diagnostic.js';
import { quote } from '../../../../diagnostics/wording.js';
import { FORMATS } from '../format.js';
import { invalidModel } from '../reading.js';
import { Entry } from './entry.js';

export type Bytes = Uint8Array<ArrayBuffer>;

const GLB_MAGIC = 0x46546c67;
const JSON_CHUNK = 0x4e4f534a;
const BINARY_CHUNK = 0x004e4942;
const HEADER_BYTES = 12;
const CHUNK_HEADER_BYTES = 8;

const KNOWN_EXTENSIONS = [
  'EXT_mesh_gpu_instancing',
  'EXT_meshopt_compression',
  'EXT_texture_avif',
  'EXT_texture_webp',
  'KHR_animation_pointer',
  'KHR_draco_mesh_compression',
  'KHR_lights_punctual',
  'KHR_materials_anisotropy',
  'KHR_materials_clearcoat',
  'KHR_materials_diffuse_transmission',
  'KHR_materials_dispersion',
  'KHR_materials_emissive_strength',
  'KHR_materials_ior',
  'KHR_materials_iridescence',
  'KHR_materials_pbrSpecularGlossiness',
  'KHR_materials_sheen',
  'KHR_materials_specular',
  'KHR_materials_transmission',
  'KHR_materials_unlit',
  'KHR_materials_variants',
  'KHR_materials_volume',
  'KHR_mesh_quantization',
  'KHR_meshopt_compression',
  'KHR_node_visibility',
  'KHR_texture_basisu',
  'KHR_texture_transform',
];

const wrongVersion = (version: unknown): Diagnostic =>
  new Diagnostic('unsupported', `it is glTF version ${quote(version)}. Export it as glTF 2.0.`);

export const cutShort = (what: string, has: number, needs: number): Diagnostic =>
  invalidModel(`${what} is cut short: it has ${has} of ${needs} bytes`);

/** From the start of a GLB: its length, and that of its head, which is all that comes before the binary data. */
export function glbLengths(start: Bytes): { whole?: number; head?: number } {
  const header = new DataView(start.buffer, start.byteOffset, start.length);
  if (start.length < HEADER_BYTES + CHUNK_HEADER_BYTES || header.getUint32(0, true) !== GLB_MAGIC) return {};
  const head = HEADER_BYTES + header.getUint32(HEADER_BYTES, true) + 2 * CHUNK_HEADER_BYTES;
  return { whole: header.getUint32(8, true), head };
}

function splitGlb(bytes: Bytes, header: DataView): { json: Bytes; binary?: Bytes } {
  const need = (length: number): void => {
    if (length > bytes.length) throw cutShort('it', bytes.length, length);
  };
  need(HEADER_BYTES);
  const version = header.getUint32(4, true);
  if (version !== 2) throw wrongVersion(version);
  const length = header.getUint32(8, true);
  need(length);
  // The first two GLB chunks are the JSON and the binary data. Any others belong to extensions.
  let end = HEADER_BYTES;
  const [json, binary] = [JSON_CHUNK, BINARY_CHUNK].map((type) => {
    const start = end + CHUNK_HEADER_BYTES;
    if (start > length || header.getUint32(end + 4, true) !== type) return undefined;
    need((end = start + header.getUint32(end, true)));
    return bytes.subarray(start, end);
  });
  if (!json) throw invalidModel('it does not start with a JSON chunk');
  return { json, binary };
}

function parse(bytes: Bytes): unknown {
  // Some exporters pad the JSON with zeros in place of spaces.
  const text = new TextDecoder().decode(bytes.subarray(0, bytes.findLastIndex(Boolean) + 1));
  if (!/^\s*\{/.test(text))
    throw invalidModel(
      text ? `it is not glTF, since it starts with ${quote(text.slice(0, 20))}` : 'it is empty',
    );
  try {
    return JSON.parse(text);
  } catch (error) {
    throw invalidModel(`its JSON is cut short or corrupt (${(error as Error).message})`);
  }
}

/** The JSON of a .gltf or a .glb that we can read, and the binary chunk of a .glb. */
export function openContainer(bytes: Bytes): { root: Entry; binary?: Bytes } {
  const header = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const isGlb = bytes.length >= 4 && header.getUint32(0, true) === GLB_MAGIC;
  const { json, binary } = isGlb ? splitGlb(bytes, header) : { json: bytes };
  const root = new Entry(parse(json));
  if (!root.has('asset')) throw invalidModel('it is JSON, but not glTF, since it has no "asset"');
  const asset = root.child('asset');
  const version = asset.text('version');
  if (parseInt(version) !== 2) throw wrongVersion(version);
  // A later 2.x can be read, unless its `minVersion` is above 2.0.
  const needed = asset.text('minVersion', '');
  if (parseFloat(needed) > 2) throw wrongVersion(needed);
  const unknown = root
    .list('extensionsRequired')
    .find(
      (name) =>
        typeof name === 'string' &&
        !KNOWN_EXTENSIONS.includes(name) &&
        !FORMATS.ask(({ gltfExtension }) => gltfExtension === name),
    );
  if (unknown !== undefined) {
    throw new Diagnostic(
      'unsupported',
      `it requires the glTF extension ${quote(unknown)}, which is not supported. Export it without that.`,
    );
  }
  return { root, binary };
}
