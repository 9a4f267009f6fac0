import { blank } from '../../../glsl/outline.js';

/** A uniform block as a stage declares it. */
export interface Declaration {
  block: string;
  /** Empty if the members are globals. */
  instance: string;
  /** Whether it is an array of blocks. */
  isArray: boolean;
  members: { name: string; type: string; isArray: boolean }[];
}

const BLOCK =
  /(?:\blayout\s*\([^)]*\)\s*)?\buniform\s+(?!struct\b)(\w+)\s*\{([^{}]*)\}\s*(\w*)\s*(\[[^\]]*\])?\s*;/g;
const QUALIFIERS = /^[ \t]*#.*|\blayout\s*\([^)]*\)|\b(?:uniform|(?:high|medium|low)p)\b/gm;

function membersIn(body: string): Declaration['members'] {
  return body
    .replace(QUALIFIERS, '')
    .replace(/\[[^\]]*\]/g, '[]')
    .split(';')
    .flatMap((statement) => {
      const [, type, typeSize, declarators = ''] = /(\w+)\b\s*(\[\])?([^]*)/.exec(statement) ?? [];
      return Array.from(declarators.matchAll(/(\w+)\s*(\[\])?/g), ([, name, size]) => ({
        name,
        type,
        isArray: !!(size ?? typeSize),
      }));
    });
}

/** Gives each block in `code` other text. */
export const replaceBlocks = (
  code: string,
  replace: (declaration: Declaration, text: string) => string,
): string =>
  code.replace(BLOCK, (text, block: string, body: string, instance: string, size?: string) =>
    replace({ block, instance, isArray: !!size, members: membersIn(body) }, text),
  );

/** The code that may use the blocks. */
export const outsideBlocks = (code: string): string => replaceBlocks(code, (_, text) => blank(text));
