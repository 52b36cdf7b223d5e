// Marks solutions off the page's thread. It is not the game's worker, so stopping it leaves the
// game alone.
import { Checker, initSync, type Host } from "../../../target/web/core/core.js";
import type { FromChecker, Progress, ToChecker } from "../messages.ts";
import { loadQuickJs, type QuickJs } from "./quickjs.ts";

/** The page is told of the progress at most this often, in milliseconds. */
const PROGRESS_INTERVAL = 50;

const tell = (message: FromChecker): void => postMessage(message);

/** When the page was last told of the progress of the running check. */
let toldAt = -Infinity;

let latest: Progress | undefined;

/** The page also takes this as a sign that no program has got stuck. */
function tellProgress(): void {
  if (!latest || performance.now() - toldAt < PROGRESS_INTERVAL) return;
  toldAt = performance.now();
  tell({ progress: latest });
}

function browserWith(quickJs: QuickJs) {
  return {
    ask(host: Host, question: string): string {
      tellProgress();
      const ending = quickJs.ask(host, question);
      host.free();
      return ending;
    },
    progress(done: number, total: number, name: string): void {
      latest = { done, total, name };
      tellProgress();
    },
    marked(marked: string): void {
      tell({ marked });
      toldAt = -Infinity;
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
  for (const [event, files] of message.events) {
    for (const [name, bytes] of files) checker.offer(name, bytes);
    checker.take(JSON.stringify(event));
  }
  // A check's first report is never held back, since a program that runs away may delay the second
  // for long.
  toldAt = -Infinity;
  tell({ response: checker.answer(JSON.stringify(message.request)) });
}

onmessage = ({ data }: MessageEvent<ToChecker>): void =>
  void serve(data).catch((cause: unknown) => tell({ crash: String(cause) }));
