// Runs the core off the page's thread.
import { Core, initSync } from "../../target/web/core/core.js";
import { TOO_DEEP, isStackOverflow, type Message } from "./messages.ts";

let core: Core | undefined;

onmessage = ({ data }: MessageEvent<Message>): void => {
  if ("wasm" in data) {
    initSync({ module: data.wasm });
    core = new Core();
    return;
  }
  for (const [name, bytes] of data.offered) core?.offer(name, bytes);
  try {
    postMessage(core?.answer(data.envelope));
  } catch (error) {
    if (!isStackOverflow(error)) throw error;
    postMessage(TOO_DEEP);
  }
};
