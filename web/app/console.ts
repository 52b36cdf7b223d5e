// The log of answers, and the command line.
import { button, html } from "../../src/export/page/dom.js";
import { elementsOf, lineOf } from "./lines.ts";
import type { Ask, StyledLines } from "./messages.ts";

const LOGGED_ANSWERS = 200;
const LOGGED_LINES = 2000;
const REMEMBERED_COMMANDS = 500;
const OFFERED_COMPLETIONS = 12;

export class Console {
  log = html("div", { class: "log", role: "log", tabindex: 0, "aria-label": "Answers" });
  private input = html("textarea", {
    id: "command",
    rows: 1,
    spellcheck: "false",
    autocapitalize: "off",
    autocorrect: "off",
    enterkeyhint: "send",
    placeholder: "help",
    "aria-describedby": "offers",
  });
  private offers = html("div", { id: "offers" });
  line = html(
    "div",
    { class: "line" },
    this.offers,
    html("label", { for: "command" }, "Command"),
    this.input,
  );
  /** Called with the commands that were entered, and with what is typed and not entered yet. */
  onChange: (history: string[], typed: string) => void = () => {};
  private history: string[] = [];
  /** How far back in the history the line is, and what was typed before going there. */
  private back = 0;
  private draft = "";
  private isOffering = false;

  constructor(private ask: Ask) {
    this.input.addEventListener("keydown", (event) => this.key(event));
    this.input.addEventListener("input", () => {
      this.onChange(this.history, this.input.value);
      void this.offerWhenIdle();
    });
    // A log that was hidden, or has changed its height, still shows the latest answer.
    new ResizeObserver(() => this.showLatest()).observe(this.log);
  }

  restore(history: string[], typed: string): void {
    this.history = history;
    this.set(typed);
  }

  add(lines: StyledLines, isAboutPlay = false): void {
    if (!lines.length) return;
    const cut =
      lines.length > LOGGED_LINES
        ? lineOf("faint", `${lines.length - LOGGED_LINES} earlier lines are left out.`)
        : [];
    const answer = html("div", {}, ...elementsOf([...cut, ...lines.slice(-LOGGED_LINES)]));
    answer.toggleAttribute("data-about-play", isAboutPlay);
    this.log.append(answer);
    if (this.log.childElementCount > LOGGED_ANSWERS) this.log.firstElementChild?.remove();
    this.showLatest();
    this.log.scrollIntoView({ block: "nearest" });
  }

  /** An answer that is too long for the log is shown from its beginning. */
  private showLatest(): void {
    const latest = this.log.lastElementChild;
    if (latest instanceof HTMLElement) this.log.scrollTop = latest.offsetTop - 2;
  }

  /**
   * Removes the commands and their answers. What was said about files stays, since it may not have
   * been read yet.
   */
  forgetPlay(): void {
    for (const answer of this.log.querySelectorAll("[data-about-play]")) answer.remove();
  }

  private key(event: KeyboardEvent): void {
    const { value, selectionStart } = this.input;
    if (event.shiftKey || event.isComposing) return;
    if (event.key === "Enter") void this.enter(value);
    else if (event.key === "Tab" && value && !value.endsWith(" ")) void this.offer(true);
    else if (event.key === "ArrowUp" && !value.slice(0, selectionStart).includes("\n"))
      this.recall(this.back + 1);
    else if (event.key === "ArrowDown" && !value.slice(selectionStart).includes("\n"))
      this.recall(this.back - 1);
    else if (event.key === "Escape") this.input.blur();
    else return;
    event.preventDefault();
  }

  private set(text: string): void {
    this.input.value = text;
    this.input.rows = Math.min(6, text.split("\n").length);
    this.offers.replaceChildren();
  }

  private recall(back: number): void {
    if (back < 0 || back > this.history.length) return;
    if (this.back === 0) this.draft = this.input.value;
    this.back = back;
    this.set(this.history[this.history.length - back] ?? this.draft);
  }

  private async enter(typed: string): Promise<void> {
    this.set("");
    this.back = 0;
    // Asking takes a turn in the queue, so it is done only when a block may be open. A key that is
    // pressed next could otherwise overtake the command.
    if (typed.split("{").length !== typed.split("}").length) {
      const completion = (await this.ask({ complete: [typed, null] }))?.completion;
      if (completion?.isOpen ?? true) return this.set(`${typed}\n${this.input.value}`);
    }
    if (typed.trim() && typed !== this.history.at(-1))
      this.history = [...this.history, typed].slice(-REMEMBERED_COMMANDS);
    this.onChange(this.history, this.input.value);
    if (typed.trim()) this.add([[true, [["accent", `> ${typed}`]]]], true);
    await this.ask({ input: { type: typed } });
  }

  /** Quick typing asks for the completions of its last text only. */
  private async offerWhenIdle(): Promise<void> {
    if (this.isOffering) return;
    this.isOffering = true;
    for (let offered; offered !== this.input.value;) {
      offered = this.input.value;
      await this.offer();
    }
    this.isOffering = false;
  }

  /** Shows what may come next. With `takes`, it also types as much as is certain. */
  private async offer(takes = false): Promise<void> {
    const [whole, at] = [this.input.value, this.input.selectionStart];
    this.input.rows = Math.min(6, whole.split("\n").length);
    const found = whole
      ? (await this.ask({ complete: [whole.slice(0, at), null] }))?.completion
      : undefined;
    if (this.input.value !== whole) return;
    if (!found) return this.offers.replaceChildren();
    const take = (option: string): void => {
      this.input.setRangeText(option, found.from, at, "end");
      void this.offer();
    };
    const certain = found.options.reduce(
      (common, option) =>
        common.slice(
          0,
          [...common, ""].findIndex((letter, index) => letter !== option[index]),
        ),
      found.options[0] ?? "",
    );
    if (takes && found.from + certain.length > at) return take(certain);
    const choices = found.options
      .slice(0, OFFERED_COMPLETIONS)
      .map((option) => button(option, () => take(option), { tabindex: -1 }));
    this.offers.replaceChildren(
      ...choices,
      ...(found.usage ? [html("code", { class: "faint" }, found.usage)] : []),
    );
  }
}
