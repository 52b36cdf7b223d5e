// What the page and its workers send each other, around the requests and responses of protocol.ts.
import type { CheckEvent, CheckRequest, Request, Response, Tone } from "./protocol.ts";

export type StyledLines = Response["log"];

/** A file that the person has opened or dropped. */
export type Offered = [name: string, bytes: Uint8Array];

/** The worker is sent the core first, and then one request at a time. */
export type Message = { wasm: ArrayBuffer } | { envelope: string; offered: Offered[] };

/**
 * The worker that marks is sent its two wasm modules first. Each request comes with the events that
 * it does not know yet.
 */
export type ToChecker =
  | { core: ArrayBuffer; quickJs: ArrayBuffer }
  | { events: [CheckEvent, Offered[]][]; request: CheckRequest };

export interface Progress {
  done: number;
  total: number;
  /** The student who is being marked. */
  name: string;
}

export type FromChecker =
  { progress: Progress } | { marked: string } | { response: string } | { crash: string };

/** Asks the core and shows its response. There is no response when the work was stopped. */
export type Ask = (request: Request, offered?: Offered[]) => Promise<Response | undefined>;

/** Adds a line to the log. */
export type Say = (tone: Tone, words: string) => void;

/**
 * The worker answers this when the browser's stack has overflowed. Its core is of no more use then.
 */
export const TOO_DEEP = "too deep";

/** Firefox throws an InternalError where the others throw a RangeError. */
export const isStackOverflow = (error: unknown): boolean =>
  error instanceof Error && /call stack|too much recursion/i.test(error.message);
