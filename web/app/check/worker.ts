// Marks solutions off the page's thread. It is not the game's worker, so stopping it leaves the game alone.
import { Checker, initSync, type Host } from "../../../target/web/core/core.js";
import type { FromChecker, ToChecker } from "../messages.ts";
import { loadQuickJs, type QuickJs } from "./quickjs.ts";

/** The page is told of the progress at most this often, in milliseconds. */
const PROGRESS_INTERVAL = 50;

const tell = (message: FromChecker): void => postMessage(message);

/** When the page was last told of the progress of the running check. */
let toldAt = -Infinity;

function browserWith(quickJs: QuickJs) {
  return {
    ask(host: Host, question: string): string {
      const ending = quickJs.ask(host, question);
      host.free();
      return ending;
    },
    progress(done: number, total: number, name: string): void {
      if (performance.now() - toldAt < PROGRESS_INTERVAL) return;
      toldAt = performance.now();
      tell({ progress: { done, total, name } });
    },
  };
}

let started: Promise<Checker> | undefined;

async function serve(message: ToChecker): Promise<void> {
  if ("core" in message) {
    initSync({ module: message.core });
    started = loadQuickJs(message.quickJs).then((quickJs) => new Checker(browserWith(quickJs)));
    return;
  }
  const checker = await started;
  if (!checker) return;
  for (const drop of message.drops) {
    for (const [name, bytes] of drop) checker.offer(name, bytes);
    checker.endDrop();
  }
  // A check's first report is never held back, since a program that runs away may delay the second for long.
  toldAt = -Infinity;
  tell({ response: checker.answer(JSON.stringify(message.request)) });
}

onmessage = ({ data }: MessageEvent<ToChecker>): void => void serve(data).catch((cause: unknown) => tell({ crash: String(cause) }));
