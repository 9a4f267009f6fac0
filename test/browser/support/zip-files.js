// Writes zip archives in the forms that fflate does not, the wrong ones among them.
import { Deflate, deflateSync, gzipSync } from 'fflate';
import { bytesOf } from './plain-models.js';

const IN_ZIP64 = 0xffffffff;

const u16 = (...values) => Uint16Array.from(values);
const u32 = (...values) => Uint32Array.from(values);
const u64 = (...values) => BigUint64Array.from(values, BigInt);
const extraField = (id, body) => bytesOf(u16(id, body.byteLength), body);
const checksumOf = (bytes) => gzipSync(bytes, { level: 0 }).slice(-8, -4);

/**
 * An archive of bodies by path. In place of a body, an object has the `body`, and any of: `name` as bytes, a
 * `unicodeName`, `method`, `flags`, and a `size` or `packed` bytes to state in place of the true ones.
 */
export function zipOf(files, { method = 8, isZip64 = false, hasDescriptors = false, comment = '' } = {}) {
  const [locals, centrals] = [[], []];
  let at = 0;
  for (const [path, file] of Object.entries(files)) {
    const entry = { name: path, method, flags: 0, ...(file.body === undefined ? { body: file } : file) };
    const [name, body] = [bytesOf(entry.name), bytesOf(entry.body)];
    const packed = entry.packed ?? (entry.method === 8 ? deflateSync(body) : body);
    const size = entry.size ?? body.length;
    const head = u16(45, entry.flags | (hasDescriptors ? 8 : 0), entry.method, 0, 33);
    const sums = bytesOf(checksumOf(body), isZip64 ? u32(IN_ZIP64, IN_ZIP64) : u32(packed.length, size));
    // As Info-ZIP's do, the local and the central header differ in the length of their extra fields.
    const localExtra = extraField(0x5455, new Uint8Array(9));
    const extra = bytesOf(
      extraField(0x5455, new Uint8Array(5)),
      isZip64 ? extraField(1, u64(size, packed.length, at)) : '',
      entry.unicodeName ? extraField(0x7075, bytesOf('\x01', checksumOf(name), entry.unicodeName)) : '',
    );
    locals.push(
      bytesOf(
        'PK\x03\x04',
        head,
        hasDescriptors ? u32(0, 0, 0) : sums,
        u16(name.length, localExtra.length),
        name,
        localExtra,
        packed,
        hasDescriptors ? bytesOf('PK\x07\x08', sums) : '',
      ),
    );
    centrals.push(
      bytesOf(
        'PK\x01\x02',
        u16(45),
        head,
        sums,
        u16(name.length, extra.length, 0, 0, 0),
        u32(0, isZip64 ? IN_ZIP64 : at),
        name,
        extra,
      ),
    );
    at += locals.at(-1).length;
  }
  const directory = bytesOf(...centrals);
  const { length: count } = centrals;
  const end = isZip64
    ? bytesOf(
        bytesOf('PK\x06\x06', u64(44), u16(45, 45), u32(0, 0), u64(count, count, directory.length, at)),
        bytesOf('PK\x06\x07', u32(0), u64(at + directory.length), u32(1)),
        bytesOf('PK\x05\x06', u16(0, 0, 0xffff, 0xffff), u32(IN_ZIP64, IN_ZIP64)),
      )
    : bytesOf('PK\x05\x06', u16(0, 0, count, count), u32(directory.length, at));
  return bytesOf(...locals, directory, end, u16(comment.length), comment);
}

/** Deflate data for this many mebibytes of zeros, at about a kilobyte for each. */
export function deflatedZeros(mebibytes) {
  let block;
  const stream = new Deflate((piece) => (block = bytesOf(block ?? '', piece)));
  stream.push(new Uint8Array(2 ** 20));
  // An empty stored block ends on a whole byte, so that the same bytes can follow again.
  stream.flush(true);
  return bytesOf(...Array(mebibytes).fill(block), Uint8Array.of(3, 0));
}
