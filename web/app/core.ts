// Asks the core, and keeps its copies of the files and the hand-ins alike with what the browser
// stores.
import type { Engine } from "./engine.ts";
import { lineOf } from "./lines.ts";
import type { Offered } from "./messages.ts";
import type { Request, Response } from "./protocol.ts";
import type { Records } from "./records.ts";
import type { Workspace } from "./workspace.ts";

/** The words that the core chooses are for fingers on such a screen. */
const TOUCH_SCREEN = "(pointer: coarse), (max-width: 760px)";

/** A request that takes longer, in milliseconds, counts as slow. */
const PATIENCE = 300;

export class Core {
  /** Called when the core begins to have requests waiting, and when it has none left. */
  onBusy: (isBusy: boolean) => void = () => {};
  /** Called when one request has kept the core at work for long, and when that request is over. */
  onSlow: (isSlow: boolean) => void = () => {};
  private queue: Promise<unknown> = Promise.resolve();
  /**
   * How often the worker has been replaced. A request that was meant for an earlier one is dropped.
   */
  private restarts = 0;
  /**
   * The count of restarts when the files and the records were last sent. A newer worker needs all
   * of them again.
   */
  private syncedRestarts = 0;

  constructor(
    private engine: Engine,
    private records: Records,
    private workspace: Workspace,
  ) {}

  /**
   * Requests take turns, each together with its `handle`, so that each sees what the one before it
   * has stored.
   */
  ask(
    request: Request,
    offered: Offered[],
    handle: (response: Response) => Promise<void>,
  ): Promise<Response | undefined> {
    const restarts = this.restarts;
    const answered = this.queue.then(async () => {
      const response = await this.exchange(request, offered, restarts);
      if (response) await handle(response);
      return response;
    });
    const queue: Promise<unknown> = answered
      .catch(() => {})
      .then(() => this.queue === queue && this.onBusy(false));
    this.queue = queue;
    this.onBusy(true);
    return answered;
  }

  /** Ends the work in hand. The new core knows nothing until it is asked to restore a game. */
  restart(): void {
    this.restarts++;
    this.engine.replace();
  }

  private async exchange(
    request: Request,
    offered: Offered[],
    restarts: number,
  ): Promise<Response | undefined> {
    if (restarts !== this.restarts) return undefined;
    if (this.syncedRestarts !== restarts) {
      this.syncedRestarts = restarts;
      this.records.forgetSent();
      this.workspace.forgetSent();
    }
    const [stored, files] = await Promise.all([this.records.news(), this.workspace.news()]);
    if (restarts !== this.restarts) return undefined;
    const isTouch = matchMedia(TOUCH_SCREEN).matches;
    const timer = setTimeout(() => this.onSlow(true), PATIENCE);
    const response = await this.engine.ask({ request, stored, files, isTouch }, offered);
    clearTimeout(timer);
    this.onSlow(false);
    if (!response) return undefined;
    // "Well done" and "Saved" are shown only once they are stored.
    await this.records.store(response.stored, async (name, theirs, ours) => {
      const merged = await this.engine.ask(
        { request: { merge: { name, theirs, ours } }, stored: [], files: [], isTouch },
        [],
      );
      return merged?.text ?? undefined;
    });
    const remarks = await this.workspace.storeWritten(response.written);
    response.log.push(...remarks.flatMap((remark) => lineOf("caution", remark)));
    return response;
  }
}
