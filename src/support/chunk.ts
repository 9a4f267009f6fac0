import { Diagnostic } from '../diagnostics/diagnostic.js';

/** Milliseconds until the next try, after so many have failed: from a second up to some minutes. */
export const pauseAfter = (failures: number): number => 250 * 4 ** Math.min(failures, 5);

/** A part of the library that is fetched on first use. */
export class Chunk<Module> {
  /** Set once it has arrived. */
  module: Module | undefined;
  #attempt?: Promise<Module>;
  #failures = 0;

  constructor(
    /** What it is for, to name in an error. */
    readonly purpose: string,
    private readonly importModule: () => Promise<Module>,
    /** A part that it is of no use without. The two are fetched side by side. */
    private readonly companion?: Chunk<unknown>,
  ) {}

  async load(): Promise<Module> {
    try {
      return (this.module ??= (await Promise.all([this.importModule(), this.companion?.load()]))[0]);
    } catch (caught) {
      const cause = ((caught as Error).cause ?? caught) as Error;
      const message = `the part of gl-elements for ${this.purpose} did not load: ${cause.message}`;
      throw Object.assign(new Diagnostic('load-failed', message), { cause, mayPass: true });
    }
  }

  /** For a caller that asks at every event. After a failure it gets that same answer for a while. */
  loadSparingly(): Promise<Module> {
    return (this.#attempt ??= this.load().catch((caught) => {
      setTimeout(() => (this.#attempt = undefined), pauseAfter(++this.#failures));
      throw caught;
    }));
  }
}
