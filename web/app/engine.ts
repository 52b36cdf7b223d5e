// The worker, as something that answers questions in order.
import { TOO_DEEP, type Message, type Offered } from "./messages.ts";
import type { Envelope, Response } from "./protocol.ts";

export class Engine {
  private worker: Worker;
  private waiting: ((response?: Response) => void)[] = [];
  onCrash: (sentence: string) => void = () => {};

  constructor(
    private address: string,
    private wasm: ArrayBuffer,
  ) {
    this.worker = this.spawn();
  }

  ask(envelope: Omit<Envelope, "drawn">, offered: Offered[]): Promise<Response | undefined> {
    const drawn = 1 + Math.floor(Math.random() * 999_999);
    this.worker.postMessage({
      envelope: JSON.stringify({ ...envelope, drawn } satisfies Envelope),
      offered,
    } satisfies Message);
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  /**
   * A busy worker hears nothing, and a page from a disk shares no memory with it. So it is
   * replaced.
   */
  replace(): void {
    this.worker.terminate();
    this.worker.onmessage = null;
    for (const resolve of this.waiting.splice(0)) resolve();
    this.worker = this.spawn();
  }

  private spawn(): Worker {
    const worker = new Worker(this.address);
    worker.onmessage = ({ data }: MessageEvent<string>) => {
      if (data === TOO_DEEP)
        this.onCrash("error[limit]: procedures are nested deeper than this browser allows.");
      else this.waiting.shift()?.(JSON.parse(data) as Response);
    };
    worker.onerror = (event) => {
      event.preventDefault();
      worker.onerror = null;
      this.onCrash(`That was too much for this browser (${event.message}).`);
    };
    worker.postMessage({ wasm: this.wasm } satisfies Message);
    return worker;
  }
}
