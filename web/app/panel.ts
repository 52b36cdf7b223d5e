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

  constructor(private press: (id: ButtonId) => void) {}

  show({ instructions, banner, buttons }: ScreenState): void {
    // A screen reader would read the same words again.
    if (this.told !== JSON.stringify(instructions)) this.words.replaceChildren(...elementsOf(instructions));
    this.told = JSON.stringify(instructions);
    this.story.hidden = !instructions.length;
    this.banner.textContent = banner;
    this.banner.hidden = !banner;
    const focused = [...this.buttons.querySelectorAll("button")].find((old) => old === document.activeElement);
    const made = buttons.map(({ label, id }, index) => button(label, () => this.press(id), { class: index === 0 && "first", "data-control": JSON.stringify(id) }));
    const row = (isMenuItem: boolean): HTMLElement => html("div", { class: isMenuItem ? "row menu" : "row" }, ...made.filter((_, index) => buttons[index].isMenuItem === isMenuItem));
    this.buttons.replaceChildren(row(false), row(true));
    if (focused) (made.find(({ dataset }) => dataset.control === focused.dataset.control) ?? made[0]).focus();
  }
}
