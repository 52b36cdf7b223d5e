// The board in play, and the ways to touch it.
import {
  Board,
  MOVE_MILLISECONDS,
  type Cell,
  type SceneData,
} from "../../src/export/page/board.js";
import { button, html, prefersStillness } from "../../src/export/page/dom.js";
import { NAMES, iconOf } from "../../src/export/page/pieces.js";
import type { Input, ScreenState, Arrow } from "./protocol.ts";

const WAYS: { way: Arrow; key: string; sign: string; by: Cell }[] = [
  { way: "left", key: "ArrowLeft", sign: "←", by: [0, -1] },
  { way: "up", key: "ArrowUp", sign: "↑", by: [-1, 0] },
  { way: "down", key: "ArrowDown", sign: "↓", by: [1, 0] },
  { way: "right", key: "ArrowRight", sign: "→", by: [0, 1] },
];
const ERASER = "clear";
const BRUSHES = ["a", "m", "r", "u", ERASER];
/**
 * A click that comes within this many milliseconds of the window getting the focus is what gave it
 * the focus.
 */
const FOCUS_CLICK_TIME = 80;

export class Play {
  private board = new Board("cell");
  private status = html("p", { class: "standing", role: "status" });
  private brushes = BRUSHES.map((piece) => this.brushButton(piece));
  private palette = html(
    "div",
    { class: "pad", role: "group", "aria-label": "Pieces" },
    ...this.brushes,
  );
  private arrows = html(
    "div",
    { class: "pad", role: "group", "aria-label": "Moves" },
    ...WAYS.map(({ way, sign }) =>
      button(sign, () => this.send({ go: way }), { "aria-label": `Move ${way}` }),
    ),
  );
  element = html(
    "section",
    { class: "stage" },
    this.board.element,
    this.status,
    html("div", { class: "pads" }, this.palette, this.arrows),
    this.board.legend,
  );
  private inputMode: ScreenState["inputMode"] = "idle";
  private walls: string[] = [];
  /** What a tap puts on a cell. */
  private brush: string | undefined;
  private timer: number | undefined;
  /**
   * Whether the present click only takes the focus back from a text field or another window. Such a
   * click makes no move.
   */
  private isTakingFocus = false;

  constructor(private send: (input: Input) => void) {
    this.board.onTap = (cell) => this.tap(cell);
    this.board.onSwipe = (down, across) => this.head(down, across);
    let windowFocusedAt = -Infinity;
    window.addEventListener("focus", ({ timeStamp }) => (windowFocusedAt = timeStamp));
    this.board.grid.addEventListener("pointerdown", ({ timeStamp }) => {
      const wasTyping = !!document.activeElement?.closest(".editor, .line");
      this.isTakingFocus = wasTyping || timeStamp - windowFocusedAt < FOCUS_CLICK_TIME;
    });
  }

  chooseBrush(piece: string | undefined): void {
    this.brush = piece;
    this.brushes.forEach((button, index) =>
      button.setAttribute("aria-pressed", String(BRUSHES[index] === piece)),
    );
  }

  focus(): void {
    this.board.grid.focus({ preventScroll: true });
  }

  show({ inputMode, walls, scenes, isFresh }: ScreenState): void {
    const wasChoosing = this.inputMode === "choosing";
    this.inputMode = inputMode;
    this.walls = walls ?? this.walls;
    this.palette.hidden = inputMode !== "placing";
    if (this.palette.hidden) this.chooseBrush(undefined);
    this.arrows.hidden = !this.isMoving;
    this.element.classList.toggle("swiped", this.isMoving);
    // A cursor that nobody has moved would pass for a chosen cell.
    if (inputMode === "placing") this.board.cursor ??= [1, 1];
    else if (inputMode !== "choosing" || !wasChoosing) this.board.cursor = undefined;
    this.playOut(prefersStillness() ? scenes.slice(-1) : scenes, isFresh);
    const { status, ending } = scenes[scenes.length - 1];
    if (this.status.textContent !== `${status} ${ending ?? ""}`)
      this.status.replaceChildren(status, " ", html("strong", { class: "ending" }, ending ?? ""));
  }

  key(event: KeyboardEvent): void {
    const [arrow, cursor] = [
      WAYS.find(({ key }) => key === event.key),
      this.board.cursor ?? this.mover,
    ];
    const isPress = event.key === "Enter" || event.key === " ";
    if (
      event.altKey ||
      event.ctrlKey ||
      event.metaKey ||
      (isPress && event.target !== this.board.grid)
    )
      return;
    if (arrow && this.isMoving && !event.shiftKey) this.send({ go: arrow.way });
    else if (arrow) this.point([cursor[0] + arrow.by[0], cursor[1] + arrow.by[1]]);
    else if (isPress && ["placing", "choosing"].includes(this.inputMode)) this.tap(cursor);
    else if (event.key === "Delete" || event.key === "Backspace") this.send({ clear: cursor });
    else if ([...event.key].length === 1) this.send({ key: [event.key, ...cursor] });
    else return;
    event.preventDefault();
  }

  private get isMoving(): boolean {
    return this.inputMode === "flying" || this.inputMode === "sliding";
  }

  private get mover(): Cell {
    const picture = this.board.picture;
    return (
      picture?.players?.find(([digit]) => digit === picture.next)?.[1] ?? picture?.focus ?? [1, 1]
    );
  }

  private playOut([first, ...later]: SceneData[], isFresh: boolean): void {
    clearTimeout(this.timer);
    this.board.show(first, this.walls, isFresh);
    if (later.length)
      this.timer = window.setTimeout(() => this.playOut(later, isFresh), 2.5 * MOVE_MILLISECONDS);
  }

  private brushButton(piece: string): HTMLButtonElement {
    const choose = (): void => this.chooseBrush(this.brush === piece ? undefined : piece);
    const made = button("", choose, {
      "aria-pressed": "false",
      "aria-label": NAMES[piece] ?? "eraser",
      title: NAMES[piece] ?? "eraser",
    });
    made.append(...(piece === ERASER ? ["Clear"] : [iconOf(piece), piece]));
    return made;
  }

  private point(cell: Cell): void {
    if (!this.board.rows[cell[0] - 1]?.[cell[1] - 1]) return;
    this.board.cursor = cell;
    this.board.moveCamera(() => this.board.camera.follow(cell));
  }

  private tap(cell: Cell): void {
    this.focus();
    if (this.isMoving && this.isTakingFocus) return;
    if (this.isMoving) return this.head(cell[0] - this.mover[0], cell[1] - this.mover[1]);
    this.point(cell);
    if (this.inputMode === "choosing") this.send({ choose: cell });
    if (this.inputMode === "placing" && this.brush)
      this.send(this.brush === ERASER ? { clear: cell } : { key: [this.brush, ...cell] });
  }

  /** Moves along whichever of the two distances is the greater. */
  private head(down: number, across: number): void {
    if (!this.isMoving || Math.abs(down) === Math.abs(across)) return;
    this.send({
      go:
        Math.abs(down) > Math.abs(across)
          ? down > 0
            ? "down"
            : "up"
          : across > 0
            ? "right"
            : "left",
    });
  }
}
