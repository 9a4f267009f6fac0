import { fetchFile, unreachable } from './files.js';

type Bytes = Uint8Array<ArrayBuffer>;

/** The `detail` of a `gl-progress` event. */
export interface GlProgressDetail {
  /** Bytes so far, of the file and of any that it names. */
  loaded: number;
  /** Bytes in all, as far as that is known yet. */
  total: number;
  /** From 0 to 1. It never goes back, and reaches 1 when the file has been read. */
  progress: number;
}

export interface Arrival<Chunks = Blob[]> {
  chunks: Chunks;
  type: string;
  /** The final URL, after any redirect. */
  from: string;
}

/** Milliseconds between two reports. */
const REPORT_EVERY = 50;
/** The share of `progress` that the download accounts for. The rest is for parsing and decoding. */
const SHARE_FOR_BYTES = 0.9;
/** The bytes assumed to remain of a file whose length is unknown. */
const BYTES_AHEAD = 1e6;

/** Fetches the files of one model or buffer, and reports their combined progress. */
export class Download {
  detail: GlProgressDetail = { loaded: 0, total: 0, progress: 0 };
  readonly listeners = new Set<() => void>();
  #loaded = 0;
  #total = 0;
  #unsized = 0;
  #reportedAt = -Infinity;
  #timer?: ReturnType<typeof setTimeout>;

  async fetch(url: string, signal: AbortSignal, credentials: RequestCredentials): Promise<Arrival> {
    const { chunks: arriving, ...about } = await this.open(url, signal, credentials);
    const chunks: Arrival['chunks'] = [];
    // Making a blob copies its bytes, but joining blobs does not.
    for await (const chunk of arriving) chunks.push(new Blob([chunk]));
    return { ...about, chunks };
  }

  /** Answers once the file has begun to arrive, for a reader that works on each chunk and keeps none. */
  async open(
    url: string,
    signal: AbortSignal,
    credentials?: RequestCredentials,
  ): Promise<Arrival<AsyncIterable<Bytes>>> {
    const first: Bytes[] = [];
    let rest: AsyncGenerator<Bytes, void> | undefined;
    let about = { type: '', from: url };
    await fetchFile(url, signal, credentials, async (response) => {
      about = { type: response.headers.get('content-type') ?? '', from: response.url || url };
      if (response.ok && response.body) rest = this.#count(response);
      // `fetchFile` checks only the start of the file.
      for (
        let chunk;
        first.length < (first[0]?.length > 255 ? 1 : 2) && (chunk = (await rest?.next())?.value);
      )
        first.push(chunk);
      return new Blob(first.map((chunk) => chunk.subarray(0, 1024)));
    });
    async function* chunks(): AsyncGenerator<Bytes, void> {
      try {
        yield* first.splice(0);
        yield* rest ?? [];
      } catch {
        throw unreachable(url);
      } finally {
        void rest?.return();
      }
    }
    return { ...about, chunks: chunks() };
  }

  finish(): void {
    this.#report(1);
  }

  async *#count({ body, headers }: Response): AsyncGenerator<Bytes, void> {
    // The Content-Length of a compressed response is not its decoded length.
    let left = headers.has('content-encoding') ? 0 : Number(headers.get('content-length'));
    const unsized = Number(!left);
    const reader = body!.getReader();
    this.#total += left;
    this.#unsized += unsized;
    try {
      for (let chunk; (chunk = (await reader.read()).value);) {
        this.#loaded += chunk.length;
        this.#total += Math.max(0, chunk.length - left);
        left = Math.max(0, left - chunk.length);
        this.#reportSoon((SHARE_FOR_BYTES * this.#loaded) / (this.#total + this.#unsized * BYTES_AHEAD));
        yield chunk;
      }
    } finally {
      // Whoever stops reading wants no more of the file.
      reader.cancel().catch(() => {});
    }
    this.#unsized -= unsized;
  }

  /** Throttles reports. An early one is delayed and not dropped, since the next bytes may be long in coming. */
  #reportSoon(progress: number): void {
    const wait = this.#reportedAt + REPORT_EVERY - performance.now();
    if (wait <= 0) return this.#report(progress);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#report(progress), wait);
  }

  #report(progress: number): void {
    clearTimeout(this.#timer);
    this.#reportedAt = performance.now();
    this.detail = {
      loaded: this.#loaded,
      total: this.#total,
      progress: Math.max(progress, this.detail.progress),
    };
    for (const listener of [...this.listeners]) listener();
  }
}

declare global {
  interface GlobalEventHandlersEventMap {
    'gl-progress': CustomEvent<GlProgressDetail>;
  }
}
