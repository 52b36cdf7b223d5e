// Draws the pictures that the core computed. No rule of either game is written here.
import { Camera } from "./camera.js";
import { button, html, prefersStillness, svg } from "./dom.js";
import { NAMES, classOf, legendOf, shapeOf } from "./pieces.js";

/**
 * @typedef {[row: number, col: number]} Cell
 * @typedef {{rows?: string[], maze?: number, players?: [string, Cell][], next?: string, blocked?: [string, Cell], zone?: Cell[],
 *   threatened?: Cell[], wrecks?: Cell[], trails?: [string, Cell[]][], numbered?: boolean, chosen?: Cell[],
 *   focus: Cell, status: string, ending?: string}} SceneData
 */

/** How long one piece takes to move, in milliseconds. */
export const MOVE_MILLISECONDS = 160;
/** With more cells than this in view, a screen reader is given only the cells around the focus. */
const MAX_ACCESSIBLE_CELLS = 1500;
/** A pointer that moves fewer pixels than this has tapped rather than swiped. */
const TAP_DISTANCE = 14;

/** The rows and columns by which each key pans. */
const PAN_KEYS = new Map([
  ["ArrowLeft", [0, -1]],
  ["ArrowUp", [-1, 0]],
  ["ArrowDown", [1, 0]],
  ["ArrowRight", [0, 1]],
]);
const ZOOM_KEYS = new Map([
  ["+", 1.5],
  ["=", 1.5],
  ["-", 1 / 1.5],
]);
/** However small the cells are, a player and the goal are drawn at least this many pixels wide. */
const MIN_PIECE_SIZE = 10;
/** In cells smaller than this, in pixels, a trail gets no thinner. */
const MIN_TRAIL_CELL = 36;
const GOAL_ARROW_SIZE = 18;

/** @param {Cell} cell */
const translateTo = ([row, col]) => `translate(${col}px, ${row}px)`;

/**
 * @param {number} first
 * @param {number} last
 */
const inclusiveRange = (first, last) =>
  Array.from({ length: Math.max(0, last - first + 1) }, (_, index) => first + index);

/**
 * A line along the cells, with an arrowhead just short of the last.
 * @param {[string, Cell[]]} trail
 * @param {number} size How many times its usual width it has.
 */
function trailOf([mover, cells], size) {
  const [[fromRow, fromCol], [toRow, toCol]] = cells.slice(-2);
  const angle = Math.atan2(toRow - fromRow, toCol - fromCol);
  const back = (/** @type {number[]} */ [x, y], /** @type {number} */ length, turn = 0) => [
    x - length * Math.cos(angle + turn),
    y - length * Math.sin(angle + turn),
  ];
  const tip = back([toCol, toRow], 0.45);
  const shaft = [...cells.slice(0, -1).map(([row, col]) => [col, row]), tip].join(" ");
  return svg("path", {
    class: `trail ${classOf(mover)}`,
    style: size > 1 && `stroke-width: ${0.08 * size}`,
    d: `M${shaft}M${back(tip, 0.2 * size, 0.6)} ${tip} ${back(tip, 0.2 * size, -0.6)}`,
  });
}

/**
 * A robot's place in the order, near where its arrow begins.
 * @param {[string, Cell[]]} trail
 * @param {number} index
 */
function numberOf([, [from, to]], index) {
  const [y, x] = [0, 1].map((axis) => from[axis] + 0.3 * Math.sign(to[axis] - from[axis]));
  return svg(
    "g",
    { class: "order", transform: `translate(${x} ${y}) scale(.5)` },
    shapeOf("n"),
    svg("text", { class: "digit" }, String(index + 1)),
  );
}

/** Draws a board of either game as SVG, and handles taps, swipes, panning and zooming on it. */
export class Board {
  camera = new Camera();
  grid = svg("svg", { class: "board", role: "grid", "aria-label": "Board", tabindex: 0 });
  part = html("span", { class: "part" });
  zooms = html(
    "div",
    { class: "zooms" },
    this.part,
    this.zoomButton("−", "Zoom out", 1 / 1.5),
    this.zoomButton("+", "Zoom in", 1.5),
  );
  element = html("div", { class: "frame" }, this.grid, this.zooms);
  legend = html("ul", { class: "legend", "aria-label": "Legend" });
  /** @type {string[]} */
  rows = [];
  /** @type {SceneData | undefined} */
  picture;
  /** @type {Cell | undefined} The cell that is marked, and that a screen reader is at. */
  cursor;
  /** @type {Cell | undefined} */
  goal;
  /** @type {(cell: Cell) => void} */
  onTap = () => {};
  /** @type {(down: number, across: number) => void} */
  onSwipe = () => {};

  /** @param {string} name The prefix of the cells' ids, which keeps them apart from another board's. */
  constructor(name) {
    this.name = name;
    new ResizeObserver(() => this.draw()).observe(this.element);
    this.grid.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    this.listenToPointers();
  }

  /**
   * @param {string} sign
   * @param {string} label
   * @param {number} factor
   */
  zoomButton(sign, label, factor) {
    return button(sign, () => this.moveCamera(() => this.camera.zoom(factor)), {
      "aria-label": label,
      title: label,
    });
  }

  /**
   * Moves or zooms the camera, and redraws.
   * @param {() => void} change
   */
  moveCamera(change) {
    change();
    this.draw();
  }

  /**
   * In a maze, Shift with an arrow key pans, and `+` and `-` zoom. Returns whether the key was one
   * of these.
   * @param {KeyboardEvent} event
   */
  moveCameraByKey(event) {
    const { camera } = this;
    const pan = event.shiftKey ? PAN_KEYS.get(event.key) : undefined;
    const zoom = ZOOM_KEYS.get(event.key);
    if (this.picture?.rows || !(pan || zoom)) return false;
    event.preventDefault();
    if (pan)
      this.moveCamera(() =>
        camera.pan((-pan[1] * camera.room.width) / 4, (-pan[0] * camera.room.height) / 4),
      );
    if (zoom) this.moveCamera(() => camera.zoom(zoom));
    return true;
  }

  /** @param {WheelEvent} event */
  wheel(event) {
    if (this.picture?.rows || (this.camera.showsAll && !event.ctrlKey)) return;
    event.preventDefault();
    if (event.ctrlKey)
      this.moveCamera(() => this.camera.zoom(1.01 ** -Math.max(-30, Math.min(30, event.deltaY))));
    else this.moveCamera(() => this.camera.pan(-event.deltaX, -event.deltaY));
  }

  /**
   * One finger pans if part of the board is out of view, and otherwise swipes. Two fingers zoom a
   * maze.
   */
  listenToPointers() {
    /** @type {Map<number, PointerEvent>} */
    const pointers = new Map();
    /** @type {PointerEvent | undefined} */
    let first;
    const distance = (/** @type {PointerEvent} */ a, /** @type {PointerEvent} */ b) =>
      Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    this.grid.addEventListener("pointerdown", (event) => {
      pointers.set(event.pointerId, event);
      first = pointers.size === 1 && event.button === 0 ? event : undefined;
      this.grid.setPointerCapture(event.pointerId);
    });
    this.grid.addEventListener("pointermove", (event) => {
      const last = pointers.get(event.pointerId);
      if (!last) return;
      const other = [...pointers.values()].find((pointer) => pointer !== last);
      pointers.set(event.pointerId, event);
      if (other && !this.picture?.rows)
        this.moveCamera(() =>
          this.camera.zoom(distance(event, other) / (distance(last, other) || 1)),
        );
      else if (!this.camera.showsAll)
        this.moveCamera(() =>
          this.camera.pan(event.clientX - last.clientX, event.clientY - last.clientY),
        );
    });
    this.grid.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
    this.grid.addEventListener("pointerup", (event) => {
      if (!pointers.delete(event.pointerId) || !first) return;
      const box = this.grid.getBoundingClientRect();
      const [row, col] = this.camera
        .placeAt(event.clientX - box.left, event.clientY - box.top)
        .map(Math.round);
      if (distance(first, event) >= TAP_DISTANCE) {
        if (this.camera.showsAll)
          this.onSwipe(event.clientY - first.clientY, event.clientX - first.clientX);
      } else if (this.rows[row - 1]?.[col - 1]) this.onTap([row, col]);
    });
  }

  /**
   * @param {SceneData} picture
   * @param {string[]} walls The rows of the maze, which are used if the picture has no rows of its own.
   * @param {boolean} isMove Whether to animate the pieces along their trails.
   */
  show(picture, walls, isMove) {
    const rows = picture.rows ?? walls;
    if (rows.length !== this.camera.rows || rows[0].length !== this.camera.cols)
      this.camera = new Camera();
    this.camera.rows = rows.length;
    this.camera.cols = rows[0].length;
    const isMaze = !picture.rows;
    const wasMaze = !this.picture?.rows;
    if (!this.picture || wasMaze !== isMaze) this.legend.replaceChildren(...legendOf(isMaze));
    if (rows !== this.rows) {
      const row = isMaze ? rows.findIndex((cells) => cells.includes("g")) : -1;
      this.goal = row < 0 ? undefined : [row + 1, rows[row].indexOf("g") + 1];
    }
    this.picture = picture;
    this.rows = rows;
    this.measure();
    this.camera.follow(picture.focus);
    this.draw(isMove && !prefersStillness());
  }

  measure() {
    const isMaze = !this.picture?.rows;
    this.zooms.hidden = !isMaze;
    this.element.classList.toggle("maze", isMaze);
    this.camera.room = { width: this.grid.clientWidth, height: this.grid.clientHeight };
  }

  draw(isMoving = false) {
    const { picture, camera } = this;
    this.measure();
    if (!picture || camera.room.width < 50 || camera.room.height < 50) return;
    const { view, scale } = camera;
    const rows = inclusiveRange(Math.round(view.top), Math.round(view.top + view.rows - 0.001));
    const cols = inclusiveRange(Math.round(view.left), Math.round(view.left + view.cols - 0.001));
    const box = { x: view.x, y: view.y, width: view.cols * scale, height: view.rows * scale };
    const viewBox = `${view.left} ${view.top} ${view.cols} ${view.rows}`;
    const every = [1, 5, 10, 50, 100, 500].find((step) => step * scale >= 24) ?? 1000;
    const isNumbered =
      (/** @type {number} */ first, /** @type {number} */ length) => (/** @type {number} */ at) =>
        at % every === 0 && at >= first && at <= first + length;
    const label = (/** @type {number} */ at, /** @type {number} */ x, /** @type {number} */ y) =>
      svg("text", { class: "label", x, y }, String(at));
    const labels = [
      ...rows
        .filter(isNumbered(view.top, view.rows))
        .map((row) => label(row, view.x - 12, view.y + (row - view.top) * scale)),
      ...cols
        .filter(isNumbered(view.left, view.cols))
        .map((col) => label(col, view.x + (col - view.left) * scale, view.y - 10)),
    ];
    const scene = svg(
      "svg",
      { ...box, viewBox },
      ...this.ground(rows, cols),
      ...this.pieces(picture, rows, cols, isMoving),
    );
    const drawing = svg(
      "g",
      { "aria-hidden": "true" },
      svg("rect", { class: "floor", ...box }),
      scene,
      svg("rect", { class: "edge", ...box }),
      ...labels,
      ...this.arrowToGoal(box),
    );
    this.grid.replaceChildren(
      drawing,
      svg(
        "svg",
        { ...box, viewBox, role: "rowgroup" },
        ...this.accessibleCells(picture, rows, cols),
      ),
    );
    this.grid.classList.toggle("partial", !camera.showsAll);
    this.grid.setAttribute("aria-rowcount", String(camera.rows));
    this.grid.setAttribute("aria-colcount", String(camera.cols));
    this.grid.setAttribute(
      "aria-activedescendant",
      `${this.name}-${(this.cursor ?? picture.focus).join("-")}`,
    );
    const advice = matchMedia("(pointer: coarse)").matches
      ? "Drag to see more."
      : "Drag, or use Shift and the arrows.";
    this.part.textContent = camera.showsAll
      ? ""
      : `Part of ${camera.rows} × ${camera.cols}. ${advice}`;
  }

  /**
   * If the goal is out of view, an arrow at the edge of the view that points to it.
   * @param {{x: number, y: number, width: number, height: number}} box The view, in pixels.
   */
  arrowToGoal({ x, y, width, height }) {
    if (!this.goal) return [];
    const { view, scale } = this.camera;
    const across = (this.goal[1] - view.left) * scale - width / 2;
    const down = (this.goal[0] - view.top) * scale - height / 2;
    if (Math.abs(across) <= width / 2 && Math.abs(down) <= height / 2) return [];
    const share = Math.min(
      (width / 2 - GOAL_ARROW_SIZE) / Math.abs(across),
      (height / 2 - GOAL_ARROW_SIZE) / Math.abs(down),
    );
    const place = `translate(${x + width / 2 + across * share} ${y + height / 2 + down * share})`;
    const transform = `${place} rotate(${(Math.atan2(down, across) * 180) / Math.PI}) scale(${GOAL_ARROW_SIZE})`;
    return [svg("path", { class: "goal-arrow", d: "M.9 0-.1.7V.3H-.8V-.3H-.1V-.7z", transform })];
  }

  /**
   * @param {number[]} rows
   * @param {number[]} cols
   */
  ground(rows, cols) {
    const [top, left] = [rows[0] - 0.5, cols[0] - 0.5];
    const runs = rows.flatMap((row) =>
      [...this.rows[row - 1].slice(cols[0] - 1, cols[0] - 1 + cols.length).matchAll(/x+/g)].map(
        (run) => `M${left + run.index} ${row - 0.5}h${run[0].length}v1h${-run[0].length}z`,
      ),
    );
    const lines = [
      ...rows.map((row) => `M${left} ${row - 0.5}h${cols.length}`),
      ...cols.map((col) => `M${col - 0.5} ${top}v${rows.length}`),
    ];
    return [
      svg("path", { class: "lines", d: lines.join("") }),
      svg("path", { class: "wall", d: runs.join("") }),
    ];
  }

  /**
   * @param {SceneData} picture
   * @param {number[]} rows
   * @param {number[]} cols
   * @param {boolean} isMoving
   */
  pieces(
    {
      zone = [],
      threatened = [],
      trails = [],
      wrecks = [],
      players = [],
      chosen = [],
      numbered,
      next,
      blocked,
    },
    rows,
    cols,
    isMoving,
  ) {
    const put = (/** @type {string} */ glyph, /** @type {Cell} */ cell) => {
      const shape = shapeOf(glyph);
      const size = /[\dgo]/.test(glyph) ? Math.max(1, MIN_PIECE_SIZE / this.camera.scale) : 1;
      const placed = (/** @type {Cell} */ at) => `${translateTo(at)} scale(${size})`;
      shape.style.transform = placed(cell);
      const path = isMoving
        ? trails.findLast(
            ([mover, cells]) => mover === glyph && String(cells.at(-1)) === String(cell),
          )?.[1]
        : undefined;
      const timing = {
        duration: MOVE_MILLISECONDS * Math.min(3, Math.sqrt((path?.length ?? 2) - 1)),
        delay: glyph === "r" ? MOVE_MILLISECONDS : 0,
      };
      if (path)
        shape.animate(
          path.map((on) => ({ transform: placed(on) })),
          { ...timing, fill: "backwards", easing: "ease-out" },
        );
      return shape;
    };
    const piece = (/** @type {string} */ glyph, /** @type {Cell} */ cell) => {
      const shapes = glyph === "@" ? [put("*", cell), put("u", cell)] : [put(glyph, cell)];
      return svg("g", { "data-cell": `${cell} ${glyph}` }, ...shapes);
    };
    const standing = rows.flatMap((row) =>
      [...this.rows[row - 1].slice(cols[0] - 1, cols[0] - 1 + cols.length).matchAll(/[^-x.]/g)].map(
        (found) => piece(found[0], [row, cols[0] + found.index]),
      ),
    );
    return [
      ...zone.map((cell) => put("~", cell)),
      ...threatened.map((cell) => put("!", cell)),
      ...trails.map((trail) => trailOf(trail, Math.max(1, MIN_TRAIL_CELL / this.camera.scale))),
      ...standing,
      ...wrecks.map((cell) => put("†", cell)),
      ...trails.filter(([mover]) => numbered && mover === "r").map(numberOf),
      ...chosen.map((cell) => put("?", cell)),
      ...players
        .filter(([digit]) => digit === next && players.length > 1)
        .map(([, cell]) => put("o", cell)),
      ...players.map(([digit, cell]) => piece(digit, cell)),
      // A blocked move is marked on the edge between the player and the cell that it could not
      // enter.
      ...players.flatMap(([digit, [row, col]]) =>
        blocked?.[0] === digit
          ? [put("×", [(row + blocked[1][0]) / 2, (col + blocked[1][1]) / 2])]
          : [],
      ),
    ];
  }

  /**
   * @param {SceneData} picture
   * @param {number[]} rows
   * @param {number[]} cols
   */
  accessibleCells({ players = [], zone = [], threatened = [], chosen = [], focus }, rows, cols) {
    const near = (/** @type {number[]} */ all, /** @type {number} */ middle) =>
      rows.length * cols.length <= MAX_ACCESSIBLE_CELLS
        ? all
        : all.filter((at) => Math.abs(at - middle) <= 7);
    const cell = (/** @type {number} */ row, /** @type {number} */ col) => {
      const isHere = (/** @type {Cell | undefined} */ other) =>
        other?.[0] === row && other[1] === col;
      const player = players.find(([, at]) => isHere(at));
      const holds = [
        player ? `player ${player[0]}` : NAMES[this.rows[row - 1][col - 1]],
        zone.some(isHere) && NAMES["~"],
        threatened.some(isHere) && NAMES["!"],
        chosen.some(isHere) && "chosen",
      ];
      return svg("rect", {
        id: `${this.name}-${row}-${col}`,
        role: "gridcell",
        "aria-colindex": col,
        "aria-selected": isHere(this.cursor) && "true",
        "aria-label": `Row ${row}, column ${col}: ${holds.filter(Boolean).join(", ")}`,
        x: col - 0.5,
        y: row - 0.5,
        width: 1,
        height: 1,
      });
    };
    return near(rows, focus[0]).map((row) =>
      svg(
        "g",
        { role: "row", "aria-rowindex": row },
        ...near(cols, focus[1]).map((col) => cell(row, col)),
      ),
    );
  }
}
