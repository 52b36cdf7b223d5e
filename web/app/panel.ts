// The words and buttons beside the board.
import { button, html } from "../../src/export/page/dom.js";
import { elementsOf } from "./lines.ts";
import type { ButtonId, ScreenState } from "./protocol.ts";

export class Panel {
  private banner = html("p", { class: "banner" });
  private words = html("div", { "aria-live": "polite" });
  story = html("section", { class: "story", tabindex: 0, "aria-label": "What to do" }, this.words, this.banner);
  buttons = html("section", { class: "buttons", "aria-label": "Actions" });
  private told = "";

  constructor(private press: (id: ButtonId) => void, private downloadHandIn: (key: string) => void, private focusBoard: () => void) {}

  show({ instructions, banner, buttons, handIn }: ScreenState): void {
    // A screen reader would read the same words again.
    if (this.told !== JSON.stringify(instructions)) this.words.replaceChildren(...elementsOf(instructions));
    this.told = JSON.stringify(instructions);
    this.story.hidden = !instructions.length;
    this.banner.textContent = banner;
    this.banner.hidden = !banner;

    const focused = [...this.buttons.querySelectorAll("button")].find((old) => old === document.activeElement);
    const made = buttons.map(({ label, id }, index) =>
      button(label, () => this.press(id), { class: index === 0 && "first", "data-control": JSON.stringify(id), "data-once": id === "continue" }));
    const withMenuItems = (isMenuItem: boolean): HTMLElement[] => made.filter((_, index) => buttons[index].isMenuItem === isMenuItem);
    const download = handIn === null ? [] : [button("Download the hand-in", () => this.downloadHandIn(handIn))];
    this.buttons.replaceChildren(html("div", { class: "row" }, ...withMenuItems(false), ...download), html("div", { class: "row menu" }, ...withMenuItems(true)));
    if (!focused) return;
    // The focus never passes to Hint, where a second Enter would spoil the task.
    const same = made.find(({ dataset }) => dataset.control === focused.dataset.control);
    const next = same ?? (buttons[0].id === "hint" ? undefined : made[0]);
    if (next) next.focus();
    else this.focusBoard();
  }
}
