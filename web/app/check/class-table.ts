// The marks of a class, and who needs attention.
import { button, html } from "../../../src/export/page/dom.js";
import type { ShownMark } from "../protocol.ts";

export function classTableOf(marks: ShownMark[], open: (mark: ShownMark) => void): HTMLElement[] {
  const nameOf = (mark: ShownMark): HTMLElement =>
    button(mark.name, () => open(mark), { class: "name", dir: "auto" });
  const flagged = marks.filter(({ attention }) => attention.length);
  const reasons = flagged.map((mark) =>
    html("li", {}, nameOf(mark), ...mark.attention.map((reason) => html("p", {}, reason))),
  );
  const attention = html(
    "section",
    { class: "attention", hidden: !flagged.length },
    html(
      "h2",
      { class: "caution" },
      `A person should look at ${flagged.length} of ${marks.length}`,
    ),
    html("ul", {}, ...reasons),
  );

  const headings = [
    html("th", {}, "Student"),
    html("th", { class: "number" }, "Score"),
    ...marks[0].columns.map(([heading]) => html("th", { class: "number detail" }, heading)),
    html("th", {}, "Remarks"),
  ];
  const rows = marks.map((mark) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, nameOf(mark)),
      html("td", { class: mark.isFull ? "number good" : "number" }, mark.score),
      ...mark.columns.map(([, value]) => html("td", { class: "number detail" }, value)),
      html("td", { class: mark.attention.length > 0 && "caution" }, mark.remarks.join(", ")),
    ),
  );
  return [
    html(
      "table",
      { "aria-label": "Marks" },
      html("thead", {}, html("tr", {}, ...headings)),
      html("tbody", {}, ...rows),
    ),
    attention,
  ];
}
