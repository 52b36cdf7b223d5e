// Generated from src/app/protocol.rs by `UPDATE_DOCS=1 cargo test generated`. Do not edit it.
import type { SceneData } from "../../src/export/page/board.js";

export type Envelope = { request: Request,
/**
 * The stored hand-ins and progress that have changed since the last request, each as its name
 * and its text.
 */
stored: Array<[string, string]>,
/**
 * The person's files that have changed since the last request. One without a text has been
 * deleted.
 */
files: Array<[string, string | null]>, isTouch: boolean,
/**
 * A random number, since the core has no source of chance of its own.
 */
drawn: number, };

export type Request = { "restore": [saved: unknown, recording: string] | null } | { "input": Input } | { "migrate": [unknown, string] } | { "decode": null } | { "open": Array<string> } | { "unpack": Pack } | { "add-folder": Pack } | { "recording": null } | { "refresh": null } | { "run": ScriptFile } | { "test": ScriptFile } | { "teach": ScriptFile } | { "replay": null } | { "take-over": [number, number] | null } | { "note": [number, string] } | { "export": { name: string, from: number | null, to: number | null, } } | { "choose-maze": { pair: number, part: number | null, } } | { "share": Shared } | { "hand-out": [ScriptFile, string] } | { "hand-ins": null } | { "merge": { name: string, theirs: string, ours: string, } } | { "lint": ScriptFile } | { "format": ScriptFile } | { "complete": [string, ScriptFile | null] } | { "batch": string };

export type Input = { "press": ButtonId } | { "go": Arrow } | { "key": [string, number, number] } | { "clear": [number, number] } | { "choose": [number, number] } | { "type": string };

/**
 * The direction of an arrow key, an arrow button or a swipe.
 */
export type Arrow = "up" | "left" | "down" | "right";

export type ButtonId = "start" | "end" | "pass" | "hint" | "review" | "undo" | "redo" | "restart" | "new" | "random-board" | "play-now" | "strength" | "spaceship" | "maze" | "new-maze" | "maze-size" | "puzzles" | "maze-puzzles" | "lessons" | { "lesson": number } | "resume" | "continue" | "submit" | "retry" | "why" | "solution" | "skip" | "leave";

export type ScriptFile = { name: string, text: string, };

export type Shared = "position" | "game" | { "script": ScriptFile };

/**
 * A set of files by name, and which of them to open.
 */
export type Pack = { version: number,
/**
 * The name of the file to open first.
 */
open: string, files: { [key in string]: string }, };

/**
 * What the viewer could show in place of the maze and the moves in view.
 */
export type MazeChoice = {
/**
 * The name of each file of moves.
 */
pairs: Array<string>, chosen: number,
/**
 * The part of the exercise, from 1 to 4.
 */
part: number, };

export type ListedHandIn = { key: string, title: string, file: ScriptFile, };

export type Response = { screen: ScreenState | null, log: Array<[boolean, Array<[Tone, string]>]>,
/**
 * Whether the log is emptied before those lines are added.
 */
clearsLog: boolean, hasFailed: boolean, saved: unknown,
/**
 * Whether the recording begins anew, and what is added to it.
 */
recorded: [boolean, string] | null,
/**
 * The hand-ins and progress to store, each as its name and its text.
 */
stored: Array<[string, string]>, handIns: Array<ListedHandIn>,
/**
 * The steps for the viewer, as JSON.
 */
steps: string | null, mazeChoice: MazeChoice | null,
/**
 * A script to show in the editor.
 */
document: ScriptFile | null,
/**
 * The folder that a link's files are now in.
 */
folder: string | null,
/**
 * Whether several files were opened of which any could be meant.
 */
needsChoice: boolean,
/**
 * The files that a command has written, each as its name and its text.
 */
written: Array<[string, string]>,
/**
 * Files for the browser to save. The workspace holds only text, so pictures go this way too.
 */
downloads: Array<Download>, decoded: Array<ScriptFile>,
/**
 * The lesson in a copy of the app that was among the decoded files.
 */
handOut: Pack | null, text: string | null,
/**
 * The start, end and kind of each coloured span. Offsets count UTF-16 units, as JavaScript
 * does.
 */
highlights: [from: number, to: number, kind: string][], diagnostics: Array<EditorDiagnostic>, completion: Suggestions | null, };

export type ScreenState = { title: string, banner: string | null, instructions: Array<[boolean, Array<[Tone, string]>]>, buttons: Array<Button>, inputMode: InputMode,
/**
 * Whether to show the welcome in place of the instructions.
 */
isWelcoming: boolean, isLesson: boolean,
/**
 * The script of a teacher's lesson that is in view.
 */
lessonFile: string | null,
/**
 * How many commands of free play stand.
 */
stepsPlayed: number,
/**
 * The last scene is the board in view. The others are the moves that led to it.
 */
scenes: SceneData[],
/**
 * Whether the scenes are new, and so are to be animated.
 */
isFresh: boolean,
/**
 * The walls of the maze in view, unless they are the last ones that were sent.
 */
walls: Array<string> | null,
/**
 * On the page that ends a lesson, the key of its hand-in.
 */
handIn: string | null, };

export type Button = { id: ButtonId, label: string,
/**
 * Whether the button begins something new, and so is not about the game in view.
 */
isMenuItem: boolean,
/**
 * Whether the button is the obvious way on, and so should stand out.
 */
isPrimary: boolean, };

/**
 * What keys and clicks on the board do.
 */
export type InputMode = "placing" | "flying" | "sliding" | "choosing" | "idle";

/**
 * What a piece of text is.
 */
export type Tone = "plain" | "faint" | "strong" | "good" | "bad" | "caution" | "accent" | "wall" | "marked";

export type EditorDiagnostic = { from: number, to: number, severity: Severity, message: string, };

export type Severity = "error" | "warning";

export type Suggestions = { from: number, options: Array<string>, usage: string | null,
/**
 * Whether a `{` is not closed yet, so that the command goes on in another line.
 */
isOpen: boolean, };

/**
 * What has happened to a check, beside the drops. The page keeps them all, so that a new worker
 * can catch up.
 */
export type CheckEvent = "drop" | "mark-each" | { "remove": InputKind } | { "use-as": InputKind } | "decline" | { "marked": string } | "overran";

export type InputKind = "work" | "cases" | "roster";

/**
 * Asks for the marks of all that has been dropped so far.
 */
export type CheckRequest = {
/**
 * Whether to mark nobody else.
 */
isStopped: boolean,
/**
 * What full marks are worth, as it was typed. It may be empty.
 */
outOf: string,
/**
 * The heading of the roster's column for the marks.
 */
column: string | null, };

export type CheckResponse = {
/**
 * What is being marked and with what, each as a label, a description, and its kind if it can
 * be removed.
 */
inputs: Array<[string, string, InputKind | null]>, notices: Array<[boolean, Array<[Tone, string]>]>, marks: Array<ShownMark>,
/**
 * The buttons that answer the notices, each with its label.
 */
choices: Array<[string, CheckEvent]>,
/**
 * Whether somebody has no mark yet.
 */
isUnfinished: boolean, class: ShownClass | null, };

export type ShownMark = { name: string, heading: string, score: string, cases: number, isFull: boolean, columns: Array<[string, string]>, remarks: Array<string>, attention: Array<string>, passages: Array<ShownPassage>, };

export type ShownPassage = { "text": Array<[boolean, Array<[Tone, string]>]> } | { "example": ShownExample };

export type ShownExample = { moves: Array<[boolean, Array<[Tone, string]>]>, maze: Array<string>, expected: Array<string>, got: Array<string> | null, failure: Array<[boolean, Array<[Tone, string]>]>,
/**
 * The viewer's data for the example played by the rules, as JSON.
 */
steps: string, };

export type ShownClass = {
/**
 * The headings of the roster's columns that can take the marks.
 */
choices: Array<string>, column: string | null,
/**
 * What to know before importing the sheet, or why there is none.
 */
report: Array<[boolean, Array<[Tone, string]>]>, sheet: Download | null, feedback: Download | null, };

export type Download = { name: string, bytes: Array<number>, };
