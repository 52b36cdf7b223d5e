// Starts the app.
import { App } from "./app.ts";
import { openDatabase } from "./database.ts";
import { Engine } from "./engine.ts";
import { bytesOf, inflated } from "./links.ts";
import type { Pack } from "./protocol.ts";

const textOf = (id: string): string => document.getElementById(id)?.textContent ?? "";

/** Version 1 of the storage has its sessions under this name, so it is computed as it was there. */
function scopeOf(handOut: Pack | null): string {
  return `gridplay-${[...JSON.stringify(handOut)].reduce((sum, letter) => (Math.imul(sum, 31) + letter.charCodeAt(0)) >>> 0, 0)}`;
}

async function start(): Promise<void> {
  const appHtml = `<!doctype html>\n${document.documentElement.outerHTML}`;
  const worker = URL.createObjectURL(new Blob([textOf("worker")], { type: "text/javascript" }));
  const [wasm, database] = await Promise.all([inflated(bytesOf(textOf("core"))).then((blob) => blob.arrayBuffer()), openDatabase()]);
  if (!WebAssembly.validate(wasm)) throw new Error("this browser has no WebAssembly with SIMD");
  const handOut = JSON.parse(textOf("pack")) as Pack | null;
  await new App({ engine: new Engine(worker, wasm), database, handOut, scope: scopeOf(handOut), appHtml }).start();
}

start().catch((cause: unknown) => document.body.replaceChildren(`gridplay cannot start: ${String(cause)}. The file may be damaged, or the browser older than 2023.`));
