// One student's feedback, with its examples drawn.
import { button, html, svg } from "../../../src/export/page/dom.js";
import { shapeOf } from "../../../src/export/page/pieces.js";
import { elementsOf } from "../lines.ts";
import type { ShownExample, ShownMark } from "../protocol.ts";

/** The largest and the smallest side of a cell, in rem. */
const CELL_SIZES = [2.2, 0.7];
/** A maze is drawn about this wide, in rem, if its cells allow it. */
const MAZE_WIDTH = 16;

/**
 * A student's answer may have any symbols and rows of any length. Cells that differ from `expected`
 * are framed.
 */
function mazeOf(caption: string, rows: string[], expected = rows): HTMLElement {
  const [cells, wanted] = [rows, expected].map((maze) => maze.map((row) => [...row]));
  const height = Math.max(cells.length, wanted.length);
  const width = Math.max(...[...cells, ...wanted].map((row) => row.length));
  const [walls, pieces, frames]: SVGElement[][] = [[], [], []];
  for (let row = 0; row < height; row++) {
    for (let col = 0; col < width; col++) {
      const symbol: string | undefined = cells[row]?.[col];
      const square = { x: col - 0.5, y: row - 0.5, width: 1, height: 1 };
      if (symbol === "x") walls.push(svg("rect", { class: "wall", ...square }));
      else if (symbol && symbol !== "-") {
        const shape = /[1-9g]/.test(symbol)
          ? shapeOf(symbol)
          : svg("text", { class: "symbol" }, symbol);
        pieces.push(svg("g", { transform: `translate(${col} ${row})` }, shape));
      }
      if (symbol !== wanted[row]?.[col]) frames.push(svg("rect", { class: "differs", ...square }));
    }
  }
  const size = Math.max(CELL_SIZES[1], Math.min(CELL_SIZES[0], MAZE_WIDTH / width));
  const floor = svg("rect", { class: "floor", x: -0.5, y: -0.5, width, height });
  const drawing = svg(
    "svg",
    {
      viewBox: `-0.5 -0.5 ${width} ${height}`,
      role: "img",
      "aria-label": `${caption}: ${rows.join(" / ")}`,
    },
    floor,
    ...walls,
    ...pieces,
    ...frames,
  );
  return html(
    "figure",
    { style: `flex-basis: ${width * CELL_SIZES[1]}rem; max-width: ${width * size}rem` },
    html("figcaption", {}, caption),
    drawing,
  );
}

function exampleOf(
  { moves, maze, expected, got, failure, steps }: ShownExample,
  stepThrough: (steps: string) => void,
): HTMLElement {
  const mazes = [
    mazeOf("Before", maze),
    mazeOf("Expected", expected),
    ...(got ? [mazeOf("Got", got, expected)] : []),
  ];
  return html(
    "div",
    { class: "example" },
    ...elementsOf(moves),
    html("div", { class: "mazes" }, ...mazes),
    ...elementsOf(failure),
    button("Step through it", () => stepThrough(steps)),
  );
}

export function feedbackOf(mark: ShownMark, stepThrough: (steps: string) => void): HTMLElement {
  const passages = mark.passages.flatMap((passage) =>
    "text" in passage ? elementsOf(passage.text) : [exampleOf(passage.example, stepThrough)],
  );
  return html(
    "article",
    { class: "feedback" },
    html("h2", { class: mark.isFull && "good", dir: "auto", tabindex: -1 }, mark.heading),
    ...passages,
  );
}
