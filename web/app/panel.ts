// The words and buttons beside the board.
import { button, html } from "../../src/export/page/dom.js";
import { elementsOf } from "./lines.ts";
import type { Control, Screen } from "./protocol.ts";

export class Panel {
  private banner = html("p", { class: "banner" });
  private words = html("div", { "aria-live": "polite" });
  story = html("section", { class: "story", tabindex: 0, "aria-label": "What to do" }, this.words, this.banner);
  buttons = html("section", { class: "buttons", "aria-label": "Actions" });
  private told = "";

  constructor(private press: (control: Control) => void) {}

  show({ story, banner, buttons }: Screen): void {
    // A screen reader would read the same words again.
    if (this.told !== JSON.stringify(story)) this.words.replaceChildren(...elementsOf(story));
    this.told = JSON.stringify(story);
    this.story.hidden = !story.length;
    this.banner.textContent = banner;
    this.banner.hidden = !banner;
    const focused = [...this.buttons.querySelectorAll("button")].find((old) => old === document.activeElement);
    const made = buttons.map(({ label, control }, index) => button(label, () => this.press(control), { class: index === 0 && "first", "data-control": JSON.stringify(control) }));
    const row = (isWayIn: boolean): HTMLElement => html("div", { class: isWayIn ? "row ways-in" : "row" }, ...made.filter((_, index) => buttons[index].is_way_in === isWayIn));
    this.buttons.replaceChildren(row(false), row(true));
    if (focused) (made.find(({ dataset }) => dataset.control === focused.dataset.control) ?? made[0]).focus();
  }
}
