// Steps through a session, in the exported page and in the app.
import { Board } from "./board.js";
import { button, directionOf, html, prose, withCode } from "./dom.js";
import { Spoilers } from "./spoilers.js";

/**
 * @typedef {{kind: string, command: string, lines: string[], picture: import("./board.js").SceneData, number: number, part?: number, played: number, slides?: number,
 *   fresh?: boolean, rewinds?: boolean, asked?: boolean, review?: {mistake: boolean, text: string}}} ViewerStep
 * @typedef {{title: string, mazes: string[][], steps: ViewerStep[], tasks: import("./spoilers.js").Task[]}} Steps
 */

/**
 * The list holds the block of this many steps that the current one is in, and the blocks before and
 * after it.
 */
const LIST_BLOCK = 100;
const SPEEDS = [
  [2000, "½×"],
  [1000, "1×"],
  [500, "2×"],
  [200, "5×"],
];

/** @type {Record<string, string>} */
const KEYS = {
  ArrowLeft: "back",
  PageUp: "back",
  ArrowRight: "next",
  PageDown: "next",
  Home: "first",
  End: "last",
  " ": "play",
};

/**
 * A task's question, and for a prediction the commands that it is about.
 * @param {string[]} lines
 */
export function taskText([question, commands]) {
  const played = html("div", {}, "This will be played: ", html("code", {}, commands ?? ""));
  return [prose(question), ...(commands ? [played] : [])];
}

/** @param {import("./spoilers.js").Task} task */
export function solutionOf({ answer, solution }) {
  return answer === null ? solution : `Answer: ${answer}`;
}

export class Viewer {
  board = new Board("step");
  current = 0;
  /** @type {number | undefined} */
  timer;
  /** @type {(step: number) => void} */
  onStep = () => {};
  status = html("p", { class: "standing", role: "status" });
  scrub = html("input", { id: "scrub", type: "range", min: 0, value: 0, "aria-label": "Step" });
  speed = html(
    "select",
    { id: "speed", "aria-label": "Speed" },
    ...SPEEDS.map(([value, label]) =>
      html("option", { value, selected: value === 1000 }, String(label)),
    ),
  );
  counter = html("span", { id: "counter" });
  now = html("div", { id: "now", tabindex: -1, "aria-live": "polite" });
  note = html("div", { id: "note", tabindex: 0 });
  list = html("ol", { id: "steps", "aria-label": "Steps" });
  /** Describes which steps the list holds. */
  listContent = "";
  /** @type {Map<number, HTMLButtonElement>} The list's entries, by their step. */
  entries = new Map();
  /** @type {HTMLButtonElement | undefined} */
  markedEntry;
  /** @type {Record<string, HTMLButtonElement>} */
  buttons = {
    first: button("«", () => this.step(0), {
      id: "first",
      "aria-label": "First step",
      title: "First step (Home)",
    }),
    back: button("‹", () => this.step(this.current - 1), {
      id: "back",
      "aria-label": "Previous step",
      title: "Previous step (Left)",
    }),
    play: button("Play", () => this.togglePlay(), { id: "play", title: "Play or pause (Space)" }),
    next: button("›", () => this.step(this.current + 1), {
      id: "next",
      "aria-label": "Next step",
      title: "Next step (Right)",
    }),
    last: button("»", () => this.step(Infinity), {
      id: "last",
      "aria-label": "Last step",
      title: "Last step (End)",
    }),
  };

  /** @param {Steps} data */
  constructor(data) {
    this.data = data;
    this.lastStep = data.steps.length - 1;
    this.spoilers = new Spoilers(data.tasks, data.steps);
    this.mistakes = data.steps.flatMap((step, index) => (step.review?.mistake ? [index] : []));
    const toMistake = () =>
      this.jump(this.mistakes.find((index) => index > this.current) ?? this.mistakes[0]);
    const mistakes = button(`Next mistake (${this.mistakes.length})`, toMistake, {
      id: "mistakes",
      hidden: !this.mistakes.length,
    });
    const controls = html(
      "nav",
      { "aria-label": "Replay" },
      this.scrub,
      ...Object.values(this.buttons),
      this.speed,
    );
    const side = html(
      "aside",
      {},
      this.now,
      this.note,
      html("div", { class: "over-list" }, this.counter, mistakes),
      this.list,
    );
    this.element = html(
      "div",
      { class: "viewer" },
      html("section", { class: "stage" }, this.board.element, this.status, this.board.legend),
      side,
      controls,
    );
    this.scrub.max = String(this.lastStep);
    this.scrub.addEventListener("input", () => this.step(Number(this.scrub.value)));
    this.speed.addEventListener("change", () => {
      if (this.timer !== undefined) this.restartTimer();
    });
  }

  /**
   * The recording's number for what is at this index, such as `7`, or `7.2` for the second part of
   * that step.
   * @param {number} index
   */
  label(index) {
    const { number, part } = this.data.steps[index];
    return part ? `${number}.${part}` : String(number);
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const isForControl =
      event.target === this.speed ||
      (event.key === " " && event.target instanceof HTMLButtonElement);
    // On many keyboards a bracket takes AltGr, which counts as Ctrl and Alt.
    if (!event.metaKey && "[]".includes(event.key))
      return this.goToNote(event.key === "]" ? 1 : -1);
    if (isForControl || event.altKey || event.ctrlKey || event.metaKey) return;
    if (this.board.moveCameraByKey(event) || !Object.hasOwn(KEYS, event.key)) return;
    event.preventDefault();
    this.buttons[KEYS[event.key]].click();
  }

  /** @param {1 | -1} way */
  goToNote(way) {
    for (let index = this.current + way; index > 0 && index <= this.lastReachable; index += way) {
      const isVisible = this.spoilers.visibleStep(index) === index;
      if (isVisible && ["note", "answer", "task"].includes(this.data.steps[index].kind))
        return this.jump(index);
    }
  }

  /** The last step that can be reached from here without asking for an answer. */
  get lastReachable() {
    return Math.min(this.lastStep, this.spoilers.lastReachable(this.current));
  }

  /**
   * Goes towards a step, but stops at a task whose solution is still hidden.
   * @param {number} wanted
   */
  step(wanted) {
    this.jump(Math.min(wanted, this.lastReachable));
  }

  /**
   * Goes straight to a step, as a link does.
   * @param {number} wanted
   */
  jump(wanted) {
    this.pause();
    this.go(wanted);
  }

  /**
   * Shows a step without pausing playback, unless playback can go no further.
   * @param {number} wanted
   */
  go(wanted) {
    const before = this.current;
    this.current = this.spoilers.visibleStep(Math.max(0, Math.min(this.lastStep, wanted)));
    if (this.current === this.lastReachable) this.pause();
    this.render(this.current === before + 1);
    this.onStep(this.current);
  }

  pause() {
    clearInterval(this.timer);
    this.timer = undefined;
  }

  restartTimer() {
    clearInterval(this.timer);
    this.timer = window.setInterval(() => this.go(this.current + 1), Number(this.speed.value));
  }

  togglePlay() {
    if (this.timer !== undefined) {
      this.jump(this.current);
      return;
    }
    this.restartTimer();
    this.go(this.current === this.lastStep ? 0 : this.current + 1);
  }

  /** @param {boolean} isMove */
  render(isMove) {
    const step = this.data.steps[this.current];
    const { picture } = step;
    const isStuck = this.current === this.lastReachable;
    const focused = document.activeElement;
    const isInSide = this.list.contains(focused) || this.now.contains(focused);
    this.board.show(picture, this.data.mazes[picture.maze ?? 0], isMove);
    this.status.replaceChildren(
      picture.status,
      " ",
      html("strong", { id: "ending", class: "ending" }, picture.ending ?? ""),
    );
    this.now.className = step.kind;
    this.now.replaceChildren(...this.describe(step));
    const note = step.kind === "note" ? undefined : this.activeNote();
    this.note.replaceChildren(note === undefined ? "" : prose(note));
    this.note.hidden = note === undefined;
    this.counter.textContent = `Step ${this.label(this.current)} of ${this.data.steps[this.lastStep].number}`;
    this.scrub.value = String(this.current);
    this.buttons.play.textContent = this.timer === undefined ? "Play" : "Pause";
    this.buttons.play.disabled =
      isStuck &&
      (this.current < this.lastStep || this.spoilers.unrevealedAt(this.current) !== undefined);
    this.buttons.first.disabled = this.buttons.back.disabled = this.current === 0;
    this.buttons.next.disabled = this.buttons.last.disabled = isStuck;
    this.listSteps(isInSide);
    // A button that is disabled loses the focus, so it is handed to the nearest thing that can
    // still be done.
    if (focused instanceof HTMLButtonElement && focused.disabled) {
      // At a task that is its text, and never a button, which one more Enter would press.
      const usable =
        step.kind === "task"
          ? this.now
          : [this.buttons.next, this.buttons.back].find(({ disabled }) => !disabled);
      (usable ?? this.scrub).focus({ preventScroll: true });
    }
  }

  /** @param {ViewerStep} step */
  describe({ kind, command, lines, review }) {
    if (kind === "start") return [prose("Step with the arrow keys, or press Play.")];
    if (kind === "task") return [...taskText(lines), ...this.taskControls()];
    // The better move may be the answer to a task that is still to come.
    const remark =
      review?.mistake && this.spoilers.lastReachable(this.current) < Infinity
        ? "This move is a mistake."
        : review?.text;
    return [
      ...(command ? [html("code", { class: "command" }, command)] : []),
      ...(kind === "undone" ? [html("p", { class: "faint" }, "This was taken back.")] : []),
      ...(review
        ? [html("p", { id: "review", class: review.mistake ? "mistake" : "faint" }, remark ?? "")]
        : []),
      ...lines.map((line) =>
        kind === "answer" && line.startsWith(" ") ? html("pre", {}, line) : prose(line),
      ),
    ];
  }

  taskControls() {
    const task = this.spoilers.unrevealedAt(this.current);
    if (!task)
      return this.data.tasks
        .filter(({ step }) => step === this.current)
        .map((shown) => html("code", { id: "solution", class: "command" }, solutionOf(shown)));
    const hint = html("div", { id: "hint", class: "faint" });
    const reveal = () => {
      this.spoilers.reveal(task.step);
      this.render(false);
    };
    const choices = [
      button("Hint", () => hint.replaceChildren(prose(task.hint ?? "")), {
        id: "show-hint",
        hidden: !task.hint,
      }),
      button("Show the solution", reveal, { id: "reveal" }),
      button("Skip the task", () => this.jump(task.through + 1), {
        id: "skip",
        hidden: task.through === this.lastStep,
      }),
    ];
    return [html("div", { class: "row" }, ...choices), hint];
  }

  /**
   * The note that still applies. A note lasts until the next one, a new board, a task's end, or
   * play after an `undo`.
   */
  activeNote() {
    for (
      let index = this.current;
      index > 0 && this.spoilers.visibleStep(index) === index;
      index--
    ) {
      const step = this.data.steps[index];
      if (step.kind === "note") return step.asked ? undefined : step.lines[0];
      if (
        step.fresh ||
        (index < this.current && (step.rewinds || this.data.tasks.some(({ end }) => end === index)))
      )
        break;
    }
    return undefined;
  }

  /**
   * Marks the current step in the list. The list is built anew only when other steps belong in it.
   * @param {boolean} takesFocus
   */
  listSteps(takesFocus) {
    const blockStart = this.current - (this.current % LIST_BLOCK);
    const first = Math.max(1, blockStart - LIST_BLOCK);
    const last = Math.min(this.lastReachable, blockStart + 2 * LIST_BLOCK);
    const content = `${first} to ${last}, with ${this.spoilers.unrevealed.length} tasks hidden`;
    if (content !== this.listContent) {
      this.listContent = content;
      this.entries.clear();
      for (let index = first; index <= last; index++) {
        if (this.spoilers.visibleStep(index) === index)
          this.entries.set(index, this.entryFor(index));
      }
      this.list.replaceChildren(
        ...[...this.entries.values()].map((entry) => html("li", {}, entry)),
      );
    }
    for (const [index, entry] of this.entries)
      entry.classList.toggle("later", index > this.current);
    this.markedEntry?.removeAttribute("aria-current");
    this.markedEntry?.setAttribute("tabindex", "-1");
    const present = this.entries.get(Math.max(1, this.current));
    this.markedEntry = present;
    if (!present) return;
    present.tabIndex = 0;
    if (this.current > 0) present.setAttribute("aria-current", "step");
    this.list.scrollTop = present.offsetTop - this.list.clientHeight / 2;
    if (takesFocus) present.focus({ preventScroll: true });
  }

  /** @param {number} index */
  entryFor(index) {
    const { kind, command, lines, review } = this.data.steps[index];
    const entry = button("", () => this.jump(index), {
      class: review?.mistake ? "mistake" : kind,
      "data-step": this.label(index),
      tabindex: -1,
    });
    entry.append(
      command
        ? html("span", {}, command)
        : html("span", { dir: directionOf(lines[0]) }, ...withCode(lines[0])),
    );
    return entry;
  }
}
