import { isZip } from '../detect.js';
import { entriesOf, type ZipEntry } from '../packed/zip-entry.js';
import { percentDecoded } from '../plain/percent.js';
import { invalidModel, type Reading } from '../reading.js';
import { readXml, type Children } from './xml.js';

const RELATIONSHIPS = '_rels/.rels';
const USUAL_ROOT = '3d/3dmodel.model';

/** Part names are alike whatever their case, and may be percent-encoded either in a reference or in the archive. */
const keyOf = (path: string): string =>
  percentDecoded(path)
    .normalize()
    .toLowerCase()
    .replaceAll('\\', '/')
    .replace(/^\.?\/+/, '');

/** The parts of a 3MF file, which is a zip archive laid out by the Open Packaging Conventions. */
export class Package {
  readonly #parts: Map<string, ZipEntry>;
  /** A package that was unpacked and zipped again lies in a folder. */
  readonly #folder: string;

  static async open(bytes: Uint8Array<ArrayBuffer>, reading: Reading): Promise<Package> {
    if (!isZip(bytes)) throw invalidModel('it is not a zip archive, as a 3MF file must be');
    return new Package(await entriesOf(bytes, reading), reading);
  }

  private constructor(
    entries: readonly ZipEntry[],
    readonly reading: Reading,
  ) {
    this.#parts = new Map(entries.map((entry) => [keyOf(entry.path), entry]));
    const folders = [...this.#parts.keys()].flatMap((key) =>
      [RELATIONSHIPS, USUAL_ROOT].flatMap((end) => (key.endsWith(end) ? key.slice(0, -end.length) : [])),
    );
    this.#folder = folders.sort((a, b) => a.length - b.length)[0] ?? '';
  }

  get hasGcode(): boolean {
    return [...this.#parts.keys()].some((key) => key.endsWith('.gcode'));
  }

  part(path: string): ZipEntry | undefined {
    return this.#parts.get(this.#folder + keyOf(path));
  }

  /** Reads a part's XML, if the package has that part. */
  async readXml(part: ZipEntry | undefined, root: Children): Promise<void> {
    if (part) await readXml(await part.bytes(), part.path, root, this.reading);
  }

  /** The model part that has the build. */
  async root(): Promise<ZipEntry> {
    let target: string | undefined;
    await this.readXml(this.part(RELATIONSHIPS), {
      Relationships: () => ({
        Relationship(tag) {
          if (tag.text('Type')?.endsWith('/3dmodel')) target ??= tag.text('Target');
        },
      }),
    });
    const root = this.part(target ?? USUAL_ROOT);
    if (!root)
      throw invalidModel(`it has no model part "${target ?? '3D/3dmodel.model'}", which a 3MF file needs`);
    return root;
  }
}
