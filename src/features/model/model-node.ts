import type { GlElement } from '../../kernel/element/gl-element.js';
import { attribute, property, type ValuesOf } from '../../kernel/graph/attribute.js';
import { Change } from '../../kernel/graph/node.js';
import { keyword, number, openKeyword, text, type NumberInput, type Parser } from '../../values/parsers.js';
import { duration, repeatCount } from '../../values/timing.js';
import { FILE_HOLDER_ATTRIBUTES, FileHolderNode } from './file-holder-node.js';
import { FORMATS } from './formats/format.js';

/**
 * Boxes a source, so that the same buffer given again is a new value. A `FileList` is copied, since clearing its
 * `<input>` empties the list, perhaps before the model has started to load.
 */
const boxSource: Parser<{ input: unknown }, Blob | BufferSource | ArrayLike<File> | null | undefined> = (
  input,
) => ({
  input: input instanceof FileList ? [...input] : input,
});

const nameOrIndex: Parser<string, NumberInput> = (input) => String(input).trim();

export const MODEL_ATTRIBUTES = {
  ...FILE_HOLDER_ATTRIBUTES,
  /** The URL of the file. */
  src: attribute(text, Change.Dependency),
  /** In place of `src`: a File, Blob, ArrayBuffer or typed array, or a list of Files with the model and all that it names. */
  source: property(boxSource, Change.Dependency),
  /** What the file is, where neither its name nor its first bytes tell. */
  format: attribute(
    openKeyword(FORMATS, 'gltf', 'glb', 'obj', 'stl', 'ply', '3mf', 'zip'),
    Change.Dependency,
  ),
  /** `use-credentials` sends cookies to another origin. */
  crossorigin: attribute(keyword('anonymous', 'use-credentials'), Change.Dependency, 'anonymous'),
  /**
   * When a model that is far off screen loads. With `auto` the first few load once the page has, so that they can be
   * printed. `lazy` waits until its canvas comes near, and `eager` does not wait.
   */
  loading: attribute(keyword('auto', 'lazy', 'eager'), Change.Dependency, 'auto'),
  /** The name of the clip to play on the canvas's clock, or its index from 0. Without it, the model rests. */
  animation: attribute(nameOrIndex, Change.Dependency),
  /** How long one clip takes to fade into the next. */
  fade: attribute(duration, Change.Redraw, '0.3s'),
  /** How fast the clip plays. A negative speed plays it backwards. */
  speed: attribute(number(), Change.Redraw, '1'),
  /** How many times the clip plays: a number, or `infinite`. After the last it holds its pose. */
  repeat: attribute(repeatCount, Change.Redraw, 'infinite'),
  /** The name of one of the file's sets of materials. */
  variant: attribute(text, Change.Dependency),
};

export class GlModelNode extends FileHolderNode {
  static override readonly attributes = MODEL_ATTRIBUTES;

  /** Each is called when the model shows another file or none, and with `false` when only its pose has changed. */
  declare watchers: Set<(isNewFile: boolean) => void> | undefined;
}

export interface GlModelNode extends ValuesOf<typeof MODEL_ATTRIBUTES> {}

export type ModelElement = GlElement & { readonly node: GlModelNode };
