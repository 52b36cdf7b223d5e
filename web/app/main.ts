// Starts the app.
import { App } from "./app.ts";
import { openDatabase } from "./database.ts";
import { Engine } from "./engine.ts";
import { fromBase85 } from "./base85.mjs";
import { inflated } from "./links.ts";
import type { Pack } from "./protocol.ts";

const textOf = (id: string): string => document.getElementById(id)?.textContent ?? "";

const scriptAt = (id: string): string =>
  URL.createObjectURL(new Blob([textOf(id)], { type: "text/javascript" }));
const unpacked = async (text: string): Promise<ArrayBuffer> =>
  (await inflated(fromBase85(text))).arrayBuffer();

/**
 * The least module that needs SIMD: it has one type of function, which returns a vector. Validating
 * the core itself would delay the first board.
 */
const WITH_SIMD = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123]);

/** Version 1 of the storage has its sessions under this name, so it is computed as it was there. */
function scopeOf(handOut: Pack | null): string {
  return `gridplay-${[...JSON.stringify(handOut)].reduce((sum, letter) => (Math.imul(sum, 31) + letter.charCodeAt(0)) >>> 0, 0)}`;
}

async function start(): Promise<void> {
  const appHtml = `<!doctype html>\n${document.documentElement.outerHTML}`;
  const worker = scriptAt("worker");
  // The app takes the place of these elements when it starts.
  const [checkWorker, quickJs] = [scriptAt("check-worker"), textOf("quickjs")];
  const notices = textOf("notices");
  const about = { version: textOf("version"), loadNotices: () => unpacked(notices) };
  const [wasm, database] = await Promise.all([unpacked(textOf("core")), openDatabase()]);
  const loadMarkerParts = async () => ({
    address: checkWorker,
    core: wasm,
    quickJs: await unpacked(quickJs),
  });
  if (!WebAssembly.validate(WITH_SIMD))
    throw new Error("this browser has no WebAssembly with SIMD");
  const handOut = JSON.parse(textOf("pack")) as Pack | null;
  await new App({
    engine: new Engine(worker, wasm),
    database,
    handOut,
    scope: scopeOf(handOut),
    appHtml,
    about,
    loadMarkerParts,
  }).start();
}

start().catch((cause: unknown) =>
  document.body.replaceChildren(
    `gridplay cannot start: ${String(cause)}. The file may be damaged, or the browser older than 2023.`,
  ),
);
