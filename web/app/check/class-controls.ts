// The downloads of a class, and the choices that they depend on.
import { button, html } from "../../../src/export/page/dom.js";
import { download } from "../dialogs.ts";
import type { Download, ShownClass } from "../protocol.ts";

const save = (file: Download | null | undefined): void =>
  void (file && download(file.name, new Uint8Array(file.bytes)));

export class ClassControls {
  private shown: ShownClass | undefined;
  private sheetButton = button("Download the marks", () => save(this.shown?.sheet), {
    class: "first",
  });
  private feedbackButton = button("Download the feedback", () => save(this.shown?.feedback), {
    class: "first",
  });
  private outOf = html("input", { inputmode: "decimal", size: 6 });
  private column = html("select");
  private columnLabel = html("label", {}, "Column", this.column);
  element = html(
    "div",
    { class: "row controls", hidden: true },
    html("label", {}, "Out of", this.outOf),
    this.columnLabel,
    this.sheetButton,
    this.feedbackButton,
  );

  constructor(onChange: () => void) {
    // A click on a button leaves the focus in the field, so waiting for its `change` would download
    // stale marks.
    this.outOf.addEventListener("input", onChange);
    this.column.addEventListener("change", onChange);
  }

  get choices(): { outOf: string; column: string | null } {
    return { outOf: this.outOf.value, column: this.column.value || null };
  }

  show(shown: ShownClass, cases: number): void {
    const { choices, column, sheet, feedback } = (this.shown = shown);
    const options = choices.map((choice) =>
      html("option", { value: choice, selected: choice === column }, choice),
    );
    this.column.replaceChildren(
      ...(column === null ? [html("option", { value: "" }, "Choose…")] : []),
      ...options,
    );
    this.columnLabel.hidden = !choices.length;
    this.outOf.placeholder = String(cases);
    this.sheetButton.disabled = !sheet;
    this.feedbackButton.disabled = !feedback;
  }

  /** The files that are on offer are out of date until the next `show`. */
  withdraw(): void {
    this.sheetButton.disabled = this.feedbackButton.disabled = true;
  }

  reset(): void {
    this.outOf.value = "";
    this.column.replaceChildren();
  }
}
