import type { Vector3 } from '../../../../values/parsers.js';
import { unfinishedLine } from '../plain/endings.js';
import { decodeText, withoutMark } from '../plain/scanner.js';

export interface MapStatement {
  path: string;
  isClamped: boolean;
  /** As in `ModelMap`. */
  transform?: number[];
  bumpScale: number;
}

/** The most arguments that each option of a map takes. Only the first argument is required. */
const OPTION_SIZES = new Map([
  ...'blendu blendv bm boost cc clamp colorspace imfchan texres type'
    .split(' ')
    .map((name) => [`-${name}`, 1] as const),
  ['-mm', 2],
  ['-o', 3],
  ['-s', 3],
  ['-t', 3],
]);

const toNumber = (word: string): number => Number(word.replace(',', '.') || NaN);

/** One `newmtl`, whose statements are found by their keyword in lower case. */
export class MtlEntry {
  readonly statements = new Map<string, string>();

  /** The entry's paths are relative to `folder`. */
  constructor(readonly folder: string) {}

  #numbers(keyword: string): number[] {
    const words = this.statements.get(keyword)?.split('#')[0].split(/\s+/) ?? [];
    return words.map(toNumber).filter(Number.isFinite);
  }

  number(keyword: string): number | undefined {
    return this.#numbers(keyword)[0];
  }

  /** One number is a grey. */
  color(keyword: string): Vector3 | undefined {
    const [red, green = red, blue = red] = this.#numbers(keyword);
    return red === undefined ? undefined : [red, green, blue];
  }

  /** Parses the first of these map statements that the entry has: options, then a path that may hold spaces. */
  map(...keywords: string[]): MapStatement | undefined {
    const text = keywords.map((keyword) => this.statements.get(keyword)).find(Boolean) ?? '';
    const options = new Map<string, string[]>();
    let path = '';
    let values: string[] = [];
    let size = 0;
    for (const [word] of text.matchAll(/\S+\s*/g)) {
      const bare = word.trim().toLowerCase();
      if (OPTION_SIZES.has(bare)) {
        size = OPTION_SIZES.get(bare)!;
        options.set(bare, (values = []));
      } else if (values.length < size && (!values.length || Number.isFinite(toNumber(bare))))
        values.push(bare);
      else {
        size = 0;
        path += word;
      }
    }
    if (!path) return undefined;
    const numbers = (option: string): number[] =>
      options.get(option)?.map(toNumber).filter(Number.isFinite) ?? [];
    const [scaleU = 1, scaleV = 1] = numbers('-s');
    const [offsetU = 0, offsetV = 0] = numbers('-o');
    return {
      path: path.trim(),
      isClamped: options.get('-clamp')?.[0] === 'on',
      transform:
        options.has('-s') || options.has('-o') ? [scaleU, 0, 0, scaleV, offsetU, offsetV] : undefined,
      bumpScale: numbers('-bm')[0] ?? 1,
    };
  }
}

/** Whether a library's last line, with no line end, is a name, a bare keyword or part of a colour. */
export const endsMidStatement = (bytes: Uint8Array): boolean =>
  /^(newmtl\s.*|[a-z_]+|k[adse]\s+\S+\s+\S+|.*\s\d\.)$/i.test(
    unfinishedLine(withoutMark(bytes)).slice(0, 1000).trim(),
  );

/** A library's entries by name. What is not understood is passed over, since every exporter adds its own. */
export function parseMtl(bytes: Uint8Array, folder: string): Map<string, MtlEntry> {
  const entries = new Map<string, MtlEntry>();
  let entry: MtlEntry | undefined;
  for (const line of decodeText(withoutMark(bytes))
    .replace(/\\\r?\n/g, ' ')
    .split(/[\r\n]/)) {
    const [, word, rest] = /^(\S*)\s*(.*)/s.exec(line.trim())!;
    const keyword = word.toLowerCase();
    if (keyword === 'newmtl') entries.set(rest, (entry = new MtlEntry(folder)));
    else entry?.statements.set(keyword, rest);
  }
  return entries;
}
