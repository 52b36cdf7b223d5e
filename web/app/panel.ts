// The words and buttons beside the board.
import { button, html } from "../../src/export/page/dom.js";
import { elementsOf } from "./lines.ts";
import type { ButtonId, ScreenState } from "./protocol.ts";

export interface PanelActions {
  press: (id: ButtonId) => void;
  downloadHandIn: (key: string) => void;
  focusBoard: () => void;
}

export class Panel {
  private notes = html("div", { class: "notes", tabindex: 0 });
  /** The task stays in view while the notes before it scroll. */
  private task = html("div", { class: "task" });
  private banner = html("p", { class: "banner" });
  story = html(
    "section",
    { class: "story", "aria-label": "What to do" },
    html("div", { class: "words", "aria-live": "polite" }, this.notes, this.task),
    this.banner,
  );
  private actions = html("div", { class: "row actions" });
  private menu = html("div", { class: "row menu" });
  buttons = html("section", { class: "buttons", "aria-label": "Actions" }, this.actions, this.menu);
  private shownInstructions = "";

  constructor(private on: PanelActions) {}

  show(screen: ScreenState): void {
    this.showWords(screen);
    this.showButtons(screen);
  }

  private showWords({ instructions, banner }: ScreenState): void {
    this.banner.textContent = banner;
    this.banner.hidden = !banner;
    // A screen reader would read the same words again.
    if (this.shownInstructions === JSON.stringify(instructions)) return;
    this.shownInstructions = JSON.stringify(instructions);
    // A task, and the mark at the end of a lesson, are the only strong lines.
    const strong = instructions.findLastIndex(([, spans]) => spans[0]?.[0] === "strong");
    const split = strong < 0 ? instructions.length : strong;
    this.notes.replaceChildren(...elementsOf(instructions.slice(0, split)));
    this.notes.hidden = !this.notes.childElementCount;
    this.notes.scrollTop = 0;
    this.task.replaceChildren(...elementsOf(instructions.slice(split)));
  }

  private showButtons({ buttons, handIn, isWelcoming }: ScreenState): void {
    const focused = [...this.buttons.querySelectorAll("button")].find(
      (old) => old === document.activeElement,
    );
    // The welcome has the menu's buttons itself.
    const shown = buttons.filter(({ isMenuItem }) => !(isWelcoming && isMenuItem));
    const made = shown.map(({ label, id, isPrimary }) =>
      button(label, () => this.on.press(id), {
        class: isPrimary && "first",
        "data-control": JSON.stringify(id),
        "data-once": id === "continue",
      }),
    );
    const download =
      handIn === null
        ? []
        : [
            button("Download the hand-in", () => this.on.downloadHandIn(handIn), {
              class: "hand-in",
            }),
          ];
    this.actions.replaceChildren(
      ...made.filter((_, index) => !shown[index].isMenuItem),
      ...download,
    );
    this.menu.replaceChildren(...made.filter((_, index) => shown[index].isMenuItem));
    if (!focused) return;
    // The focus passes only to a way on, and never to Hint, where a second Enter would spoil the
    // task.
    const next =
      made.find(({ dataset }) => dataset.control === focused.dataset.control) ??
      made.find((_, index) => shown[index].isPrimary);
    if (next) next.focus();
    else this.on.focusBoard();
  }
}
