// "Check a solution": the screen that marks what is dropped on it. It stores nothing.
import { button, html } from "../../../src/export/page/dom.js";
import { Viewer, type Steps } from "../../../src/export/page/viewer.js";
import { elementsOf, lineOf } from "../lines.ts";
import type { StyledLines } from "../messages.ts";
import { MARKING_LIMITS, pickedFiles, read, type Picked } from "../picking.ts";
import type { CheckEvent, CheckResponse, ShownMark } from "../protocol.ts";
import { ClassControls } from "./class-controls.ts";
import { classTableOf } from "./class-table.ts";
import { feedbackOf } from "./feedback.ts";
import { Marker, type MarkerParts } from "./marker.ts";

/**
 * Whether files are for marking rather than for the workspace. While the check is open, most are.
 */
export function isForMarking(picked: Picked[], isChecking: boolean): boolean {
  const has = (pattern: RegExp): boolean => picked.some(([name]) => pattern.test(name));
  if (has(/csce322homework02part/i)) return true;
  // A script may come with a player in JavaScript.
  return !has(/\.grid$/i) && (isChecking || has(/\.(c?js|zip|rar|7z|tar|t?gz|csv|xlsx?)$/i));
}

export class Check {
  /** Called when the screen opens, closes, or turns to the viewer or back. */
  onChange: () => void = () => {};
  viewer: Viewer | undefined;

  private marker: Promise<Marker> | undefined;
  /** Drops are read one after another, so that they reach the marker in order. */
  private reading: Promise<unknown> = Promise.resolve();
  private response: CheckResponse | undefined;
  private isStopped = false;
  /** Whether a reload would discard the marks of a class. */
  private hasClass = false;

  private filePicker = html("input", { type: "file", multiple: true, hidden: true });
  private folderPicker = html("input", { type: "file", webkitdirectory: true, hidden: true });
  private clearButton = button("Start again", () => void this.clear(), { hidden: true });
  private inputs = html("dl", { "aria-label": "What is marked" });
  private bar = html("progress", { "aria-label": "Marking" });
  private doing = html("span", { class: "faint", dir: "auto" });
  private stopButton = button("Stop", () => void this.stop(), { class: "stop" });
  private progress = html(
    "div",
    { class: "row progress", hidden: true },
    this.bar,
    this.stopButton,
    this.doing,
  );
  private notices = html("div", { role: "status" });
  private controls = new ClassControls(() => void this.ask());
  private results = html("div", { class: "results" });
  private sheet = html(
    "section",
    { class: "check" },
    html(
      "div",
      { class: "drop" },
      html(
        "p",
        {},
        html("strong", {}, "Drop your solution of the maze exercise here:"),
        " its .js files, its folder or a zip.",
      ),
      html("p", { class: "again" }, "After a fix, drop that one file again."),
      html(
        "p",
        { class: "faint" },
        "A lecturer can drop a course platform's download, its roster and a folder of private cases. Nothing is stored, and nothing leaves this computer.",
      ),
      html(
        "div",
        { class: "row" },
        button("Choose files…", () => this.filePicker.click(), { class: "first" }),
        button("Choose a folder…", () => this.folderPicker.click()),
        this.clearButton,
      ),
      this.filePicker,
      this.folderPicker,
    ),
    this.inputs,
    this.progress,
    this.notices,
    this.controls.element,
    this.results,
  );
  private stage = html("div", { class: "viewing", hidden: true });

  element = html("div", { class: "checking", hidden: true }, this.sheet, this.stage);
  closeButton = button("Close", () => (this.viewer ? this.closeViewer() : this.show(false)), {
    hidden: true,
  });

  constructor(private loadParts: () => Promise<MarkerParts>) {
    window.addEventListener("beforeunload", (event) => this.hasClass && event.preventDefault());
    for (const picker of [this.filePicker, this.folderPicker]) {
      picker.addEventListener("change", () => {
        this.add(pickedFiles(picker.files ?? []));
        picker.value = "";
      });
    }
  }

  get isOpen(): boolean {
    return !this.element.hidden;
  }

  show(isShown: boolean): void {
    this.element.hidden = this.closeButton.hidden = !isShown;
    this.closeViewer();
  }

  add(picked: Picked[]): void {
    this.show(true);
    this.reading = this.reading
      .then(async () => {
        const files = await read(picked, MARKING_LIMITS);
        if (!files.length) return this.refuse("That holds no files.");
        (await this.started()).add("drop", files);
        this.markOn();
      })
      .catch((error: unknown) =>
        this.refuse(error instanceof Error ? error.message : String(error)),
      );
  }

  /** Says why a drop was not taken, so that the marks from before do not pass for its own. */
  refuse(why: string): void {
    this.tell(
      lineOf("bad", this.results.hasChildNodes() ? `${why} What is below is from before.` : why),
    );
  }

  key(event: KeyboardEvent): void {
    if (event.key !== "Escape") this.viewer?.key(event);
    else if (this.viewer) this.closeViewer();
    else if (!this.progress.hidden) void this.stop();
  }

  /** QuickJS is unpacked only for those who check something. */
  private started(): Promise<Marker> {
    return (this.marker ??= this.loadParts().then((parts) => {
      const marker = new Marker(parts);
      marker.onProgress = ({ done, total, name }) => {
        if (this.progress.hidden) this.showMarking();
        if (this.doing.textContent && this.doing.textContent !== `Marking ${name}`)
          this.hasClass = true;
        Object.assign(this.bar, { max: total, value: done });
        this.doing.textContent = `Marking ${name}`;
      };
      marker.onResponse = (response) => this.showResponse(response);
      marker.onCrash = (cause) =>
        this.showUnfinished(`That was too much for this browser (${cause}), so there is no mark.`);
      return marker;
    }));
  }

  private async ask(): Promise<void> {
    this.controls.withdraw();
    this.sheet.setAttribute("aria-busy", "true");
    (await this.started()).ask({ isStopped: this.isStopped, ...this.controls.choices });
  }

  private async stop(): Promise<void> {
    (await this.started()).stop();
    this.isStopped = true;
    await this.ask();
  }

  private async change(event: CheckEvent): Promise<void> {
    (await this.started()).add(event);
    this.showMarking();
    await this.ask();
  }

  private async clear(): Promise<void> {
    (await this.started()).forget();
    this.hasClass = false;
    this.controls.reset();
    this.showNothing();
    this.clearButton.hidden = true;
  }

  /** Takes away all that is about the last check. */
  private showNothing(): void {
    this.response = undefined;
    for (const part of [this.inputs, this.notices, this.doing, this.results])
      part.replaceChildren();
    this.controls.element.hidden = this.progress.hidden = true;
    this.sheet.setAttribute("aria-busy", "false");
  }

  private showMarking(): void {
    this.showNothing();
    this.sheet.setAttribute("aria-busy", "true");
    this.bar.removeAttribute("value");
    this.progress.hidden = this.clearButton.hidden = false;
  }

  private tell(lines: StyledLines, ...buttons: HTMLElement[]): void {
    this.notices.replaceChildren(...elementsOf(lines), ...buttons);
  }

  private showUnfinished(why: string): void {
    this.showNothing();
    this.tell(
      lineOf("caution", why),
      button("Check again", () => this.markOn()),
    );
  }

  private markOn(): void {
    this.isStopped = false;
    this.showMarking();
    void this.ask();
  }

  private showResponse(response: CheckResponse): void {
    this.response = response;
    this.hasClass = !!response.class;
    this.progress.hidden = true;
    this.sheet.setAttribute("aria-busy", "false");
    this.inputs.replaceChildren(
      ...response.inputs.flatMap(([label, what, remove]) => {
        const buttons = remove
          ? [
              button("Remove", () => void this.change({ remove }), {
                "aria-label": `Remove: ${label}`,
              }),
            ]
          : [];
        return [
          html("dt", {}, label),
          html("dd", {}, html("span", { dir: "auto" }, what), ...buttons),
        ];
      }),
    );
    const choices = response.choices.map(([label, event]) =>
      button(label, () => void this.change(event), { class: "first" }),
    );
    if (response.isUnfinished)
      choices.push(button("Go on", () => this.markOn(), { class: "first" }));
    this.tell(response.notices, html("div", { class: "row" }, ...choices));
    if (response.class) this.showClass();
    else this.results.replaceChildren(...response.marks.map((mark) => this.feedbackOf(mark)));
  }

  private showClass(): void {
    const { marks, class: shown } = this.response ?? {};
    if (!marks || !shown) return;
    this.controls.show(shown, marks[0].cases);
    this.controls.element.hidden = !!this.response?.isUnfinished;
    this.results.replaceChildren(
      html("div", { class: "report" }, ...elementsOf(shown.report)),
      ...classTableOf(marks, (mark) => this.showStudent(mark)),
    );
  }

  private showStudent(mark: ShownMark): void {
    const back = (): void => {
      this.showClass();
      const names = this.results.querySelectorAll<HTMLElement>("table .name");
      names[this.response?.marks.indexOf(mark) ?? 0]?.focus();
    };
    this.controls.element.hidden = true;
    this.results.replaceChildren(button("Back to the class", back), this.feedbackOf(mark));
    this.results.querySelector("h2")?.focus();
  }

  private feedbackOf(mark: ShownMark): HTMLElement {
    return feedbackOf(mark, (steps) => {
      this.viewer = new Viewer(JSON.parse(steps) as Steps);
      this.stage.replaceChildren(this.viewer.element);
      this.showStage();
      this.viewer.jump(1);
    });
  }

  private closeViewer(): void {
    this.viewer?.pause();
    this.viewer = undefined;
    this.stage.replaceChildren();
    this.showStage();
  }

  private showStage(): void {
    this.stage.hidden = !this.viewer;
    // Unlike `hidden`, this keeps how far the feedback is scrolled.
    this.sheet.classList.toggle("behind", !!this.viewer);
    this.closeButton.textContent = this.viewer ? "Back to the feedback" : "Close";
    this.onChange();
  }
}
