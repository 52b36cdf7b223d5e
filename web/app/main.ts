// Starts the app on a link, a lesson that is packed into it, or the last session.
import { button } from "../../src/export/page/dom.js";
import { App } from "./app.ts";
import { openDatabase } from "./database.ts";
import { Engine } from "./engine.ts";
import { bytesOf, inflated, packIn } from "./links.ts";

const textOf = (id: string): string => document.getElementById(id)?.textContent ?? "";
const digest = (text: string): number => [...text].reduce((sum, letter) => (Math.imul(sum, 31) + letter.charCodeAt(0)) >>> 0, 0);

async function followLink(app: App): Promise<void> {
  const fragment = location.hash;
  if (!fragment) return;
  // A reload is to go on from the play, and not to open the link again.
  history.replaceState(null, "", location.href.split("#")[0]);
  await packIn(fragment).then(
    (unpack) => app.ask({ unpack }),
    () => app.complain("This link is cut short, damaged, or from a newer gridplay. Ask for it again."),
  );
}

async function start(): Promise<void> {
  const own = `<!doctype html>\n${document.documentElement.outerHTML}`;
  const worker = URL.createObjectURL(new Blob([textOf("worker")], { type: "text/javascript" }));
  const wasm = await (await inflated(bytesOf(textOf("core")))).arrayBuffer();
  if (!WebAssembly.validate(wasm)) throw new Error("this browser has no WebAssembly with SIMD");
  const unpack: unknown = JSON.parse(textOf("pack"));
  const app = new App(new Engine(worker, wasm), await openDatabase(), `gridplay-${digest(JSON.stringify(unpack))}`, own);
  const isNew = app.store.present.saved === null;
  await app.restore();
  if (unpack) app.header.lastElementChild?.before(button("Lesson", () => void app.ask({ unpack })));
  if (unpack && isNew) await app.ask({ unpack });
  window.addEventListener("hashchange", () => void followLink(app));
  await followLink(app);
}

start().catch((cause: unknown) => document.body.append(`gridplay cannot start: ${String(cause)}. The file may be damaged, or the browser older than 2023.`));
