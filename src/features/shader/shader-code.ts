import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import { Interned, nextId } from '../../support/identity.js';
import type { ShaderSource } from '../../values/shader-source.js';
import type { AUTHORING } from './authoring.js';

/** The text of a shader. Equal text is one object, so it compiles once and its meshes batch. */
export class ShaderCode {
  static readonly #known = new Interned<ShaderCode>();

  readonly id = nextId();
  /** The code that runs an author's stages. It arrives in the chunk that reads their text. */
  declare authoring: typeof AUTHORING;
  hasDrawn = false;
  /** Compile failures, by `Material.variant`. */
  readonly failures = new Map<string, Diagnostic>();

  private constructor(
    readonly vertex: ShaderSource | undefined,
    readonly fragment: ShaderSource | undefined,
  ) {}

  static of(vertex: ShaderSource | undefined, fragment: ShaderSource | undefined): ShaderCode {
    return this.#known.get(JSON.stringify([vertex, fragment]), () => new ShaderCode(vertex, fragment));
  }
}
