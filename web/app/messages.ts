// What the page and its workers send each other, around the requests and responses of protocol.ts.
import type { CheckRequest, Request, Response, Tone } from "./protocol.ts";

export type StyledLines = Response["log"];

/** A file that the person has opened or dropped. */
export type Offered = [name: string, bytes: Uint8Array];

/** The worker is sent the core first, and then one request at a time. */
export type Message = { wasm: ArrayBuffer } | { envelope: string; offered: Offered[] };

/** The worker that marks is sent its two wasm modules first. Each request comes with the drops that it does not have yet. */
export type ToChecker = { core: ArrayBuffer; quickJs: ArrayBuffer } | { drops: Offered[][]; request: CheckRequest };

export interface Progress {
  done: number;
  total: number;
  /** The student who is being marked. */
  name: string;
}

export type FromChecker = { progress: Progress } | { response: string } | { crash: string };

/** Asks the core and shows its response. There is no response when the work was stopped. */
export type Ask = (request: Request, offered?: Offered[]) => Promise<Response | undefined>;

/** Adds a line to the log. */
export type Say = (tone: Tone, words: string) => void;
