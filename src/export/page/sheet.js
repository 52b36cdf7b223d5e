// A lesson on paper: as an exercise sheet, or as its answer key.
import { Board } from "./board.js";
import { button, html, prose } from "./dom.js";
import { legendOf } from "./pieces.js";
import { Spoilers } from "./spoilers.js";
import { solutionOf, taskText } from "./viewer.js";

/** The width of a printed board, in the units of its numbers. */
const PRINTED_SIZE = 300;

/** Shows all of a board at a fixed size, although it is not on the screen. */
class PrintedBoard extends Board {
  measure() {
    const { rows, cols } = this.camera;
    const height = Math.ceil(24 + (PRINTED_SIZE - 24) * Math.min(1.5, rows / cols));
    Object.assign(this.camera, { room: { width: PRINTED_SIZE, height }, chosenScale: 0 });
    this.grid.setAttribute("viewBox", `0 0 ${PRINTED_SIZE} ${height}`);
  }
}

/** @param {import("./viewer.js").Steps["tasks"][number]} task */
function roomFor({ answer, solution }) {
  if (answer !== null) return "Your answer:";
  return /\brobots \d/.test(solution)
    ? "Your moves, and the robots' steps in order as ROW,COL>ROW,COL:"
    : "Your moves:";
}

/** @param {boolean} isMaze */
const lettersOf = (isMaze) =>
  isMaze
    ? "In the maze, u is up, d down, l left and r right."
    : "For the ship, w is up, a left, s down and d right.";

/**
 * @param {import("./viewer.js").Steps} data
 * @param {boolean} isKey
 */
function sheetOf({ title, tasks, steps, mazes }, isKey) {
  const spoilers = new Spoilers(tasks, steps);
  const outermost = spoilers.unrevealed.filter(({ step }) => spoilers.visibleStep(step) === step);
  const items = outermost.map((task, index) => {
    const { picture } = steps[isKey ? task.end : task.step];
    const board = new PrintedBoard(`sheet-${index}`);
    board.show(picture, mazes[picture.maze ?? 0], false);
    const notes = steps
      .slice((outermost[index - 1]?.through ?? 0) + 1, task.step)
      .filter(({ kind }) => kind === "note");
    const reasons = steps.slice(task.step + 1, task.through + 1).flatMap(({ lines }) => lines);
    const answer = isKey
      ? [html("code", { class: "command" }, solutionOf(task)), ...reasons.map(prose)]
      : [html("div", { class: "room" }, roomFor(task))];
    return html(
      "article",
      {},
      html("figure", {}, board.grid, html("figcaption", {}, picture.status)),
      html(
        "div",
        {},
        ...(isKey ? [] : notes.map(({ lines }) => prose(lines[0]))),
        html("h2", {}, `Task ${index + 1}`),
        ...taskText(steps[task.step].lines),
        ...answer,
      ),
    );
  });
  const games = new Set(outermost.map(({ step }) => !steps[step].picture.rows));
  return [
    html("h1", { dir: "auto" }, isKey ? `${title}: answer key` : title),
    ...(isKey ? [] : [html("p", { class: "name" }, "Name:")]),
    html("ul", { class: "legend" }, ...[...games].flatMap(legendOf)),
    html("p", {}, [...games].map(lettersOf).join(" ")),
    ...items,
  ];
}

/**
 * Makes the page print as a sheet, if it has tasks. Returns the buttons for printing.
 * @param {import("./viewer.js").Steps} data
 */
export function printButtons(data) {
  if (!data.tasks.length) return [];
  const sheet = html("div", { class: "sheet" });
  const { dataset } = document.documentElement;
  let [isKey, theme] = [false, dataset.theme];
  // It is drawn only for printing, so that the answers are never in the page before that.
  window.addEventListener("beforeprint", () => {
    sheet.replaceChildren(...sheetOf(data, isKey));
    if (!sheet.isConnected) theme = dataset.theme;
    dataset.theme = "light";
    document.body.append(sheet);
  });
  window.addEventListener("afterprint", () => {
    sheet.remove();
    [isKey, dataset.theme] = [false, theme ?? ""];
  });
  const print = (/** @type {boolean} */ asKey) => () => {
    isKey = asKey;
    window.print();
  };
  return [
    button("Print", print(false), { id: "print", title: "Print the tasks as a sheet" }),
    button("Print the key", print(true), { id: "print-key", title: "Print the answers" }),
  ];
}
