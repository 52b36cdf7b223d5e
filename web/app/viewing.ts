// The viewer, with what the app adds to it: leaving it, a recording's warnings, and the choice of a
// maze and its part.
import { button, html } from "../../src/export/page/dom.js";
import { Viewer, type Steps } from "../../src/export/page/viewer.js";
import { Cutting } from "./cutting.ts";
import { elementsOf } from "./lines.ts";
import type { Ask } from "./messages.ts";
import type { MazeChoice, Response } from "./protocol.ts";

const PARTS = [
  "Part 1: one move",
  "Part 2: one player, all moves",
  "Part 3: one move, among players",
  "Part 4: the players take turns",
];

function select(
  label: string,
  options: string[],
  chosen: number,
  onChange: (index: number) => void,
): HTMLSelectElement {
  const made = html(
    "select",
    { "aria-label": label },
    ...options.map((option, index) => html("option", { selected: index === chosen }, option)),
  );
  made.addEventListener("change", () => onChange(made.selectedIndex));
  return made;
}

export class Viewing {
  viewer: Viewer | undefined;
  element = html("div", { class: "viewing", hidden: true });
  buttons = html(
    "div",
    { class: "row", hidden: true },
    button("Take over", () => this.leave(true), { class: "first" }),
    button("Close", () => this.leave(false)),
  );
  private cutting: Cutting;

  constructor(
    private ask: Ask,
    private onStep: (step: number) => void,
  ) {
    this.cutting = new Cutting(ask, () => this.viewer);
    this.buttons.prepend(this.cutting.toggle);
  }

  open({ steps, log, mazeChoice }: Response, step: number): void {
    const focusedLabel =
      this.element.contains(document.activeElement) &&
      document.activeElement?.getAttribute("aria-label");
    this.close();
    const viewer = new Viewer(JSON.parse(steps ?? "") as Steps);
    const notices = html(
      "div",
      { class: "notices", role: "alert", hidden: !log.length },
      ...elementsOf(log),
    );
    const choices = mazeChoice ? this.choices(mazeChoice) : [];
    this.element.append(
      html("div", { class: "row", hidden: !mazeChoice }, ...choices),
      this.cutting.element,
      notices,
      viewer.element,
    );
    this.cutting.mark(null, null);
    this.element.hidden = this.buttons.hidden = false;
    this.viewer = viewer;
    viewer.onStep = this.onStep;
    viewer.jump(step);
    choices.find((choice) => choice.getAttribute("aria-label") === focusedLabel)?.focus();
  }

  close(): void {
    this.viewer?.pause();
    this.viewer = undefined;
    this.element.replaceChildren();
    this.element.hidden = this.buttons.hidden = true;
  }

  private choices({ pairs, chosen, part }: MazeChoice): HTMLSelectElement[] {
    const parts = select(
      "Part of the exercise",
      PARTS,
      part - 1,
      (index) => void this.ask({ "choose-maze": { pair: chosen, part: index + 1 } }),
    );
    const mazes = select(
      "Maze and moves",
      pairs,
      chosen,
      (pair) => void this.ask({ "choose-maze": { pair, part: null } }),
    );
    return pairs.length > 1 ? [mazes, parts] : [parts];
  }

  private leave(takesOver: boolean): void {
    const step = this.viewer?.data.steps[this.viewer.current];
    void this.ask({ "take-over": step && takesOver ? [step.played, step.slides ?? 0] : null });
  }
}
