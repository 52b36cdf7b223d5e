// The viewer's tools: marking a part, writing notes, and downloading the result.
import { button, html } from "../../src/export/page/dom.js";
import type { Viewer } from "../../src/export/page/viewer.js";
import { choose } from "./dialogs.ts";
import { baseName } from "./file-names.ts";
import type { Ask } from "./messages.ts";

const ENDINGS = {
  Recording: ".replay.yaml",
  Test: ".grid",
  "Web page": ".html",
  Animation: ".gif",
};

export class Cutting {
  private first: number | null = null;
  private last: number | null = null;
  private range = html("span", { id: "range", class: "faint", role: "status" });
  element = html(
    "div",
    { class: "row tools", hidden: true },
    button("From here", () => this.markFirst()),
    button("To here", () => this.markLast()),
    button("Note…", () => void this.editNote()),
    button("Download this part…", () => void this.downloadPart()),
    button("Download a picture", () => this.download(".png", null, this.step().number)),
    this.range,
  );
  toggle = button("Edit", () => this.show(this.element.hidden), { "aria-pressed": "false" });

  constructor(
    private ask: Ask,
    private viewer: () => Viewer | undefined,
  ) {}

  show(isShown: boolean): void {
    this.element.hidden = !isShown;
    this.toggle.setAttribute("aria-pressed", String(isShown));
  }

  mark(first: number | null, last: number | null): void {
    [this.first, this.last] = [first, last];
    this.range.textContent = `From ${first === null ? "the start" : `step ${first}`} to ${last === null ? "the end" : `step ${last}`}`;
  }

  private step(): { number: number; note?: string } {
    const viewer = this.viewer();
    const step = viewer?.data.steps[viewer.current];
    return { number: step?.number ?? 0, note: step?.kind === "note" ? step.lines[0] : undefined };
  }

  /** Marking the same step again takes the mark away. */
  private markFirst(): void {
    const { number } = this.step();
    this.mark(number === this.first ? null : number, (this.last ?? 0) < number ? null : this.last);
  }

  private markLast(): void {
    const { number } = this.step();
    this.mark((this.first ?? 0) > number ? null : this.first, number === this.last ? null : number);
  }

  private async editNote(): Promise<void> {
    this.viewer()?.pause();
    const { number, note } = this.step();
    const field = html("input", {
      value: note,
      maxlength: 4000,
      dir: "auto",
      "aria-label": "Note",
    });
    const choice = await (note === undefined
      ? choose(`A note after step ${number}:`, ["Add it"], field)
      : choose("The note:", ["Save it", "Remove it"], field));
    const text = choice === "Remove it" ? "" : field.value.trim();
    if (!choice || text === (note ?? "")) return;
    const shift = Number(text !== "") - Number(note !== undefined);
    const shifted = (mark: number | null): number | null =>
      mark !== null && mark >= number ? mark + shift : mark;
    const [first, last] = [shifted(this.first), shifted(this.last)];
    if (!(await this.ask({ note: [number, text] }))?.steps) return;
    this.mark(first, last);
    const viewer = this.viewer();
    viewer?.jump(viewer.data.steps.findLastIndex((step) => step.number === number + shift));
  }

  private async downloadPart(): Promise<void> {
    const formats = Object.keys(ENDINGS) as (keyof typeof ENDINGS)[];
    const format = await choose(`${this.range.textContent}, as:`, formats);
    if (format) this.download(ENDINGS[format], this.first, this.last);
  }

  private download(ending: string, from: number | null, to: number | null): void {
    const stem = baseName(this.viewer()?.data.title ?? "").replace(/(\.replay)?\.\w+$/, "");
    const steps = [from, to].filter((step) => step !== null);
    void this.ask({ export: { name: [stem, ...steps].join("-") + ending, from, to } });
  }
}
