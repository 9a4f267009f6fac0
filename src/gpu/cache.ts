export interface GpuObject {
  dispose(): void;
}

interface Entry {
  resource: GpuObject;
  users: number;
}

/** Reference-counted GPU objects, keyed by content. */
export class Cache {
  readonly #entries = new Map<string, Entry>();
  readonly #released: string[] = [];

  get size(): number {
    return this.#entries.size;
  }

  acquire<Resource extends GpuObject>(key: string, create: () => Resource): Resource {
    let entry = this.#entries.get(key);
    if (!entry) this.#entries.set(key, (entry = { resource: create(), users: 0 }));
    entry.users++;
    return entry.resource as Resource;
  }

  release(key: string): void {
    if (--this.#entries.get(key)!.users === 0) this.#released.push(key);
  }

  /** Frees what is still unused. Runs after a frame, so that a resource passed from one user to the next survives. */
  sweep(): void {
    for (let key; (key = this.#released.pop()) !== undefined;) {
      const entry = this.#entries.get(key);
      if (entry?.users !== 0) continue;
      this.#entries.delete(key);
      entry.resource.dispose();
    }
  }
}

/** The cache entries that one user holds, so that they can be released together. */
export class Holdings {
  readonly #held: [cache: Cache, key: string][] = [];

  take<Resource extends GpuObject>(cache: Cache, key: string, create: () => Resource): Resource {
    const resource = cache.acquire(key, create);
    this.#held.push([cache, key]);
    return resource;
  }

  release(): void {
    for (const [cache, key] of this.#held.splice(0)) cache.release(key);
  }
}
