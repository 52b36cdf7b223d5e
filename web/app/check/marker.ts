// The worker that marks, and the files that have been dropped for it. They are only ever in memory.
import type { FromChecker, Offered, Progress, ToChecker } from "../messages.ts";
import type { CheckRequest, CheckResponse } from "../protocol.ts";

export interface MarkerParts {
  /** The address of the worker's script. */
  address: string;
  core: ArrayBuffer;
  quickJs: ArrayBuffer;
}

export class Marker {
  onProgress: (progress: Progress) => void = () => {};
  onResponse: (response: CheckResponse) => void = () => {};
  onCrash: (cause: string) => void = () => {};
  private worker: Worker | undefined;
  /** Every drop so far, in order, since a new worker needs them all again. */
  private drops: Offered[][] = [];
  private dropsSent = 0;
  /** How many requests have no answer yet. Only the last one's answer is up to date. */
  private waiting = 0;

  constructor(private parts: MarkerParts) {}

  add(drop: Offered[]): void {
    this.drops.push(drop);
  }

  /** Marking that is under way is stopped if something has been dropped since it began. */
  ask(request: CheckRequest): void {
    if (this.waiting && this.dropsSent < this.drops.length) this.stop();
    this.worker ??= this.spawn();
    this.worker.postMessage({ drops: this.drops.slice(this.dropsSent), request } satisfies ToChecker);
    this.dropsSent = this.drops.length;
    this.waiting++;
  }

  /** A busy worker hears nothing, so it is ended. */
  stop(): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.dropsSent = this.waiting = 0;
  }

  forget(): void {
    this.stop();
    this.drops = [];
  }

  private spawn(): Worker {
    const { address, core, quickJs } = this.parts;
    const worker = new Worker(address);
    const hear = (message: FromChecker): void => {
      if (worker !== this.worker) return;
      if ("progress" in message) return this.onProgress(message.progress);
      if ("response" in message) return --this.waiting ? undefined : this.onResponse(JSON.parse(message.response) as CheckResponse);
      this.stop();
      this.onCrash(message.crash);
    };
    worker.onmessage = ({ data }: MessageEvent<FromChecker>) => hear(data);
    worker.onerror = (event) => {
      event.preventDefault();
      hear({ crash: event.message });
    };
    worker.postMessage({ core, quickJs } satisfies ToChecker);
    return worker;
  }
}
