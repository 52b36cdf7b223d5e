// Which part of a board is in view, and how large.

/** @typedef {[row: number, col: number]} Place */

/** Cells are never smaller or larger than this many pixels. */
const [SMALLEST, LARGEST] = [3, 150];
/** A maze opens whole only if its cells are at least this large, and otherwise at the second size. */
const [LEGIBLE, COMFORTABLE] = [13, 24];
/** Room for the numbers of rows and columns. */
export const MARGIN = 24;

export class Camera {
  rows = 10;
  cols = 10;
  room = { width: 100, height: 100 };
  /** @type {number | undefined} The size of a cell that the user has chosen. */
  chosen;
  /** @type {Place} */
  centre = [1, 1];

  get fitting() {
    return Math.max(1, Math.min(LARGEST, (this.room.width - MARGIN - 2) / this.cols, (this.room.height - MARGIN - 2) / this.rows));
  }

  get scale() {
    return Math.max(this.fitting, this.chosen ?? (this.fitting >= LEGIBLE ? 0 : COMFORTABLE));
  }

  get showsAll() {
    return this.scale <= this.fitting;
  }

  /** The edges of the view in cells, where the board's own are at 0.5, and its place in pixels. */
  get view() {
    const { scale, room } = this;
    const [rows, cols] = [Math.min(this.rows, (room.height - MARGIN - 2) / scale), Math.min(this.cols, (room.width - MARGIN - 2) / scale)];
    const edge = (/** @type {number} */ centre, /** @type {number} */ shown, /** @type {number} */ all) =>
      Math.max(0.5, Math.min(centre - shown / 2, all + 0.5 - shown));
    const [x, y] = [Math.max(MARGIN, (room.width - cols * scale) / 2), Math.max(MARGIN, (room.height - rows * scale) / 2)];
    return { top: edge(this.centre[0], rows, this.rows), left: edge(this.centre[1], cols, this.cols), rows, cols, x, y };
  }

  /** @param {number} factor */
  zoom(factor) {
    this.chosen = Math.max(SMALLEST, Math.min(LARGEST, this.scale * factor));
  }

  /**
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    const { top, left, rows, cols } = this.view;
    this.centre = [top + rows / 2 - dy / this.scale, left + cols / 2 - dx / this.scale];
  }

  /**
   * Moves only if the place is near the edge of the view, or beyond it.
   * @param {Place} place
   */
  follow([row, col]) {
    const { top, left, rows, cols } = this.view;
    if (Math.abs(row - top - rows / 2) > rows * 0.35 || Math.abs(col - left - cols / 2) > cols * 0.35) this.centre = [row, col];
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {Place}
   */
  placeAt(x, y) {
    const { view, scale } = this;
    return [view.top + (y - view.y) / scale, view.left + (x - view.x) / scale];
  }
}
