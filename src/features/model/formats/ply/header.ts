import { quote } from '../../../../diagnostics/wording.js';
import { Scanner } from '../plain/scanner.js';
import { invalidModel } from '../reading.js';

export interface NumberType {
  kind: 'int' | 'uint' | 'float';
  bytes: number;
}

export interface Property {
  /** In lower case. */
  name: string;
  type: NumberType;
  /** Set for a list, which starts with its length. */
  lengthType?: NumberType;
}

export interface PlyElement {
  name: string;
  count: number;
  properties: Property[];
}

export interface Header {
  format: string;
  elements: PlyElement[];
  /** Paths, from MeshLab's "comment TextureFile". */
  textures: string[];
  /** Where the data starts. */
  end: number;
}

const FORMATS = ['ascii', 'binary_little_endian', 'binary_big_endian'];
const LONGEST_HEADER = 1 << 20;
const C_TYPES = new Map(
  Object.entries({
    char: 'int8',
    uchar: 'uint8',
    short: 'int16',
    ushort: 'uint16',
    int: 'int32',
    uint: 'uint32',
    float: 'float32',
    double: 'float64',
  }),
);

function readType(word: string | undefined, scanner: Scanner): NumberType {
  const name = C_TYPES.get(word ?? '') ?? word ?? '';
  if (!/^(u?int(8|16|32|64)|float(32|64))$/.test(name))
    throw scanner.problem(`gives a property the unknown type ${quote(name)}`);
  const [kind, bits] = name.split(/(\d+)/);
  return { kind: kind as NumberType['kind'], bytes: Number(bits) / 8 };
}

function readProperty(words: string[], scanner: Scanner): Property {
  const lengthType = words[0] === 'list' ? readType(words.splice(0, 2)[1], scanner) : undefined;
  return { name: words.slice(1).join(' '), type: readType(words[0], scanner), lengthType };
}

/** Refuses counts that the file is too short for, before they drive an allocation or a loop. */
function checkRoom({ format, elements, end }: Header, fileBytes: number): void {
  const isText = format === 'ascii';
  // In text a number takes a digit and a space, but for the last.
  let room = fileBytes - end + Number(isText);
  for (const { name, count, properties } of elements) {
    for (const { type, lengthType = type } of properties) room -= count * (isText ? 2 : lengthType.bytes);
    if (room < 0)
      throw invalidModel(
        `it is cut short: its header counts ${count} of ${quote(name)}, more than it has room for`,
      );
  }
}

export function readHeader(bytes: Uint8Array): Header {
  const scanner = new Scanner(bytes.subarray(0, LONGEST_HEADER));
  if (!/^\s*ply\s/i.test(String.fromCharCode(...bytes.subarray(0, 16))))
    throw invalidModel('it does not start with "ply", so it is not a PLY file');
  const header: Header = { format: '', elements: [], textures: [], end: 0 };
  let lineEndBytes = 1;
  for (;;) {
    if (!scanner.findWord()) throw scanner.expected('"end_header"');
    const line = scanner.restOfLine();
    const [keyword, ...words] = line.toLowerCase().split(/\s+/);
    const isCrLf = bytes[scanner.at] === 13 && bytes[scanner.at + 1] === 10;
    if (keyword === 'end_header') {
      // After a lone carriage return, binary data may happen to start with a line feed.
      header.end = Math.min(bytes.length, scanner.at + (isCrLf ? lineEndBytes : 1));
      break;
    }
    lineEndBytes = bytes[scanner.at] === 13 && !isCrLf ? 1 : 2;
    // Any other line is passed over: old versions of Blender write a comment without the keyword.
    if (keyword === 'format') header.format = words[0] ?? '';
    else if (keyword === 'element') {
      if (!/^\d+$/.test(words[1])) throw scanner.problem(`gives no count for ${quote(line)}`);
      header.elements.push({ name: words[0], count: Number(words[1]), properties: [] });
    } else if (keyword === 'property') {
      if (!header.elements.length) throw scanner.problem('has a property before any element');
      header.elements.at(-1)!.properties.push(readProperty(words, scanner));
    } else if (words[0] === 'texturefile' && words[1])
      header.textures.push(line.replace(/^\S+\s+\S+\s+/, ''));
  }
  if (!FORMATS.includes(header.format))
    throw invalidModel(`its format is ${quote(header.format)}, and not one of ${FORMATS.join(', ')}`);
  header.elements = header.elements.filter(({ count, properties }) => count && properties.length);
  checkRoom(header, bytes.length);
  return header;
}
