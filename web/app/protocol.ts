// What the core is asked and what it answers. src/app/protocol.rs has the same shapes, and explains them.
import type { SceneData } from "../../src/export/page/board.js";

export type Way = "up" | "left" | "down" | "right";
export type ButtonId = string | { lesson: number };
export type Lines = [isFigure: boolean, spans: [tone: string, text: string][]][];

export interface Script {
  name: string;
  text: string;
}

export type Input =
  | { press: ButtonId }
  | { go: Way }
  | { key: [symbol: string, row: number, col: number] }
  | { clear: [row: number, col: number] }
  | { type: string };

export type Request =
  | { restore: [saved: unknown, recording: string] | null }
  | { input: Input }
  | { open: null }
  | { unpack: unknown }
  | { run: Script }
  | { test: Script }
  | { teach: Script }
  | { replay: null }
  | { "take-over": [played: number, slides: number] | null }
  | { share: "position" | "game" | { lesson: Script } }
  | { "hand-out": [Script, app: string] }
  | { "hand-in": null }
  | { lint: Script }
  | { format: Script }
  | { complete: [typed: string, Script | null] };

export interface Screen {
  title: string;
  banner: string | null;
  instructions: Lines;
  buttons: { id: ButtonId; label: string; is_menu_item: boolean }[];
  inputMode: "placing" | "flying" | "sliding" | "idle";
  pictures: SceneData[];
  isFresh: boolean;
  walls: string[] | null;
  hasHandIn: boolean;
}

export interface Response {
  screen: Screen | null;
  log: Lines;
  hasFailed: boolean;
  saved: unknown;
  recorded: [isNew: boolean, added: string] | null;
  progress: string | null;
  steps: string | null;
  script: Script | null;
  text: string | null;
  highlights: [from: number, to: number, kind: string][];
  findings: { from: number; to: number; severity: "error" | "warning"; message: string }[];
  completion: { from: number; options: string[]; usage: string | null; isOpen: boolean } | null;
}

export type Offered = [name: string, bytes: Uint8Array];

/** The worker is sent the core first, and then one question at a time. */
export type Message = { wasm: ArrayBuffer } | { envelope: string; offered: Offered[] };

/** Asks the core and shows its answer. There is none when the work was stopped. */
export type Ask = (request: Request, offered?: Offered[]) => Promise<Response | undefined>;
