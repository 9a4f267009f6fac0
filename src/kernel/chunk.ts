import { Diagnostic } from '../diagnostics/diagnostic.js';
import { use, type Extension } from './registry.js';

/** A module that is fetched on first use. If it has a default export, that is an extension, and is used on arrival. */
export class Chunk<Module> {
  /** Set once the chunk has loaded. */
  module: Module | undefined;

  constructor(
    /** What the chunk is for, to name in an error. No two chunks may have the same purpose. */
    readonly purpose: string,
    private readonly importModule: () => Promise<Module>,
    /** The chunks that come with this one. All are fetched in parallel. */
    private readonly companions: readonly Chunk<unknown>[] = [],
  ) {}

  async load(): Promise<Module> {
    try {
      return (
        this.module ??
        this.provide(
          (await Promise.all([this.importModule(), ...this.companions.map((other) => other.load())]))[0],
        )
      );
    } catch (caught) {
      const cause = ((caught as Error).cause ?? caught) as Error;
      const message = `the code for ${this.purpose} did not load: ${cause.message}`;
      throw Object.assign(new Diagnostic('load-failed', message), { cause, mayPass: true });
    }
  }

  /** Gives the chunk its module, as a preset does that holds the module in its first script. */
  provide(module: Module): Module {
    const { default: extension } = module as { default?: Extension };
    if (!this.module && extension) use(extension);
    return (this.module ??= module);
  }
}
