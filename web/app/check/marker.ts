// The worker that marks, and the files that have been dropped for it. They are only ever in memory.
import type { FromChecker, Offered, Progress, ToChecker } from "../messages.ts";
import type { CheckEvent, CheckRequest, CheckResponse } from "../protocol.ts";

export interface MarkerParts {
  /** The address of the worker's script. */
  address: string;
  core: ArrayBuffer;
  quickJs: ArrayBuffer;
}

/**
 * A program has 10 seconds for a case. After this many milliseconds it is in something that the
 * worker cannot end.
 */
const OVERRUN = 15_000;

export class Marker {
  onProgress: (progress: Progress) => void = () => {};
  onResponse: (response: CheckResponse) => void = () => {};
  onCrash: (cause: string) => void = () => {};
  private worker: Worker | undefined;
  /** Every drop, choice and mark so far, in order, since a new worker needs them all again. */
  private events: [CheckEvent, Offered[]][] = [];
  private eventsKnown = 0;
  private watchdog: number | undefined;
  private lastRequest: CheckRequest | undefined;
  /** How many requests have no answer yet. Only the last one's answer is up to date. */
  private waiting = 0;

  constructor(private parts: MarkerParts) {}

  /** Marking that is under way stops, and goes on from its last mark when it is next asked for. */
  add(event: CheckEvent, files: Offered[] = []): void {
    if (this.waiting) this.stop();
    this.events.push([event, files]);
  }

  ask(request: CheckRequest): void {
    this.lastRequest = request;
    this.worker ??= this.spawn();
    this.worker.postMessage({
      events: this.events.slice(this.eventsKnown),
      request,
    } satisfies ToChecker);
    this.eventsKnown = this.events.length;
    this.waiting++;
  }

  /** A busy worker hears nothing, so it is ended. */
  stop(): void {
    clearTimeout(this.watchdog);
    this.worker?.terminate();
    this.worker = undefined;
    this.eventsKnown = this.waiting = 0;
  }

  forget(): void {
    this.stop();
    this.events = [];
  }

  private passOverStudent(): void {
    this.add("overran");
    if (this.lastRequest) this.ask(this.lastRequest);
  }

  private spawn(): Worker {
    const { address, core, quickJs } = this.parts;
    const worker = new Worker(address);
    /** Whether the worker is at a student's program. */
    let isRunning = false;
    const hear = (message: FromChecker): void => {
      if (worker !== this.worker) return;
      clearTimeout(this.watchdog);
      const wasRunning = isRunning;
      isRunning = "progress" in message;
      if ("progress" in message) {
        this.watchdog = window.setTimeout(() => this.passOverStudent(), OVERRUN);
        this.onProgress(message.progress);
      } else if ("marked" in message) {
        this.eventsKnown = this.events.push([message, []]);
      } else if ("response" in message) {
        if (!--this.waiting) this.onResponse(JSON.parse(message.response) as CheckResponse);
      } else if (wasRunning) {
        this.passOverStudent();
      } else {
        this.stop();
        this.onCrash(message.crash);
      }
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
