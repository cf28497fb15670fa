import type { FromWorker, Job, ToWorker } from "./protocol";
import EngineWorker from "./worker?worker&inline";

/** A job that is no longer wanted gets this long to end, since a new worker starts cold. */
const GRACE_MS = 250;

export interface Control {
  signal?: AbortSignal;
  /** Told what share of the work is done. */
  onProgress?: (share: number) => void;
}

/** Workers that take jobs in turn. One that crashes, or is stopped in the middle of a job, is replaced. */
export class Pool {
  private readonly idle: Worker[];
  private readonly waiting: ((worker: Worker) => void)[] = [];

  constructor(
    private readonly engine: WebAssembly.Module,
    readonly size: number,
  ) {
    this.idle = Array.from({ length: size }, () => this.hire());
  }

  async run(job: Job, { signal, onProgress }: Control): Promise<string> {
    const worker = this.idle.pop() ?? (await new Promise<Worker>((resolve) => this.waiting.push(resolve)));
    if (signal?.aborted) this.release(worker);
    signal?.throwIfAborted();

    return new Promise((resolve, reject) => {
      let timer: number | undefined;
      const stop = (): void => {
        reject(signal?.reason as Error);
        timer = setTimeout(() => this.replace(worker), GRACE_MS);
      };
      signal?.addEventListener("abort", stop);
      worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
        if ("progress" in data) return signal?.aborted ? undefined : onProgress?.(data.progress);
        clearTimeout(timer);
        signal?.removeEventListener("abort", stop);
        if ("text" in data) {
          this.release(worker);
          resolve(data.text);
        } else {
          this.replace(worker);
          reject(new Error(`this is too large for the browser's memory or stack (${data.crash})`));
        }
      };
      worker.postMessage(job);
    });
  }

  private hire(): Worker {
    const worker = new EngineWorker();
    worker.postMessage({ engine: this.engine } satisfies ToWorker);
    return worker;
  }

  private release(worker: Worker): void {
    const next = this.waiting.shift();
    if (next) next(worker);
    else this.idle.push(worker);
  }

  private replace(worker: Worker): void {
    worker.onmessage = null;
    worker.terminate();
    this.release(this.hire());
  }
}
