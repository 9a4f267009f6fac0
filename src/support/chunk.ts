import { Diagnostic } from '../diagnostics/diagnostic.js';

/** Exponential backoff in milliseconds: from a second after one failure, up to about four minutes. */
export const pauseAfter = (failures: number): number => 250 * 4 ** Math.min(failures, 5);

/** A lazily loaded module, fetched on first use. */
export class Chunk<Module> {
  /** Set once the chunk has loaded. */
  module: Module | undefined;
  #attempt?: Promise<Module>;
  #failures = 0;

  constructor(
    /** What the chunk is for, to name in an error. */
    readonly purpose: string,
    private readonly importModule: () => Promise<Module>,
    /** A chunk that this one needs. The two are fetched in parallel. */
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

  /** `load` for a caller that asks at every event. After a failure, calls get the same rejection during the backoff. */
  loadSparingly(): Promise<Module> {
    return (this.#attempt ??= this.load().catch((caught) => {
      setTimeout(() => (this.#attempt = undefined), pauseAfter(++this.#failures));
      throw caught;
    }));
  }
}
