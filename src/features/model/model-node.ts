import type { GlElement } from '../../kernel/element/gl-element.js';
import { attribute, property, type ValuesOf } from '../../kernel/graph/attribute.js';
import { Change } from '../../kernel/graph/node.js';
import { keyword, number, openKeyword, text, type NumberInput, type Parser } from '../../values/parsers.js';
import { duration, moment, repeatCount } from '../../values/timing.js';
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

/** Text is split later, since a clip's name may hold spaces and commas. */
const clipNames: Parser<string[], NumberInput | readonly (string | number)[]> = (input) =>
  [input].flat().map(String);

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
  /** Which of the file's axes is up. With `z`, the model is stood upright. Without it, `z` for 3MF and otherwise `y`. */
  up: attribute(keyword('y', 'z'), Change.Dependency),
  /**
   * What the file's own lights do. With `auto` they add to the studio light, and are dimmed if they are too bright. With
   * `on` they take its place, at their full intensity.
   */
  lights: attribute(keyword('auto', 'on', 'off'), Change.Structure, 'auto'),
  /**
   * The clips to play on the canvas's clock: names or indices from 0, with commas between them, or `*` for all. The
   * property also takes an array. Without it, the model rests.
   */
  animation: attribute(clipNames, Change.Dependency),
  /** Holds the clips at a time, such as `1.5s`, or at a percentage of the longest. Once it is removed they play on from there. */
  clipTime: attribute(moment, Change.Redraw),
  /** How long one clip takes to fade into the next. */
  fade: attribute(duration, Change.Redraw, '0.3s'),
  /** How fast the clip plays. A negative speed plays it backwards. */
  speed: attribute(number(), Change.Redraw, '1'),
  /** How many times the clip plays: a number, or `infinite`. After the last it holds its pose. */
  repeat: attribute(repeatCount, Change.Redraw, 'infinite'),
  /** The name of one of the file's sets of materials. */
  variant: attribute(text, Change.Dependency),
  /** The URL of a USDZ or Reality file for AR on iOS, in place of one that is made from the scene. */
  iosSrc: attribute(text, Change.None),
};

export class GlModelNode extends FileHolderNode {
  static override readonly attributes = MODEL_ATTRIBUTES;

  /** Each is called when the model shows another file or none, and with `false` when only its pose has changed. */
  declare watchers: Set<(isNewFile: boolean) => void> | undefined;
  /** Set once the model's canvas has come near the screen, or has been asked for its picture. */
  declare mayLoad?: boolean;

  get credentials(): RequestCredentials {
    return this.crossorigin === 'use-credentials' ? 'include' : 'same-origin';
  }
}

export interface GlModelNode extends ValuesOf<typeof MODEL_ATTRIBUTES> {}

export type ModelElement = GlElement & { readonly node: GlModelNode };
