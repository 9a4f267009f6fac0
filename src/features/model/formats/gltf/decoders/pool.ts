import { Chunk } from '../../../../../kernel/chunk.js';
import type { Reading } from '../../reading.js';
import { checkWasm } from './wasm-check.js';
import type { Decoded, Start } from './worker.js';

const MOST_WORKERS = 4;
const IDLE_MILLISECONDS = 1000;

interface Packed {
  script: string;
  wasm: string | undefined;
}

/** One instance of a decoder, which gives `null` for corrupt data. */
interface Runner<Job, Result> {
  run(job: Job): Promise<Result | null>;
  end(): void;
}

async function unpack(base64: string): Promise<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'))).arrayBuffer();
}

/** Rejects where the page's Content-Security-Policy forbids workers from blobs. */
async function startWorker<Job, Result>(script: string, wasm?: ArrayBuffer): Promise<Runner<Job, Result>> {
  const url = URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
  let worker: Worker | undefined;
  const run = (message: unknown): Promise<Result | null> =>
    new Promise((resolve) => {
      worker ??= new Worker(url);
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = () => resolve(null);
      worker.postMessage(message);
    });
  const end = (): void => worker?.terminate();
  const hasStarted = await run(wasm).finally(() => URL.revokeObjectURL(url));
  if (hasStarted) return { run, end };
  end();
  throw new Error();
}

/**
 * Runs one decoder's jobs for all models: in a few workers, or on the main thread if workers are forbidden.
 * WebAssembly never gives memory back, so an instance is dropped soon after its last job.
 */
export class Pool<Job, Result extends Decoded> {
  readonly #packed: Chunk<Packed>;
  readonly #onPage: Chunk<{ start: Start<Job, Result> }>;
  readonly #waiting: (() => void)[] = [];
  readonly #idle: Runner<Job, Result>[] = [];
  #busy = 0;
  #timer = 0;
  /** Whether workers can start. Only the first attempt finds out, so the page's CSP is violated at most once. */
  #hasWorkers?: Promise<boolean>;

  constructor(
    readonly purpose: string,
    importPacked: () => Promise<Packed>,
    importOnPage: () => Promise<{ start: Start<Job, Result> }>,
  ) {
    this.#packed = new Chunk(purpose, importPacked);
    this.#onPage = new Chunk(purpose, importOnPage);
  }

  /** Gives `null` for corrupt data. A job is made when its turn comes, so that few copies of its bytes exist. */
  async decode(makeJob: () => Job, reading: Reading): Promise<Result | null> {
    if (this.#busy < Math.min(MOST_WORKERS, Math.max(1, navigator.hardwareConcurrency - 1))) this.#busy++;
    else await new Promise<void>((resolve) => this.#waiting.push(resolve));
    let runner = this.#idle.pop();
    try {
      runner ??= await this.#start();
      await reading.pause();
      const result = await runner.run(makeJob());
      // Corrupt data may leave the instance in any state.
      if (!result) runner = void runner.end();
      return result;
    } finally {
      if (runner) this.#idle.push(runner);
      const next = this.#waiting.shift();
      if (next) next();
      else this.#busy--;
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#idle.splice(0).forEach(({ end }) => end()), IDLE_MILLISECONDS);
    }
  }

  async #start(): Promise<Runner<Job, Result>> {
    await checkWasm(this.purpose);
    const packed = await this.#packed.load();
    const wasm = packed.wasm ? await unpack(packed.wasm) : undefined;
    if (!this.#hasWorkers || (await this.#hasWorkers)) {
      const starting = startWorker<Job, Result>(packed.script, wasm).catch(() => undefined);
      this.#hasWorkers ??= starting.then(Boolean);
      const worker = await starting;
      if (worker) return worker;
    }
    const decode = await (await this.#onPage.load()).start(wasm);
    return {
      run: (job) =>
        Promise.resolve()
          .then(() => decode(job))
          .catch(() => null),
      end() {},
    };
  }
}
