// Draws the states that the engine computed. No rule of either game is written here.
"use strict";

/**
 * @typedef {[row: number, col: number]} Place
 * @typedef {{rows?: string[], maze?: number, players: [string, Place][], zone: Place[], wrecks: Place[],
 *   trails: [string, Place[]][], focus: Place, status: string, ending: string | null}} Picture
 * @typedef {{step: number, hint: string | null, solution: string, end: number}} Task
 * @typedef {{kind: string, command: string, lines: string[], picture: Picture,
 *   review?: {mistake: boolean, text: string}, task?: Task}} Step
 * @typedef {{title: string, mazes: string[][], steps: Step[], tasks: Task[]}} Page
 * @typedef {{top: number, left: number, rows: number, cols: number}} View
 */

/** A larger maze is shown around the player who moved. */
const MOST_CELLS = 61;
/** The list holds this many steps to either side of the present one. */
const LISTED = 200;

/** @type {Record<string, [className: string, outline: string][]>} */
const SHAPES = {
  a: [["rock", "M-.36-.12-.2-.36.14-.39.38-.14.33.22.08.39-.28.29z"]],
  m: [["mine", "M0-.33V.33M-.33 0H.33M-.23-.23.23.23M-.23.23.23-.23"], ["mine", "M-.19 0a.19.19 0 1 0 .38 0a.19.19 0 1 0-.38 0"]],
  "*": [["active", "M0-.4.09-.2.28-.28.2-.09.4 0 .2.09.28.28.09.2 0 .4-.09.2-.28.28-.2.09-.4 0-.2-.09-.28-.28-.09-.2z"]],
  r: [["robot", "M-.3-.2H-.03V-.37H.03V-.2H.3V.3H-.3z"], ["eyes", "M-.2-.08h.13v.13h-.13zM.07-.08h.13v.13H.07zM-.14.15h.28v.05h-.28z"]],
  u: [["ship", "M0-.38.32.34 0 .18-.32.34z"]],
  g: [["goal", "M-.26-.38H.36L.18-.16.36.06H-.16V.4H-.26z"]],
};
SHAPES["@"] = [...SHAPES["*"], ...SHAPES.u];

/** @param {string} id */
function element(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/** @type {Page} */
const page = JSON.parse(element("data").textContent ?? "");
for (const task of page.tasks) page.steps[task.step].task = task;
const scrub = /** @type {HTMLInputElement} */ (element("scrub"));
const speed = /** @type {HTMLSelectElement} */ (element("speed"));
const lastStep = page.steps.length - 1;
/** The tasks whose solutions are still hidden, by step. */
const closedTasks = new Set(page.steps.flatMap((step, index) => (step.task ? [index] : [])));
let current = 0;
/** @type {number | undefined} */
let timer;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {string} [text]
 */
function draw(tag, attributes, text = "") {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, String(value));
  shape.textContent = text;
  element("board").append(shape);
}

/** @param {Place} place */
const square = ([row, col]) => `M${col - 0.5} ${row - 0.5}h1v1h-1z`;
/** @param {Place} place */
const movedTo = ([row, col]) => `translate(${col} ${row})`;

/**
 * @param {string} mover
 * @returns {{class: string, style: string}}
 */
function colourOf(mover) {
  const className = { u: "ship", r: "robot" }[mover];
  return className ? { class: className, style: "" } : { class: "player", style: `--hue:${(75 + 137 * Number(mover)) % 360}` };
}

/**
 * @param {string[]} rows
 * @param {Place} focus
 * @returns {View}
 */
function viewOf(rows, [row, col]) {
  const [height, width] = [Math.min(rows.length, MOST_CELLS), Math.min(rows[0].length, MOST_CELLS)];
  const first = (/** @type {number} */ centre, /** @type {number} */ shown, /** @type {number} */ all) =>
    Math.max(1, Math.min(centre - (shown >> 1), all - shown + 1));
  return { top: first(row, height, rows.length), left: first(col, width, rows[0].length), rows: height, cols: width };
}

/** @param {View} view */
function drawGrid({ top, left, rows, cols }) {
  const every = Math.max(rows, cols) > 15 ? 5 : 1;
  const size = `font-size:${every > 1 ? 0.6 : 0.36}px`;
  let lines = "";
  for (let row = top; row <= top + rows; row++) {
    lines += `M${left - 0.5} ${row - 0.5}h${cols}`;
    if (row < top + rows && row % every === 0) draw("text", { class: "label", style: size, x: left - 1, y: row }, String(row));
  }
  for (let col = left; col <= left + cols; col++) {
    lines += `M${col - 0.5} ${top - 0.5}v${rows}`;
    if (col < left + cols && col % every === 0) draw("text", { class: "label", style: size, x: col, y: top - 0.9 }, String(col));
  }
  draw("path", { class: "grid", d: lines });
}

/**
 * A line along the cells, with an arrowhead just short of the last.
 * @param {string} mover
 * @param {Place[]} cells
 */
function drawTrail(mover, cells) {
  const [[fromRow, fromCol], [toRow, toCol]] = cells.slice(-2);
  const angle = Math.atan2(toRow - fromRow, toCol - fromCol);
  const back = (/** @type {number[]} */ [x, y], /** @type {number} */ length, turn = 0) =>
    [x - length * Math.cos(angle + turn), y - length * Math.sin(angle + turn)];
  const tip = back([toCol, toRow], 0.45);
  const shaft = [...cells.slice(0, -1).map(([row, col]) => [col, row]), tip].join(" ");
  const colour = colourOf(mover);
  draw("path", { ...colour, class: `trail ${colour.class}`, d: `M${shaft}M${back(tip, 0.2, 0.6)} ${tip} ${back(tip, 0.2, -0.6)}` });
}

/** @param {Picture} picture */
function drawPicture(picture) {
  const rows = picture.rows ?? page.mazes[picture.maze ?? 0];
  const view = viewOf(rows, picture.focus);
  const board = element("board");
  board.replaceChildren();
  board.setAttribute("viewBox", `${view.left - 1.6} ${view.top - 1.3} ${view.cols + 1.3} ${view.rows + 0.9}`);
  board.setAttribute("aria-label", picture.status);
  draw("rect", { class: "floor", x: view.left - 0.5, y: view.top - 0.5, width: view.cols, height: view.rows });
  draw("path", { class: "zone", d: picture.zone.map(square).join("") });
  drawGrid(view);
  let walls = "";
  for (let row = view.top; row < view.top + view.rows; row++) {
    for (let col = view.left; col < view.left + view.cols; col++) {
      const glyph = rows[row - 1][col - 1];
      if (glyph === "x") walls += square([row, col]);
      for (const [className, d] of SHAPES[glyph] ?? []) {
        draw("path", { class: className, d, transform: movedTo([row, col]), "data-cell": `${row},${col} ${glyph}` });
      }
    }
  }
  draw("path", { class: "rock", d: walls });
  for (const [mover, cells] of picture.trails) drawTrail(mover, cells);
  for (const place of picture.wrecks) {
    draw("path", { class: "wreck", d: "M-.42-.42l.2.2M.42-.42l-.2.2M-.42.42l.2-.2M.42.42l-.2-.2", transform: movedTo(place) });
  }
  for (const [digit, [row, col]] of picture.players) {
    draw("circle", { ...colourOf(digit), cx: col, cy: row, r: 0.42, "data-cell": `${row},${col} ${digit}` });
    draw("text", { class: "digit", x: col, y: row }, digit);
  }
}

/**
 * The task whose hidden solution holds this step.
 * @param {number} index
 */
function taskHiding(index) {
  return [...closedTasks].find((task) => task < index && index <= (page.steps[task].task?.end ?? task));
}

function listSteps() {
  const list = element("steps");
  list.replaceChildren();
  for (let index = Math.max(1, current - LISTED); index <= Math.min(lastStep, current + LISTED); index++) {
    if (taskHiding(index) !== undefined) continue;
    const step = page.steps[index];
    const link = document.createElement("a");
    link.href = `#step-${index}`;
    link.dataset.step = String(index);
    link.className = step.review?.mistake ? "mistake" : step.kind;
    link.textContent = step.kind === "note" || step.task ? step.lines[0] : step.command;
    list.appendChild(document.createElement("li")).append(link);
    if (index === current) link.setAttribute("aria-current", "step");
  }
  const present = list.querySelector("[aria-current]");
  list.scrollTop = present instanceof HTMLElement ? present.offsetTop - list.clientHeight / 2 : 0;
}

/** The note that was made last, which stays beside the board until the next. */
function standingNote() {
  for (let index = current; index > 0; index--) {
    if (page.steps[index].kind === "note" && taskHiding(index) === undefined) return page.steps[index].lines[0];
  }
  return "";
}

function render() {
  const step = page.steps[current];
  const isClosed = closedTasks.has(current);
  const texts = {
    status: step.picture.status,
    ending: step.picture.ending ?? "",
    note: standingNote(),
    command: step.kind === "note" || step.task ? "" : step.command,
    lines: { note: "", start: "Step with the arrow keys, or press Play." }[step.kind] ?? step.lines.join("\n"),
    review: step.review?.text ?? "",
    hint: "",
    solution: isClosed ? "" : (step.task?.solution ?? ""),
    link: `Step ${current} of ${lastStep}`,
    play: timer === undefined ? "Play" : "Pause",
  };
  for (const [id, text] of Object.entries(texts)) element(id).textContent = text;
  element("now").className = step.kind;
  element("review").className = step.review?.mistake ? "mistake" : "";
  element("task").hidden = !step.task;
  element("show-hint").hidden = !isClosed || !step.task?.hint;
  element("reveal").hidden = !isClosed;
  element("link").setAttribute("href", `#step-${current}`);
  for (const id of ["first", "back"]) element(id).toggleAttribute("disabled", current === 0);
  for (const id of ["next", "last"]) element(id).toggleAttribute("disabled", current === lastStep);
  scrub.value = String(current);
  drawPicture(step.picture);
  listSteps();
}

/**
 * Goes to a step. One inside a hidden solution leads to its task, or from that task past it.
 * @param {number} wanted
 */
function go(wanted) {
  const index = Math.max(0, Math.min(lastStep, wanted));
  const task = taskHiding(index);
  const past = (page.steps[task ?? 0].task?.end ?? lastStep) + 1;
  current = task === undefined ? index : task === current && index === task + 1 && past <= lastStep ? past : task;
  if (current === lastStep || closedTasks.has(current)) pause();
  render();
  // A browser may refuse this when it is asked too often, which only leaves the address behind.
  try {
    history.replaceState(null, "", `#step-${current}`);
  } catch {
    return;
  }
}

function pause() {
  clearInterval(timer);
  timer = undefined;
}

function togglePlay() {
  if (timer !== undefined) {
    pause();
    render();
    return;
  }
  timer = setInterval(() => go(current + 1), Number(speed.value));
  go(current === lastStep ? 0 : current + 1);
}

/** @param {() => number} target */
const stepping = (target) => () => {
  pause();
  go(target());
};

/** @type {Record<string, () => void>} */
const ACTIONS = {
  first: stepping(() => 0),
  back: stepping(() => current - 1),
  next: stepping(() => current + 1),
  last: stepping(() => lastStep),
  play: togglePlay,
  reveal() {
    closedTasks.delete(current);
    render();
  },
  "show-hint"() {
    element("hint").textContent = page.steps[current].task?.hint ?? "";
  },
  theme() {
    const root = document.documentElement.style;
    const isDark = root.colorScheme ? root.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    root.colorScheme = isDark ? "light" : "dark";
  },
};

/** @type {Record<string, string>} */
const KEYS = { ArrowLeft: "back", PageUp: "back", ArrowRight: "next", PageDown: "next", Home: "first", End: "last", " ": "play" };

const followAddress = stepping(() => Number(/\d+/.exec(location.hash)?.[0] ?? 0));

for (const [id, action] of Object.entries(ACTIONS)) element(id).addEventListener("click", action);
document.addEventListener("keydown", (event) => {
  const isForControl = event.target === speed || (event.key === " " && event.target instanceof HTMLButtonElement);
  if (!Object.hasOwn(KEYS, event.key) || isForControl || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  ACTIONS[KEYS[event.key]]();
});
scrub.addEventListener("input", stepping(() => Number(scrub.value)));
speed.addEventListener("change", () => {
  if (timer === undefined) return;
  pause();
  togglePlay();
});
window.addEventListener("hashchange", followAddress);

document.title = element("title").textContent = page.title;
scrub.max = String(lastStep);
followAddress();
