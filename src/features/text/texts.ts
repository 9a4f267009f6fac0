// The entry point of the texts' chunk.

import { use } from '../../kernel/registry.js';
import { flatTextProgram } from './flat/text-program.js';
import { GlText } from './gl-text.js';
import { readPage } from './page/page-watch.js';
import { TextPass } from './text-pass.js';

/** Adds what draws texts, and gives their element. */
export function start(): typeof GlText {
  use({
    programs: { texts: flatTextProgram },
    passes: { texts: TextPass },
    pageReaders: { texts: readPage },
  });
  return GlText;
}
